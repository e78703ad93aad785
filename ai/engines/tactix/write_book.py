"""Write the books of 6x6 from a table of every position: `python -m ai.engines.tactix.write_book`.

Each takes 9 GiB and a few minutes.
"""

import lzma
import sys

import numpy as np

from ai.engines.tactix.book import MOST_MISSING, SIDE, SQUARES, book_path, book_takes
from ai.engines.tactix.subset_table import SubsetTable
from ai.native.arrays import Int64s
from games.grid.tactix import TacTix


def _all_holes() -> Int64s:
    """Return the mask of the holes of every position in the book, in the order of its entries."""
    levels = [np.zeros(1, np.int64)]
    for _ in range(MOST_MISSING):
        fewer = levels[-1]
        levels.append(np.concatenate([fewer[fewer < 1 << top] | 1 << top for top in range(SQUARES)]))
    return np.concatenate(levels)


def entries(game: TacTix) -> bytes:
    """Solve a game of 6x6, and return its book before compression."""
    grid = game.grid
    holes = _all_holes()
    table = SubsetTable(grid.full, game.takes.values(), misere=game.misere)
    while table.words_missing(grid.full):
        table.build_block()
    smallest = np.ones(len(holes), bool)
    for targets in zip(*(grid.images(1 << square) for square in range(SQUARES)), strict=True):
        smallest &= holes <= sum((holes >> square & 1) * target for square, target in enumerate(targets))
    counters = grid.full ^ holes[smallest]
    found = np.zeros(len(counters), np.uint8)
    for number, take in list(enumerate(book_takes()))[1:]:
        legal = np.flatnonzero((found == 0) & (counters & take == take))
        found[legal[table.are_safe(counters[legal] ^ take)]] = number
    assert ((found == 0) == table.are_safe(counters)).all()
    book = np.zeros(len(holes), np.uint8)
    book[smallest] = found
    return book.tobytes()


if __name__ == "__main__":
    for rules in sys.argv[1:] or ("misere", "normal"):
        path = book_path(misere=rules == "misere")
        book = entries(TacTix(size=SIDE, misere=rules == "misere"))
        path.parent.mkdir(exist_ok=True)
        filters = [{"id": lzma.FILTER_LZMA2, "preset": 6 | lzma.PRESET_EXTREME, "lc": 4, "pb": 0}]
        path.write_bytes(lzma.compress(book, check=lzma.CHECK_SHA256, filters=filters))
        print(f"{path.name}: {path.stat().st_size:,} bytes")
