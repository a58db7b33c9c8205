import asyncio
from types import SimpleNamespace
from unittest.mock import AsyncMock, Mock

import pytest

from bot.chat import responding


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
        SimpleNamespace(extras={}, response=response), responding.ReplyMode.PRIVATE, patience
    )
    await deferred.wait()
    assert sum(call.args[0] for call in sleep.await_args_list) == pytest.approx(wait)
