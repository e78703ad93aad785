"""Values of the form number + ups + nimber, which are stored as three figures however large they are."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from math import ceil, floor
from typing import NamedTuple

Dyadic = int | Fraction


def tidy(number: Dyadic) -> Dyadic:
    """Return a whole number as an `int`, which compares many times faster, and any other as it is."""
    return number.numerator if number.denominator == 1 else number


class Compact(NamedTuple):
    """The value `number + ups * ^ + *star`. Negative `ups` are downs."""

    number: Dyadic = 0
    ups: int = 0
    star: int = 0

    def __str__(self) -> str:
        arrow = "^" if self.ups > 0 else "v"
        ups = abs(self.ups)
        arrows = arrow * ups if ups < 3 else f"{arrow}{ups}"
        nimber = {0: "", 1: "*"}.get(self.star, f"*{self.star}")
        infinitesimal = arrows + nimber
        if infinitesimal and self.number == 0:
            return infinitesimal
        return f"{self.number}{infinitesimal}"

    def plus(self, other: "Compact") -> "Compact":
        return Compact(tidy(self.number + other.number), self.ups + other.ups, self.star ^ other.star)

    def negative(self) -> "Compact":
        return Compact(-self.number, -self.ups, self.star)

    def at_most(self, other: "Compact") -> bool:
        """Return whether this value is less than or equal to the other."""
        if self.number != other.number:
            return self.number < other.number
        ups = other.ups - self.ups
        star = other.star ^ self.star
        return ups > 1 or (ups == 1 and star != 1) or (ups == 0 and star == 0)

    def lefts(self) -> Iterator["Compact"]:
        """Yield Left's options in the canonical form."""
        number, ups, star = self
        if ups > 0:
            yield Compact(number)
            if (ups, star) == (1, 1):
                yield Compact(number, 0, 1)
        elif ups < 0:
            yield Compact(number) if (ups, star) == (-1, 1) else Compact(number, ups + 1, star ^ 1)
        elif star:
            yield from (Compact(number, 0, smaller) for smaller in range(star))
        elif number > 0 or number.denominator > 1:
            yield Compact(tidy(number - Fraction(1, number.denominator)))

    def rights(self) -> Iterator["Compact"]:
        """Yield Right's options in the canonical form."""
        return (option.negative() for option in self.negative().lefts())

    @property
    def birthday(self) -> int:
        """The height of the canonical form's tree."""
        number = max(self.number, -self.number)
        ups = abs(self.ups)
        star = self.star
        days = floor(number) + (number.denominator.bit_length() if number.denominator > 1 else 0)
        if not ups:
            return days + star
        # Each up but the last adds a day and flips the star's lowest bit.
        last_star = star ^ (ups - 1) % 2
        return days + ups + (1 if last_star == 1 else last_star ^ 1)


def recognise(lefts: Sequence[Compact], rights: Sequence[Compact]) -> Compact | None:
    """Return the compact value, other than a number, whose canonical options are exactly these."""
    base = lefts[0].number
    guesses = [Compact(base, 0, len(lefts)), Compact(base, 1, 1), Compact(base, -1, 1)]
    guesses += [rights[0].plus(Compact(0, 1, 1)), lefts[0].plus(Compact(0, -1, 1))]
    options = set(lefts), set(rights)
    # A pure nimber has as many options as its size, so rule out a huge one before listing them.
    plausible = (guess for guess in guesses if guess.ups or guess.star == len(lefts))
    return next((guess for guess in plausible if (set(guess.lefts()), set(guess.rights())) == options), None)


def simplest(low: Dyadic | None, high: Dyadic | None, low_allowed: bool, high_allowed: bool) -> Dyadic | None:
    """Return the simplest number in an interval, or None if it is empty. An end of None is unbounded."""

    def holds(number: Dyadic) -> bool:
        above = low is None or number > low or (low_allowed and number == low)
        return above and (high is None or number < high or (high_allowed and number == high))

    if low is not None and high is not None and low >= high:
        return low if holds(low) else None
    if holds(0):
        return 0
    denominator = 1
    while True:
        if low is not None and low >= 0:
            nearest = ceil(low * denominator)
            step = 1
        else:
            nearest = floor((high or 0) * denominator)
            step = -1
        for numerator in (nearest, nearest + step):
            if holds(candidate := tidy(Fraction(numerator, denominator))):
                return candidate
        denominator *= 2
