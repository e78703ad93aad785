"""The one door to Numba. Import it only from modules that an analyser names as its kernels."""

from collections.abc import Callable
from pickle import UnpicklingError
from typing import TypeVar, cast

from numba import njit

F = TypeVar("F", bound=Callable[..., object])


def kernel(signature: str) -> Callable[[F], F]:
    """Compile a function as its module is imported, so that no call ever waits for the compiler."""

    def compile_now(function: F) -> F:
        try:
            return cast(F, njit(signature, cache=True, nogil=True)(function))
        except (RuntimeError, OSError, EOFError, UnpicklingError):
            # No folder can hold the cache, or the cache is damaged.
            return cast(F, njit(signature, nogil=True)(function))

    return compile_now
