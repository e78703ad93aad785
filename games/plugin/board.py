"""The board that a plug-in's rules are given."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from games.bitsets import bits, mask_of
from games.connection.graph import AROUND
from games.options import Size
from games.views import square_name

EMPTY = "."
_BESIDE = ((1, 0), (0, 1), (-1, 0), (0, -1))


class Shape:
    """The cells of a board, in the order in which it is written: row by row from the top."""

    def __init__(self, size: Size, *, hexagonal: bool) -> None:
        self.size = size
        # As in the other games, row 1 is at the top of hexagons and at the bottom of squares.
        rows = range(size.rows) if hexagonal else range(size.rows)[::-1]
        self.coords = {square_name(x, y): (x, y) for y in rows for x in range(size.columns)}
        self.at = {coord: name for name, coord in self.coords.items()}
        self.names = list(self.coords)
        self.index = {name: index for index, name in enumerate(self.names)}
        steps = AROUND if hexagonal else _BESIDE
        self.neighbours = {
            name: [self.at[x + dx, y + dy] for dx, dy in steps if (x + dx, y + dy) in self.at]
            for name, (x, y) in self.coords.items()
        }
        self._adjacent = [mask_of(self.index[near] for near in self.neighbours[name]) for name in self.names]

    def rows(self, cells: Sequence[str]) -> list[Sequence[str]]:
        """Cut what is listed for each cell into rows."""
        width = self.size.columns
        return [cells[at : at + width] for at in range(0, len(cells), width)]

    def groups(self, signs: str) -> Iterator[str]:
        """Yield each connected group of pieces, alone on the board."""
        left = mask_of(index for index, sign in enumerate(signs) if sign != EMPTY)
        while left:
            alone = [EMPTY] * len(signs)
            frontier = left & -left
            while frontier:
                left ^= frontier
                near = 0
                for index in bits(frontier):
                    alone[index] = signs[index]
                    near |= self._adjacent[index]
                frontier = near & left
            yield "".join(alone)


class Board(Mapping[str, str]):
    """The sign on each cell, by the cell's name. An empty cell holds a dot. A board never changes."""

    def __init__(self, shape: Shape, signs: str) -> None:
        self.shape = shape
        self.signs = signs

    def __getitem__(self, cell: str) -> str:
        if cell not in self.shape.index:
            raise KeyError(f"There is no cell {cell!r}. Off the board, use board.get(cell)")
        return self.signs[self.shape.index[cell]]

    def get(self, cell: str, default: Any = None) -> Any:
        index = self.shape.index.get(cell)
        return default if index is None else self.signs[index]

    def __setitem__(self, cell: str, sign: str) -> None:
        raise TypeError("A board never changes. Make a new one with board.changed({cell: sign})")

    def __iter__(self) -> Iterator[str]:
        return iter(self.shape.names)

    def __len__(self) -> int:
        return len(self.signs)

    def __repr__(self) -> str:
        return "/".join(map("".join, self.shape.rows(self.signs)))

    def holding(self, sign: str) -> list[str]:
        """Return the cells that hold a sign."""
        return [cell for cell, found in zip(self.shape.names, self.signs, strict=True) if found == sign]

    def neighbours(self, cell: str) -> list[str]:
        """Return the cells that share a side with a cell."""
        return list(self.shape.neighbours[cell])

    def step(self, cell: str, letters: int, numbers: int) -> str:
        """Return the cell so many letters and numbers further on, or "" if that is off the board."""
        if cell == "":
            return ""
        x, y = self.shape.coords[cell]
        return self.shape.at.get((x + letters, y + numbers), "")

    def changed(self, signs: Mapping[str, str]) -> "Board":
        """Return the board with these signs on these cells."""
        changed = list(self.signs)
        for cell, sign in signs.items():
            changed[self.shape.index[cell]] = sign
        return Board(self.shape, "".join(changed))
