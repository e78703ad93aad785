"""A winning move, or none, for every position of 6x6 that is too large for a table of its own."""

import lzma
from math import comb
from pathlib import Path

from ai.core.slices import Work
from games.bitsets import bits, mask_of
from games.grid.tactix import TacTix

SIDE = 6
MOST_MISSING = 7
SQUARES = SIDE * SIDE
_BYTES_A_STEP = 1 << 19


def book_path(*, misere: bool) -> Path:
    return Path(__file__).with_name("books") / f"6x6-{'misere' if misere else 'normal'}.xz"


def book_takes() -> list[int]:
    """Return the takes that the book's entries stand for. Entry 0 means a safe position."""
    return [0, *sorted(TacTix(size=SIDE).takes.values(), key=lambda take: (-take.bit_count(), take))]


def entries_before(missing: int) -> int:
    """Return how many entries are for positions with fewer holes than `missing`."""
    return sum(comb(SQUARES, fewer) for fewer in range(missing))


def _entry(holes: int) -> int:
    """Return a position's index: by its number of holes, and then by their combinatorial rank."""
    return entries_before(holes.bit_count()) + sum(comb(hole, nth) for nth, hole in enumerate(bits(holes), 1))


class Book:
    """Looks positions up in the file. Of eight images, it holds the one whose holes make the least number."""

    def __init__(self, game: TacTix) -> None:
        self._game = game
        self._grid = TacTix(size=SIDE).grid
        self._takes = book_takes()
        self._entries = b""

    @property
    def nbytes(self) -> int:
        return len(self._entries)

    @staticmethod
    def holds(game: TacTix, counters: int) -> bool:
        """Whether the book has this position."""
        columns, rows = game.grid.extent(counters)
        usual = not game.gaps and (game.max_take or SIDE) >= SIDE
        return (
            usual and max(len(columns), len(rows)) <= SIDE and counters.bit_count() >= SQUARES - MOST_MISSING
        )

    def load(self) -> Work[bool]:
        """Read the file if need be, and return whether it is there and matches its digest."""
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
        """Return the mask of a winning take, or 0 if the position is safe."""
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
