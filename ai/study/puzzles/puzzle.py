"""A position to solve."""

from dataclasses import dataclass
from typing import Self

from ai.study.puzzles.codes import read_code, write_code
from games.game import AnyGame


@dataclass(frozen=True, eq=False)
class Puzzle:
    """A position to solve, held as a game that starts there. Two puzzles are equal when their codes are."""

    game: AnyGame

    @property
    def code(self) -> str:
        return write_code(self.game)

    @classmethod
    def from_code(cls, text: str) -> Self:
        """Read a code. Raises GameError unless it spells an unfinished position, won or not."""
        return cls(read_code(text))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Puzzle) and self.code == other.code

    def __hash__(self) -> int:
        return hash(self.code)
