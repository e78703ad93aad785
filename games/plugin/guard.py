"""Runs a plug-in's code, so that an error or an endless loop in it becomes a `PluginError`."""

import ctypes
import inspect
import re
import threading
import time
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from difflib import get_close_matches
from functools import cache
from itertools import count
from pathlib import Path
from traceback import walk_tb
from typing import TypeVar

from games.errors import PluginError
from games.text import plain

T = TypeVar("T")
PATIENCE_SECONDS = 2
_LOOKS_A_SECOND = 4
_numbers = count()
_running: dict[int, tuple[int, int]] = {}
"""For each thread that is in a plug-in: the number of that call, and the seconds that it may take."""


class _Overdue(BaseException):
    """Raised inside a call that takes too long. A plug-in's `except Exception` does not catch it."""


class EndlessError(PluginError):
    """A call that was stopped."""


def guarded(
    call: Callable[[], T],
    file: str,
    circumstances: Callable[[], str] = lambda: "",
    seconds: int = PATIENCE_SECONDS,
) -> T:
    """Return what `call` gives. `file` holds the plug-in, and `circumstances` is said after a fault."""
    _start_watching()
    thread = threading.get_ident()
    try:
        _running[thread] = next(_numbers), seconds
        return call()
    except PluginError:
        raise
    except _Overdue as error:
        cause = f"It was still running after {seconds} seconds, and was stopped. {circumstances()}"
        raise EndlessError(located(file, _line_of(error, file), cause)) from None
    except SyntaxError as error:
        raise PluginError(located(error.filename or file, error.lineno, f"{error.msg}.")) from None
    except (Exception, SystemExit) as error:
        cause = f"{type(error).__name__}: {_words_of(error)}. {circumstances()}"
        raise PluginError(located(file, _line_of(error, file), cause)) from None
    finally:
        _running.pop(thread, None)


def _words_of(error: BaseException) -> str:
    words = str(error.args[0] if isinstance(error, KeyError) and error.args else error).removesuffix(".")
    if isinstance(error, AttributeError) and (near := get_close_matches(error.name or "", dir(error.obj), 1)):
        words += f". The nearest name is {near[0]}"
    return plain(words)


def located(file: str, line: int | None, cause: str) -> str:
    """Return a message that names the file, but not its folder, since a guest may read it."""
    name = plain(Path(file).name)
    return (f"{name}, line {line}: {cause}" if line else f"{name}: {cause}").strip()


def file_of(rules: type) -> str:
    """Return the file in which a class was written, or else the name of its module."""
    with suppress(OSError, TypeError):
        return inspect.getfile(rules)
    return rules.__module__


def fault(rules: type, member: str, cause: str) -> PluginError:
    """Return an error that points at where a class defines a member, or else at the class."""
    line = None
    with suppress(OSError, TypeError):
        lines, first = inspect.getsourcelines(rules)
        defines = re.compile(rf"\s+(def )?{member}\b\s*[(=:]")
        line = first + next((at for at, text in enumerate(lines) if defines.match(text)), 0)
    return PluginError(located(file_of(rules), line, cause))


def _line_of(error: BaseException, file: str) -> int | None:
    lines = [line for frame, line in walk_tb(error.__traceback__) if frame.f_code.co_filename == file]
    return lines[-1] if lines else None


@cache
def _start_watching() -> None:
    threading.Thread(target=_watch, name="plug-in guard", daemon=True).start()


def _watch() -> None:
    """Interrupt any call that lasts too long. It counts looks, so time spent suspended is not charged."""
    looks: Counter[int] = Counter()
    while True:
        time.sleep(1 / _LOOKS_A_SECOND)
        running = _running.copy()
        looks = Counter({call: looks[call] + 1 for call, _ in running.values()})
        for thread, (call, seconds) in running.items():
            if looks[call] > seconds * _LOOKS_A_SECOND:
                ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(thread), ctypes.py_object(_Overdue))
