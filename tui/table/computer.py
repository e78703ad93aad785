"""The computer players at a table: our own, and outside engines."""

import asyncio
from dataclasses import dataclass, field
from random import Random

from ai.analysis import Decision
from ai.native.cores import usual_threads
from ai.outside.names import Outside, OutsideError, is_outside
from ai.worker import Choose
from tui.table import asking
from tui.table.outside_seats import OutsideSeats
from tui.table.services import Services
from tui.table.state import TableState


@dataclass(frozen=True)
class Thinking:
    """How the computer players at a table may search."""

    seconds: float | None = None
    """By default, as long as the settings allow."""
    threads: int = field(default_factory=usual_threads)
    seed: int | None = None

    def threads_under(self, services: Services) -> int:
        return 1 if services.shares_cores else self.threads


class ComputerPlayers:
    def __init__(self, thinking: Thinking, rng: Random) -> None:
        self._thinking = thinking
        self._rng = rng
        self._outside = OutsideSeats()

    async def decide(self, state: TableState, services: Services) -> Decision | None:
        """Return the move of the player to move. Raise `OutsideError` if an outside engine fails."""
        timeline = state.timeline
        player = state.seats[timeline.to_move].player
        seed = self._rng.randrange(2**30)
        seconds = services.thinking_seconds if self._thinking.seconds is None else self._thinking.seconds
        seconds = min(seconds, state.budget)
        if isinstance(player, Outside):
            return await self._outside.decision(player, timeline, seconds)
        if player in services.outside:
            raise OutsideError(f"{player} has not been started.")
        if is_outside(player):
            raise OutsideError(f"{player} is not in your settings.")
        task = Choose(timeline, player, seconds, seed, self._thinking.threads_under(services))
        # An instant reply would be hard to tell from one's own move. An opening follows none.
        pause = min(services.pace, state.budget) if timeline.ply else 0
        decision, _ = await asyncio.gather(
            asking.decision(services.engine, task, self._rng), asyncio.sleep(pause)
        )
        return decision

    def close(self) -> None:
        self._outside.close()
