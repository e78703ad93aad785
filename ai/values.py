"""The values of games, for Python: `value("domineering(oo/oo)") + value("^")`."""

from fractions import Fraction
from typing import Any

from ai import theory
from ai.core.cache import SearchCache
from ai.study.calculator.evaluate import expression_value, position_value, within_limits
from ai.theory.thermograph import thermograph
from ai.theory.value import TooLargeError, multiple
from games.display import displayed
from games.errors import GameError
from games.timeline import Timeline

__all__ = ["Value", "value"]

_NO_LIMIT = float("inf")
_cache = SearchCache()


def value(game: "str | Timeline | int | Fraction | Value", seconds: float = _NO_LIMIT) -> "Value":
    """Return the value of an expression of the calculator, of a position in normal play, or of a number."""
    match game:
        case str():
            return Value(expression_value(game, _cache, seconds))
        case Timeline():
            return Value(position_value(game.game, game.position, _cache, seconds))
        case int() | Fraction():
            return Value(theory.number(game))
        case Value():
            return game
    raise GameError(f"value takes an expression, a Timeline or a number, and not a {type(game).__name__}.")


class Value:
    """A game in canonical form. Its order is partial: `a <= b` and `b <= a` can both be false."""

    def __init__(self, form: theory.Value) -> None:
        self._form = form

    @property
    def outcome(self) -> str:
        """Who wins: `L` or `R` whoever starts, `N` the player to move, or `P` the other."""
        return self._form.outcome

    outcome_class = outcome

    @property
    def birthday(self) -> int:
        return self._form.birthday

    @property
    def left_stop(self) -> Fraction:
        return Fraction(self._form.left_stop)

    @property
    def right_stop(self) -> Fraction:
        return Fraction(self._form.right_stop)

    @property
    def mean(self) -> Fraction:
        return thermograph(self._form).mean

    @property
    def temperature(self) -> Fraction:
        return thermograph(self._form).temperature

    @property
    def atomic_weight(self) -> "Value | None":
        weight = theory.atomic_weight(self._form)
        return None if weight is None else Value(weight)

    @property
    def left_options(self) -> "tuple[Value, ...]":
        return tuple(map(Value, self._form.left))

    @property
    def right_options(self) -> "tuple[Value, ...]":
        return tuple(map(Value, self._form.right))

    def __add__(self, other: object) -> "Value":
        if not isinstance(other, Value | int | Fraction):
            return NotImplemented
        with within_limits(_NO_LIMIT):
            return Value(self._form + value(other)._form)

    __radd__ = __add__

    def __neg__(self) -> "Value":
        return Value(-self._form)

    def __sub__(self, other: object) -> "Value":
        return self + -other if isinstance(other, Value | int | Fraction) else NotImplemented

    def __rsub__(self, other: object) -> "Value":
        return (-self).__add__(other)

    def __mul__(self, times: object) -> "Value":
        if not isinstance(times, int):
            return NotImplemented
        with within_limits(_NO_LIMIT):
            return Value(multiple(abs(times), self._form if times >= 0 else -self._form))

    __rmul__ = __mul__

    def __eq__(self, other: object) -> bool:
        if isinstance(other, int | Fraction):
            return self._form.is_number and self._form.left_stop == other
        return self._form is other._form if isinstance(other, Value) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._form.left_stop if self._form.is_number else self._form)

    def __le__(self, other: object) -> bool:
        return (
            self._form <= value(other)._form if isinstance(other, Value | int | Fraction) else NotImplemented
        )

    def __ge__(self, other: object) -> bool:
        return value(other) <= self if isinstance(other, Value | int | Fraction) else NotImplemented

    def __lt__(self, other: object) -> bool:
        return self <= other and self != other

    def __gt__(self, other: object) -> bool:
        return self >= other and self != other

    def __str__(self) -> str:
        if (text := theory.show(self._form)) is None:
            raise TooLargeError("That value is too long to be written out.")
        return text

    def __repr__(self) -> str:
        return theory.show(self._form) or "(a long value)"

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)

    def __reduce__(self) -> tuple[Any, ...]:
        return value, (str(self),)

    def _repr_svg_(self) -> str:
        return displayed("value_picture", self._form)
