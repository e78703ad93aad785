"""Shares one thread among the engine's jobs, a slice at a time."""

import pickle
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from time import monotonic
from traceback import format_exc

from ai.core.cache import SearchCache
from ai.outside.names import OutsideError
from ai.worker.protocol import Answer, Cancel, Channel, End, Start
from games.errors import PluginError

_REST_SECONDS = 0.05
# The compiler's thread needs the interpreter lock often, and would starve beside a busy search.
_COMPILER_SHARE_SECONDS = 0.01


@dataclass
class _Job:
    request: int
    channel: Channel
    owner: int
    slices: Iterator[object]
    new: bool = True
    resting_until: float = 0
    """Nonzero while the job only waits for compiled code."""


class Scheduler:
    """Holds the open jobs, and runs one slice of the most deserving at each call of `run_slice`."""

    def __init__(self, send: Callable[[Answer | End], None]) -> None:
        self._send = send
        self._cache = SearchCache(patient=False)
        self._jobs: dict[int, _Job] = {}
        self._served: dict[int, float] = {}
        """When each owner last had a slice."""

    @property
    def patience(self) -> float | None:
        """How long to wait for a message before the next slice. None means that there is no work."""
        if not self._jobs:
            return None
        if any(job.new for job in self._jobs.values()):
            return 0
        return _COMPILER_SHARE_SECONDS if any(job.resting_until for job in self._jobs.values()) else 0

    def receive(self, message: Start | Cancel) -> None:
        if isinstance(message, Start):
            self._jobs[message.request] = _Job(
                message.request, message.channel, message.owner, self._run(message.task)
            )
        else:
            self._jobs.pop(message.request, None)

    def _run(self, task: bytes) -> Iterator[object]:
        yield from pickle.loads(task).run(self._cache)

    def run_slice(self) -> None:
        now = monotonic()
        ready = [job for job in self._jobs.values() if job.resting_until <= now]
        if not ready:
            return
        job = min(ready, key=self._place_in_queue)
        owners = {other.owner for other in self._jobs.values()}
        self._served = {owner: self._served.get(owner, 0) for owner in owners}
        self._served[job.owner] = now
        # Putting the job back at the end makes equals take turns.
        del self._jobs[job.request]
        if self._advance(job):
            self._jobs[job.request] = job

    def _place_in_queue(self, job: _Job) -> tuple[bool, float, Channel]:
        """New jobs go first, then the owner who has waited longest, and then the most urgent channel."""
        return not job.new, self._served.get(job.owner, 0), job.channel

    def _advance(self, job: _Job) -> bool:
        """Run one slice, and say whether the job goes on."""
        self._cache.waiting = False
        try:
            if (result := next(job.slices)) is not None:
                self._send(Answer(job.request, result))
        except StopIteration:
            self._send(End(job.request))
            return False
        except (OutsideError, PluginError) as error:
            self._send(End(job.request, str(error)))
            return False
        except Exception as error:
            self._send(End(job.request, f"{type(error).__name__}: {error}", format_exc()))
            return False
        job.new = False
        job.resting_until = monotonic() + _REST_SECONDS if self._cache.waiting else 0
        return True
