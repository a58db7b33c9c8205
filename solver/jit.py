"""How kernels are compiled."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
from numba.core import event

Function = TypeVar("Function", bound=Callable[..., Any])

_OUTER = {"error_model": "numpy", "no_cfunc_wrapper": True, "nogil": True}
_INNER = {"error_model": "numpy", "no_cfunc_wrapper": True, "no_cpython_wrapper": True}


def kernel(function: Function) -> Function:
    """Compile a function on first use, to run without the GIL, and keep the result on disk.

    numba's cache misses a change to a callee in another file, so kernels that call each other
    belong in one file.
    """
    try:
        return cast(Function, numba.njit(function, cache=True, **_OUTER))
    except RuntimeError:  # neither the install nor the user's cache folder can be written
        return cast(Function, numba.njit(function, **_OUTER))


def step(function: Function) -> Function:
    """Compile a function that only kernels call. It is kept on disk as a part of them."""
    return cast(Function, numba.njit(function, **_INNER))


def leaf(function: Function) -> Function:
    """A step that neither makes nor returns an array, so that it need not count references."""
    return cast(Function, numba.njit(function, _nrt=False, forceinline=True, **_INNER))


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
