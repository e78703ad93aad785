"""Work that is given up if it takes too long."""

from typing import TypeVar

from ai.core.slices import Work

T = TypeVar("T")


def within(steps: int, work: Work[T]) -> Work[T | None]:
    """The result of the work, or None if it needs more than so many steps."""
    try:
        for _ in range(steps):
            yield next(work)
    except StopIteration as ended:
        result: T = ended.value
        return result
    return None
