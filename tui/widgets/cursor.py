"""Arrow keys over things laid out in any pattern."""

from collections.abc import Mapping
from typing import TypeVar

T = TypeVar("T")


def neighbour(centres: Mapping[T, tuple[int, int]], here: T, dx: int, dy: int) -> T:
    """The nearest thing in a direction; `here` if there is none."""
    x, y = centres[here]

    def cost(there: T) -> tuple[int, int]:
        across, down = centres[there][0] - x, 2 * (centres[there][1] - y)  # a row is two columns tall
        # The nearest row always comes first, or on slanted boards some cells could not be reached.
        distance = 1000 * abs(down) + abs(across)
        # Break ties by the row's parity, so that repeated steps zigzag along a straight line.
        return distance, across if y // max(abs(down) // 2, 1) % 2 else -across

    ahead = [there for there, (tx, ty) in centres.items() if (tx - x) * dx + (ty - y) * dy > 0]
    return min(ahead, key=cost, default=here)
