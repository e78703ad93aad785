"""The async client through which the screens ask the engine."""

import asyncio
from collections.abc import AsyncGenerator
from typing import Any, Protocol, TypeVar, cast

from ai.worker.process import EngineProcess
from ai.worker.protocol import Answer, Channel, End, Reply, Task

T = TypeVar("T")


class EngineError(Exception):
    """The engine could not answer a request."""


class Transport(Protocol):
    """Carries an Engine's requests to where they are run: a process of its own, or a server."""

    @property
    def pid(self) -> int | None:
        """The id of the engine process, if this transport has one running."""

    def sibling(self) -> "Transport":
        """Return a transport to the same kind of place, which can be closed by itself."""

    async def start(self) -> None:
        """Get ready for the first request."""

    def submit(self, channel: Channel, task: Task[Any], owner: int, reply: Reply) -> int:
        """Send a task off, and return the number of the request."""

    def cancel(self, request: int) -> None:
        """Drop a request, unless it has ended. Its `reply` is not called again."""

    async def close(self) -> None:
        """Release whatever the transport holds."""


class Engine:
    """Runs tasks outside this process, and streams their results."""

    def __init__(self, apology: str = "", *, transport: Transport | None = None) -> None:
        """Without a `transport`, tasks run in an `EngineProcess` that is given the `apology`."""
        self._transport = transport or EngineProcess(apology)
        self._open: dict[int, asyncio.Queue[Answer | End]] = {}
        """The inbox of each request that is being streamed."""
        self._latest: dict[tuple[int, Channel], int] = {}
        """The request that each owner has open on each channel."""
        self._closed = False

    @property
    def pid(self) -> int | None:
        return self._transport.pid

    def sibling(self) -> "Engine":
        """Return another engine like this one, for work that only closing it can stop."""
        return Engine(transport=self._transport.sibling())

    async def start(self) -> None:
        """Start the process ahead of the first request. A failure is left for that request to report."""
        if not self._closed:
            await self._transport.start()

    async def send_ahead(self, task: Task[None]) -> None:
        """Start the process and give it a task whose end nobody waits for."""
        await self.start()
        if not self._closed:
            self._transport.submit(Channel.BACKGROUND, task, 0, lambda message: None)

    async def stream(self, channel: Channel, task: Task[T], owner: int = 0) -> AsyncGenerator[T, None]:
        """Yield the task's results. The owner's next request on the channel, or `close`, ends them."""
        if self._closed:
            return
        lane = owner, channel
        if lane in self._latest:
            self._cancel(self._latest[lane])
        inbox: asyncio.Queue[Answer | End] = asyncio.Queue()
        request = self._transport.submit(channel, task, owner, inbox.put_nowait)
        self._open[request] = inbox
        self._latest[lane] = request
        try:
            while True:
                message = await inbox.get()
                if self._latest.get(lane) != request:
                    return
                if isinstance(message, End):
                    if message.error is not None:
                        raise EngineError(message.error)
                    return
                yield cast(T, message.result)
        finally:
            self._cancel(request)
            if self._latest.get(lane) == request:
                del self._latest[lane]

    async def close(self) -> None:
        """Kill the process and end every stream, for good."""
        self._closed = True
        self._latest.clear()
        for request in list(self._open):
            self._cancel(request)
        await self._transport.close()

    def _cancel(self, request: int) -> None:
        """Drop a request, and wake the stream that waits for it."""
        if (inbox := self._open.pop(request, None)) is not None:
            inbox.put_nowait(End(request))
            self._transport.cancel(request)
