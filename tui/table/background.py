"""Named tasks that run beside the screen, such as the search for a hint."""

import asyncio
from collections.abc import Coroutine


class BackgroundTasks:
    def __init__(self) -> None:
        self._running: dict[str, asyncio.Task[None]] = {}

    def start(self, name: str, work: Coroutine[None, None, None]) -> None:
        """Start the work, in place of any task of the same name."""
        self.cancel(name)
        self._running[name] = asyncio.create_task(work)
        self._running[name].add_done_callback(_raise_any_fault)

    def cancel(self, name: str) -> None:
        """Cancel the task of this name, if there is one and it is not the caller itself."""
        task = self._running.pop(name, None)
        if task is not None and task is not asyncio.current_task():
            task.cancel()

    def cancel_all(self) -> None:
        for name in list(self._running):
            self.cancel(name)


def _raise_any_fault(task: asyncio.Task[None]) -> None:
    """Raise what the task raised, so that the event loop logs it."""
    if not task.cancelled():
        task.result()
