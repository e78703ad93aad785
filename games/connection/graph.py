"""The board of a connection game: cells, which of them touch, and what each colour must join."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

from games.bitsets import bits, mask_of
from games.errors import IllegalMoveError
from games.views import Coord

Goals = tuple[tuple[int, ...], ...]
AROUND = ((1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1))


def around(coord: Coord) -> list[Coord]:
    """Return the six neighbours on a hexagonal lattice, in order round the cell."""
    return [(coord[0] + dq, coord[1] + dr) for dq, dr in AROUND]


class Graph:
    """The cells of a board, numbered from 0. Sets of cells are bit masks, and a colour is 0 or 1."""

    def __init__(
        self,
        cells: Mapping[Any, str],
        zones: Sequence[Sequence[Any]],
        goals: tuple[Goals, Goals],
        *,
        conducting: bool,
        touching: Callable[[Any], Sequence[Any]] = around,
    ) -> None:
        """`cells` maps coordinates to names. A zone is the cells along one edge, side, corner or island.

        A group wins when it touches every zone of one of its colour's goals. A conducting zone acts as a
        row of its owner's stones, so two stones that touch it are joined.
        """
        self.coords = tuple(cells)
        self.names = tuple(cells.values())
        self.index = {name: cell for cell, name in enumerate(self.names)}
        self.at = {coord: cell for cell, coord in enumerate(self.coords)}
        self.full = (1 << len(cells)) - 1
        self.neighbours = tuple(
            tuple(self.at[near] for near in touching(coord) if near in cells) for coord in cells
        )
        self.adjacent = tuple(map(mask_of, self.neighbours))
        self.zones = tuple(mask_of(self.at[coord] for coord in zone) for zone in zones)
        self.goals = goals
        # For each colour, the zones that join whichever of its stones touch them.
        self.links = tuple(
            tuple(self.zones[zone] for goal in own for zone in goal) if conducting else () for own in goals
        )

    def cell(self, name: str) -> int:
        """Return the number of a named cell, or raise `IllegalMoveError`."""
        if name not in self.index:
            raise IllegalMoveError(f"There is no cell {name} on this board.")
        return self.index[name]

    def named(self, mask: int) -> list[str]:
        """Return the names of a set of cells."""
        return [self.names[cell] for cell in bits(mask)]

    def named_neighbours(self) -> dict[str, list[str]]:
        return dict(zip(self.names, map(self.named, self.adjacent), strict=True))

    def flood(self, seeds: int, within: int, links: Sequence[int] = ()) -> int:
        """Return the cells of `within` that are connected to the seeds, by touching or through links."""
        reached = frontier = seeds & within
        while frontier:
            near = 0
            for cell in bits(frontier):
                near |= self.adjacent[cell]
            for link in links:
                if link & frontier:
                    near |= link
            frontier = near & within & ~reached
            reached |= frontier
        return reached

    def groups(self, stones: int, colour: int) -> Iterator[int]:
        """Yield the connected groups of a colour's stones."""
        while stones:
            group = self.flood(stones & -stones, stones, self.links[colour])
            yield group
            stones ^= group

    def goal_reached(self, group: int, colour: int) -> tuple[int, ...] | None:
        """Return the zones of a goal that the group completes, or None."""
        touched = {number for number, zone in enumerate(self.zones) if zone & group}
        return next((goal for goal in self.goals[colour] if touched.issuperset(goal)), None)
