"""Keeps the garbage collector out of the way of a launch. Only for the start of a process that is ours."""

import gc


def begin() -> None:
    gc.disable()


def under_way() -> bool:
    return not gc.isenabled()


def end() -> None:
    """What has been made by now lives for good, so no later collection need look at it."""
    if under_way():
        gc.freeze()
        gc.enable()
