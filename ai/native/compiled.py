"""The `kernel` decorator, which compiles a function with Numba and keeps its machine code on disk.

Importing this module loads Numba, so import it only from modules that an analyser names as its kernels.
"""

import pickle
from collections.abc import Callable
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from threading import Event
from types import NoneType
from typing import Annotated, Any, TypeVar, cast, get_args, get_origin, get_type_hints

import numpy as np
from numba import __version__, config, from_dtype, njit, types
from numba.core.caching import FunctionCache
from numba.core.compiler_lock import global_compiler_lock
from numba.core.runtime import rtsys
from numba.core.serialize import dumps
from numba.extending import intrinsic

from ai.native.arrays import Records, Struct
from ai.native.fingerprint import fingerprint

F = TypeVar("F", bound=Callable[..., object])

_SUFFIX = ".kernel"

_put_off: set[int] = set()
"""The ids of the inner kernels that are not loaded yet. A caller from the cache has its own copy of them."""
_inlined: set[int] = set()
"""The ids of the functions that are never compiled by themselves."""
compiling = Event()
"""Set while a kernel that was not in the cache is being compiled."""


def kernel(*, allocates: bool = False, inner: bool = False) -> Callable[[F], F]:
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
            _put_off.add(id(dispatcher))
        else:
            _load(dispatcher)
        return cast(F, dispatcher)

    return decorate


def inlined(function: F) -> F:
    """Mark a function as a step of one kernel, into which Numba copies it before compiling that.

    An inner kernel is optimised by itself and again in each caller, so a long chain of them compiles slowly.
    """
    if config.DISABLE_JIT:
        return function
    dispatcher = njit(inline="always")(function)
    _inlined.add(id(dispatcher))
    return cast(F, dispatcher)


def _numba_type(hint: Any) -> Any:
    """Return Numba's type for an annotation from `ai.native.arrays`, or for a scalar or a tuple."""
    origin = get_origin(hint)
    arguments = get_args(hint)
    if origin is Annotated:
        return types.Array(from_dtype(np.dtype(arguments[1])), arguments[2], "C")
    if origin is Records:
        return types.Array(_numba_type(arguments[0]), 1, "C")
    if origin is tuple:
        return types.BaseTuple.from_types([_numba_type(argument) for argument in arguments])
    if issubclass(hint, Struct):
        return from_dtype(hint.dtype)
    if issubclass(hint, tuple):
        fields = get_type_hints(hint, include_extras=True).values()
        return types.BaseTuple.from_types([_numba_type(field) for field in fields], hint)
    return {int: types.int64, float: types.float64, bool: types.boolean, NoneType: types.void}[hint]


def _fetch(dispatcher: Any, signature: Any) -> bool:
    """Give the kernel a cache, and say whether its code is there."""
    try:
        cache = dispatcher._cache = _KernelCache(dispatcher.py_func)
    except (RuntimeError, OSError):
        # Numba tries the package's folder and then the user's cache folder. Both may be read-only.
        return False
    return cache.fetch(signature, dispatcher.targetctx)


def _load(dispatcher: Any) -> None:
    """Load or compile a kernel, and before compiling it, the inner kernels that it calls.

    No other inner kernel is touched. It could be in a module that another thread is still importing, and each
    thread would wait for the other.
    """
    function = dispatcher.py_func
    *parameters, result = map(_numba_type, get_type_hints(function, include_extras=True).values())
    signature = result(*parameters)
    with global_compiler_lock:
        if not _fetch(dispatcher, signature):
            _load_called_by(function)
            compiling.set()
        dispatcher.compile(signature)
        dispatcher.disable_compile()
        compiling.clear()


def _load_called_by(function: Any) -> None:
    for called in map(function.__globals__.get, function.__code__.co_names):
        if id(called) in _put_off:
            _put_off.remove(id(called))
            _load(called)
        elif id(called) in _inlined:
            _load_called_by(called.py_func)


@intrinsic  # type: ignore[untyped-decorator]
def _fence(typing_context: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        builder.fence("release")
        return context.get_dummy_value()

    return types.void(), emit


publish: Callable[[], None] = (lambda: None) if config.DISABLE_JIT else _fence
"""For kernels: other threads see all that was written before this call ahead of all that follows it."""


class _SealedFile:
    """One kernel's machine code on disk, after a digest that must match before it is loaded.

    Damaged code could still run, and prove what is false.
    """

    def __init__(self, stem: Path) -> None:
        self._stem = stem

    def _path(self, key: object) -> Path:
        """Return the file for a cache key, which tells signatures and processors apart."""
        return Path(f"{self._stem}-{sha256(repr((key, __version__)).encode()).hexdigest()[:8]}{_SUFFIX}")

    def load(self, key: object) -> Any:
        path = self._path(key)
        sealed = path.read_bytes()
        body = sealed[sha256().digest_size :]
        return pickle.loads(body) if sealed == _sealed(path, body) else None

    def save(self, key: object, code: object) -> None:
        # A write that is cut short, or that races with another process's, fails the check and is done again.
        path = self._path(key)
        path.write_bytes(_sealed(path, dumps(code)))


def _sealed(path: Path, body: bytes) -> bytes:
    return sha256(path.name.encode() + body).digest() + body


class _KernelCache(FunctionCache):  # type: ignore[misc]
    """Machine code filed under every source that went into it.

    Numba watches the function's own file only, yet builds in the kernels and constants of other files.
    """

    def __init__(self, function: Callable[..., object]) -> None:
        super().__init__(function)
        source = Path(function.__code__.co_filename)
        self._sources = fingerprint(function.__module__, source)
        self._prefix = f"{source.stem}.{function.__name__}-"
        self._cache_file = _SealedFile(Path(self.cache_path, f"{self._impl.filename_base}.{self._sources}"))
        self._fetched: dict[Any, Any] = {}

    def fetch(self, signature: Any, context: Any) -> bool:
        """Read a kernel's code for `load_overload` to hand over, and return whether it was there."""
        # Code that another release of a library wrote can raise anything. It is compiled again.
        with suppress(Exception):
            # Numba would first import its whole compiler, which takes longer than all else together.
            rtsys.initialize(context)
            self._fetched[signature] = self._load_overload(signature, context)
        return self._fetched.get(signature) is not None

    def load_overload(self, signature: Any, context: Any) -> Any:
        return self._fetched.pop(signature, None)

    def save_overload(self, signature: Any, compiled: Any) -> None:
        with suppress(OSError):
            super().save_overload(signature, compiled)
            for file in Path(self.cache_path).glob(f"{self._prefix}*"):
                if self._sources not in file.name:
                    file.unlink()
