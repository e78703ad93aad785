"""The one door to Numba. Import it only from modules that an analyser names as its kernels."""

from collections.abc import Callable
from pickle import UnpicklingError
from typing import TypeVar, cast

from numba import njit

F = TypeVar("F", bound=Callable[..., object])


def kernel(signature: str, *, allocates: bool = True, inner: bool = False) -> Callable[[F], F]:
    """Compile a function as its module is imported, so that no call ever waits for the compiler.

    One that makes no arrays is spared counting references. An inner one is for other kernels only:
    it compiles sooner, and Python must never call it.
    """
    options = {"nogil": True, "_nrt": allocates, "no_cpython_wrapper": inner, "no_cfunc_wrapper": True}

    def compile_now(function: F) -> F:
        try:
            return cast(F, njit(signature, cache=True, **options)(function))
        except (RuntimeError, OSError, EOFError, UnpicklingError):
            # No folder can hold the cache, or the cache is damaged.
            return cast(F, njit(signature, **options)(function))

    return compile_now
