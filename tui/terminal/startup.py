"""Keeps the garbage collector and other work out of the way of a launch. Only for a process that is ours."""

import gc
import sys
import time
from collections.abc import Callable
from importlib import import_module
from types import ModuleType

_PALETTE = "textual.command"
_PALETTE_NAMES = (
    "CommandListItem",
    "CommandPalette",
    "DiscoveryHit",
    "Hit",
    "Hits",
    "Provider",
    "SimpleProvider",
)
_put_off: list[Callable[[], object]] = []


def begin() -> None:
    gc.disable()


def under_way() -> bool:
    return not gc.isenabled()


def import_textual() -> None:
    """Without its command palette, which the arcade turns off and which is a tenth of Textual's import."""
    if not under_way() or _PALETTE in sys.modules:
        return
    sys.modules[_PALETTE] = stand_in = ModuleType(_PALETTE)
    vars(stand_in).update(dict.fromkeys(_PALETTE_NAMES, object))
    try:
        import_module("textual.app")
    finally:
        del sys.modules[_PALETTE]


def afterwards(work: Callable[[], object]) -> None:
    """Do this once the first frame has gone out."""
    if under_way():
        _put_off.append(work)
    else:
        work()


def end() -> None:
    """What has been made by now lives for good, so no later collection need look at it."""
    if under_way():
        gc.freeze()
        gc.enable()
        # Lets Textual's writing thread send the frame before this one is busy again.
        time.sleep(0.001)
    while _put_off:
        _put_off.pop()()
