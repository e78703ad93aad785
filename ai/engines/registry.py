"""All that `ai` knows of each game. One that is not here gets the generic search, valuer and puzzles."""

from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any, NamedTuple

from games.game import AnyGame, Family

if TYPE_CHECKING:
    from ai.core.analyser import AnyAnalyser
    from ai.engines.puzzles.kit import PuzzleKit
    from ai.figures import Figure
    from ai.theory.valuer import Valuer


class Registration(NamedTuple):
    """The names of a game's three classes, which are imported when first needed.

    A name that begins with a dot is in this folder.
    """

    analyser: str = ".generic.analyser:GenericSearch"
    puzzles: str = ".puzzles.kit:PuzzleKit"
    valuer: str = "ai.theory.valuer:Valuer"


_CONNECTION = Registration(".connection.analyser:ConnectionAnalyser", ".connection.puzzles:ConnectionPuzzles")
_LEARNED = _CONNECTION._replace(analyser=".connection.network.analyser:NetworkAnalyser")
_REGISTRATIONS = {
    "nim": Registration(".heaps.nim:NimAnalyser", ".heaps.puzzles:NimPuzzles"),
    "coins": Registration(".heaps.coins:CoinsAnalyser", ".heaps.puzzles:CoinsPuzzles"),
    "sigma": Registration(".heaps.sigma:SigmaAnalyser", ".heaps.puzzles:SigmaPuzzles"),
    "tactix": Registration(
        ".tactix.analyser:TacTixAnalyser", ".tactix.puzzles:TacTixPuzzles", ".tactix.groups:GrundyValues"
    ),
    "clobber": Registration(
        ".clobber.analyser:ClobberAnalyser",
        ".clobber.puzzles:ClobberPuzzles",
        ".clobber.regions:RegionValues",
    ),
    "subtraction": Registration(
        ".heaps.octal:OctalAnalyser", ".heaps.puzzles:SubtractionPuzzles", ".heaps.octal:HeapValues"
    ),
    "kayles": Registration(
        ".heaps.octal:OctalAnalyser", ".heaps.puzzles:KaylesPuzzles", ".heaps.octal:HeapValues"
    ),
    "wythoff": Registration(".heaps.wythoff:WythoffAnalyser", ".heaps.puzzles:WythoffPuzzles"),
    "chomp": Registration(".chomp:ChompAnalyser", ".chomp:ChompPuzzles"),
    "domineering": Registration(
        ".domineering.analyser:DomineeringAnalyser",
        ".domineering.analyser:DomineeringPuzzles",
        ".domineering.analyser:RegionValues",
    ),
    "hackenbush": Registration(
        ".generic.analyser:ValueSearch", ".hackenbush:HackenbushPuzzles", ".hackenbush:TreeValues"
    ),
    "sum": Registration(".sums:SumAnalyser", valuer=".sums:SumValues"),
    "hex": _LEARNED,
    "y": _LEARNED,
    "havannah": _LEARNED,
    "pex": _CONNECTION,
    "atoll": _CONNECTION,
    "nex": _CONNECTION._replace(puzzles=".connection.puzzles:NexPuzzles"),
}
_PLUGIN = Registration(".plugins:PluginAnalyser", ".plugins:PluginPuzzles")


def _registration(game: AnyGame | type[AnyGame]) -> Registration:
    return _PLUGIN if game.family is Family.PLUGIN else _REGISTRATIONS.get(game.key, Registration())


def _imported(name: str) -> Any:
    return resolve_name(__package__ + name if name.startswith(".") else name)


def analyser_of(game: AnyGame) -> "type[AnyAnalyser]":
    analyser: type[AnyAnalyser] = _imported(_registration(game).analyser)
    return analyser


def generic_search() -> "type[AnyAnalyser]":
    """Return the analyser that knows nothing of any game."""
    analyser: type[AnyAnalyser] = _imported(Registration().analyser)
    return analyser


def valuer_of(game: AnyGame) -> "type[Valuer]":
    valuer: type[Valuer] = _imported(_registration(game).valuer)
    return valuer


def puzzles_of(kind: type[AnyGame]) -> "PuzzleKit":
    kit: PuzzleKit = _imported(_registration(kind).puzzles)(kind)
    return kit


def sketch(game: AnyGame, position: Any) -> "tuple[Figure, ...]":
    """Return the figures that explain a position without any search, if its game has a closed form."""
    return analyser_of(game).sketch(game, position)
