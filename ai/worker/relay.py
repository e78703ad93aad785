"""A guest's task as the server hands it to a shared engine: within limits of time and memory."""

import pickle
from collections.abc import Iterator
from dataclasses import dataclass
from time import thread_time
from typing import Any

from ai.core.cache import SearchCache
from ai.worker.protocol import Task


@dataclass(frozen=True)
class Overtime:
    """The last result of a task that was stopped for taking too long."""


@dataclass(frozen=True)
class Relayed:
    """Runs a task within limits, and yields its results pickled, so that the server need not read them."""

    task: Task[Any]
    seconds: float
    cache_bytes: int

    def run(self, cache: SearchCache) -> Iterator[bytes | Overtime | None]:
        cache.most_bytes = self.cache_bytes
        seconds_left = self.seconds
        began = thread_time()
        for result in self.task.run(cache):
            seconds_left -= thread_time() - began
            yield None if result is None else pickle.dumps(result)
            if seconds_left < 0:
                yield Overtime()
                return
            began = thread_time()
