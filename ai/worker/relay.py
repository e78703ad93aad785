"""Running another process's task for it, within a limit."""

import pickle
from collections.abc import Iterator
from dataclasses import dataclass
from time import thread_time

from ai.core.cache import SearchCache


@dataclass(frozen=True)
class Overtime:
    """The last result of a task that was stopped."""


@dataclass(frozen=True)
class Relayed:
    """The task and its results stay pickled, so that the server in between need not read them."""

    task: bytes
    seconds: float
    cache_bytes: int

    def run(self, cache: SearchCache) -> Iterator[bytes | Overtime | None]:
        cache.most_bytes = self.cache_bytes
        seconds_left, began = self.seconds, thread_time()
        for result in pickle.loads(self.task).run(cache):
            seconds_left -= thread_time() - began
            yield None if result is None else pickle.dumps(result)
            if seconds_left < 0:
                yield Overtime()
                return
            began = thread_time()
