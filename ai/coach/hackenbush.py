"""Hackenbush in plain words: its values, and what a cut brings down."""

from collections.abc import Iterator

from ai.coach.ideas import Idea, Theme
from ai.coach.values import ValuesCoach
from games.game import Move
from games.hackenbush import Standing

FELLS = Theme("fells", "It brings down {n} edges in all.", singular="It takes away that edge alone.")


class HackenbushCoach(ValuesCoach):
    def own_ideas(self, move: Move, after: Standing) -> Iterator[Idea]:
        fallen = list(self.game.touched(self.position, move))
        yield self.change_of_part(move) or FELLS(fallen, n=len(fallen))
        if total := self.total_left(move):
            yield total
