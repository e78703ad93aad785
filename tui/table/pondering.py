"""An engine that goes on thinking about one position, and tells its best lines."""

from collections.abc import AsyncIterator
from dataclasses import dataclass, replace

from ai.analysis import Analysis, Outcome, Rating, Stage
from ai.core.question import Limits, Question, Want
from ai.native.cores import usual_threads
from ai.outside.engine import RESIGN
from ai.outside.names import Outside, OutsideError
from ai.worker import Channel
from games.game import Move
from games.timeline import Timeline
from tui.table.asking import analyses
from tui.table.outside_seats import OutsideSeats
from tui.table.services import Services

MOST_LINES, LONGEST_LINE = 3, 12
_ROUNDS = (1, 2, 4, 8, 15, *[30] * 19)
"""Each search builds on the last. After ten minutes on one position, nobody is looking."""
_GLANCE = Limits(0.3, simulations=600)
_OUTSIDE_SECONDS = 1.0


@dataclass(frozen=True)
class BestLine:
    rating: Rating
    moves: tuple[Move, ...]


@dataclass(frozen=True)
class Thoughts:
    analysis: Analysis | None = None
    lines: tuple[BestLine, ...] = ()
    thinking: bool = True
    trouble: str = ""


async def ponder(services: Services, timeline: Timeline) -> AsyncIterator[Thoughts]:
    """Yield ever better thoughts, until the position is proved. Where cores are shared, search only once."""
    thoughts = Thoughts()
    following: dict[Move, tuple[Move, ...]] = {}
    for seconds in (services.hint_seconds,) if services.shares_cores else _ROUNDS:
        limits = Limits(seconds, threads=1 if services.shares_cores else usual_threads())
        analysis = Analysis()
        is_first = thoughts.analysis is None
        async for analysis in analyses(services.engine, Channel.HINT, Question(timeline, Want.HINT, limits)):
            if is_first or analysis.outcome or analysis.chance is not None:
                yield (thoughts := _thoughts(analysis, following))
        for line in _thoughts(analysis, following).lines:
            if (len(line.moves) == 1 or line.rating.outcome) and line.moves != analysis.line[:LONGEST_LINE]:
                following[line.rating.move] = await _play_after(services, timeline, line.rating)
                yield (thoughts := _thoughts(analysis, following))
        if analysis.outcome or not analysis.examined or analysis.stage is not Stage.SETTLED:
            break
    yield replace(thoughts, thinking=False)


def _thoughts(analysis: Analysis, following: dict[Move, tuple[Move, ...]]) -> Thoughts:
    """Return the best lines of an analysis. Only moves of which something is known are listed."""
    lines: list[BestLine] = []
    for rating in analysis.ratings[:MOST_LINES]:
        is_worse = rating.outcome is Outcome.LOSS and analysis.outcome is not Outcome.LOSS and lines
        if (rating.outcome or rating.chance is not None) and not is_worse:
            is_expected = analysis.line[:1] == (rating.move,)
            moves = analysis.line if is_expected else (rating.move, *following.get(rating.move, ()))
            lines.append(BestLine(rating, moves[:LONGEST_LINE]))
    return Thoughts(analysis, tuple(lines))


async def _play_after(services: Services, timeline: Timeline, rating: Rating) -> tuple[Move, ...]:
    question = Question(timeline.play(rating.move), Want.LINE if rating.outcome else Want.GLANCE, _GLANCE)
    last = Analysis()
    async for analysis in analyses(services.engine, Channel.HINT, question):
        last = analysis
    known = last.best and (last.best_is_proved or last.chance is not None)
    return last.line or ((str(last.best),) if known else ())


async def ponder_outside(seats: OutsideSeats, player: Outside, timeline: Timeline) -> AsyncIterator[Thoughts]:
    """Yield an outside engine's line. GTP has no common way to ask for one, so it plays against itself."""
    thoughts = Thoughts()
    moves: tuple[Move, ...] = ()
    try:
        while timeline.winner is None and len(moves) < LONGEST_LINE:
            move = (await seats.decision(player, timeline, _OUTSIDE_SECONDS)).move
            if move == RESIGN:
                thoughts = replace(thoughts, trouble="" if moves else f"{player} would resign here.")
                break
            timeline = timeline.play(move)
            moves += (move,)
            yield (thoughts := Thoughts(lines=(BestLine(Rating(moves[0]), moves),)))
    except OutsideError as error:
        thoughts = replace(thoughts, trouble=str(error))
    yield replace(thoughts, thinking=False)
