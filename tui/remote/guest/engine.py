"""A guest's view of the server's engines."""

import pickle
from collections.abc import Callable

from ai.worker import Engine
from ai.worker.protocol import Answer, Cancel, End, Start
from tui.remote.messages import Alone


class GuestEngine(Engine):
    """Keeps the client's bookkeeping, and sends its requests to the server instead of a process."""

    def __init__(self, send: Callable[[object], None], family: "list[GuestEngine] | None" = None) -> None:
        super().__init__()
        self._to_server, self._alone = send, family is not None
        self._family = [] if family is None else family
        self._family.append(self)
        self._numbers = self._family[0]._numbers

    def sibling(self) -> Engine:
        return GuestEngine(self._to_server, self._family)

    def receive(self, message: Answer | End) -> None:
        if isinstance(message, Answer) and isinstance(message.result, bytes):
            message = Answer(message.request, pickle.loads(message.result))
        self._family[:] = [engine for engine in self._family if not engine._closed]
        for engine in self._family:
            engine._deliver(message)

    def _send(self, message: Start | Cancel) -> None:
        self._to_server(Alone(message) if self._alone and isinstance(message, Start) else message)

    def _ensure_running(self) -> None:
        self._launched.set()
