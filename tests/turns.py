"""Starting work in a person's name, as a command does."""

import asyncio

from bot.core.workers import work_for


async def asked_by(person, work):
    """A task that has run as far as its first wait."""

    async def run():
        work_for(person)
        return await work

    task = asyncio.create_task(run())
    await asyncio.sleep(0)
    return task
