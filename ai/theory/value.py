"""Canonical forms, with their order and their sums.

Equal values are one object, so equality is identity. What is learnt about a pair is kept on the younger of
the two, and so is freed with it: there is no cache to outgrow memory.
"""

from collections.abc import Callable, Iterable
from itertools import count
from typing import Any, Literal
from weakref import WeakValueDictionary

from ai.theory.budget import spend
from games.errors import GameError
from games.notation.compact import Compact, Dyadic, recognise, simplest, tidy

MOST_OPTIONS = 2000
Options = tuple["Value", ...]
_serials = count()
_interned: WeakValueDictionary[object, "Value"] = WeakValueDictionary()


class TooLargeError(GameError):
    """A computation past a stated limit."""


class Value:
    """A game in canonical form. Make one with `game_of`, `number`, `nimber` or `compact`."""

    __slots__ = (
        "__weakref__",
        "_options",
        "compact",
        "facts",
        "is_number",
        "left_stop",
        "right_stop",
        "serial",
    )

    def __init__(
        self, compact: Compact | None, options: tuple[Options, Options] | None, stops: tuple[Dyadic, Dyadic]
    ) -> None:
        self.compact = compact
        """The value as a number plus ups plus a nimber, if it is one. Its options are then made on demand."""
        self._options = options
        self.left_stop, self.right_stop = stops
        self.is_number = compact is not None and not compact.ups and not compact.star
        self.serial = next(_serials)
        self.facts: dict[object, Any] = {}
        """What has been worked out: by name, or under a key made from an older value's serial."""

    @property
    def options(self) -> tuple[Options, Options]:
        if self._options is None:
            assert self.compact is not None
            if not self.compact.ups and self.compact.star > MOST_OPTIONS:
                raise TooLargeError(
                    f"A nimber past *{MOST_OPTIONS} mixes only with numbers, ups and nimbers."
                )
            self._options = (
                tuple(map(compact, self.compact.lefts())),
                tuple(map(compact, self.compact.rights())),
            )
        return self._options

    @property
    def left(self) -> Options:
        return self.options[0]

    @property
    def right(self) -> Options:
        return self.options[1]

    @property
    def outcome(self) -> Literal["L", "R", "N", "P"]:
        """Left wins, Right wins, the next player wins, or the previous one does."""
        if self is ZERO:
            return "P"
        if _at_most(ZERO, self):
            return "L"
        return "R" if _at_most(self, ZERO) else "N"

    @property
    def birthday(self) -> int:
        if self.compact is not None:
            return self.compact.birthday
        if "birthday" not in self.facts:
            self.facts["birthday"] = 1 + max([option.birthday for option in self.left + self.right])
        days: int = self.facts["birthday"]
        return days

    def relation(self, other: "Value") -> Literal["<", "=", ">", "||"]:
        """Return how this compares with another value. `||` means that they are confused."""
        if self is other:
            return "="
        if self <= other:
            return "<"
        return ">" if self >= other else "||"

    def __le__(self, other: "Value") -> bool:
        return _at_most(self, other)

    def __lt__(self, other: "Value") -> bool:
        return self is not other and _at_most(self, other)

    def __add__(self, other: "Value") -> "Value":
        return _sum(self, other)

    def __sub__(self, other: "Value") -> "Value":
        return ZERO if self is other else _sum(self, -other)

    def __neg__(self) -> "Value":
        if self.compact is not None:
            return compact(self.compact.negative())
        if "negative" not in self.facts:
            self.facts["negative"] = _canonical(
                [-option for option in self.right], [-option for option in self.left]
            )
        negative: Value = self.facts["negative"]
        return negative

    def __repr__(self) -> str:
        from ai.theory.printer import show

        return show(self, 200) or "{...}"


def compact(form: Compact) -> Value:
    """Return the value of a number plus ups plus a nimber."""
    if (value := _interned.get(form)) is None:
        value = _interned[form] = Value(form, None, (form.number, form.number))
    return value


def number(amount: Dyadic) -> Value:
    if amount.denominator.bit_count() != 1:
        raise GameError(f"{amount} is no short game: a denominator must be a power of 2.")
    return compact(Compact(tidy(amount)))


def nimber(size: int) -> Value:
    return compact(Compact(star=size))


ZERO = number(0)


def _at_most(low: Value, high: Value) -> bool:
    if low is high:
        return True
    if low.compact is not None and high.compact is not None:
        return low.compact.at_most(high.compact)
    facts, key = (low.facts, high.serial) if low.serial > high.serial else (high.facts, ~low.serial)
    known: bool | None = facts.get(key)
    if known is None:
        known = facts[key] = _no_refutation(low, high)
    return known


