from dataclasses import replace
from types import SimpleNamespace
from unittest.mock import AsyncMock

from bot.features.results.cog import RecordingCog
from bot.features.servers.rules import SyncState
from tests.features.group import ANN, BOB, SERVER
from tests.shares import NOW, TODAY, share

WRONG = share(TODAY, 4).replace("4/6", "3/6")


async def test_a_missed_slip_that_is_mended_while_it_waits_for_its_reply_gets_none(group):
    mended, left = group.post(ANN, WRONG), group.post(BOB, WRONG)
    read = [
        (
            SimpleNamespace(id=post.id, guild=None, created_at=NOW, edited_at=None),
            await group.recorder.record(SERVER, post),
        )
        for post in (mended, left)
    ]
    ticket = group.app.service(SyncState).ticket()
    await group.recorder.record(SERVER, replace(mended, text=share(TODAY, 4)), edit=True)

    cog = RecordingCog(SimpleNamespace(app=group.app), group.app)
    cog.refuse = AsyncMock()
    await cog.answer_missed(SERVER, read, NOW, ticket)
    cog.refuse.assert_awaited_once_with(SERVER, *read[1])
