"""How well a finished game was played: the moves that kept a win, and those that let one go."""

from collections.abc import AsyncIterator, Collection
from contextlib import aclosing
from dataclasses import dataclass
from time import monotonic

from ai.analysis import Analysis, Outcome
from ai.core.question import Limits
from ai.study.review import Analyses, Judgement, Review, judge
from ai.worker import Channel, Engine, EngineError
from games.game import Side
from games.timeline import Timeline

_LIMITS = Limits(seconds=0.5)
_MOST_UNPROVED_IN_A_ROW = 3
"""The review goes backwards, and proofs only get harder that way, so it stops after so many failures."""
_SECONDS_BETWEEN_REPORTS = 0.3


@dataclass(frozen=True)
class Report:
    """What is proved of the moves, which go by their numbers from 1."""

    kept: frozenset[int] = frozenset()
    """The moves that were made in a won position, and still won."""
    mistakes: tuple[Judgement, ...] = ()
    unproved: frozenset[int] = frozenset()
    """The moves of the judged sides that could not be proved either way."""
    is_finished: bool = False
    thrown_wins: tuple[Judgement, ...] = ()
    """Those of the mistakes that were made in a won position, and not a drawn one."""


async def reports(engine: Engine, timeline: Timeline, sides: Collection[Side]) -> AsyncIterator[Report]:
    """Yield ever fuller reports on these sides' moves."""
    timeline = timeline.cut()
    analyses: dict[int, Analysis] = {}
    unproved_in_a_row = 0
    last_told = monotonic()
    try:
        async with aclosing(engine.stream(Channel.BACKGROUND, Review(timeline, _LIMITS))) as review:
            async for ply, analysis in review:
                analyses[ply] = analysis
                unproved_in_a_row = 0 if analysis.outcome else unproved_in_a_row + 1
                if unproved_in_a_row == _MOST_UNPROVED_IN_A_ROW:
                    break
                if monotonic() - last_told > _SECONDS_BETWEEN_REPORTS:
                    yield report_on(timeline, analyses, sides, is_finished=False)
                    last_told = monotonic()
        # The stream also ends when another screen takes the channel.
        is_finished = 0 in analyses or unproved_in_a_row == _MOST_UNPROVED_IN_A_ROW
    except EngineError:
        is_finished = True
    yield report_on(timeline, analyses, sides, is_finished=is_finished)


def report_on(
    timeline: Timeline, analyses: Analyses, sides: Collection[Side], *, is_finished: bool
) -> Report:
    kept = set()
    mistakes = []
    unproved = set()
    for ply in range(1, timeline.ply + 1):
        if timeline.mover(ply - 1) not in sides:
            continue
        judgement = judge(timeline, analyses, ply)
        if not judgement.proved:
            unproved.add(ply)
        elif judgement.mistake:
            mistakes.append(judgement)
        elif analyses[ply - 1].outcome is Outcome.WIN:
            kept.add(ply)
    thrown_wins = tuple(mistake for mistake in mistakes if analyses[mistake.ply - 1].outcome is Outcome.WIN)
    return Report(frozenset(kept), tuple(mistakes), frozenset(unproved), is_finished, thrown_wins)
