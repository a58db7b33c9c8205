"""The process that a command runs in: its errors, Ctrl-C and memory."""

import ctypes
import platform
import signal
from collections.abc import Iterator
from contextlib import contextmanager

import typer

from bot.cli.console import note
from bot.core.errors import WordparError
from solver import SolverError
from solver.jit import on_first_compile

BAD_INPUT = 2
_M_ARENA_MAX = -8  # from glibc's malloc.h


@contextmanager
def running(*, stoppable: bool = False) -> Iterator[None]:
    """Run a subcommand, and turn any mistake that a person can put right into one message.

    Python cannot interrupt a kernel, so a `stoppable` command, which has nothing to clean up,
    leaves Ctrl-C to the operating system.
    """
    handler = signal.getsignal(signal.SIGINT)
    if stoppable and handler is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    on_first_compile(lambda: note("Compiling the solver. Later runs start faster."))
    try:
        yield
    except (SolverError, WordparError) as error:
        note(str(error))
        raise typer.Exit(BAD_INPUT) from None
    finally:
        signal.signal(signal.SIGINT, handler)


def share_one_heap() -> None:
    """Keep a process with many threads small, and within a cap such as `ulimit -v`.

    glibc sets 64 MiB aside for each thread, and lends no thread what another has freed.
    """
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)
