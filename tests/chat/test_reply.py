import asyncio

import pytest

from bot.charts import Chart
from bot.chat.reply import COMMAND_IDS, NO_CHART, Reply, once_drawn, with_drawings
from bot.core.names import escaped
from bot.core.workers import OneAtATime, Workers


class StuckLane:
    def __init__(self):
        self.free = asyncio.Event()

    async def run(self, draw):
        await self.free.wait()
        return draw()


def sketch():
    return Chart(b"png", "A sketch", ())


@pytest.mark.parametrize(
    ("room", "patience", "charts"),
    [(1, 60, [1, 1, 0]), (5, 0.01, [1, 0, 0])],
    ids=["a full line", "a slow line"],
)
async def test_figures_go_without_their_chart_rather_than_wait(room, patience, charts):
    workers = Workers()
    workers.drawing, workers.drawing_turns = StuckLane(), OneAtATime(room, patience)
    asked = [asyncio.create_task(with_drawings(Reply("3.5"), [sketch], workers)) for _ in charts]
    assert (await asked[-1]).text == f"3.5\n-# {NO_CHART}"
    workers.drawing.free.set()
    assert [len(reply.attachments) for reply in await asyncio.gather(*asked)] == charts
    assert (await with_drawings(Reply("3.5"), [sketch], workers)).attachments


async def test_an_announcement_gets_its_chart_when_commands_do_not():
    workers = Workers()
    workers.drawing, workers.drawing_turns = StuckLane(), OneAtATime(room=0, patience=60)
    workers.drawing.free.set()
    assert not (await with_drawings(Reply("3.5"), [sketch], workers)).attachments
    assert (await once_drawn(Reply("3.5"), [sketch], workers)).attachments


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
