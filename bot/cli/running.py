"""Running a subcommand: its errors, and Ctrl-C."""

import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import typer

from bot.core.errors import WordparError

BAD_INPUT = 2


@contextmanager
def running(*, stoppable: bool = False) -> Iterator[None]:
    """Run a subcommand, and turn any mistake that a person can put right into one message.

    Python cannot interrupt a kernel, so a `stoppable` command, which has nothing to clean up,
    leaves Ctrl-C to the operating system.
    """
    handler = signal.getsignal(signal.SIGINT)
    if stoppable and handler is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    from bot.terminal.console import note
    from solver import SolverError
    from solver.jit import before_kernels, on_first_compile

    before_kernels(_spare_numba_its_blas)
    on_first_compile(lambda: note("Compiling the solver. Later runs start faster."))
    try:
        yield
    except (SolverError, WordparError) as error:
        note(str(error))
        raise typer.Exit(BAD_INPUT) from None
    finally:
        signal.signal(signal.SIGINT, handler)


def _spare_numba_its_blas() -> None:
    """numba imports all of `scipy.linalg` just to see whether it is there. No kernel uses it.

    So it is hidden for that moment, and numba goes on as it does where SciPy is not installed.
    """
    blas = "scipy.linalg.cython_blas"
    if blas in sys.modules:
        return
    sys.modules[blas] = None  # type: ignore[assignment]
    try:
        with suppress(ImportError):  # a later numba may look from another module
            import numba.np.arraymath  # noqa: F401
    finally:
        del sys.modules[blas]
