"""Proved outcomes for positions of the tree. Estimates never get in."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass

from ai.analyse import Limits, Question, SearchCache, analysing
from ai.analysis import Analysis, Outcome
from ai.core.slices import Work, sliced
from games.timeline import Timeline

Proofs = dict[Hashable, Outcome]
"""Outcomes for the player to move, by canonical position."""


def proofs_in(analysis: Analysis, timeline: Timeline) -> Work[Proofs]:
    """What an analysis proves of its position, and of the positions one move on."""
    game = timeline.game
    position = timeline.position
    proofs = {game.canonical(position): analysis.outcome} if analysis.outcome else {}
    for rating in analysis.ratings:
        if rating.outcome:
            proofs[game.canonical(game.play(position, rating.move))] = rating.outcome.opposite
        yield
    return proofs


@dataclass(frozen=True)
class Prove:
    """A task that yields one position's proofs as they arrive."""

    timeline: Timeline
    limits: Limits

    def run(self, cache: SearchCache) -> Iterator[Proofs | None]:
        for analysis in analysing(Question(self.timeline, limits=self.limits), cache):
            if analysis is None:
                yield None
            else:
                proofs = yield from sliced(proofs_in(analysis, self.timeline))
                yield proofs or None
