"""Chomp in plain words: the shape that a bite leaves."""

from collections.abc import Iterator

from ai.analysis import Outcome
from ai.coach.general import Coach
from ai.coach.ideas import Idea, Theme
from ai.engines.chomp import Rows, by_formula, is_two_arms, is_whole
from ai.reasons import Reason, Wording
from games.game import Move, Pick
from games.heaps.heaps import Heaps
from games.views import square_name

_WORTH_LEARNING = 12
"""The most squares in a shape that a player might remember."""

EQUAL_ARMS = Wording(
    "equal-arms", "The two arms are equally long, so any bite from one can be copied on the other."
)
UNEQUAL_ARMS = Wording("unequal-arms", "Only two arms are left, and one bite can make them equal.")
ONE_ARM = Wording("one-arm", "Only one arm is left, and one bite can eat it all.")
TO_ARMS = Wording(
    "to-arms", "One bite can leave just two equal arms, and then each later bite can be copied."
)
ONE_STEP = Wording(
    "two-lines-safe",
    "Of the two lines the poison's is one longer, and after any bite it can be made so again.",
)
TO_ONE_STEP = Wording("two-lines", "Two lines are left, and one bite can make the poison's just one longer.")
WHOLE_BAR = Wording(
    "whole-bar", "Whoever bites first from a whole bar can win, though the bite can be hard to find."
)
HAS_A_BITE = Wording(
    "has-a-bite",
    "One bite can turn these {squares} squares into a shape from which every bite can be answered.",
)
HAS_NO_BITE = Wording("has-no-bite", "Every bite from this shape of {squares} squares has a winning reply.")

TO_EQUAL_ARMS = Theme(
    "leaves-equal-arms",
    "It leaves two equal arms. Whatever is bitten from one can then be bitten from the other.",
    "Look for a bite that leaves just two arms, equally long.",
    wins=True,
)
TO_STEP = Theme(
    "leaves-step",
    "It leaves two lines, with the poison's one longer. After any bite they can be made so again.",
    "Look for a bite that leaves two lines, with the poison's just one longer than the other.",
    wins=True,
)
TO_ONE_ARM = Theme("leaves-one-arm", "It leaves one arm, which the other side can eat whole.", loses=True)
TO_UNEQUAL_ARMS = Theme(
    "leaves-unequal-arms", "It leaves two unequal arms, which the other side can make equal.", loses=True
)
TO_WRONG_STEP = Theme(
    "leaves-wrong-step",
    "It leaves two lines, and the other side can make the poison's just one longer.",
    loses=True,
)
TO_SQUARE = Theme(
    "leaves-square",
    "It leaves a bar as wide as it is high, so the other side can bite b2 and leave two equal arms.",
    loses=True,
)
TO_WHOLE_BAR = Theme(
    "leaves-whole-bar", "It leaves a whole bar, from which whoever bites first can win.", loses=True
)
_STAIRS = "Look for a bite that leaves a staircase of {squares} squares, {width} wide and {height} high."
TO_SMALL_SAFE = Theme(
    "leaves-small-safe",
    "It leaves rows of {rows}. That shape is worth remembering: whoever must bite from it loses.",
    _STAIRS,
    wins=True,
)
TO_STAIRS = Theme("leaves-stairs", "It leaves a staircase with rows of {rows}.", _STAIRS)
DENIES_ARMS = Theme(
    "denies-arms", "The arms then differ, by {difference}, so no bite can leave just two equal arms."
)


def _squares(rows: Rows) -> list[Pick]:
    return [square_name(column, row) for row, length in enumerate(rows) for column in range(length)]


class ChompCoach(Coach):
    compares_wins = True

    def own_summary(self) -> Reason | None:
        rows = self.position.heaps
        is_safe = by_formula(rows)
        if is_two_arms(rows):
            if is_safe:
                return EQUAL_ARMS()
            return ONE_ARM() if len(rows) == 1 or rows[0] == 1 else UNEQUAL_ARMS()
        if rows[0] == len(rows):
            return TO_ARMS()
        if is_safe is not None:
            return ONE_STEP() if is_safe else TO_ONE_STEP()
        if is_whole(rows):
            return WHOLE_BAR()
        if self.analysis.outcome is None:
            return None
        return HAS_A_BITE(squares=sum(rows)) if self.is_won else HAS_NO_BITE(squares=sum(rows))

    def own_ideas(self, move: Move, after: Heaps) -> Iterator[Idea]:
        rows = after.heaps
        if theme := _known_shape(rows):
            yield theme(_squares(rows))
            return
        shape = {"rows": rows, "squares": sum(rows), "width": rows[0], "height": len(rows)}
        if self.analysis.rating(move).outcome is Outcome.WIN and sum(rows) <= _WORTH_LEARNING:
            yield TO_SMALL_SAFE(_squares(rows), **shape)
        else:
            yield TO_STAIRS(_squares(rows), **shape)
            yield DENIES_ARMS(difference=abs(rows[0] - len(rows)))


def _known_shape(rows: Rows) -> Theme | None:
    """Return the theme of leaving a bar that a short rule decides, if one does."""
    is_safe = by_formula(rows)
    if is_two_arms(rows):
        if is_safe:
            return TO_EQUAL_ARMS
        return TO_ONE_ARM if len(rows) == 1 or rows[0] == 1 else TO_UNEQUAL_ARMS
    if rows[0] == len(rows):
        return TO_SQUARE
    if is_safe is not None:
        return TO_STEP if is_safe else TO_WRONG_STEP
    return TO_WHOLE_BAR if is_whole(rows) else None
