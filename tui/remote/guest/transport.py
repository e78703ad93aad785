"""The transport of a guest's Engine: its requests go to the engines that the server shares out."""

import pickle
from collections.abc import Callable
from itertools import count
from typing import Any

from ai.worker.protocol import Answer, Cancel, Channel, End, Reply, Task
from tui.remote.codec import encode
from tui.remote.link import MOST_MESSAGE_BYTES
from tui.remote.messages import RunTask

_TOO_LARGE = "Sorry, that is too large to send to this arcade's engine."


class ServerTransport:
    """Sends tasks to the server. The app passes the server's answers to `receive`."""

    pid: int | None = None

    def __init__(self, send: Callable[[object], None]) -> None:
        self._send = send
        self._numbers = count()
        self._replies: dict[int, Reply] = {}

    def sibling(self) -> "ServerTransport":
        """Return this same transport, since the server knows which tasks need an engine to themselves."""
        return self

    async def start(self) -> None:
        """Do nothing: the server starts its own engines."""

    async def close(self) -> None:
        """Do nothing: an Engine that closes has cancelled its requests."""

    def submit(self, channel: Channel, task: Task[Any], owner: int, reply: Reply) -> int:
        message = RunTask(next(self._numbers), channel, task)
        if len(encode(message)) > MOST_MESSAGE_BYTES:
            # The server would hang up, and a guest may well paste too much by mistake.
            reply(End(message.request, _TOO_LARGE))
        else:
            self._replies[message.request] = reply
            self._send(message)
        return message.request

    def cancel(self, request: int) -> None:
        if self._replies.pop(request, None):
            self._send(Cancel(request))

    def receive(self, message: Answer | End) -> None:
        """Pass a message from the server on to the request that it answers, if that is still open."""
        if message.request not in self._replies:
            return
        if isinstance(message, End):
            self._replies.pop(message.request)(message)
        else:
            assert isinstance(message.result, bytes)
            self._replies[message.request](Answer(message.request, pickle.loads(message.result)))
