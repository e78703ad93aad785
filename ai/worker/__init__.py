"""The engine process, and the async client that talks to it."""

from importlib import import_module
from typing import TYPE_CHECKING

from ai.worker.protocol import Channel, Task

__all__ = ["Analyse", "Channel", "Choose", "Engine", "EngineError", "Prepare", "Task"]

if TYPE_CHECKING:
    from ai.worker.client import Engine, EngineError
    from ai.worker.tasks import Analyse, Choose, Prepare
else:

    def __getattr__(name: str) -> object:
        """Import on first use: the engine starts sooner without asyncio, and the menu without the tasks."""
        if name not in __all__:
            raise AttributeError(name)
        module = "client" if name in ("Engine", "EngineError") else "tasks"
        return getattr(import_module(f"{__name__}.{module}"), name)
