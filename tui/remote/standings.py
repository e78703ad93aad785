"""A tournament as the guests see it."""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from games.game import AnyGame
from games.records.clock import Clock
from tui.text.spreadsheet import as_csv


class System(StrEnum):
    SWISS = "Swiss"
    ROUND_ROBIN = "round robin"


TIE_BREAKS = {System.SWISS: ("Buchholz", "Sonneborn-Berger"), System.ROUND_ROBIN: ("Sonneborn-Berger",)}
_NAMES_LISTED = 2


def in_brief(names: Sequence[str]) -> str:
    """The first few names, and how many more there are."""
    listed = ", ".join(names[:_NAMES_LISTED])
    more = len(names) - _NAMES_LISTED
    return f"{listed} and {more} more" if more > 0 else listed


class Format(NamedTuple):
    game: AnyGame
    clock: Clock
    system: System = System.SWISS
    games: int = 2
    """In each pairing. The second has the sides changed."""
    rounds: int = 0
    """Of a Swiss. With 0, it is one more than would leave one player unbeaten."""


class Row(NamedTuple):
    rank: int
    id: str
    name: str
    points: float
    tie_breaks: tuple[float, ...]
    rounds: tuple[str, ...]
    """The points of each round, `bye`, or `-` for one that was missed."""
    table: str = ""
    """The game that this player is in."""


class Standings(NamedTuple):
    format: Format
    rows: tuple[Row, ...]
    status: str
    over: bool
    sitting_out: frozenset[str]
    awaited: tuple[str, ...] = ()
    """The names of those who are away, when no more games can be played without them."""

    @property
    def title(self) -> str:
        return f"{self.format.game.name}, {self.format.clock}, {self.format.system}"

    def csv(self) -> str:
        rounds = (f"round {number}" for number, _ in enumerate(self.rows[0].rounds if self.rows else (), 1))
        heading = ("rank", "name", "guest", "points", *TIE_BREAKS[self.format.system], *rounds)
        rows = (
            (
                it.rank,
                it.name,
                it.id,
                *(f"{n:g}" for n in (it.points, *it.tie_breaks)),
                *(r.strip("-") for r in it.rounds),
            )
            for it in self.rows
        )
        return as_csv([heading, *rows])
