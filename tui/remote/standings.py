"""A tournament as the guests see it."""

from collections.abc import Container, Sequence
from enum import StrEnum
from typing import NamedTuple

from games.game import AnyGame
from games.records.clock import Clock
from tui.remote.guests import Guest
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


def takes_part(guest: Guest, sitting_out: Container[str]) -> bool:
    """Whether a guest plays. One key toggles `sitting_out`: it takes a student out, and puts a teacher in."""
    if guest.teacher:
        return guest.id in sitting_out
    return guest.id not in sitting_out


class Format(NamedTuple):
    """What a tournament plays, and how it is paired."""

    game: AnyGame
    clock: Clock
    system: System = System.SWISS
    games: int = 2
    """How many games each pairing plays. The second has the sides changed."""
    rounds: int = 0
    """How many rounds a Swiss has. With 0, it is one more than would leave one player unbeaten."""


class Row(NamedTuple):
    """One entrant's line in the standings."""

    rank: int
    id: str
    name: str
    points: float
    tie_breaks: tuple[float, ...]
    rounds: tuple[str, ...]
    """The points of each round, `bye`, or `-` for one that was missed."""
    table: str = ""
    """The game that this player is in."""


class PlayedGame(NamedTuple):
    """A game with its result. The round, the board and the game's number there count from 0."""

    round: int
    board: int
    number: int
    first: str
    second: str
    score: float
    """The points of `first`."""


class Standings(NamedTuple):
    """The ranking, and how far the tournament has come."""

    format: Format
    rows: tuple[Row, ...]
    status: str
    over: bool
    sitting_out: frozenset[str]
    awaited: tuple[str, ...] = ()
    """The names of those who are away, when no more games can be played without them."""
    held: bool = False
    games: tuple[PlayedGame, ...] = ()

    @property
    def title(self) -> str:
        return f"{self.format.game.name}, {self.format.clock}, {self.format.system}"

    def csv(self) -> str:
        rounds = len(self.rows[0].rounds) if self.rows else 0
        heading = ["rank", "name", "guest", "points", *TIE_BREAKS[self.format.system]]
        heading += [f"round {number}" for number in range(1, rounds + 1)]
        table: list[Sequence[object]] = [heading]
        for row in self.rows:
            scores = [f"{score:g}" for score in (row.points, *row.tie_breaks)]
            results = ["" if result == "-" else result for result in row.rounds]
            table.append([row.rank, row.name, row.id, *scores, *results])
        return as_csv(table)
