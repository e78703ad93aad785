"""Tinies and uptimals, which CGSuite prints by name, as terms that give their options."""

from games.notation.compact import Compact
from games.notation.terms import Braces, Sum, Term, negative

LAST_UPTIMAL = 40
_ZERO = Compact()
_STAR = Compact(star=1)


def tiny(game: Term) -> Term:
    """Return `Tiny(G)`, which is {0||0|-G}."""
    return Braces((_ZERO,), (Braces((_ZERO,), (negative(game),)),))


def up_to_the(power: int) -> Term:
    """Return `^<n>`, which is {0|* - ^[n-1]}."""
    return Braces((_ZERO,), (Sum(((False, _STAR), (True, sum_of_powers(power - 1)))),))


def sum_of_powers(power: int) -> Term:
    """Return `^[n]`, which is ^ + ^<2> + ... + ^<n>, or {^[n-1]|*}."""
    return Braces((sum_of_powers(power - 1),), (_STAR,)) if power else _ZERO
