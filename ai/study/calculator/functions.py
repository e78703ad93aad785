"""The calculator's functions. Every game that has values is one."""

from ai.values.days import LAST_DAY
from games.catalog import GAMES
from games.errors import GameError
from games.game import AnyGame, Game
from games.text import quoted, whole_number


def _games() -> dict[str, type[AnyGame]]:
    """The games that can be set up, and played so that whoever cannot move loses."""
    return {key: kind for key, kind in GAMES.items() if kind.position_option() and kind.winner is Game.winner}


def functions() -> dict[str, str]:
    """An example of each, and what it stands for."""
    games = {_example(kind): f"A position of {kind.title}." for kind in _games().values()}
    return games | {"born_by(2)": f"Every value born by a day from 0 to {LAST_DAY}."}


def _example(kind: type[AnyGame]) -> str:
    return f"{kind.key}({kind.term or kind().written(kind().start())})"


def position_of(name: str, arguments: str) -> AnyGame:
    games = _games()
    if name == "born_by":
        raise GameError("born_by(2) is a list of games, so it must stand alone.")
    if name not in games:
        raise GameError(
            f"There is no function {quoted(name)}. The functions are {', '.join(games)}, born_by."
        )
    if not arguments.strip():
        raise GameError(f"Give {name} a position, like {_example(games[name])}.")
    return games[name].from_term(arguments)


def day_of(name: str, arguments: str) -> int:
    day = whole_number(arguments.strip())
    if day is None or day > LAST_DAY:
        raise GameError(f"Give {name} a day from 0 to {LAST_DAY}. Day 4 has too many values to count.")
    return day
