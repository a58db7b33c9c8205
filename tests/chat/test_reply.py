import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from bot.charts import Chart
from bot.chat.reply import COMMAND_IDS, NO_CHART, Reply, with_drawings
from bot.core.names import escaped
from bot.core.workers import Lane, Workers


def sketch():
    return Chart(b"png", "A sketch", ())


async def test_figures_go_without_their_chart_when_the_lane_is_full():
    workers, free = Workers(), threading.Event()
    workers.drawing = Lane(ThreadPoolExecutor(1), room=1)
    stuck = asyncio.create_task(workers.drawing.run(free.wait, 60))
    await asyncio.sleep(0)
    refused = await with_drawings(Reply("3.5"), [sketch], workers)
    free.set()
    await stuck
    assert refused == Reply(f"3.5\n-# {NO_CHART}")
    assert (await with_drawings(Reply("3.5"), [sketch], workers)).attachments


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("Use `/hint`, or `/admin link`.", "Use </hint:1>, or </admin link:2>."),
        ("`/hint strategy:` and `/hint crane`", "</hint:1> `strategy:` and </hint:1> `crane`"),
        ("`/admin` and `/other`", "`/admin` and `/other`"),
        ("```\n`/hint`\n```", "```\n`/hint`\n```"),
        (escaped("`/hint`"), escaped("`/hint`")),
    ],
)
def test_a_command_that_a_message_names_can_be_tapped(monkeypatch, text, shown):
    monkeypatch.setitem(COMMAND_IDS, "hint", 1)
    monkeypatch.setitem(COMMAND_IDS, "admin link", 2)
    assert Reply(text).body()["content"] == shown
