"""The figure of a grid position that falls apart into a sum."""

from collections.abc import Mapping

from ai.core.figures import Part, Parts
from games.bitsets import bits
from games.grid.grid import Grid

PENDING, TOO_LARGE = "...", "too large"


def parts_figure(grid: Grid, values: Mapping[int, str], total: str) -> Parts:
    """`values` has the text of each set of squares."""

    def first_read(squares: int) -> tuple[int, int]:
        return min((-(square // grid.columns), square) for square in bits(squares))

    ordered = sorted(values, key=first_read)
    return Parts(tuple(Part(frozenset(grid.named(squares)), values[squares]) for squares in ordered), total)
