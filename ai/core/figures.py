"""The pictures that go with an explanation, as data. The hint panel and the command line each draw them."""

from dataclasses import dataclass

from games.game import Side


@dataclass(frozen=True)
class BinaryTable:
    """Named numbers to be written in binary, one above the other, with column sums and XOR."""

    rows: tuple[tuple[str, int], ...]


@dataclass(frozen=True)
class SafeCounts:
    """A row of coins is safe when `count % period == safe_remainder`."""

    count: int
    period: int
    safe_remainder: int


@dataclass(frozen=True)
class Checklist:
    """The ways in which a position can be safe, each with whether it holds here."""

    conditions: tuple[tuple[str, bool], ...]


@dataclass(frozen=True)
class Part:
    """A piece of the board that no move elsewhere can touch."""

    places: tuple[str, ...]
    """The first of them names it."""
    value: str
    """The printed value, or a summary of a long one. Empty while it is unknown."""


@dataclass(frozen=True)
class Parts:
    """A position as a sum, in reading order."""

    parts: tuple[Part, ...]
    total: str
    """Written like a part's value."""


@dataclass(frozen=True)
class Connection:
    """A proved win in a connection game. It holds even if the opponent gets every other empty cell."""

    colour: Side
    move: str | None
    """The move that makes it, if the winner is to move. The rest describes the board after that move."""
    chain: tuple[str, ...]
    pairs: tuple[tuple[str, str], ...]
    """When the opponent takes one cell of a pair, the winner takes the other."""
    room: tuple[str, ...]
    """Further cells that the winner needs, where the answers are too varied to be put in pairs."""


Figure = BinaryTable | SafeCounts | Checklist | Parts | Connection
