"""The list of games. Each is imported when first needed, so that starting one does not wait for the rest."""

from functools import cache
from pkgutil import resolve_name

from games.errors import BadOptionError
from games.game import AnyGame
from games.text import quoted

__all__ = ["GAMES", "KEYS", "create", "every_game", "game_class", "game_key", "game_titles"]

_IN_MENU_ORDER = {
    "nim": "heaps.nim:Nim",
    "coins": "heaps.coins:Coins",
    "subtraction": "heaps.subtraction:Subtraction",
    "kayles": "heaps.kayles:Kayles",
    "wythoff": "heaps.wythoff:Wythoff",
    "sigma": "heaps.sigma:Sigma",
    "tactix": "grid.tactix:TacTix",
    "chomp": "grid.chomp:Chomp",
    "clobber": "grid.clobber:Clobber",
    "domineering": "grid.domineering:Domineering",
    "hackenbush": "hackenbush:Hackenbush",
    "sum": "sums.sum:Sum",
    "hex": "connection.hex:Hex",
    "y": "connection.y:Y",
    "havannah": "connection.havannah:Havannah",
    "pex": "connection.pex:Pex",
    "atoll": "connection.atoll:Atoll",
    "nex": "connection.nex:Nex",
}
KEYS = tuple(_IN_MENU_ORDER)
GAMES: dict[str, type[AnyGame]]
"""The same as `every_game()`."""


def __getattr__(name: str) -> dict[str, type[AnyGame]]:
    if name != "GAMES":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return every_game()


@cache
def every_game() -> dict[str, type[AnyGame]]:
    return {key: game_class(key) for key in KEYS}


def game_titles() -> dict[str, str]:
    return {key: game.title for key, game in every_game().items()}


def game_key(name: str) -> str:
    return name.lower().replace("-", "")


def game_class(key: str) -> type[AnyGame]:
    place = _IN_MENU_ORDER.get(game_key(key))
    game = resolve_name(f"games.{place}") if place else every_game().get(game_key(key))
    if game is None:
        raise BadOptionError(f"There is no game {quoted(key)}. The games are {', '.join(every_game())}.")
    return game


def create(key: str, /, **settings: object) -> AnyGame:
    """A game by its name on the command line: `create("nim", heaps=[3, 4, 5], misere=True)`."""
    return game_class(key)(**settings)
