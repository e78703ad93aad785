"""The usual transport of an Engine: a child process, which is restarted if it dies."""

import asyncio
import logging
import pickle
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from typing import Any

from ai.worker.framing import frame, receive_frames
from ai.worker.launch import launch
from ai.worker.protocol import Answer, Cancel, Channel, End, Reply, Start, Task

_MOST_DEATHS = 3
_LONGEST_COMPLAINT = 4000
_log = logging.getLogger("combi-tui.engine")
_log.addHandler(logging.NullHandler())


@dataclass
class _Request:
    start: Start
    reply: Reply
    deaths: int = 0
    """How often the process has died while this request was open."""


class EngineProcess:
    """An engine process that starts when first needed. After a restart, open requests are sent again."""

    def __init__(self, apology: str = "") -> None:
        """Every fault is logged. With an `apology`, that is all that a failed request is told."""
        self._apology = apology
        self._numbers = count()
        self._open: dict[int, _Request] = {}
        self._process: asyncio.subprocess.Process | None = None
        self._supervisor: asyncio.Task[None] | None = None
        self._launched = asyncio.Event()
        self._closed = False

    @property
    def pid(self) -> int | None:
        return self._process.pid if self._process else None

    def sibling(self) -> "EngineProcess":
        return EngineProcess(self._apology)

    async def start(self) -> None:
        self._ensure_running()
        await self._launched.wait()

    def submit(self, channel: Channel, task: Task[Any], owner: int, reply: Reply) -> int:
        start = Start(next(self._numbers), channel, pickle.dumps(task), owner)
        self._open[start.request] = _Request(start, reply)
        self._send(start)
        self._ensure_running()
        return start.request

    def cancel(self, request: int) -> None:
        if self._open.pop(request, None):
            self._send(Cancel(request))

    async def close(self) -> None:
        self._closed = True
        self._open.clear()
        self._kill()
        if self._supervisor:
            await asyncio.wait([self._supervisor])

    def _send(self, message: Start | Cancel) -> None:
        if self._process and self._process.stdin and not self._process.stdin.is_closing():
            self._process.stdin.write(frame(pickle.dumps(message)))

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
                status = await self._run_process()
                cause = f"The engine keeps stopping, with status {status}."
            except Exception as error:
                cause = f"The engine cannot run: {error}"
            if not self._closed:
                _log.error("%s", cause)
            for number, request in list(self._open.items()):
                request.deaths += 1
                if request.deaths >= _MOST_DEATHS:
                    self._deliver(End(number, self._apology or cause))
            if not self._open:
                break
        self._launched.set()

    async def _run_process(self) -> int | None:
        """Launch a process, pass on its answers until it ends, and return its exit status."""
        process = self._process = await launch()
        assert process.stdin and process.stdout and process.stderr
        complaints = asyncio.create_task(_log_all(process.stderr))
        self._launched.set()
        try:
            for request in self._open.values():
                self._send(request.start)
            # `close` may have been called during the launch, when there was no process to kill.
            if not self._closed:
                async for body in receive_frames(process.stdout):
                    self._deliver(pickle.loads(body))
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
            if isinstance(message, End):
                del self._open[message.request]
            request.reply(message)


async def _log_all(stream: asyncio.StreamReader) -> None:
    while complaint := await stream.read(_LONGEST_COMPLAINT):
        _log.warning("%s", complaint.decode(errors="replace"))
