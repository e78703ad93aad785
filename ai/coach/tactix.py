"""Tac-Tix in plain words: the groups that a take leaves, and the shapes among them that decide the game."""

from collections import Counter
from collections.abc import Iterator

from ai.coach.general import Coach
from ai.coach.ideas import Idea, Theme
from ai.coach.nim import ODD_SINGLES
from ai.coach.small import mover_wins
from ai.engines.heaps.nim import nim_sum
from ai.engines.tactix.mirror import is_mirrored
from ai.reasons import Reason, Wording
from games.game import Move
from games.grid.tactix import Counters

_WORTH_LEARNING = 7
"""The most counters in a shape that a player might remember."""

SINGLES_LEFT = Wording(
    "lone-counters",
    "Only {n} single counters are left, so they go one at a time, and counting decides.",
    "Only one counter is left.",
)
CAN_LEAVE_SINGLES = Wording(
    "can-leave-singles", "One take can leave only single counters, and just the right number of them."
)
LINES_BALANCED = Wording(
    "lines-balanced", "Only straight lines are left, which play like Nim heaps, and they are in balance."
)
LINES_UNBALANCED = Wording(
    "lines-unbalanced",
    "Only straight lines are left, which play like Nim heaps, and one take can balance them.",
)
CAN_MIRROR = Wording(
    "can-mirror", "One take can leave a board that looks the same after a half turn, for copying."
)
MIRRORED = Wording("mirrored", "The board looks the same after a half turn, so every take can be copied.")
GROUPS_WON = Wording(
    "groups-won",
    "The counters lie in {n} separate groups, and one take can leave the other side with no good move.",
    "The {counters} counters still hang together, and one take can leave the other side with no good move.",
)
GROUPS_LOST = Wording(
    "groups-lost",
    "The counters lie in {n} separate groups, and a take from any of them has a winning reply.",
    "The {counters} counters still hang together, and every take from them has a winning reply.",
)

EVEN_SINGLES = Theme(
    "even-singles-win",
    "It leaves {n} single counters. That is an even number, so the other side cannot get the last.",
    "Leave only single counters, and an even number of them.",
    wins=True,
)
WRONG_SINGLES = Theme(
    "wrong-singles",
    "It leaves {n} single counters. They go one at a time, and that number suits the other side.",
    singular="It leaves one counter, for the other side to take.",
    loses=True,
)
MIRRORS = Theme(
    "mirrors",
    "It leaves a board that looks the same after a half turn. Every take can then be copied on the far side.",
    "Look for a take that leaves a board which looks the same after a half turn.",
    wins=True,
)
BALANCES_LINES = Theme(
    "balances-lines",
    "It leaves straight lines of {sizes}. Those play like Nim heaps, and they are in balance.",
    "Look for a take that leaves only straight lines, of {sizes}. They balance as Nim heaps do.",
    wins=True,
)
UNBALANCES_LINES = Theme(
    "unbalances-lines",
    "It leaves straight lines of {sizes}. Those play like Nim heaps, from which the other side can win.",
    loses=True,
)
BLOCK = Theme(
    "block",
    "It leaves a block of two by two. Whoever must take from that loses.",
    "Look for a take that leaves just a block of two by two.",
    wins=True,
)
SMALL_SAFE = Theme(
    "small-safe",
    "It leaves {n} groups, of {sizes}. That shape is worth remembering: whoever must take from it loses.",
    "Look for a take that leaves these groups of counters: {sizes}.",
    singular="It leaves one group of {sizes}. "
    "That shape is worth remembering: whoever must take from it loses.",
    wins=True,
)
TWIN_GROUPS = Theme(
    "twin-groups",
    "It leaves two groups of the same shape, with {size} counters each.",
    "Look for a take that leaves two groups of the same shape.",
)
SPLITS = Theme(
    "splits-counters",
    "It breaks the counters into groups of {sizes}, and no take can reach two of those.",
    "Look for a take that leaves these groups of counters: {sizes}.",
)
SHRINKS = Theme(
    "shrinks",
    "It leaves separate groups of {sizes}.",
    "Look for a take that leaves these groups of counters: {sizes}.",
)
KEEPS_TOGETHER = Theme(
    "keeps-together",
    "It leaves {counters} counters that still hang together.",
    "Look for a take that leaves {counters} counters, all in one piece.",
)
SYMMETRIC = Theme("symmetric", "What is left looks the same after a half turn.")


