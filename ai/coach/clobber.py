"""Clobber in plain words: the separate fights, who gets the last capture in each, and stranded stones."""

from collections import Counter
from collections.abc import Iterator

from ai.coach.ideas import Idea, Theme
from ai.coach.small import mover_wins, wins_either_way
from ai.coach.values import ValuesCoach
from ai.reasons import Reason, Wording
from games.game import Move, Side
from games.grid.clobber import Army

_SMALL_FIGHT = 6
"""The most stones in a fight that is played out on the spot."""

ONLY_PAIRS = Wording(
    "only-pairs",
    "Only {n} separate pairs are left, each good for one capture, so counting decides.",
    "Only one pair is left, good for one capture.",
)
FIGHTS = Wording(
    "fights",
    "There are {n} separate fights. Of the stones in them, {colour} has {own} and {other} has {theirs}.",
    "There is one fight. Of the stones in it, {colour} has {own} and {other} has {theirs}.",
)

EVEN_PAIRS = Theme(
    "even-pairs",
    "It leaves {n} separate pairs, each good for one capture. "
    "That is an even number, so {colour} gets the last.",
    "Look for a capture that leaves only separate pairs, and an even number of them.",
    wins=True,
)
ODD_PAIRS = Theme(
    "odd-pairs",
    "It leaves {n} separate pairs, each good for one capture. "
    "That is an odd number, so {other} gets the last.",
    singular="It leaves one pair, and {other} gets that last capture.",
    loses=True,
)
OPPOSITES = Theme(
    "opposites",
    "It gives each fight a twin with the colours exchanged, so every capture can be copied.",
    "Look for a capture that gives each fight a twin of the same shape, with the colours exchanged.",
    wins=True,
)
OWNS_FIGHT = Theme(
    "owns-fight",
    "It leaves a small fight at {place} in which {colour} can get the last capture, whoever starts.",
    "Look for a capture that leaves a fight of {n} stones in which {colour} gets the last capture, "
    "whoever starts.",
)
GIVES_FIGHT = Theme(
    "gives-fight",
    "It leaves a small fight at {place} in which {other} can get the last capture, whoever starts.",
)
DEAD_END = Theme(
    "dead-end",
    "It leaves a small fight at {place} in which whoever starts misses the last capture.",
    "Look for a capture that leaves a fight of {n} stones in which whoever starts misses the last capture.",
)
STRANDS = Theme(
    "strands",
    "It strands {other}'s stones at {stones}, which can never move again.",
    "Look for a capture that strands {n} of {other}'s stones for good.",
    singular="It strands {other}'s stone at {stones}, which can never move again.",
)
ENDS_FIGHT = Theme(
    "ends-fight",
    "It makes the last capture in that fight.",
    "Look for a capture that ends one of the fights.",
)
SPLITS = Theme(
    "splits-fight",
    "It splits the stones into {n} fights that can never meet again.",
    "Look for a capture that splits the stones into {n} separate fights.",
)
DISARMS = Theme(
    "disarms",
    "It leaves {other}'s stones at {stones} with nothing to capture for now.",
    "Look for a capture that leaves {n} of {other}'s stones with nothing to capture.",
    singular="It leaves {other}'s stone at {stones} with nothing to capture for now.",
)
OUT_OF_REACH = Theme(
    "out-of-reach",
    "It lands where no enemy can capture it back.",
    "Look for a capture that cannot be captured back.",
)
MOBILITY = Theme(
    "mobility",
    "Of the stones that can then capture, {colour} has {own} and {other} has {theirs}.",
    "Count the stones with an enemy beside them. Look for a capture that leaves {colour} {own} "
    "and {other} {theirs}.",
)


class ClobberCoach(ValuesCoach):
    compares_wins = True
    most_facts = 3

    def own_summary(self) -> Reason:
        fights = self.game.regions(self.position)
        if all(fight.bit_count() == 2 for fight in fights):
            return ONLY_PAIRS(n=len(fights))
        own, theirs = ((self.position.stones[side] & sum(fights)).bit_count() for side in self.sides.values())
        return super().own_summary() or FIGHTS(n=len(fights), own=own, theirs=theirs, **self.sides)

    def own_ideas(self, move: Move, after: Army) -> Iterator[Idea]:
        fights = self.game.regions(after)
        if all(fight.bit_count() == 2 for fight in fights):
            theme = ODD_PAIRS if len(fights) % 2 else EVEN_PAIRS
            yield theme(self.game.grid.named(sum(fights)), n=len(fights), **self.sides)
        elif self._are_opposites(after):
            yield OPPOSITES(self.game.grid.named(sum(fights)))
        else:
            yield from [*self._new_fights(after), *self._effects(move, after)][:2]
            if total := self.total_left(move):
                yield total

    def _shape(self, own: int, other: int) -> tuple[int, int]:
        """Return a key that two fights share if one is the other moved, turned or reflected."""
        grid = self.game.grid
        shapes = []
        for first, second in zip(grid.images(own), grid.images(other), strict=True):
            shift = (first | second).bit_length() - grid.in_corner(first | second).bit_length()
            shapes.append((first >> shift, second >> shift))
        return min(shapes)

    def _are_opposites(self, after: Army) -> bool:
        fights = [part.stones for part in self.game.parts(after)]
        shapes = Counter(self._shape(first, second) for first, second in fights)
        for first, second in fights:
            shape, opposite = self._shape(first, second), self._shape(second, first)
            # Fights that are their own opposites must pair off with each other.
            has_twin = (shapes[shape] % 2 == 0) if shape == opposite else (shapes[shape] == shapes[opposite])
            if not has_twin:
                return False
        return True

    def _new_fights(self, after: Army) -> Iterator[Idea]:
        """Yield who gets the last capture in each small fight that the move has made."""
        game, colour = self.game, self.colour
        before = {part.stones for part in game.parts(self.position)}
        for part in game.parts(after):
            places = game.places(part)
            if part.stones in before or len(places) > _SMALL_FIGHT:
                continue
            blanks = {"place": places[0], "n": len(places), **self.sides}
            if wins_either_way(game, part, colour):
                yield OWNS_FIGHT(places, **blanks)
            elif wins_either_way(game, part, colour.other):
                yield GIVES_FIGHT(places, **blanks)
            elif not any(mover_wins(game, game.with_mover(part, side)) for side in Side):
                yield DEAD_END(places, **blanks)

    def _effects(self, move: Move, after: Army) -> Iterator[Idea]:
        game, grid, other = self.game, self.game.grid, self.colour.other
        fights, new_fights = game.regions(self.position), game.regions(after)
        stranded = after.stones[other] & sum(fights) & ~sum(new_fights)
        if stones := tuple(grid.named(stranded)):
            yield STRANDS(stones, stones=stones, n=len(stones), **self.sides)
        if len(new_fights) < len(fights):
            yield ENDS_FIGHT()
        elif len(new_fights) > len(fights):
            yield SPLITS(n=len(new_fights))
        disarmed = game.mobile(self.position, other) & after.stones[other] & ~game.mobile(after, other)
        if stones := tuple(grid.named(disarmed & ~stranded)):
            yield DISARMS(stones, stones=stones, n=len(stones), **self.sides)
        landed = after.stones[self.colour] & ~self.position.stones[self.colour]
        if not grid.beside(landed) & after.stones[other]:
            yield OUT_OF_REACH()
        own, theirs = (game.mobile(after, side).bit_count() for side in self.sides.values())
        yield MOBILITY(own=own, theirs=theirs, **self.sides)
