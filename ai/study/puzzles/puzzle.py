"""A position to solve."""

from dataclasses import dataclass
from typing import Self

from ai.study.puzzles.codes import read_code, write_code
from games.game import AnyGame


@dataclass(frozen=True, eq=False)
class Puzzle:
    """The position is `game.start()`. Two puzzles are equal when their codes are."""

    game: AnyGame

    @property
    def code(self) -> str:
        return write_code(self.game)

    @classmethod
    def from_code(cls, text: str) -> Self:
        """Raises GameError unless the code spells an unfinished position. Nobody need be winning it."""
        return cls(read_code(text))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Puzzle) and self.code == other.code

    def __hash__(self) -> int:
        return hash(self.code)
