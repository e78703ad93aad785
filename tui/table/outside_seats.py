"""The outside engines that sit at one table or analysis board."""

import asyncio
from contextlib import closing
from typing import TYPE_CHECKING

from ai.analysis import Decision
from ai.outside.names import Outside
from games.timeline import Timeline

if TYPE_CHECKING:
    from ai.outside.engine import OutsideEngine

_POLL_SECONDS = 0.01


class OutsideSeats:
    def __init__(self) -> None:
        self._engines: dict[tuple[str, str], OutsideEngine] = {}

    async def decision(self, player: Outside, timeline: Timeline, seconds: float) -> Decision:
        """Return an engine's move, and start the engine if need be. Raise `OutsideError` if it fails."""
        from ai.outside.engine import OutsideEngine

        engine = self._engines.setdefault((player, player.command), OutsideEngine(player))
        with closing(engine.decide(timeline, seconds)) as work:
            try:
                while True:
                    next(work)
                    await asyncio.sleep(_POLL_SECONDS)
            except StopIteration as done:
                decision: Decision = done.value
                return decision

    def close(self) -> None:
        for engine in self._engines.values():
            engine.close()
