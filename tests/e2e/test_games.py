import asyncio
import re

from solver import score_guess
from tests.e2e.club import people_of
from tests.shares import TODAY, share_of


def suggested(reply):
    return re.search(r"Try \*\*(\w+)\*\*", reply.text)[1].lower()


async def test_a_whole_game_and_its_buttons_outlive_a_restart(club):
    await club.start()
    first = await club.slash(club.ann, "guess", word="CRANE", colors="⬛⬛⬛⬛⬛")
    second = await club.slash(club.ann, "guess", word="sloth", colors="y - y y -")
    assert second.ephemeral
    await club.restart()

    assert "MOIST" in (await club.click(club.ann, second.message, "Candidates")).text
    await club.click(club.ann, second.message, "Undo")
    assert "SLOTH" not in second.message.text
    assert "CRANE" in second.message.text
    while "Solved" not in (reply := second).text:
        word = suggested(await club.click(club.ann, first.message, "Hint"))
        second = await club.slash(club.ann, "guess", word=word, colors=score_guess(word, "moist"))
    assert {"optimal", "rank-one", "seed-words", "par"} <= set(re.findall(r"[\w-]+", reply.text))

    posted = await club.click(club.ann, reply.message, "Post result")
    assert not posted.ephemeral
    assert "Wordle 2,006" in posted.text
    assert (
        "posted this game already"
        in (await club.click(club.ann, reply.message, "Post result")).text
    )
    [row] = people_of(await club.board())
    assert row.endswith("assisted")
    assert not re.search("moist|crane", club.public_text())


async def test_two_people_play_at_once_and_cannot_press_each_others_buttons(club):
    await club.start()
    hers, his = await asyncio.gather(
        club.play(club.ann, "crane sloth", "moist"), club.play(club.bob, "audio pithy", "fjord")
    )
    assert "AUDIO" not in hers.text
    assert "CRANE" not in his.text
    before = hers.message.text
    for label in ("Hint", "Candidates", "Undo"):
        refused = await club.click(club.bob, hers.message, label)
        assert refused.ephemeral
        assert "someone else's" in refused.text
    assert hers.message.text == before
    assert "SLOTH" in (await club.slash(club.ann, "candidates")).text


async def test_bad_input_is_explained_and_leaves_the_game_as_it_was(club):
    await club.start()
    assert "no guess to take back" in (await club.slash(club.ann, "undo")).text
    await club.slash(club.ann, "new", rows="crane ⬛⬛⬛⬛⬛")
    for name, options, explanation in [
        ("guess", {"word": "mosit", "colors": "BBBBB"}, "Did you mean MOIST"),
        ("guess", {"word": "slope", "colors": "BBBBG"}, "CRANE showed no E"),
        ("guess", {"word": "moist", "colors": "red"}, "not five colors"),
        ("guess", {"word": "moist"}, "Add the colors"),
        ("new", {"rows": "crane BBBBB slope BBBBG"}, "Row 2"),
        ("hint", {"strategy": "best"}, "rank-one"),
        ("review", {}, "not finished"),
        ("review", {"words": "crane moist sloth", "answer": "moist"}, "won"),
        ("review", {"words": "crane " * 6 + "moist"}, "six"),
        ("compare", {"word": "@everyone"}, "five letters"),
    ]:
        reply = await club.slash(club.ann, name, **options)
        assert reply.ephemeral
        assert explanation in reply.text
    assert "Solved in 2" in (await club.play(club.ann, "moist")).text


async def test_an_idle_game_gives_way_but_can_be_continued(club):
    await club.start()
    await club.play(club.ann, "crane", "moist")
    club.let_pass(hours=6)
    fresh = await club.play(club.ann, "sloth", "moist")
    assert "idle for 6 hours" in fresh.text
    assert "CRANE" not in fresh.text
    await club.click(club.ann, fresh.message, "Continue earlier game")
    assert "Solved in 3" in (await club.play(club.ann, "moist")).text
    assert "was finished" in (await club.play(club.ann, "crane", "fjord")).text


