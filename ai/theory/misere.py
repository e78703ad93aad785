"""Sums of tame games in misère play: Bouton's rule, and the sentences that state it.

docs/theory.md has the theory.
"""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from ai.reasons import Reason, Wording

ONLY_SINGLES = Wording(
    "tame-singles", "Every part plays like single counters, so only an XOR of 1 is safe. It is {xor}."
)
FAR_FROM_THE_END = Wording(
    "tame-early",
    "No move leaves only parts that play like single counters, so only an XOR of 0 is safe. It is {xor}.",
)
BALANCED = Wording(
    "tame-balanced", "The XOR is 0, and one part does not play like single counters, so this is safe."
)
NEAR_THE_END = Wording(
    "tame-ending",
    "The XOR is {xor}. Leave an XOR of 0, unless all that is left plays like single counters: "
    "then leave an XOR of 1.",
)
LIKE_TWO_HEAPS = Wording(
    "like-two-heaps",
    "The parts {parts} have values of 0 or 1, but each plays like two larger heaps.",
    "The part {parts} has the value {value}, but plays like two heaps, of 2 and {other}.",
)


class Genus(NamedTuple):
    """The Grundy numbers in normal and in misère play."""

    normal: int
    misere: int

    @property
    def fickle(self) -> bool:
        """Whether it plays like some single counters."""
        return self.normal != self.misere

    @property
    def tame(self) -> bool:
        """Whether some position of Nim has these two numbers."""
        return not self.fickle or set(self) == {0, 1}


def genus_of_sum(parts: Iterable[Genus]) -> Genus:
    """The genus of a sum of tame parts. The sum is safe when its misère number is 0."""
    normal = 0
    all_fickle = True
    for part in parts:
        normal ^= part.normal
        all_fickle = all_fickle and part.fickle
    return Genus(normal, normal ^ 1 if all_fickle else normal)


def genus_from(options: Iterable[Genus]) -> Genus:
    """The genus of a position whose moves lead to these."""
    reached = set(options)
    if not reached:
        return Genus(0, 1)
    numbers = set(range(len(reached) + 1))
    normal = min(numbers - {option.normal for option in reached})
    misere = min(numbers - {option.misere for option in reached})
    return Genus(normal, misere)


def tame_reasons(parts: Mapping[str, Genus]) -> tuple[Reason, ...]:
    """The rule that decides these named parts, worded so that a move which obeys it wins."""
    xor = genus_of_sum(parts.values()).normal
    firm = {name: genus for name, genus in parts.items() if not genus.fickle}
    if not firm:
        rule = ONLY_SINGLES(xor=xor)
    elif len(firm) > 1:
        rule = FAR_FROM_THE_END(xor=xor)
    elif xor == 0:
        rule = BALANCED()
    else:
        rule = NEAR_THE_END(xor=xor)
    # Their values alone would pass them off as an empty heap or a single counter.
    disguised = tuple(name for name, genus in firm.items() if genus.normal <= 1)
    if not disguised:
        return (rule,)
    value = firm[disguised[0]].normal
    return LIKE_TWO_HEAPS(parts=disguised, n=len(disguised), value=value, other=2 ^ value), rule
