"""The values born by a given day, found by trying every pair of option sets."""

from functools import cache

from ai.theory.value import ZERO, TooLargeError, Value, game_of
from games.notation.terms import LAST_DAY


@cache
def born_by(day: int) -> tuple[Value, ...]:
    """Return every value born by a day, with greater values before lesser ones."""
    if day > LAST_DAY:
        raise TooLargeError(
            f"Days 0 to {LAST_DAY} can be listed. Nobody has even counted the values of day 4."
        )
    if day == 0:
        return (ZERO,)
    earlier = born_by(day - 1)
    # A dominated option changes nothing, so only sets of mutually confused options need trying.
    antichains: list[tuple[Value, ...]] = [()]
    for value in earlier:
        antichains += [
            (*chain, value) for chain in antichains if all(other.relation(value) == "||" for other in chain)
        ]
    values = dict.fromkeys(game_of(left, right) for left in antichains for right in antichains)

    def depth(value: Value) -> int:
        above = sum(1 for other in earlier if value <= other)
        below = sum(1 for other in earlier if other <= value)
        return above - below

    return tuple(sorted(values, key=depth))


def covers(values: tuple[Value, ...]) -> list[tuple[Value, Value]]:
    """The pairs (greater, lesser) with nothing between them: the lines of a Hasse diagram."""
    pairs = [(high, low) for high in values for low in values if low < high]
    return [(high, low) for high, low in pairs if not any(low < middle < high for middle in values)]