async def test_a_slip_in_an_earlier_row_is_corrected_and_a_nudge_counts_as_help(club):
    await club.start()
    await club.slash(club.ann, "guess", word="crane", colors="WWWWY")
    refused = await club.slash(club.ann, "guess", word="sloth", colors="GGGGG")
    assert "likely slip is in row 1, CRANE" in refused.text
    await club.restart()
    form = await club.click(club.ann, refused.message, "Correct")
    again = await club.submit(form, {"rows": "CRANE BBBBB\nSLOTH YBYY"})
    form = await club.click(club.ann, again.message, "Correct")
    await club.submit(form, {"rows": "CRANE BBBBB"})
    assert "Corrected" in again.message.text

    listed = await club.click(club.bob, (await club.slash(club.bob, "candidates")).message, "More")
    assert len(re.findall("[A-Z]{5}", listed.message.text)) > 100
    nudge = await club.click(club.ann, again.message, "Nudge")
    assert re.findall("[A-Z]{5}", nudge.text) == ["CRANE"]
    await club.paste(club.ann, share_of(TODAY, "crane moist"))
    assert people_of(await club.board()) == ["1 ann 2 assisted"]

    form = await club.click(club.ann, again.message, "Correct")
    await club.submit(form, {"rows": "CRANE BBBBB MOIST GGGGG"})
    assert "Post result" in again.message.buttons


async def test_new_and_the_button_on_a_forecast_hint_make_an_old_puzzle(club):
    await club.start()
    assert "not ended" in (await club.slash(club.ann, "new", puzzle=TODAY)).text
    assert "Wordle 0, of 19 Jun 2021" in (await club.slash(club.ann, "new", puzzle=0)).text
    await club.play(club.bob, "crane", "moist")
    hint = await club.slash(club.bob, "hint", strategy="forecast")
    form = await club.click(club.bob, hint.message, "Old puzzle?")
    await club.submit(form, {"puzzle": "1,234"})
    assert "Wordle 1,234" in hint.message.text and "Try" in hint.message.text
    assert "Post result" not in (await club.play(club.bob, "moist")).message.buttons


async def test_with_no_answers_post_result_asks_for_the_puzzle_and_lends_its_word(club):
    club.feed.fail(503)
    await club.start()
    finished = await club.play(club.ann, "crane moist")
    form = await club.click(club.ann, finished.message, "Post result")
    assert "not out yet" in (await club.submit(form, {"puzzle": "2,016"})).text
    await club.submit(form, {"puzzle": "#2,006"})
    board = await club.slash(club.bob, "leaderboard")
    assert "optimal" in board.text
    assert "unconfirmed" in board.text
    assert "moist" not in club.public_text()


async def test_a_hint_marks_the_paste_of_that_game_and_costs_the_crown(club):
    await club.start()
    await club.play(club.ann, "crane", "moist")
    assert "angle" in (await club.slash(club.ann, "hint", strategy="rank-one")).text
    await club.slash(club.bob, "hint")  # for the first guess, which is no help
    await club.paste(club.ann, share_of(TODAY, "crane moist"))
    await club.paste(club.bob, share_of(TODAY, "crane sloth moist"))
    assert people_of(await club.board()) == ["1 ann 2 assisted", "2 bob 3 👑"]


async def test_practice_is_colored_by_the_bot_and_works_where_the_bot_is_no_member(club):
    foreign = club.add_channel("foreign", club.add_guild(bot=False))
    cy = club.add_user("cy", club.guild, foreign.guild, installed=True)
    await club.start()
    await club.slash(cy, "play", foreign, hard=True)
    for _ in range(6):
        word = suggested(await club.slash(cy, "hint", club.dm(cy)))
        reply = await club.slash(cy, "guess", foreign, word=word)
        if "optimal" in reply.text:
            break
        assert "Unused:" in reply.text
    assert "Best play averages" in (await club.click(cy, reply.message, "Review")).text
    assert list(reply.message.buttons) == ["Review"]
    assert "Post result" not in (await club.play(cy, "moist", where=foreign)).message.buttons
    assert club.standing() == set()


async def test_autocomplete_and_the_pages_of_help(club):
    await club.start()

    async def offered(user, name, **typed):
        return [
            choice["value"] for choice in (await club.autocomplete(user, name, **typed)).choices
        ]

    assert "moist" in await offered(club.ann, "guess", word="MOI")
    assert await offered(club.ann, "hint", strategy="rank") == ["rank-one-counts", "rank-one"]
    assert await offered(club.admin, "admin settings", timezone="auckl") == ["Pacific/Auckland"]
    assert "/leaderboard" in (await club.slash(club.ann, "help")).text
    credits = (await club.slash(club.ann, "strategies")).text
    assert all(who in credits for who in ("Bonthron", "Silva", "Crayon", "Schauder", "Trasko"))
    compared = await club.slash(club.ann, "compare", word="cigar")
    assert compared.ephemeral
    assert "RAISE CLOUT NYMPH" in compared.text
