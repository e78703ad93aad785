"""A winning move, or none, for every position of 6x6 that is too large for a table of its own."""

import lzma
from math import comb
from pathlib import Path

from ai.core.slices import Work
from games.bitsets import bits, mask_of
from games.grid.tactix import TacTix

SIDE, MOST_MISSING = 6, 7
SQUARES = SIDE * SIDE
_BYTES_A_STEP = 1 << 19


def book_path(*, misere: bool) -> Path:
    return Path(__file__).with_name("books") / f"6x6-{'misere' if misere else 'normal'}.xz"


def book_takes() -> list[int]:
    """An entry is 0 for a safe position, and otherwise the number of a winning take in this list."""
    return [0, *sorted(TacTix(size=SIDE).takes.values(), key=lambda take: (-take.bit_count(), take))]


def entries_before(missing: int) -> int:
    return sum(comb(SQUARES, fewer) for fewer in range(missing))


def _entry(holes: int) -> int:
    """By the number of holes, and then by their rank in the combinatorial number system."""
    return entries_before(holes.bit_count()) + sum(comb(hole, nth) for nth, hole in enumerate(bits(holes), 1))


class Book:
    """Of the eight images of a position, only the one whose holes make the smallest number is entered."""

    def __init__(self, game: TacTix) -> None:
        self._game, self._grid = game, TacTix(size=SIDE).grid
        self._takes = book_takes()
        self._entries = b""

    @property
    def nbytes(self) -> int:
        return len(self._entries)

    @staticmethod
    def holds(game: TacTix, counters: int) -> bool:
        columns, rows = game.grid.extent(counters)
        usual = not game.gaps and (game.max_take or SIDE) >= SIDE
        return (
            usual and max(len(columns), len(rows)) <= SIDE and counters.bit_count() >= SQUARES - MOST_MISSING
        )

    def load(self) -> Work[bool]:
        """False if the file is missing, or does not match the digest in it."""
        if not self._entries:
            pieces = []
            try:
                with lzma.open(book_path(misere=self._game.misere)) as file:
                    while piece := file.read(_BYTES_A_STEP):
                        pieces.append(piece)
                        yield
            except (OSError, EOFError, lzma.LZMAError):
                return False
            self._entries = b"".join(pieces)
        return len(self._entries) == entries_before(MOST_MISSING + 1)

    def winning_take(self, counters: int) -> int:
        """0 if the position is safe."""
        grid = self._game.grid
        columns, rows = grid.extent(counters)
        ours = {
            square: (square // grid.columns - rows.start) * SIDE + square % grid.columns - columns.start
            for square in bits(counters)
        }
        images = list(self._grid.images(self._grid.full ^ mask_of(ours.values())))
        turn = images.index(min(images))
        take = self._takes[self._entries[_entry(images[turn])]]
        return mask_of(square for square, at in ours.items() if list(self._grid.images(1 << at))[turn] & take)
