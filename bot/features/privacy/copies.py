"""Erasing people and servers in the copies that an upgrade or a restore has left.

A copy is there to go back to, so it keeps its format, its date and everyone else's data.
"""

import asyncio
import logging
import os
from datetime import datetime
from pathlib import Path

from bot.core import own_copies
from bot.core.database_files import copy_database, draft_beside, file_errors
from bot.core.errors import StoreError
from bot.core.migrate import check_sound, format_of
from bot.core.sql import DAMAGED, Sql, connect
from bot.features.privacy import store

log = logging.getLogger(__name__)


async def erase_in_copies(database: Path, live: Sql, requests: set[str]) -> None:
    """Erase what the live database has erased. `requests` are the hashes of what has just gone."""
    with file_errors(database):
        await asyncio.to_thread(own_copies.delete_leftovers, database)
        for copy in await asyncio.to_thread(own_copies.copies_of, database):
            made_at = own_copies.made_at(copy)
            if await _is_sound(copy):
                await _rewrite(copy, made_at, live, requests)
            elif requests:  # until someone asks, the operator may want to salvage it
                await asyncio.to_thread(own_copies.delete, copy)
                log.warning("Deleted %s: it cannot be read, so nobody can be erased in it.", copy)


def delete_expired(database: Path, cutoff: datetime) -> None:
    """Delete the copies from before `cutoff`, and whatever a killed process has left."""
    with file_errors(database):
        for copy in own_copies.copies_of(database):
            if own_copies.made_at(copy) <= cutoff:
                own_copies.delete(copy)
                log.info("Deleted %s, which was made 30 days ago.", copy)
        own_copies.delete_leftovers(database)


async def _is_sound(copy: Path) -> bool:
    """Closing the copy also moves its log into it."""
    try:
        async with connect(copy) as sql:
            await format_of(sql, copy)
            await check_sound(sql, copy)
    except StoreError as error:
        if error.__cause__ and DAMAGED not in str(error):
            raise  # such as a full disk, after which it is tried again
        return False
    return True


async def _rewrite(copy: Path, made_at: datetime, live: Sql, requests: set[str]) -> None:
    with draft_beside(copy) as draft:
        await asyncio.to_thread(copy_database, copy, draft)
        async with connect(draft) as sql:
            await sql.run("BEGIN")
            await store.erase_like(live, sql, requests)
            await sql.commit()
            await sql.run("VACUUM")
        os.utime(draft, (made_at.timestamp(),) * 2)
        await asyncio.to_thread(draft.replace, copy)
