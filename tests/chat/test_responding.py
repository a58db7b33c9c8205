import asyncio
from types import SimpleNamespace
from unittest.mock import AsyncMock, Mock

import pytest

from bot.chat import responding
from bot.core.workers import Line


@pytest.mark.parametrize(
    ("patience", "turn", "wait"), [(0.4, 0, 0.4), (0.4, 0.05, 0.1), (0.4, 1, 0), (2, 1, 1.6)]
)
async def test_thinking_is_shown_sooner_when_the_event_loop_is_slow(
    monkeypatch, patience, turn, wait
):
    monkeypatch.setattr(responding, "time", Mock(monotonic=Mock(side_effect=[0, turn])))
    monkeypatch.setattr(asyncio, "sleep", sleep := AsyncMock())
    deferred = asyncio.Event()
    response = Mock(defer=AsyncMock(side_effect=lambda **_: deferred.set()))
    responding.begin(
        SimpleNamespace(extras={}, response=response, user=Mock(id=1)),
        responding.ReplyMode.PRIVATE,
        patience,
    )
    await deferred.wait()
    assert sum(call.args[0] for call in sleep.await_args_list) == pytest.approx(wait)


async def test_a_command_waits_behind_its_own_users_work_alone():
    line, free, entered = Line(room=10), asyncio.Event(), []

    async def command(user):
        interaction = SimpleNamespace(extras={}, response=AsyncMock(), user=Mock(id=user))
        responding.begin(interaction, responding.ReplyMode.PRIVATE, patience=0)
        async with line.turn():
            entered.append(user)
            await free.wait()

    commands = [asyncio.create_task(command(user)) for user in (1, 1, 2)]
    await asyncio.sleep(0)
    free.set()
    await asyncio.gather(*commands)
    assert entered == [1, 2, 1]
