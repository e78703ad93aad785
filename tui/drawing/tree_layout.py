"""Where the edges of Hackenbush trees stand."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from games.views import Edge


class Span(NamedTuple):
    """An edge. Each leaf has a column of its own, and a fork stands midway under its branches."""

    foot: float
    head: float
    level: int


@lru_cache(maxsize=16)
def tree_layout(parents: tuple[int, ...]) -> list[Span]:
    """Return the span of each edge, given the index of the edge beneath each."""
    heads: dict[int, float] = {}
    levels = {-1: -1}
    columns = iter(range(len(parents)))

    def place(edge: int) -> None:
        children = [child for child, parent in enumerate(parents) if parent == edge]
        for child in children:
            levels[child] = levels[edge] + 1
            place(child)
        heads[edge] = (heads[children[0]] + heads[children[-1]]) / 2 if children else next(columns)

    place(-1)
    return [
        Span(heads[edge if parent < 0 else parent], heads[edge], levels[edge])
        for edge, parent in enumerate(parents)
    ]


def spans_of(edges: Sequence[Edge]) -> list[Span]:
    return tree_layout(tuple(edge.parent for edge in edges))
