"""Chomp: eat a square and all that lies beyond it, but never the poisoned corner."""

import re
from collections.abc import Hashable, Iterable, Iterator
from itertools import pairwise
from typing import Self

from games.errors import BadOptionError, IllegalMoveError
from games.game import Family, Game, Level, Move, Pick, Picks, Step, all_best
from games.grid.grid import SQUARE
from games.heaps.heaps import Heaps, heaps_text, locate
from games.options import HeapSizes, Size
from games.views import BarView, square_name

POISON = "a1"
_LONGEST = 26


def transposed(rows: tuple[int, ...]) -> tuple[int, ...]:
    """Return the lengths of a bar's columns, from those of its rows."""
    return tuple(sum(length > column for length in rows) for column in range(rows[0]))


class Chomp(Game[Heaps]):
    """A position's heaps are the lengths of its rows, from the poison's on."""

    key = "chomp"
    title = "Chomp"
    family = Family.GRID
    tagline = "Eat the bar, but not the poison."
    picture = ("# # . .", "# # # .", "+ # # #")
    presets = {
        "5x4": {},
        "Two rows": {"rows": "7,7"},
        "Square": {"rows": "5,5,5,5,5"},
        "8x7": {"rows": "8,8,8,8,8,8,8"},
    }
    how_to_win = "Leave your opponent only the poisoned corner, and you win."
    ladder = (
        Level("Leave two equal arms, and copy.", rows="4,4,4,4"),
        Level("Of two rows, keep the poison's one longer.", rows="6,6"),
        Level("Learn a few small shapes that lose.", rows="4,4,4"),
        Level("Never leave a bar as wide as it is high.", rows="7,7,7,7,7"),
        Level("The first bite can win, but there is no known rule for it.", rows="6,6,6,6"),
    )
    impartial = True
    greedy_means = "It eats as many squares as it can."
    mirror_means = "It reflects the last bite in the poison's diagonal."

    rows = HeapSizes(
        "Rows",
        "The length of each row, from the poison's on.",
        (5, 5, 5, 5),
        _LONGEST,
        range(1, _LONGEST + 1),
    )

    def __init__(self, **settings: object) -> None:
        super().__init__(**settings)
        if any(later > earlier for earlier, later in pairwise(self.rows)):
            raise BadOptionError("No row of Chomp can be longer than the one before it.")

    @property
    def name(self) -> str:
        whole = len(set(self.rows)) == 1
        return f"Chomp {self.rows[0]}x{len(self.rows)}" if whole else f"Chomp {'-'.join(map(str, self.rows))}"

    def start(self) -> Heaps:
        return Heaps(self.rows)

    def moves(self, position: Heaps) -> Iterator[Move]:
        for row, length in enumerate(position.heaps):
            first_column = 1 if row == 0 else 0  # Nobody eats the poison.
            for column in range(first_column, length):
                yield square_name(column, row)

    def play(self, position: Heaps, move: Move) -> Heaps:
        column, number = locate(move)
        rows = position.heaps[: number - 1]
        if column > 0:
            rows += tuple(min(length, column) for length in position.heaps[number - 1 :])
        return Heaps(rows, position.to_move.other)

    def view(self, position: Heaps, picks: Picks = ()) -> BarView:
        return BarView(Size(self.rows[0], len(self.rows)), position.heaps)

    def canonical(self, position: Heaps) -> Hashable:
        return min(position.heaps, transposed(position.heaps))

    def ending(self, position: Heaps) -> str:
        return "Only the poison is left, and whoever is left with it loses."

    def written(self, position: Heaps) -> str:
        return heaps_text(position.heaps)

    def editing_view(self) -> BarView:
        return BarView(Size(min(self.rows[0] + 1, _LONGEST), min(len(self.rows) + 1, _LONGEST)), self.rows)

    def edited(self, pick: Pick) -> Self:
        """Return the game in which the picked square is eaten, or in which the bar has grown to it."""
        if pick in self.moves(self.start()):
            return self.changed(rows=self.play(self.start(), pick).heaps)
        column, number = locate(pick)
        rows = list(self.rows)
        rows += [0] * (number - len(rows))
        for row in range(number):
            rows[row] = max(rows[row], column + 1)
        return self.changed(rows=rows)

    def judge(self, position: Heaps, text: str) -> Move:
        if not re.fullmatch(SQUARE, text):
            raise self.unreadable(position, text)
        if text not in self.moves(position):
            raise IllegalMoveError(self.refusal(position, (), text))
        return text

    def describe(self, position: Heaps, move: Move) -> str:
        return f"Bite at {move}."

    def in_words(self, position: Heaps, move: Move) -> str:
        return f"bit at {move}"

    def spelt_out(self, position: Heaps, move: Move) -> str:
        return f"This would eat {move} and all beyond it."

    def step(self, position: Heaps, picks: Picks) -> Step | Move:
        if picks:
            return picks[0]
        return Step("Click a square to eat it and all beyond it.", frozenset(self.moves(position)))

    def refusal(self, position: Heaps, picks: Picks, pick: Pick) -> str:
        if pick == POISON:
            return "That is the poison, which nobody eats."
        return f"There is no chocolate at {pick}."

    def vicinity(self, position: Heaps, move: Move) -> list[Pick]:
        """Return the squares of the move's row."""
        return [square for square in self.moves(position) if locate(square)[1] == locate(move)[1]]

    def dragged(self, position: Heaps, start: Pick, end: Pick) -> Picks:
        return (start,)

    def touched(self, position: Heaps, move: Move) -> Iterable[Pick]:
        column, number = locate(move)
        above = enumerate(position.heaps[number - 1 :], number - 1)
        return [square_name(at, row) for row, length in above for at in range(column, length)]

    def greediest(self, position: Heaps) -> list[Move]:
        return all_best(self.moves(position), lambda move: -sum(self.play(position, move).heaps))

    def mirror(self, before: Heaps, move: Move, position: Heaps) -> Move | None:
        column, number = locate(move)
        image = square_name(number - 1, column)
        return image if image in self.moves(position) else None
