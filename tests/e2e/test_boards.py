import re

from rich.cells import cell_len

from tests.e2e.club import people_of, rows_of
from tests.shares import TODAY, share

STRATEGIES = {
    *("optimal", "entropy", "rank-one", "seed-words", "letter-chain", "spectral-q", "frequency")
}
HOSTILE = ["@everyone", "```x", "[a](b)", "[bold]", "$x^$", "=1+1", "\x1b[2J", "\u202eevil", "李明"]


def strategies_of(text):
    """Those that the board names with a figure: in its table, by score, or below."""
    by_score = " ".join(re.findall(r"^\*\*[\dX]\*\* 🤖 (.*)", text, re.MULTILINE))
    with_figure = re.findall(r"(?:^· |`)([a-z-]+)`?\s+[-+]\d", text, re.MULTILINE)
    return {*by_score.replace("`", "").split(), *with_figure}


async def full_board(club, **options):
    """The text of a board once it has its words, for which it waits only a moment at first."""
    message = (await club.slash(club.ann, "leaderboard", **options)).message
    await club.wait_for(lambda: "update itself" not in message.text, 60)
    return message.text


async def test_people_and_strategies_share_a_table_and_no_live_word_shows(club):
    await club.start()
    for puzzle in (TODAY - 1, TODAY):
        await club.paste(club.ann, share(puzzle, 3))
        await club.paste(club.bob, share(puzzle, 7, hard=True))
    for period in ("today", "yesterday", "week", "month", "all"):
        rows = rows_of(text := await full_board(club, period=period))
        assert strategies_of(text) == STRATEGIES
        assert [row.split()[1] for row in rows if row[0] == "·"] == ["optimal"] * (
            "day" not in period
        )
        assert [row.split()[:2] for row in people_of(rows)] == [["1", "ann"], ["2", "bob"]]
    assert people_of(await club.board(hard=True)) == ["1 bob X*"]
    assert await club.board(period="last-week") == await club.board(period="last-month") == []
    future = await club.slash(club.ann, "leaderboard", puzzle=TODAY + 2)
    assert future.ephemeral
    assert max(club.feed.asked) == TODAY + 1
    assert "||waste||" in club.public_text()
    assert "moist" not in club.public_text()


async def test_with_the_feed_down_people_are_ranked_and_an_admin_can_give_the_word(club):
    club.feed.fail("hang")
    await club.start()
    await club.paste(club.ann, share(TODAY, 3))
    board = await club.slash(club.ann, "leaderboard")
    assert rows_of(board.text) == ["1 ann 3 👑"]
    assert "answer feed" in board.text

    assert (await club.slash(club.admin, "admin answer", puzzle=TODAY, word="Moist")).ephemeral
    assert strategies_of(await full_board(club)) == STRATEGIES
    assert "moist" not in club.public_text()


async def test_a_long_board_pages_fits_a_phone_and_always_shows_the_caller(club):
    crowd = [club.add_user(f"player number {n:02} of many") for n in range(30)]
    await club.start()
    for user in crowd:
        await club.say(user, share(TODAY, 3), settle=False)
    await club.paste(club.ann, share(TODAY, 6))
    board = await club.slash(club.ann, "leaderboard", period="week")
    assert "Page 1 of 2" in board.text
    assert people_of(rows_of(board.text))[-1].startswith("31 ann")
    assert max(map(cell_len, board.text.split("```")[1].split("\n"))) <= 32

    copy = await club.click(club.bob, board.message, "Next")
    assert copy.ephemeral
    assert "Page 2" in copy.text
    assert "Page 1" in board.message.text
    await club.click(club.ann, board.message, "Next")
    assert "Page 2" in board.message.text


async def test_hostile_names_stay_text_in_boards_charts_and_the_export(club):
    users = [club.add_user(f"u{n}", nick=name) for n, name in enumerate(HOSTILE)]
    await club.start()
    for user in users:
        await club.paste(user, share(TODAY, 3))
    board = await club.slash(club.ann, "leaderboard", period="month")
    assert board.text.count("```") == 2
    assert len(people_of(rows_of(board.text))) == len(HOSTILE)
    assert not {"\x1b", "\u202e"} & set(board.text)
    assert board.files[0].data.startswith(b"\x89PNG")
    assert board.files[0].description
    assert "[a](b)" not in (await club.slash(users[2], "versus", player=users[0])).text
    assert len((await club.slash(club.ann, "stats", player=users[4])).files) == 2
    assert not [row for row in await club.exported() if row["name"][0] in "=@"]


async def test_stats_and_versus_of_players_with_one_game(club):
    await club.start()
    assert "no results" in (await club.slash(club.ann, "stats")).text
    await club.paste(club.ann, share(TODAY, 1))
    nothing = await club.slash(club.ann, "versus", player=club.bob)
    assert nothing.ephemeral
    await club.paste(club.bob, share(TODAY, 4))
    stats = await club.slash(club.ann, "stats")
    assert "1 game · 100% won · average 1.00" in stats.text
    assert "won 1, drew 0, lost 0" in stats.text
    versus = await club.slash(club.ann, "versus", player=club.bob)
    assert "**ann** leads by 3.00" in versus.text
    assert "could be chance" in versus.text


async def test_admin_rights_are_checked_even_when_the_menu_is_open_to_all(club):
    club.open_command("admin")
    await club.start()
    await club.paste(club.bob, share(TODAY, 3))
    for name, options in [
        ("remove", {"player": club.bob, "puzzle": TODAY}),
        ("answer", {"puzzle": TODAY, "word": "jazzy"}),
        ("link", {"name": "x", "player": club.ann}),
        ("settings", {"timezone": "UTC"}),
        ("export", {}),
        ("import", {}),
    ]:
        assert "Manage Server" in (await club.slash(club.ann, f"admin {name}", **options)).text
    assert club.standing() == {(TODAY, club.bob.id, 3)}


async def test_the_legend_is_behind_a_button_and_commands_can_be_tapped_after_a_restart(club):
    await club.start()
    await club.paste(club.ann, share(TODAY, 7))
    board = await club.slash(club.ann, "leaderboard", period="week")
    assert "missed day" not in board.text
    legend = await club.click(club.bob, board.message, "Legend")
    assert legend.ephemeral
    assert "one break of up to 2 days is free" in legend.text
    await club.restart()
    ids = {command["name"]: command["id"] for command in club.commands[None]}
    text = (await club.slash(club.ann, "help")).text
    assert f"</leaderboard:{ids['leaderboard']}>" in text
    assert f"</admin setup:{ids['admin']}>" in text
