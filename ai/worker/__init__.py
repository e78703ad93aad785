"""The engine process, and the async client that talks to it."""

from typing import TYPE_CHECKING

from ai.worker.protocol import Channel, Task
from ai.worker.tasks import Analyse, Choose, Prepare

__all__ = ["Analyse", "Channel", "Choose", "Engine", "EngineError", "Prepare", "Task"]

if TYPE_CHECKING:
    from ai.worker.client import Engine, EngineError
else:

    def __getattr__(name: str) -> object:
        """The engine process imports this package too, and starts sooner without the client's asyncio."""
        if name not in ("Engine", "EngineError"):
            raise AttributeError(name)
        from ai.worker import client

        return getattr(client, name)
