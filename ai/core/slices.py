"""Long work as generators that pause often, so that one thread can interleave and cancel jobs."""

from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Future, wait
from functools import cache
from importlib import import_module
from threading import Thread
from time import perf_counter
from typing import TypeVar

from ai.core.cache import SearchCache

T = TypeVar("T")
Work = Generator[None, None, T]
"""A computation that pauses now and then, and returns its result."""

SLICE_SECONDS = 0.01
_POLL_SECONDS = 0.005
_LOADED: set[str] = set()


def run_slice(steps: Iterator[None], seconds: float = SLICE_SECONDS) -> bool:
    """Take steps for about this long, and at least one. Returns whether they have run out."""
    deadline = perf_counter() + seconds
    return all(perf_counter() < deadline for _ in steps)


def sliced(work: Work[T]) -> Work[T]:
    """The same work, with its many small steps gathered into slices."""
    results: list[T] = []

    def steps() -> Iterator[None]:
        results.append((yield from work))

    running = steps()
    while not run_slice(running):
        yield
    return results[0]


def finish(work: Work[T], each_step: Callable[[], None] = lambda: None) -> T:
    """Do the work without pausing."""
    try:
        while True:
            next(work)
            each_step()
    except StopIteration as done:
        result: T = done.value
        return result


def last_result(job: Iterable[T | None]) -> T:
    """Run a job to its end, and return the last result that it yielded."""
    return [result for result in job if result is not None][-1]


@cache
def start_loading(module: str) -> Future[None]:
    """Import a module of compiled code in the background."""
    loading: Future[None] = Future()

    def load() -> None:
        try:
            import_module(module)
        except Exception as error:
            loading.set_exception(error)
        else:
            _LOADED.add(module)
            loading.set_result(None)

    # A daemon, so that quitting never waits for the compiler.
    Thread(target=load, daemon=True).start()
    return loading


def kernels_ready(module: str) -> bool:
    """Whether a module that `start_loading` was given can now be imported without waiting."""
    return module in _LOADED


def wait_for_kernels(module: str, cache: SearchCache) -> Iterator[None]:
    """Pause until a module of compiled code has been imported in the background."""
    loading = start_loading(module)
    while wait([loading], _POLL_SECONDS).not_done:
        cache.waiting = True
        yield
    loading.result()
