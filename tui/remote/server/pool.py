"""The engines that all guests share."""

import asyncio
import os
from collections.abc import Callable
from contextlib import aclosing, suppress

import psutil

from ai.worker import Engine, EngineError
from ai.worker.protocol import Answer, End, Start
from ai.worker.relay import Overtime, Relayed
from tui.remote.house_rules import HouseRules

_NICENESS = 19
_WATCH_SECONDS = 0.5
_TOO_LONG = "Sorry, this arcade allows {:g} seconds of engine time for one request."
_TOO_LARGE = "Sorry, that needs more memory than this arcade allows."
Reply = Callable[[Answer | End], None]


class Pool:
    def __init__(self, rules: HouseRules) -> None:
        self._rules = rules
        self._shared = [Engine() for _ in range(rules.engines)]
        self._alone: Engine | None = None
        self._alone_turn = asyncio.Lock()
        self._owners: dict[int, Engine] = {}
        self._swollen: Engine | None = None
        self._watcher = asyncio.create_task(self._watch())

    async def close(self) -> None:
        self._watcher.cancel()
        await asyncio.gather(*(engine.close() for engine in [*self._shared, self._alone] if engine))

    def release(self, owner: int) -> None:
        self._owners.pop(owner, None)

    async def serve(self, owner: int, start: Start, reply: Reply) -> None:
        """A guest keeps to one engine, which holds their tables and trees."""
        if owner not in self._owners:
            self._owners[owner] = min(self._shared, key=list(self._owners.values()).count)
        await self._relay(self._owners[owner], owner, start, reply)

    async def serve_alone(self, owner: int, start: Start, reply: Reply) -> None:
        """For work that cannot pause: one request at a time, in a process that is killed afterwards."""
        async with self._alone_turn:
            engine = self._alone = Engine()
            try:
                await asyncio.wait_for(
                    self._relay(engine, owner, start, reply), self._rules.calculation_seconds
                )
            except TimeoutError:
                reply(End(start.request, _TOO_LONG.format(self._rules.calculation_seconds)))
            finally:
                await engine.close()

    async def _relay(self, engine: Engine, owner: int, start: Start, reply: Reply) -> None:
        task, error = Relayed(start.task, self._rules.request_seconds, self._rules.cache_bytes), None
        try:
            async with aclosing(engine.stream(start.channel, task, owner)) as results:
                async for result in results:
                    if isinstance(result, Overtime):
                        error = _TOO_LONG.format(self._rules.request_seconds)
                    else:
                        reply(Answer(start.request, result))
        except EngineError:
            # The engine's own words could name the host's files.
            error = _TOO_LARGE if engine is self._swollen else "Sorry, the engine could not answer that."
        reply(End(start.request, error))

    async def _watch(self) -> None:
        """Keep the engines behind the screens, and restart any that outgrows its memory."""
        while True:
            for engine in filter(None, [*self._shared, self._alone]):
                with suppress(OSError, psutil.Error):
                    if (pid := engine.pid) is not None:
                        os.setpriority(os.PRIO_PROCESS, pid, _NICENESS)
                        if psutil.Process(pid).memory_info().rss > self._rules.engine_bytes:
                            self._swollen = engine
                            os.kill(pid, 9)
            await asyncio.sleep(_WATCH_SECONDS)
