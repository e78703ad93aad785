"""The pictures that go with an explanation, as data. The hint panel and the command line each draw them."""

from dataclasses import dataclass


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

    places: frozenset[str]
    value: str
    """The printed value, or a summary of a long one, or "..." or "too large" while it is unknown."""


@dataclass(frozen=True)
class Parts:
    """A position as a sum, in reading order."""

    parts: tuple[Part, ...]
    total: str
    """Written like a part's value, and empty while it is unknown."""


Figure = BinaryTable | SafeCounts | Checklist | Parts
