"""The `wordpar` command, run to its end or killed at the worst moment."""

import asyncio
import os
from contextlib import suppress

from tests.e2e.club import COMMAND


async def wordpar(club, *arguments):
    """What a command that has to succeed prints."""
    process = await _start(club, arguments)
    output, _ = await process.communicate()
    assert process.returncode == 0
    return output.decode()


async def kill_at_its_draft(club, *arguments):
    """Kill a command once it is writing a copy. False if it ended too soon to leave one."""
    process = await _start(club, arguments)
    while process.returncode is None:
        if _has_draft(club.db.parent):
            with suppress(ProcessLookupError):
                process.kill()
        await asyncio.sleep(0.001)
    await process.communicate()
    return _has_draft(club.db.parent)


async def _start(club, arguments):
    return await asyncio.create_subprocess_exec(
        *COMMAND, *arguments, env=os.environ | club.env, stdout=asyncio.subprocess.PIPE
    )


def _has_draft(folder):
    try:
        return any(path.stat().st_size for path in folder.glob("tmp*/**/*.db"))
    except FileNotFoundError:
        return False
