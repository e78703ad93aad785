"""Values in plain words: what a move turns its part into, and who is then ahead by how much."""

from collections.abc import Iterator
from fractions import Fraction
from functools import cached_property
from typing import Any

from ai.coach.general import Coach
from ai.coach.ideas import Idea, Theme
from ai.figures import Accounts, Parts, Worth
from ai.reasons import Reason, Wording
from games.game import Move, Pick, Side
from games.notation.compact import Dyadic

_LEADER = {"L": Side.FIRST, "R": Side.SECOND}

AHEAD = Wording("ahead", "Counting spare moves, {leader} is {lead} ahead, and so wins whoever starts.")
WELL_AHEAD = Wording("well-ahead", "{leader} is ahead whoever starts, by about {lead} at the least.")
JUST_AHEAD = Wording(
    "just-ahead", "{leader} may have no move to spare, but can get the last one whoever starts."
)
EXACTLY_LEVEL = Wording(
    "exactly-level", "The sides are exactly level, so whoever must move first runs out first."
)
URGENT = Wording("urgent", "There are spare moves to be gained by playing first, and that is enough to win.")
CLOSE_RACE = Wording(
    "close-race", "Neither side has a move to spare, and whoever moves now can get the last one."
)
LIKE_A_HEAP = Wording(
    "like-a-heap", "All this acts like one Nim heap of {size}, so whoever moves now can get the last move."
)

TURNS = Theme("turns", "It turns the value of that part from {before} into {after}.")
TAKES_URGENT = Theme(
    "takes-urgent",
    "It plays first in an urgent part, where {other} would have gained by doing so.",
    "The marked part is urgent: whoever plays there first gains by it.",
)
CHEAP = Theme(
    "cheap",
    "It turns the value of that part from {before} into {after}, which costs {colour} {cost}.",
    "Every move in the marked part costs {colour} something. Look for one that costs only {cost}.",
)
LEVELS_PART = Theme(
    "levels-part",
    "It leaves that part level, so that whoever next moves there runs out first.",
    "Look for a move that leaves the marked part level or empty, so that nobody wants to move there.",
)
TURNS_LEVEL = Theme(
    "turns-level",
    "It turns the value of that part from {before} into 0, so that whoever next moves there runs out first.",
    LEVELS_PART.nudge,
)
WINS_PART = Theme(
    "wins-part",
    "It leaves that part so that {colour} can get the last move there, whoever starts.",
    "Look for a move after which {colour} gets the last move in the marked part, whoever starts.",
)
TO_NIM_HEAP = Theme(
    "to-nim-heap",
    "It turns that part into one that acts like a Nim heap of {size}.",
    "Look for a move that makes the marked part act like a Nim heap of {size}.",
)
LEAVES_LEVEL = Theme(
    "leaves-level", "The sides are then exactly level, and the other side must move first.", wins=True
)
LEAVES_AHEAD = Theme("leaves-ahead", "That leaves {colour} {lead} ahead.", wins=True)
LEAVES_WINNING = Theme("leaves-winning", "{colour} can then get the last move, whoever starts.", wins=True)
LEAVES_BEHIND = Theme("leaves-behind", "That leaves {other} {lead} ahead.", loses=True)
LEAVES_LOSING = Theme("leaves-losing", "{other} can then get the last move, whoever starts.", loses=True)
LEAVES_OPEN = Theme("leaves-open", "Whoever moves next can then win, and that is the other side.", loses=True)


def in_moves(amount: Dyadic) -> str:
    """Return the size of an amount in words: `3/4 of a move`, `one move` or `2 1/2 moves`."""
    whole, rest = divmod(abs(Fraction(amount)), 1)
    if whole == 0:
        return f"{rest} of a move"
    if rest:
        return f"{whole} {rest} moves"
    return "one move" if whole == 1 else f"{whole} moves"


class ValuesCoach(Coach):
    """The coach of sums, and of any game that has none of its own. Without values it is the general one."""

    @cached_property
    def accounts(self) -> Accounts | None:
        parts = (figure for figure in self.analysis.figures if isinstance(figure, Parts))
        return next((figure.accounts for figure in parts), None)

    def own_summary(self) -> Reason | None:
        if self.accounts is None or self.analysis.outcome is None:
            return None
        total = self.accounts.total
        if total.outcome_class == "P":
            return EXACTLY_LEVEL()
        if total.nimber and self.game.impartial:
            return LIKE_A_HEAP(size=total.nimber)
        if total.outcome_class == "N":
            return URGENT() if total.is_hot else CLOSE_RACE()
        leader = _LEADER[total.outcome_class]
        lead = min(abs(Fraction(stop)) for stop in total.stops)
        if lead == 0:
            return JUST_AHEAD(leader=leader)
        return (WELL_AHEAD if total.number is None else AHEAD)(leader=leader, lead=in_moves(lead))

    def own_ideas(self, move: Move, after: Any) -> Iterator[Idea]:
        return filter(None, (self.change_of_part(move), self.total_left(move)))

    def change_of_part(self, move: Move) -> Idea | None:
        """Return what a move turns its part into, if that can be put in words."""
        if self.accounts is None or (change := self.accounts.changes.get(move)) is None:
            return None
        before, after, places = change.before, change.after, self._places_of_part(change.places)
        if before.number is not None and after.number is not None:
            cost = in_moves(before.number - after.number)
            return CHEAP(places, before=before.text, after=after.text, cost=cost, **self.sides)
        if before.is_hot:
            return TAKES_URGENT(places, **self.sides)
        if after.outcome_class == "P":
            return TURNS_LEVEL(places, before=before.text) if before.text else LEVELS_PART(places)
        if after.nimber:
            return TO_NIM_HEAP(places, size=after.nimber)
        if _LEADER.get(after.outcome_class) is self.colour:
            return WINS_PART(places, **self.sides)
        return TURNS(places, before=before.text, after=after.text) if before.text and after.text else None

    def _places_of_part(self, places: tuple[Pick, ...]) -> tuple[Pick, ...]:
        """Return a part's places, unless it is the whole position, which it would not help to mark."""
        return places if len(self.game.parts(self.position)) > 1 else ()

    def total_left(self, move: Move) -> Idea | None:
        """Return who is ahead after a move, if the values say."""
        change = self.accounts.changes.get(move) if self.accounts else None
        return None if change is None or change.total is None else self._standing(change.total)

    def _standing(self, total: Worth) -> Idea:
        if total.outcome_class in ("P", "N"):
            return LEAVES_LEVEL() if total.outcome_class == "P" else LEAVES_OPEN()
        is_mine = _LEADER[total.outcome_class] is self.colour
        if total.number is None:
            return (LEAVES_WINNING if is_mine else LEAVES_LOSING)(**self.sides)
        lead = in_moves(total.number)
        return (LEAVES_AHEAD if is_mine else LEAVES_BEHIND)(lead=lead, **self.sides)
