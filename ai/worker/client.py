"""The async client of the engine process."""

import asyncio
import logging
import pickle
from collections.abc import AsyncGenerator
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import count
from typing import TypeVar, cast

from ai.worker.launch import launch
from ai.worker.protocol import LENGTH, Answer, Cancel, Channel, End, Start, Task, frame

T = TypeVar("T")
_MOST_DEATHS = 3
_LONGEST_COMPLAINT = 4000
_log = logging.getLogger("combi-tui.engine")
_log.addHandler(logging.NullHandler())


class EngineError(Exception):
    """The engine could not answer a request."""


@dataclass
class _Request:
    start: Start
    inbox: asyncio.Queue[Answer | End] = field(default_factory=asyncio.Queue)
    deaths: int = 0


class Engine:
    """Runs tasks in another process, which is started when first needed and again if it dies."""

    def __init__(self, apology: str = "") -> None:
        """Every fault is logged. With an `apology`, that is all that an EngineError then says."""
        self._apology = apology
        self._numbers = count()
        self._open: dict[int, _Request] = {}
        self._latest: dict[tuple[int, Channel], int] = {}
        self._process: asyncio.subprocess.Process | None = None
        self._supervisor: asyncio.Task[None] | None = None
        self._launched = asyncio.Event()
        self._closed = False

    @property
    def pid(self) -> int | None:
        return self._process.pid if self._process else None

    def sibling(self) -> "Engine":
        """Another engine like this one, for work that only closing it can stop."""
        return Engine(self._apology)

    async def start(self) -> None:
        """Start the process ahead of the first request. A failure is left for that request to report."""
        if not self._closed:
            self._ensure_running()
            await self._launched.wait()

    async def send_ahead(self, task: Task[None]) -> None:
        """Start the process and give it a task whose end nobody waits for."""
        await self.start()
        self._send(Start(next(self._numbers), Channel.BACKGROUND, pickle.dumps(task), 0))

    async def stream(self, channel: Channel, task: Task[T], owner: int = 0) -> AsyncGenerator[T, None]:
        """The task's results as they come. The owner's next request on the channel, or `close`, ends them."""
        if self._closed:
            return
        number = next(self._numbers)
        request = self._open[number] = _Request(Start(number, channel, pickle.dumps(task), owner))
        lane = owner, channel
        if lane in self._latest:
            self._end(self._latest[lane])
        self._latest[lane] = number
        self._send(request.start)
        self._ensure_running()
        try:
            while True:
                message = await request.inbox.get()
                if self._latest.get(lane) != number:
                    return
                if isinstance(message, End):
                    if message.error is not None:
                        raise EngineError(message.error)
                    return
                yield cast(T, message.result)
        finally:
            self._end(number)
            if self._latest.get(lane) == number:
                del self._latest[lane]

    async def close(self) -> None:
        """Kill the process and end every stream, for good."""
        self._closed = True
        self._latest.clear()
        for number in list(self._open):
            self._end(number)
        self._kill()
        if self._supervisor:
            await asyncio.wait([self._supervisor])

    def _send(self, message: Start | Cancel) -> None:
        if self._process and self._process.stdin and not self._process.stdin.is_closing():
            self._process.stdin.write(frame(message))

    def _end(self, number: int, error: str | None = None) -> None:
        if request := self._open.pop(number, None):
            request.inbox.put_nowait(End(number, error))
            self._send(Cancel(number))

    def _kill(self) -> None:
        if self._process:
            with suppress(ProcessLookupError):
                self._process.kill()

    def _ensure_running(self) -> None:
        if self._supervisor is None or self._supervisor.done():
            self._launched.clear()
            self._supervisor = asyncio.create_task(self._supervise())

    async def _supervise(self) -> None:
        """Keep a process running for as long as any request is open."""
        while not self._closed:
            try:
                cause = f"The engine keeps stopping, with status {await self._run_process()}."
            except Exception as error:
                cause = f"The engine cannot run: {error}"
            if not self._closed:
                _log.error("%s", cause)
            for number, request in list(self._open.items()):
                request.deaths += 1
                if request.deaths >= _MOST_DEATHS:
                    self._end(number, self._apology or cause)
            if not self._open:
                break
        self._launched.set()

    async def _run_process(self) -> int | None:
        process = self._process = await launch()
        assert process.stdin and process.stdout and process.stderr
        complaints = asyncio.create_task(_log_all(process.stderr))
        self._launched.set()
        try:
            for request in self._open.values():
                self._send(request.start)
            with suppress(asyncio.IncompleteReadError):
                while not self._closed:
                    header = await process.stdout.readexactly(LENGTH.size)
                    self._deliver(pickle.loads(await process.stdout.readexactly(*LENGTH.unpack(header))))
        finally:
            if not process.stdout.at_eof():
                self._kill()
            self._process = None
            process.stdin.close()
            # Unread answers would keep the pipe, and with it the wait, open.
            await process.stdout.read()
            await complaints
            await process.wait()
        return process.returncode

    def _deliver(self, message: Answer | End) -> None:
        if isinstance(message, End) and message.trace:
            _log.error("%s", message.trace)
            message = End(message.request, self._apology or message.error)
        if request := self._open.get(message.request):
            request.inbox.put_nowait(message)
            if isinstance(message, End):
                del self._open[message.request]


async def _log_all(stream: asyncio.StreamReader) -> None:
    while said := await stream.read(_LONGEST_COMPLAINT):
        _log.warning("%s", said.decode(errors="replace"))
