"""Atomic weight: about how many ups an all-small game is worth."""

from math import ceil, floor

from ai.values.value import Value, game_of, nimber, number


def atomic_weight(value: Value) -> Value | None:
    """Return a game's atomic weight, or None unless it is all-small."""
    if value.compact is not None:
        return None if value.compact.number else number(value.compact.ups)
    if "weight" not in value.facts:
        value.facts["weight"] = _weigh(value)
    weight: Value | None = value.facts["weight"]
    return weight


def _weigh(value: Value) -> Value | None:
    """Apply the atomic weight calculus. Where that gives an integer, a far star decides which."""
    weights = [atomic_weight(option) for option in value.left + value.right]
    known = [weight for weight in weights if weight is not None]
    if len(known) < len(weights):
        return None
    lefts = [weight - number(2) for weight in known[: len(value.left)]]
    rights = [weight + number(2) for weight in known[len(value.left) :]]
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
