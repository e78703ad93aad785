"""The calculator's functions. The help page is written from this table."""

from collections.abc import Callable
from typing import NamedTuple

from ai.values.days import LAST_DAY
from games.catalog import create
from games.errors import GameError
from games.game import AnyGame
from games.text import quoted, whole_number


def _coins(arguments: str) -> AnyGame:
    coins, _, most = arguments.partition(",")
    return create("coins", coins=coins, max_take=most or 3, misere=False)


class Function(NamedTuple):
    example: str
    summary: str
    game: Callable[[str], AnyGame] | None = None


FUNCTIONS = {
    "nim": Function("nim(3,4,5)", "Nim with these heaps.", lambda heaps: create("nim", heaps=heaps)),
    "coins": Function("coins(17,3)", "A row of 17 coins, taking up to 3.", _coins),
    "tactix": Function(
        "tactix(oo/oo)",
        "Tac-Tix, rows from the top.",
        lambda board: create("tactix", board=board, misere=False),
    ),
    "clobber": Function(
        "clobber(xox/ox.)", "Clobber, where x is Left.", lambda board: create("clobber", board=board)
    ),
    "born_by": Function("born_by(2)", f"Every value born by a day from 0 to {LAST_DAY}."),
}


def position_of(name: str, arguments: str) -> AnyGame:
    if name not in FUNCTIONS:
        raise GameError(f"There is no function {quoted(name)}. The functions are {', '.join(FUNCTIONS)}.")
    function = FUNCTIONS[name]
    if function.game is None:
        raise GameError(f"{function.example} is a list of games, so it must stand alone.")
    if not arguments.strip():
        raise GameError(f"Give {name} a position, like {function.example}.")
    return function.game(arguments)


def day_of(name: str, arguments: str) -> int:
    day = whole_number(arguments.strip())
    if day is None or day > LAST_DAY:
        raise GameError(f"Give {name} a day from 0 to {LAST_DAY}. Day 4 has too many values to count.")
    return day
