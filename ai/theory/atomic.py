"""Atomic weight: about how many ups an infinitesimal game is worth."""

from math import ceil, floor

from ai.theory.value import Value, compact, game_of, nimber, number
from games.notation.compact import Compact

_UP_STAR = Compact(0, 1, 1)
_DOUBLE_UP_STAR = Compact(0, 2, 1)


def atomic_weight(value: Value) -> Value | None:
    """Return a game's atomic weight, or None if none is found. That of an all-small game always is."""
    if value.left_stop or value.right_stop:
        return None
    weight = _calculated(value)
    if is_all_small(value):
        return weight
    # Otherwise the calculus can be wrong, as it is by a half for ^^ + {0,{1|0}|0,{0|-1}}.
    near = range(floor(weight.right_stop) - 1, ceil(weight.left_stop) + 2)
    return next((guess for guess in (weight, *map(number, near)) if _weighs(value, guess)), None)


def _weighs(value: Value, weight: Value) -> bool:
    """Whether so many ups are within ^* plus a far red kite of a game, which proves that weight."""
    far = 1 << _largest_star(value).bit_length()
    stars = [nimber(size) for size in range(far + 1)]
    margin = compact(_UP_STAR) + game_of(stars[:-1], stars)
    return -margin <= value - _times_up(weight) <= margin


def is_all_small(value: Value) -> bool:
    """Whether play can reach no number but 0."""
    if value.compact is not None:
        return not value.compact.number
    if "all small" not in value.facts:
        value.facts["all small"] = all(map(is_all_small, value.left + value.right))
    return bool(value.facts["all small"])


def _times_up(weight: Value) -> Value:
    """Return Norton's product of a game and up."""
    if weight.is_number and weight.left_stop.denominator == 1:
        return compact(Compact(ups=int(weight.left_stop)))
    step = compact(_DOUBLE_UP_STAR)
    return game_of(
        [_times_up(option) + step for option in weight.left],
        [_times_up(option) - step for option in weight.right],
    )


def _calculated(value: Value) -> Value:
    if value.compact is not None:
        return number(value.compact.ups)
    if "weight" not in value.facts:
        value.facts["weight"] = _weigh(value)
    weight: Value = value.facts["weight"]
    return weight


def _weigh(value: Value) -> Value:
    """Apply the atomic weight calculus. Where that gives an integer, a far star decides which."""
    lefts = [_calculated(option) - number(2) for option in value.left]
    rights = [_calculated(option) + number(2) for option in value.right]
    weight = game_of(lefts, rights)
    if not (weight.is_number and weight.left_stop.denominator == 1):
        return weight
    match value.relation(nimber(_largest_star(value) + 1)):
        case ">":
            amount = ceil(min(option.left_stop for option in rights))
            while any(option <= number(amount) for option in rights):
                amount -= 1
        case "<":
            amount = floor(max(option.right_stop for option in lefts))
            while any(option >= number(amount) for option in lefts):
                amount += 1
        case _:
            amount = 0
    return number(amount)


def _largest_star(value: Value) -> int:
    """Return a bound on the nimbers among a game's positions."""
    if value.compact is not None:
        return value.compact.star | 1
    if "star" not in value.facts:
        value.facts["star"] = max([_largest_star(option) for option in value.left + value.right])
    star: int = value.facts["star"]
    return star
