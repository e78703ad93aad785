"""The engines that all guests share."""

import asyncio
import os
import signal
from contextlib import aclosing, suppress

import psutil

from ai.worker import Engine, EngineError
from ai.worker.protocol import Answer, End, Reply
from ai.worker.relay import Overtime, Relayed
from tui.remote.house_rules import HouseRules
from tui.remote.messages import RunTask
from tui.remote.server.guest_input import ExclusiveTask

_NICENESS = 19
_WATCH_SECONDS = 0.5
_TOO_LONG = "Sorry, this arcade allows {:g} seconds of engine time for one request."
_TOO_LARGE = "Sorry, that needs more memory than this arcade allows."


class Pool:
    """Runs the guests' tasks within the house's limits. An `owner` is the number of one visit."""

    def __init__(self, rules: HouseRules) -> None:
        self._rules = rules
        self._shared = [Engine() for _ in range(rules.engines)]
        self._exclusive: Engine | None = None
        self._exclusive_turn = asyncio.Lock()
        self._owners: dict[int, Engine] = {}
        self._killed_for_memory: Engine | None = None
        self._watcher = asyncio.create_task(self._watch())

    async def close(self) -> None:
        self._watcher.cancel()
        await asyncio.gather(*(engine.close() for engine in [*self._shared, self._exclusive] if engine))

    def release(self, owner: int) -> None:
        self._owners.pop(owner, None)

    async def serve(self, owner: int, run: RunTask, reply: Reply) -> None:
        """Run a task, and pass each of its answers and then its end to `reply`."""
        if isinstance(run.task, ExclusiveTask):
            await self._serve_exclusively(owner, run, reply)
            return
        # A guest keeps to one engine, which holds their tables and trees.
        if owner not in self._owners:
            in_use = list(self._owners.values())
            self._owners[owner] = min(self._shared, key=in_use.count)
        await self._relay(self._owners[owner], owner, run, reply)

    async def _serve_exclusively(self, owner: int, run: RunTask, reply: Reply) -> None:
        """Run a task that cannot pause: one at a time, in a process that is killed afterwards."""
        async with self._exclusive_turn:
            engine = self._exclusive = Engine()
            try:
                await asyncio.wait_for(
                    self._relay(engine, owner, run, reply), self._rules.calculation_seconds
                )
            except TimeoutError:
                reply(End(run.request, _TOO_LONG.format(self._rules.calculation_seconds)))
            finally:
                await engine.close()

    async def _relay(self, engine: Engine, owner: int, run: RunTask, reply: Reply) -> None:
        task = Relayed(run.task, self._rules.request_seconds, self._rules.cache_bytes)
        error = None
        try:
            async with aclosing(engine.stream(run.channel, task, owner)) as results:
                async for result in results:
                    if isinstance(result, Overtime):
                        error = _TOO_LONG.format(self._rules.request_seconds)
                    else:
                        reply(Answer(run.request, result))
        except EngineError:
            # The engine's own words could name the host's files.
            error = (
                _TOO_LARGE
                if engine is self._killed_for_memory
                else "Sorry, the engine could not answer that."
            )
        reply(End(run.request, error))

    async def _watch(self) -> None:
        """Keep the engines behind the screens, and restart any that outgrows its memory."""
        while True:
            for engine in filter(None, [*self._shared, self._exclusive]):
                with suppress(OSError, psutil.Error):
                    if (pid := engine.pid) is not None:
                        os.setpriority(os.PRIO_PROCESS, pid, _NICENESS)
                        if psutil.Process(pid).memory_info().rss > self._rules.engine_bytes:
                            self._killed_for_memory = engine
                            os.kill(pid, signal.SIGKILL)
            await asyncio.sleep(_WATCH_SECONDS)
