"""Reading standard input in a process that loads NumPy on another thread."""

import os
import sys
from typing import BinaryIO


def take_stdin() -> BinaryIO:
    """Move standard input to a private handle, and leave the null device in its place.

    On Windows a library that is being loaded looks at standard input, and hangs behind a waiting read.
    """
    private = os.fdopen(os.dup(sys.stdin.fileno()), "rb")
    with open(os.devnull, "rb") as nothing:  # noqa: PTH123
        os.dup2(nothing.fileno(), sys.stdin.fileno())
    return private
