"""How kernels are compiled."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
from numba.core import event

Function = TypeVar("Function", bound=Callable[..., Any])


def kernel(function: Function) -> Function:
    """Compile a function on first use, to run without the GIL, and keep the result on disk.

    numba's cache misses a change to a callee in another file, so kernels that call each other
    belong in one file.
    """
    try:
        return cast(Function, numba.njit(function, nogil=True, cache=True, error_model="numpy"))
    except RuntimeError:  # neither the install nor the user's cache folder can be written
        return cast(Function, numba.njit(function, nogil=True, error_model="numpy"))


def step(function: Function) -> Function:
    """Compile a function that only kernels call. It is kept on disk as a part of them."""
    options = {"no_cpython_wrapper": True, "no_cfunc_wrapper": True, "forceinline": True}
    return cast(Function, numba.njit(function, error_model="numpy", **options))


def on_first_compile(tell: Callable[[], None]) -> None:
    """Call `tell` once, if a kernel has to be compiled rather than loaded from the cache."""

    class Listener(event.Listener):  # type: ignore[misc]
        told = False

        def on_start(self, _: object) -> None:
            if not self.told:
                self.told = True
                tell()

        def on_end(self, _: object) -> None:
            pass

    event.register("numba:compile", Listener())
