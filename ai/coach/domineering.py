"""Domineering in plain words: the moves that each side has in reserve, and the room that it has in all."""

from collections.abc import Iterator
from functools import cached_property

from ai.coach.ideas import Idea, Theme
from ai.coach.values import ValuesCoach
from ai.engines.domineering.search import Searcher
from ai.reasons import Reason, Wording
from games.game import Move, Pick, Side
from games.grid.domineering import Squares

OUTLASTS = Wording(
    "outlasts",
    "{leader} has {n} moves in reserve that can never be blocked, and {trailer} can lay at most {room}.",
    "{leader} has one move in reserve that can never be blocked, and {trailer} can lay at most {room}.",
)
NO_RESERVES = Wording(
    "no-reserves", "Neither side has a place where only its own dominoes fit, and the fight is to make some."
)
RESERVES = Wording(
    "reserves",
    "Counting the moves in reserve, which the other side can never block, "
    "{colour} has {own} and {other} has {theirs}.",
)

COUNTS_WIN = Theme(
    "counts-win",
    "{colour} then has {n} moves that can never be blocked, and {other} has room for only {room}.",
    singular="{colour} then has one move that can never be blocked, and {other} has room for only one.",
    wins=True,
)
RESERVES_MORE = Theme(
    "reserves-more",
    "It makes {n} more places where only {colour} can play, to keep for later.",
    "Look for a domino that walls off room where only {colour} can play. The reserve can grow by {n}.",
    singular="It makes a place where only {colour} can play, to keep for later.",
)
SPENDS_RESERVE = Theme(
    "spends-reserve",
    "It uses up a move that {other} could never have blocked.",
    "Look for a place where only {colour} can play.",
)
GIVES_RESERVE = Theme("gives-reserve", "It leaves a new place where only {other} can play.")
CUTS_ROOM = Theme(
    "cuts-room",
    "It cuts {other}'s room from {before} dominoes to {after}.",
    "Look for a domino that cuts {other}'s room from {before} dominoes to {after}.",
)
SPLITS_BOARD = Theme(
    "splits-board", "It leaves {n} separate regions.", "Look for a domino that leaves {n} separate regions."
)
SPARES_ROOM = Theme("spares-room", "It costs {other} no room: {room} dominoes still fit.")


class DomineeringCoach(ValuesCoach):
    compares_wins = True
    most_facts = 3

    @cached_property
    def _searcher(self) -> Searcher:
        return Searcher(self.game)

    def _reserved(self, free: int, side: Side) -> list[Pick]:
        """Return the squares of the dominoes that only this side can lay."""
        starts = self._searcher.reserved(free, side)
        squares: list[Pick] = self.game.grid.named(starts | starts << self.game.stride(side))
        return squares

    def own_summary(self) -> Reason:
        free, colour = self.position.free, self.colour
        room, reserve, other_room, other_reserve = self._searcher.counts(free, colour)
        if reserve > other_room:
            return OUTLASTS(
                self._reserved(free, colour), leader=colour, trailer=colour.other, n=reserve, room=other_room
            )
        if other_reserve >= room:
            places = self._reserved(free, colour.other)
            return OUTLASTS(places, leader=colour.other, trailer=colour, n=other_reserve, room=room)
        if not (reserve or other_reserve):
            return NO_RESERVES()
        places = self._reserved(free, colour) + self._reserved(free, colour.other)
        return RESERVES(places, own=reserve, theirs=other_reserve, **self.sides)

    def own_ideas(self, move: Move, after: Squares) -> Iterator[Idea]:
        yield from list(self._by_counts(after))[:2]
        _, reserve, other_room, _ = self._searcher.counts(after.free, self.colour)
        if reserve >= other_room:
            places = self._reserved(after.free, self.colour)
            yield COUNTS_WIN(places, n=reserve, room=other_room, **self.sides)
        elif total := self.total_left(move):
            yield total

    def _by_counts(self, after: Squares) -> Iterator[Idea]:
        free, colour = self.position.free, self.colour
        _, reserve, other_room, other_reserve = self._searcher.counts(free, colour)
        _, new_reserve, new_other_room, new_other_reserve = self._searcher.counts(after.free, colour)
        if new_reserve > reserve:
            places = set(self._reserved(after.free, colour)) - set(self._reserved(free, colour))
            yield RESERVES_MORE(places, n=new_reserve - reserve, **self.sides)
        elif new_reserve < reserve:
            yield SPENDS_RESERVE(**self.sides)
        if new_other_room < other_room:
            yield CUTS_ROOM(before=other_room, after=new_other_room, **self.sides)
        if new_other_reserve > other_reserve:
            places = set(self._reserved(after.free, colour.other)) - set(self._reserved(free, colour.other))
            yield GIVES_RESERVE(places, **self.sides)
        if (regions := len(self.game.parts(after))) > len(self.game.parts(self.position)):
            yield SPLITS_BOARD(n=regions)
        if new_other_room == other_room > 1:
            yield SPARES_ROOM(room=other_room, **self.sides)
