"""Tasks for the engine's tests, in a module that the engine process can import."""

import os
from dataclasses import dataclass
from itertools import count


@dataclass
class Count:
    """Counts for ever, or up to a number."""

    up_to: int | None = None

    def run(self, cache):
        yield from count() if self.up_to is None else range(self.up_to)


class Linger:
    """Says which process it is in, and then never ends."""

    def run(self, cache):
        yield os.getpid()
        while True:
            yield None


class AwaitCompiler:
    def run(self, cache):
        while True:
            cache.waiting = True
            yield None


class Fail:
    def run(self, cache):
        print("noise on standard output", flush=True)
        raise ValueError("no good")


class Die:
    def run(self, cache):
        os._exit(1)
