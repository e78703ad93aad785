"""The one door to Numba. Import it only from modules that an analyser names as its kernels."""

from collections import deque
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from threading import Lock
from typing import Any, TypeVar, cast

from numba import config, njit, types
from numba.core.caching import FunctionCache, IndexDataCacheFile
from numba.core.compiler_lock import global_compiler_lock
from numba.core.runtime import rtsys
from numba.core.typeinfer import register_dispatcher
from numba.extending import intrinsic

from ai.fingerprint import fingerprint

F = TypeVar("F", bound=Callable[..., object])

_put_off: deque[tuple[Any, str]] = deque()
"""Inner kernels and their signatures. A caller that comes from the cache holds its own copy of them."""
_catching_up = Lock()


def kernel(signature: str, *, allocates: bool = True, inner: bool = False) -> Callable[[F], F]:
    """Compile a function as its module is imported, so that no call ever waits for the compiler.

    One that makes no arrays is spared counting references. An inner one is for other kernels only:
    it is loaded only once another has to be compiled, and Python must never call it.
    """
    options = {"nogil": True, "_nrt": allocates, "no_cpython_wrapper": inner, "no_cfunc_wrapper": True}

    def decorate(function: F) -> F:
        if config.DISABLE_JIT:
            return function
        dispatcher = njit(**options)(function)
        if inner:
            _put_off.append((dispatcher, signature))
        else:
            if not _fetch(dispatcher, signature):
                _catch_up()
            _compile(dispatcher, signature)
        return cast(F, dispatcher)

    return decorate


def _fetch(dispatcher: Any, signature: str) -> bool:
    """Give the kernel a cache, and say whether its code is there."""
    try:
        cache = dispatcher._cache = _KernelCache(dispatcher.py_func)
    except (RuntimeError, OSError):
        # Numba tries the package's folder and then the user's cache folder. Both may be read-only.
        return False
    return cache.fetch(signature, dispatcher.targetctx)


def _catch_up() -> None:
    with _catching_up:
        while _put_off:
            dispatcher, signature = _put_off.popleft()
            _fetch(dispatcher, signature)
            _compile(dispatcher, signature)


def _compile(dispatcher: Any, signature: str) -> None:
    with register_dispatcher(dispatcher):
        dispatcher.compile(signature)
    dispatcher.disable_compile()


@intrinsic  # type: ignore[untyped-decorator]
def _fence(typing_context: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        builder.fence("release")
        return context.get_dummy_value()

    return types.void(), emit


publish: Callable[[], None] = (lambda: None) if config.DISABLE_JIT else _fence
"""For kernels: other threads see all that was written before this call ahead of all that follows it."""


class _KernelCache(FunctionCache):  # type: ignore[misc]
    """Machine code filed under every source that went into it.

    Numba watches the function's own file only, yet builds in the kernels and constants of other files.
    """

    def __init__(self, function: Callable[..., object]) -> None:
        super().__init__(function)
        source = Path(function.__code__.co_filename)
        self._sources = fingerprint(function.__module__, source)
        self._prefix = f"{source.stem}.{function.__name__}-"
        name = f"{self._impl.filename_base}.{self._sources}"
        self._cache_file = IndexDataCacheFile(self.cache_path, name, self._sources)
        self._fetched: dict[str, Any] = {}

    def fetch(self, signature: str, context: Any) -> bool:
        try:
            with global_compiler_lock:
                # Numba would first import its whole compiler, which takes longer than all else together.
                rtsys.initialize(context)
                self._fetched[signature] = self._load_overload(signature, context)
        except Exception:
            # Unpickling a damaged file can raise anything. Forget it, and compile again.
            with suppress(OSError):
                self.flush()
        return self._fetched.get(signature) is not None

    def load_overload(self, signature: Any, context: Any) -> Any:
        return self._fetched.pop(signature, None)

    def save_overload(self, signature: Any, compiled: Any) -> None:
        with suppress(OSError):
            super().save_overload(signature, compiled)
            for file in Path(self.cache_path).glob(f"{self._prefix}*.nb[ic]"):
                if self._sources not in file.name:
                    file.unlink()
