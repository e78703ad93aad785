"""The engine process, and the async client that talks to it."""

from ai.worker.client import Engine, EngineError
from ai.worker.protocol import Channel, Task
from ai.worker.tasks import Analyse, Choose, Prepare

__all__ = ["Analyse", "Channel", "Choose", "Engine", "EngineError", "Prepare", "Task"]
