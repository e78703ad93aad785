"""Wythoff's game: take from one of two heaps, or the same from both. Equally, walk a queen to the corner."""

import re
from collections.abc import Hashable, Iterable, Iterator
from typing import Self

from games.errors import BadOptionError, IllegalMoveError
from games.game import Family, Game, Level, Move, Pick, Picks, Step
from games.heaps.heaps import Heaps, check_take, heaps_text
from games.options import HeapSizes, Size
from games.text import DIGITS
from games.views import QueenView, square_of

_WAYS = {"a": (1, 0), "b": (0, 1), "ab": (1, 1)}
"""What one step takes from each heap, by the letters that begin a move."""
_WALKS = {"a": "{} left", "b": "{} down", "ab": "{} diagonally"}
_SPARE_SQUARES = 4


def heaps_at(square: Pick) -> tuple[int, ...]:
    """Return the heaps for which the queen stands on a square such as `3,5`."""
    return tuple(map(int, square.split(",")))


class Wythoff(Game[Heaps]):
    """Two heaps, drawn as a queen's column and row. A move is `a-2`, `b-2` or `ab-2`."""

    key = "wythoff"
    title = "Wythoff"
    family = Family.HEAPS
    tagline = "Walk the queen to the corner."
    picture = (". . . Q", ". . / .", "* . . .")
    presets = {"9-12": {}, "5-7": {"heaps": "5,7"}, "21-15": {"heaps": "21,15"}}
    how_to_win = "Bring the queen to the corner, and you win."
    ladder = (
        Level("Keep the queen out of line with the corner.", heaps="4,3"),
        Level("Each safe square leads to a nearer one.", heaps="7,5"),
        Level("Each diagonal has at most one safe square.", heaps="12,9"),
        Level("Each row and column has one safe square.", heaps="17,13"),
        Level("The safe squares lie along two rays.", heaps="20,15"),
    )
    impartial = True
    greedy_means = "It takes as many counters as it can."
    mirror_means = "It repeats the last take on the other heap."

    heaps = HeapSizes(
        "Heaps", "The two heaps: the queen's column and row.", (9, 12), most=2, sizes=range(256)
    )

    def __init__(self, **settings: object) -> None:
        super().__init__(**settings)
        if len(self.heaps) != 2:
            raise BadOptionError("Wythoff needs exactly two heaps, like 9,12.")

    @property
    def name(self) -> str:
        return "Wythoff {}-{}".format(*self.heaps)

    def start(self) -> Heaps:
        return Heaps(self.heaps)

    def moves(self, position: Heaps) -> Iterator[Move]:
        reaches = zip(_WAYS, (*position.heaps, min(position.heaps)), strict=True)
        return (f"{way}-{count}" for way, most in reaches for count in range(1, most + 1))

    def play(self, position: Heaps, move: Move) -> Heaps:
        way, count = move.split("-")
        heaps = (size - int(count) * step for size, step in zip(position.heaps, _WAYS[way], strict=True))
        return Heaps(tuple(heaps), position.to_move.other)

    def view(self, position: Heaps, picks: Picks = ()) -> QueenView:
        return QueenView(Size(self.heaps[0] + 1, self.heaps[1] + 1), (position.heaps[0], position.heaps[1]))

    def canonical(self, position: Heaps) -> Hashable:
        return tuple(sorted(position.heaps))

    def ending(self, position: Heaps) -> str:
        return "Whoever brings the queen to the corner wins."

    def written(self, position: Heaps) -> str:
        return heaps_text(position.heaps)

    def editing_view(self) -> QueenView:
        columns, rows = (min(size + _SPARE_SQUARES, 256) for size in self.heaps)
        return QueenView(Size(columns, rows), self.view(self.start()).queen, open=True)

    def edited(self, pick: Pick) -> Self:
        return self.changed(heaps=pick)

    def judge(self, position: Heaps, text: str) -> Move:
        if not (match := re.fullmatch(rf"(a|b|ab|ba)-({DIGITS})", text)):
            raise self.unreadable(position, text)
        way = "ab" if match[1] == "ba" else match[1]
        count = int(match[2])
        for letter in match[1]:
            check_take(position.heaps, "ab".index(letter), count)
        return f"{way}-{count}"

    def _walk(self, position: Heaps, move: Move) -> str:
        """Return a move in words: `the queen 2 left, to 3,5`."""
        way, count = move.split("-")
        return f"the queen {_WALKS[way].format(count)}, to {square_of(self.play(position, move).heaps)}"

    def describe(self, position: Heaps, move: Move) -> str:
        return f"Move {self._walk(position, move)}."

    def in_words(self, position: Heaps, move: Move) -> str:
        way, count = move.split("-")
        return f"went {_WALKS[way].format(count)}"

    def spelt_out(self, position: Heaps, move: Move) -> str:
        return f"This would move {self._walk(position, move)}."

    def routes(self, position: Heaps, move: Move) -> Iterable[Picks]:
        return [(square_of(self.play(position, move).heaps),)]

    def step(self, position: Heaps, picks: Picks) -> Step | Move:
        if not picks:
            return super().step(position, picks)
        across, down = (now - then for now, then in zip(position.heaps, heaps_at(picks[0]), strict=True))
        if across and down:
            return f"ab-{across}"
        return f"a-{across}" if across else f"b-{down}"

    def prompt(self, position: Heaps, picks: Picks) -> str:
        return "Click a square to the queen's left, below her, or on her diagonal."

    def refusal(self, position: Heaps, picks: Picks, pick: Pick) -> str:
        return "The queen moves only left, down, or diagonally towards the corner."

    def dragged(self, position: Heaps, start: Pick, end: Pick) -> Picks:
        return (end,)

    def greediest(self, position: Heaps) -> list[Move]:
        a, b = position.heaps
        takes = {f"a-{a}": a, f"b-{b}": b, f"ab-{min(a, b)}": 2 * min(a, b)}
        return [move for move, count in takes.items() if count == max(takes.values())]

    def mirror(self, before: Heaps, move: Move, position: Heaps) -> Move | None:
        try:
            return self.judge(position, move.translate(str.maketrans("ab", "ba")))
        except IllegalMoveError:
            return None