def _no_refutation(low: Value, high: Value) -> bool:
    """Whether low <= high: no left option of `low` is >= `high`, and no right one of `high` <= `low`."""
    spend()
    if low.left_stop > high.left_stop or low.right_stop > high.right_stop:
        return False
    if low.left_stop < high.right_stop:
        return True
    # Nobody need move in a number while there is anything else to move in, so huge numbers cost nothing.
    lefts = () if low.is_number else low.left
    for option in lefts:
        if _at_most(high, option):
            return False
    rights = () if high.is_number else high.right
    for option in rights:  # noqa: SIM110 (any() would double the stack depth)
        if _at_most(option, low):
            return False
    return True


def _sum(one: Value, other: Value) -> Value:
    if one is ZERO or other is ZERO:
        return other if one is ZERO else one
    if one.compact is not None and other.compact is not None:
        return compact(one.compact.plus(other.compact))
    facts, key = (one.facts, (other.serial,)) if one.serial > other.serial else (other.facts, (one.serial,))
    if key not in facts:
        parts = [(part, rest) for part, rest in ((one, other), (other, one)) if not part.is_number]
        lefts = [_sum(option, rest) for part, rest in parts for option in part.left]
        rights = [_sum(option, rest) for part, rest in parts for option in part.right]
        facts[key] = game_of(lefts, rights)
    total: Value = facts[key]
    return total


def multiple(times: int, value: Value) -> Value:
    """Return the sum of so many copies of a value."""
    if times < 2:
        return value if times else ZERO
    half = multiple(times // 2, value)
    return half + half + (value if times % 2 else ZERO)


def game_of(lefts: Iterable[Value], rights: Iterable[Value]) -> Value:
    """The canonical form of {lefts | rights}."""
    spend()
    left = _undominated(lefts, _at_most)
    right = _undominated(rights, _at_least)
    low = max([option.right_stop for option in left], default=None)
    high = min([option.left_stop for option in right], default=None)
    if low is None or high is None or low <= high:
        low_allowed = low is not None and not any(_at_most(compact(Compact(low)), option) for option in left)
        high_allowed = high is not None and not any(
            _at_most(option, compact(Compact(high))) for option in right
        )
        if (amount := simplest(low, high, low_allowed, high_allowed)) is not None:
            return compact(Compact(amount))
    assert low is not None and high is not None
    # Simplifying never changes the value, so every comparison can be made with this first form.
    whole = Value(None, (tuple(left), tuple(right)), (low, high))
    return _canonical(_unreversed(left, whole, 0, _at_most), _unreversed(right, whole, 1, _at_least))


Order = Callable[[Value, Value], bool]


def _at_least(high: Value, low: Value) -> bool:
    return _at_most(low, high)


def _undominated(options: Iterable[Value], no_better: Order) -> list[Value]:
    """Return the options without those that are no better than another."""
    kept: list[Value] = []
    for option in dict.fromkeys(options):
        spend()
        if not any(no_better(option, rival) for rival in kept):
            kept = [rival for rival in kept if not no_better(rival, option)]
            kept.append(option)
    return kept


def _unreversed(options: list[Value], whole: Value, side: int, no_better: Order) -> list[Value]:
    """Replace each option that has a reply at least as good for the opponent by what follows that reply."""
    pending = list(options)
    seen = set(options)
    kept = []
    while pending:
        option = pending.pop()
        reply = next((reply for reply in option.options[1 - side] if no_better(reply, whole)), None)
        if reply is None:
            kept.append(option)
        else:
            pending += [following for following in reply.options[side] if following not in seen]
            seen.update(reply.options[side])
    return kept if len(seen) == len(kept) else _undominated(kept, no_better)


def _canonical(left: list[Value], right: list[Value]) -> Value:
    """The one object for options that are already canonical, and are not a number's."""
    key = frozenset([option.serial for option in left]), frozenset([option.serial for option in right])
    if (value := _interned.get(key)) is not None:
        return value
    forms = [option.compact for option in left + right if option.compact is not None]
    if len(forms) == len(left) + len(right) and (form := recognise(forms[: len(left)], forms[len(left) :])):
        return compact(form)
    stops = max([option.right_stop for option in left]), min([option.left_stop for option in right])
    value = _interned[key] = Value(None, (tuple(left), tuple(right)), stops)
    return value