class TacTixCoach(Coach):
    compares_wins = True

    def _sizes(self, counters: int) -> tuple[int, ...]:
        return tuple(sorted((group.bit_count() for group in self.game.groups(counters)), reverse=True))

    def _are_lines(self, counters: int) -> bool:
        """Whether each group lies in one line and can be taken whole, which makes it play as a Nim heap."""
        takes = set(self.game.takes.values())
        return all(group in takes for group in self.game.groups(counters))

    def own_summary(self) -> Reason | None:
        counters = self.position.counters
        sizes = self._sizes(counters)
        if sizes[0] == 1:
            return SINGLES_LEFT(n=len(sizes))
        if is_mirrored(self.game, counters):
            return MIRRORED()
        if self.is_lost:
            if self._are_lines(counters):
                return LINES_BALANCED()
            return GROUPS_LOST(n=len(sizes), counters=sum(sizes))
        if not self.is_won or self.analysis.best is None:
            return None
        theme = self.ideas(self.analysis.best)[0].theme
        if theme in (ODD_SINGLES, EVEN_SINGLES):
            return CAN_LEAVE_SINGLES()
        if theme is BALANCES_LINES and self._are_lines(counters):
            return LINES_UNBALANCED()
        return CAN_MIRROR() if theme is MIRRORS else GROUPS_WON(n=len(sizes), counters=sum(sizes))

    def own_ideas(self, move: Move, after: Counters) -> Iterator[Idea]:
        if deciding := self._deciding_shape(after):
            yield deciding
            return
        left = after.counters
        sizes = self._sizes(left)
        if len(sizes) == 1:
            yield KEEPS_TOGETHER(counters=sizes[0])
        elif self._are_twins(left):
            yield TWIN_GROUPS(size=sizes[0])
        else:
            has_split = len(sizes) > len(self._sizes(self.position.counters))
            yield SPLITS(sizes=sizes) if has_split else SHRINKS(sizes=sizes)
        grid = self.game.grid
        _, _, _, upside_down, *_ = grid.images(left)
        if grid.in_corner(upside_down) == grid.in_corner(left):
            yield SYMMETRIC()

    def _are_twins(self, counters: int) -> bool:
        grid = self.game.grid
        shapes = Counter(min(map(grid.in_corner, grid.images(group))) for group in self.game.groups(counters))
        return list(shapes.values()) == [2]

    def _deciding_shape(self, after: Counters) -> Idea | None:
        game, left = self.game, after.counters
        sizes = self._sizes(left)
        places = game.grid.named(left)
        if sizes[0] == 1:
            is_odd = len(sizes) % 2 == 1
            if is_odd != game.misere:
                return WRONG_SINGLES(places, n=len(sizes))
            return (ODD_SINGLES if game.misere else EVEN_SINGLES)(places, n=len(sizes))
        if is_mirrored(game, left):
            return MIRRORS()
        if self._are_lines(left):
            return (UNBALANCES_LINES if nim_sum(sizes) else BALANCES_LINES)(places, sizes=sizes)
        if sum(sizes) > _WORTH_LEARNING or mover_wins(game, after):
            return None
        columns, rows = game.grid.extent(left)
        if sum(sizes) == 4 and len(columns) == len(rows) == 2:
            return BLOCK(places)
        return SMALL_SAFE(places, n=len(sizes), sizes=sizes)
