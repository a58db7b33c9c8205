"""A bot in a process of its own, which cannot dial anything but loopback."""
# ruff: noqa: ASYNC109, ASYNC230, ASYNC240

import asyncio
import contextlib
import os
import signal
from dataclasses import dataclass
from pathlib import Path

from tests.loopback.model import snowflake

# The code under test, which in a second checkout is not the installed one.
CHECKOUT = str(Path(__file__).parents[2])

# Loaded as sitecustomize, so that a bot which ignores the URL settings fails instead.
GUARD = """
import sys

def loopback_only(event, args):
    if event == "socket.connect" and isinstance(args[1], tuple):
        host = args[1][0]
    elif event == "socket.getaddrinfo":
        host = args[0]
    else:
        return
    if host not in (None, "127.0.0.1", "::1", "localhost"):
        raise RuntimeError(f"refused {host!r}, which is not loopback")

sys.addaudithook(loopback_only)
"""


@dataclass
class Process:
    handle: asyncio.subprocess.Process
    log_file: Path

    @classmethod
    async def start(cls, command, env, cwd, folder):
        """Run `command`, keeping its guard and its log in `folder`."""
        Path(folder, "sitecustomize.py").write_text(GUARD)
        path = os.pathsep.join(filter(None, [folder, env.get("PYTHONPATH"), CHECKOUT]))
        env = env | {"PYTHONPATH": path, "PYTHONUNBUFFERED": "1"}
        log_file = Path(folder, f"{snowflake()}.log")
        with log_file.open("wb") as log:
            handle = await asyncio.create_subprocess_exec(
                *command, env=env, cwd=cwd, stdout=log, stderr=log, start_new_session=True
            )
        return cls(handle, log_file)

    @property
    def running(self) -> bool:
        return self.handle.returncode is None

    def log(self) -> str:
        """Its standard output and standard error so far."""
        return self.log_file.read_text(encoding="utf-8", errors="replace")

    async def stop(self, sig=signal.SIGTERM, timeout=10) -> int:
        """Signal it and return its exit code. SIGKILL also takes its children."""
        if self.running:
            with contextlib.suppress(ProcessLookupError):
                (os.killpg if sig == signal.SIGKILL else os.kill)(self.handle.pid, sig)
        return await asyncio.wait_for(self.handle.wait(), timeout)
