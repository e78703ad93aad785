"""Asking the engine in such a way that its failure spoils no game."""

from collections.abc import AsyncIterator
from random import Random

from ai.analysis import Analysis, Decision
from ai.core.question import Question
from ai.reasons import Wording
from ai.worker import Analyse, Channel, Choose, Engine, EngineError

NO_HINT = Wording("engine-failed", "There is no hint here. {error}")


async def analyses(engine: Engine, channel: Channel, question: Question) -> AsyncIterator[Analysis]:
    """Yield ever better analyses of a position. If the engine fails, the last one says so."""
    try:
        async for analysis in engine.stream(channel, Analyse(question)):
            yield analysis
    except EngineError as error:
        yield Analysis(reasons=(NO_HINT(error=str(error)),))


async def decision(engine: Engine, task: Choose, rng: Random) -> Decision | None:
    """Return the computer's move, or a random one if the engine fails. None means that it was cancelled."""
    try:
        decisions = [decision async for decision in engine.stream(Channel.MOVE, task)]
    except EngineError as error:
        move = task.timeline.game.random_move(task.timeline.position, rng)
        return Decision(move, f"That move was made at random. {error}")
    return decisions[-1] if decisions else None
