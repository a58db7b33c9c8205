"""How kernels are compiled. numba is slow to import, so that waits until a kernel is called."""

import threading
from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar, cast

Function = TypeVar("Function", bound=Callable[..., Any])

_OUTER = {"error_model": "numpy", "no_cfunc_wrapper": True, "nogil": True}
_INNER = {"error_model": "numpy", "no_cfunc_wrapper": True, "no_cpython_wrapper": True}

_waiting: list[Callable[[], object]] = []
_LOCK = threading.Lock()


def kernel(function: Function) -> Function:
    """Compile a function on first use, to run without the GIL, and keep the result on disk.

    numba's cache misses a change to a callee in another file, so kernels that call each other
    belong in one file. Only the scorer, which the game's rules fix, is called from another.
    """

    def make(numba: Any) -> Any:
        try:
            return numba.njit(function, cache=True, **_OUTER)
        except RuntimeError:  # neither the install nor the user's cache folder can be written
            return numba.njit(function, **_OUTER)

    return cast(Function, _Deferred(make))


def step(function: Function) -> Function:
    """Compile a function that only kernels call. It is kept on disk as a part of them."""
    return cast(Function, _Deferred(lambda numba: numba.njit(function, **_INNER)))


def leaf(function: Function) -> Function:
    """A step that neither makes nor returns an array, so that it need not count references."""

    def register() -> None:
        # Unlike `njit`, this does not compile it again for each constant that it is called with.
        from numba.extending import register_jitable

        register_jitable(_nrt=False, forceinline=True, **_INNER)(function)

    before_kernels(register)
    return function


def before_kernels(prepare: Callable[[], object]) -> None:
    """Put off something that needs numba until the next kernel is first called."""
    _waiting.append(prepare)


def on_first_compile(tell: Callable[[], None]) -> None:
    """Call `tell` once, if a kernel has to be compiled rather than loaded from the cache."""
    before_kernels(lambda: _before_compiles(cache(tell)))


class _Deferred:
    """Stands for a function of numba's, which is made when Python or a kernel first calls it."""

    def __init__(self, make: Callable[[Any], Any]) -> None:
        self._made = cache(lambda: make(_prepared_numba()))

    def __call__(self, *arguments: Any) -> Any:
        return self._made()(*arguments)

    @property
    def _numba_type_(self) -> Any:
        """What numba asks of an object that it does not know."""
        return _prepared_numba().typeof(self._made())


def _prepared_numba() -> Any:
    with _LOCK:
        import numba

        while _waiting:
            _waiting.pop(0)()
    return numba


def _before_compiles(tell: Callable[[], None]) -> None:
    from numba.core import event

    class Listener(event.Listener):  # type: ignore[misc]
        def on_start(self, _: object) -> None:
            tell()

        def on_end(self, _: object) -> None:
            pass

    event.register("numba:compile", Listener())
