"""A rectangle of squares, with sets of them held as the bits of an integer."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

from games.bitsets import bits, mask_of
from games.diagram_game import DiagramGame
from games.errors import BadOptionError, IllegalMoveError
from games.game import Family, Move, P, Pick, Picks
from games.options import BoardSize, Size
from games.views import square_name

SQUARE = r"[a-z]{1,2}[0-9]{1,3}"


class Grid:
    """The squares of a board. Square a1 is bottom left and has index 0, and indices run along each row."""

    def __init__(self, size: Size) -> None:
        self.size = size
        self.columns, self.rows = size
        self.names = [square_name(column, row) for row in range(self.rows) for column in range(self.columns)]
        self.index = {name: index for index, name in enumerate(self.names)}
        self.full = (1 << len(self.names)) - 1
        self._left = sum(1 << row * self.columns for row in range(self.rows))
        self._right = self._left << (self.columns - 1)
        self.not_rightmost = self.full ^ self._right

    def square(self, name: str) -> int:
        """Return the index of a named square, or raise `IllegalMoveError`."""
        if name not in self.index:
            raise IllegalMoveError(f"There is no square {name}; the board runs from a1 to {self.names[-1]}.")
        return self.index[name]

    def named(self, mask: int) -> list[Pick]:
        """Return the names of a set of squares, from a1 on."""
        return [self.names[index] for index in bits(mask)]

    def _as_read(self, square: int) -> tuple[int, int]:
        """Return a key that sorts squares as a page is read: from the top row down, left to right."""
        return -(square // self.columns), square

    def in_reading_order(self, mask: int) -> list[Pick]:
        """Return the names of a set of squares, from the top left on."""
        return [self.names[square] for square in sorted(bits(mask), key=self._as_read)]

    def sorted_as_read(self, masks: Iterable[int]) -> list[int]:
        """Return sets of squares in the order in which a reader would first meet them."""
        return sorted(masks, key=lambda mask: min(map(self._as_read, bits(mask))))

    def mask(self, diagram: Sequence[str], sign: str) -> int:
        """Return the squares that hold a sign in a diagram, whose rows are listed from the top."""
        return sum(1 << index for index, found in enumerate("".join(reversed(diagram))) if found == sign)

    def lines(self) -> list[range]:
        """Return the squares of every row, and then of every column."""
        rows = [range(row * self.columns, (row + 1) * self.columns) for row in range(self.rows)]
        return rows + [range(column, len(self.names), self.columns) for column in range(self.columns)]

    def between(self, one: int, other: int) -> range:
        """Return the squares from one to the other, both included; none if they share no line."""
        low, high = sorted((one, other))
        if low // self.columns == high // self.columns:
            return range(low, high + 1)
        return range(low, high + 1, self.columns) if (high - low) % self.columns == 0 else range(0)

    def extent(self, mask: int) -> tuple[range, range]:
        """Return the columns and the rows of the smallest box round some squares."""
        rows, columns = zip(*(divmod(square, self.columns) for square in bits(mask or 1)), strict=True)
        return range(min(columns), max(columns) + 1), range(min(rows), max(rows) + 1)

    def in_corner(self, mask: int) -> int:
        """Return the same shape, moved as far down and to the left as it goes."""
        if not mask:
            return 0
        lowest_square = (mask & -mask).bit_length() - 1
        empty_rows = lowest_square // self.columns
        mask >>= empty_rows * self.columns
        while not mask & self._left:
            mask >>= 1
        return mask

    def beside(self, mask: int) -> int:
        """Return the squares next to any of these in a row or column."""
        sideways = (mask & ~self._right) << 1 | (mask & ~self._left) >> 1
        return (sideways | mask << self.columns | mask >> self.columns) & self.full

    def groups(self, mask: int) -> Iterator[int]:
        """Yield the connected parts of a set of squares."""
        while mask:
            group = 0
            grown = mask & -mask
            while grown != group:
                group = grown
                grown |= self.beside(group) & mask
            yield group
            mask ^= group

    def images(self, mask: int) -> Iterator[int]:
        """Yield a set of squares under each symmetry of the board: the four flips, then any others."""
        chunks = mask.to_bytes((len(self.names) + 7) // 8, "little")
        for tables in self._symmetries:
            yield sum(map(list.__getitem__, tables, chunks))

    @cached_property
    def _symmetries(self) -> list[list[list[int]]]:
        """For each symmetry, a table for each byte of a mask, which says where its squares go."""
        columns = range(self.columns)
        rows = range(self.rows)
        flips = [(across, up) for across in (columns, columns[::-1]) for up in (rows, rows[::-1])]
        orders = [[row * self.columns + column for row in up for column in across] for across, up in flips]
        if self.columns == self.rows:
            orders += [
                [row * self.columns + column for column in across for row in up] for across, up in flips
            ]
        return [[_byte_table(order[at : at + 8]) for at in range(0, len(order), 8)] for order in orders]


def _byte_table(targets: Sequence[int]) -> list[int]:
    """Return the image of each value of a byte, whose bits go to these squares."""
    table = [0]
    for target in targets:
        table += [mask | 1 << target for mask in table]
    return table


class GridGame(DiagramGame[P]):
    """A game on squares, whose moves are written with the names of the squares that they touch."""

    family = Family.GRID
    size = BoardSize(Size(4, 4), range(1, 9))

    @cached_property
    def grid(self) -> Grid:
        return Grid(self.size)

    @property
    def name(self) -> str:
        return f"{self.title} {self.size}"

    @property
    def diagram_places(self) -> list[list[Pick]]:
        grid = self.grid
        return [[grid.names[square] for square in row] for row in reversed(grid.lines()[: grid.rows])]

    def places(self, part: P) -> list[Pick]:
        return self.grid.in_reading_order(mask_of(self.grid.index[name] for name in super().places(part)))

    def size_from(self, diagram: Sequence[str]) -> None:
        """Let a starting diagram, if there is one, set the size."""
        if not diagram:
            return
        if len(set(map(len, diagram))) > 1:
            raise BadOptionError("Every row of the board must have the same length.")
        self.size = self.options["size"].read(Size(len(diagram[0]), len(diagram)))

    def routes(self, position: P, move: Move) -> list[Picks]:
        return [tuple(re.findall(SQUARE, move))]

    def vicinity(self, position: P, move: Move) -> list[Pick]:
        """Return the picks in the row where a move starts, or in its column if it runs along that."""
        squares = {self.grid.index[name] for name in self.touched(position, move)}
        start = self.grid.index[self.routes(position, move)[0][0]]
        lines = [set(line) for line in self.grid.lines() if start in line]
        line = next((line for line in lines if squares <= line), lines[0])
        return [name for name in super().vicinity(position, move) if self.grid.index[name] in line]

    def mirror(self, before: P, move: Move, position: P) -> Move | None:
        names = self.grid.names
        index = self.grid.index
        route = self.routes(before, move)[0]
        # A button is on no square, and is its own image.
        opposite = tuple(names[-1 - index[pick]] if pick in index else pick for pick in route)
        return next((move for move in self.moves(position) if opposite in self.routes(position, move)), None)
