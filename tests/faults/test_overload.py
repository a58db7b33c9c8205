import asyncio
import sqlite3
from contextlib import closing

from bot.chat.cog import MOST_WAITING
from bot.core.workers import BUSY
from tests.shares import TODAY, share


async def test_a_bot_that_is_far_behind_says_so_at_once_and_loses_no_result(club):
    players = [club.add_user(f"player{number}") for number in range(MOST_WAITING + 1)]
    await club.start()
    board = await club.slash(club.bob, "leaderboard")
    form = await club.slash(club.ann, "submit")
    with closing(sqlite3.connect(club.db, timeout=10)) as other:
        other.execute("BEGIN IMMEDIATE")
        for player in players:
            await club.say(player, share(TODAY, 4), settle=False)
        submit = asyncio.create_task(club.submit(form, {"result": share(TODAY, 3)}))
        refused = await asyncio.gather(
            club.slash(club.bob, "guess", word="crane", colors="BBBBB", settle=False),
            club.click(club.bob, board.message, "Week", settle=False),
        )
    assert [reply.text for reply in refused] == [BUSY, BUSY]
    assert "3/6" in (await submit).text
    await club.until_standing((TODAY, club.ann.id, 3), *((TODAY, p.id, 4) for p in players))
    assert not club.rows("SELECT 1 FROM games")
    assert "CRANE" in (await club.slash(club.bob, "guess", word="crane", colors="BBBBB")).text


async def test_commands_that_are_over_never_add_up_to_a_refusal(club):
    players = [club.add_user(f"player{number}") for number in range(MOST_WAITING // 5)]
    await club.start()
    for _ in range(6):
        replies = await asyncio.gather(*(club.slash(player, "undo") for player in players))
        assert BUSY not in {reply.text for reply in replies}
