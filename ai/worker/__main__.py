"""The engine process. It reads requests from standard input, and exits when that closes."""

import gc
import os
import pickle
import sys
from contextlib import suppress
from queue import Empty, SimpleQueue
from threading import Thread
from typing import BinaryIO

from ai.worker.framing import frame, read_frames
from ai.worker.launch import load_as_told
from ai.worker.protocol import Answer, Cancel, End, Start
from ai.worker.scheduler import Scheduler
from ai.worker.stdin import take_stdin

_NICENESS = 5
# Numba brings so many objects that a full collection holds a job up. This makes those rare.
_ALLOCATIONS_PER_COLLECTION = 100_000


def _listen(requests: BinaryIO, inbox: SimpleQueue[Start | Cancel]) -> None:
    try:
        for body in read_frames(requests):
            inbox.put(pickle.loads(body))
    finally:
        # Nothing needs saving, and neither a slice nor the compiler may delay the exit.
        os._exit(0)


def main() -> None:
    gc.set_threshold(_ALLOCATIONS_PER_COLLECTION)
    if sys.platform != "win32":
        with suppress(OSError):
            os.nice(_NICENESS)
    answers = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    # A stray print must not land among the answers.
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())

    def send(message: Answer | End) -> None:
        answers.write(frame(pickle.dumps(message)))
        answers.flush()

    inbox: SimpleQueue[Start | Cancel] = SimpleQueue()
    Thread(target=_listen, args=(take_stdin(), inbox), daemon=True).start()
    load_as_told(sys.argv[1])
    scheduler = Scheduler(send)
    while True:
        with suppress(Empty):
            scheduler.receive(inbox.get(timeout=scheduler.patience))
        if inbox.empty():
            scheduler.run_slice()


if __name__ == "__main__":
    main()
