import asyncio
import json
import re
import shutil
from pathlib import Path

import numpy as np
import pytest

from bot.core.app import open_app
from bot.core.database import open_database
from bot.core.errors import LimitError, OptedOutError, RequestError
from bot.core.models import Person
from bot.features.answers import store as answers_store
from bot.features.challenges import rules, store
from bot.features.challenges.rules import RematchBegunError, checked_word
from bot.features.challenges.text import (
    leaves_names_out,
    own_game_text,
    standings_text,
    whole_ranking,
)
from bot.features.coach.text.reviews import shared_text
from bot.features.stats.text import versus_text
from solver import SolverError, review_game
from solver.pool import load_pool
from tests.core.test_samples import FOLDER, read
from tests.features.group import ANN, BOB, CY, SERVER, FakeClock, Group
from tests.shares import TODAY

CHANNEL = 5
HOST = Person(9, "host")
LOSS = "crane sloth audio fjord blitz vixen"


async def start(group, word="moist", starter=HOST, hard=False):
    standings = await group.challenges.start(SERVER, CHANNEL, starter, hard=hard, own_word=word)
    await group.challenges.note_message(standings.challenge.id, 1)
    return standings.challenge.id


async def play(group, number, player, words):
    _, game = await group.challenges.join(number, player)
    for word in words.split():
        _, game = await group.challenges.guess(number, player.id, word)
    return game


async def text(group, number):
    return standings_text(await group.challenges.standings(number))


async def test_until_the_end_the_message_has_colors_and_no_letters(group):
    number = await start(group)
    await play(group, number, BOB, "crane sloth moist")
    await play(group, number, ANN, "audio joist moist")
    await play(group, number, CY, "crane")
    assert (await text(group, number)).split("\n")[:-1] == [
        "⚔️ **host's challenge**",
        "host picked the word.",
        "Press **Play** to solve it in private. The fewest guesses win.",
        "**3/6** bob and ann",
        "⬛⬛⬛⬛⬛\N{EM SPACE}⬛⬛⬛🟨🟨",
        "🟨⬛🟨🟨⬛\N{EM SPACE}⬛🟩🟩🟩🟩",
        "🟩🟩🟩🟩🟩\N{EM SPACE}🟩🟩🟩🟩🟩",
        "Playing: cy",
    ]


async def test_the_end_names_the_best_played_game_apart_from_the_quickest(group):
    number = await start(group)
    await play(group, number, ANN, "fuzzy moist")
    await play(group, number, BOB, "crane sloth moist")
    await play(group, number, CY, "crane")
    await group.challenges.end(number, HOST.id)
    assert "Working out who played best" in await text(group, number)

    await group.challenges.note_shown((await group.challenges.standings(number)).challenge)
    await group.challenges.review_finished_games()
    assert len(await group.challenges.outdated()) == 1
    ended, cost = await text(group, number), review_game(["crane", "sloth", "moist"]).cost
    assert "Quickest: **ann**, in 2" in ended
    assert f"**bob**, whose choices cost {cost:.2f} guesses" in ended
    assert "Did not finish: cy" in ended
    assert re.findall("(?i)..moist..|crane|sloth|fuzzy", ended) == ["||MOIST||"]
    yardstick = (await group.yardsticks.on(["moist"]))["moist"]
    assert f"takes {yardstick.par:.1f}" in ended
    for key, run in yardstick.runs.items():
        assert re.search(rf"\*\*{len(run.words)}/6\*\* 🤖 .*`{key}`", ended)


async def test_it_ends_after_a_day_and_then_takes_no_guess_or_player(group):
    number = await start(group)
    await play(group, number, ANN, "crane")
    with pytest.raises(RequestError, match="Only whoever started"):
        await group.challenges.end(number, ANN.id)
    group.let_pass(hours=23, minutes=59)
    assert (await play(group, number, ANN, "sloth")).words == ("crane", "sloth")
    group.let_pass(minutes=1)
    assert (await play(group, number, ANN, "moist")).words == ("crane", "sloth")
    await group.challenges.join(number, BOB)
    assert "Nobody solved it." in (ended := await text(group, number))
    assert "bob" not in ended


async def test_a_refused_guess_costs_no_turn(group):
    number = await start(group, hard=True)
    await play(group, number, ANN, "sloth")
    for word, reason in [("zzzzz", "word list"), ("mo", "five"), ("crane", "Hard mode")]:
        with pytest.raises(SolverError, match=reason):
            await group.challenges.guess(number, ANN.id, word)
    assert (await play(group, number, ANN, "MOIST")).score == 2


async def test_two_presses_at_once_make_one_game_one_row_and_one_rematch(group):
    challenges, number = group.challenges, await start(group)
    await asyncio.gather(*(challenges.join(number, ANN) for _ in "12"))
    guesses = (challenges.guess(number, ANN.id, "crane") for _ in "12")
    _, refused = await asyncio.gather(*guesses, return_exceptions=True)
    assert "tried CRANE already" in str(refused)
    assert (await challenges.game(number, ANN.id))[1].words == ("crane",)

    await asyncio.gather(*(challenges.end(number, HOST.id) for _ in "12"))
    presses = (challenges.rematch(number, who) for who in (ANN, BOB))
    outcomes = await asyncio.gather(*presses, return_exceptions=True)
    [late] = [each for each in outcomes if isinstance(each, RematchBegunError)]
    assert "'s rematch" in await text(group, late.rematch)


async def test_a_starter_plays_a_random_word_and_watches_their_own(group):
    assert (await play(group, await start(group, None), HOST, "xylyl")).words == ("xylyl",)
    with pytest.raises(RequestError, match="you watch"):
        await group.challenges.join(await start(group), HOST)


def test_an_own_word_has_to_be_a_legal_guess_and_no_slur():
    pool = load_pool()
    assert checked_word(" Moist ") == "moist"
    with pytest.raises(SolverError, match=r"not in the .* word list"):
        checked_word("zzzzz")
    with pytest.raises(RequestError, match="slur"):
        checked_word(pool.words[np.flatnonzero(pool.slurs)[0]])


async def test_a_word_off_the_list_of_answers_is_announced_as_rare_and_is_ranked(group):
    assert "rare" not in await text(group, await start(group))
    number = await start(group, "xylyl")
    assert "rare word" in await text(group, number)
    assert "rare word" in own_game_text(*await group.challenges.join(number, ANN))
    await play(group, number, ANN, LOSS)
    await group.challenges.end(number, HOST.id)
    await group.challenges.review_finished_games()
    assert "**X/6** ann" in await text(group, number)


async def test_a_live_puzzles_word_is_like_any_other_and_nothing_daily_is_touched(group):
    async with group.db.write() as sql:
        await answers_store.put(sql, answers_store.FEED, {TODAY: "moist"})
    await group.games.guess(ANN.id, "audio", "BBBYY")
    await play(group, number := await start(group), ANN, "crane sloth moist")
    await group.challenges.review(*await group.challenges.game(number, ANN.id))
    await group.challenges.review_finished_games()
    group.let_pass(days=2)
    await group.reviews.date_unchecked()
    assert (await group.games.current(ANN.id)).words == ("audio",)
    for rows in ("results", "tries", "assists", "reviews WHERE daily OR puzzle"):
        assert await group.db.reader.run(f"SELECT * FROM {rows}") == []


async def test_open_challenges_and_players_have_limits(group, monkeypatch):
    numbers = [await start(group) for _ in range(5)]
    with pytest.raises(LimitError, match="You have 5 challenges open"):
        await start(group)
    await group.challenges.end(numbers[0], HOST.id)
    await group.challenges.note_message(numbers[1], None)  # it has been deleted
    group.let_pass(minutes=2)
    for starter in [HOST, HOST, *(Person(100 + n, "someone") for n in range(20))]:
        await start(group, starter=starter)
    with pytest.raises(LimitError, match="server has 25 challenges open"):
        await start(group, starter=ANN)

    monkeypatch.setattr(rules, "MOST_PLAYERS", 2)
    for player in (ANN, BOB, ANN):
        await group.challenges.join(numbers[2], player)
    with pytest.raises(LimitError, match="full"):
        await group.challenges.join(numbers[2], CY)


async def test_a_crowd_with_long_names_fits_one_message_and_a_file_has_them_all(group):
    number, words = await start(group), [*LOSS.split(), "moist"]

    async def finish(n):
        guesses = words[: n % 8] if n % 8 > 5 else [*words[: n % 8], "moist"]
        await play(group, number, Person(100 + n, f"{'_*' * 14}{n}"), " ".join(guesses[:6]))

    await asyncio.gather(*map(finish, range(250)))
    await group.challenges.end(number, HOST.id)
    standings = await group.challenges.standings(number)
    assert len(standings_text(standings).encode("utf-16-le")) <= 2 * 2000
    assert leaves_names_out(standings)
    ranking = whole_ranking(standings).split("\n")
    assert len(ranking) == 250
    assert (ranking[0][:3], ranking[-1][:3]) == ("1/6", "X/6")


async def test_the_forgotten_leave_the_message_and_the_others_keep_their_games(group):
    number = await start(group)
    await play(group, number, ANN, "crane moist")
    await play(group, number, BOB, "sloth")
    exported = (await group.privacy.export(BOB.id)).decode()
    assert json.loads(exported)["challenge_players"][0]["words"] == "sloth"
    assert "moist" not in exported

    await group.challenges.note_shown((await group.challenges.standings(number)).challenge)
    for person in (HOST, ANN):
        await group.privacy.forget(person.id)
    assert len(await group.challenges.outdated()) == 1
    assert not re.search("host|ann", await text(group, number))
    assert (await play(group, number, BOB, "moist")).score == 2
    with pytest.raises(OptedOutError, match="rejoin"):
        await group.challenges.join(number, ANN)


async def test_versus_counts_the_challenges_that_both_finished(group):
    for hers, his in [("moist", LOSS), ("crane moist", "moist"), ("moist", LOSS), ("moist", "")]:
        number = await start(group)
        await play(group, number, ANN, hers)
        await play(group, number, BOB, his)
    line = "⚔️ Challenges won: **ann** 2, **bob** 1, draws 0"
    assert versus_text(await group.stats.versus(SERVER, ANN, BOB)) == line
    await group.played(ANN, {TODAY: 3})
    await group.played(BOB, {TODAY: 4})
    both = versus_text(await group.stats.versus(SERVER, ANN, BOB))
    assert "the 1 puzzle both played" in both
    assert both.endswith(line)


@pytest.mark.parametrize("number", [1, 2])
async def test_an_older_database_keeps_its_results_and_can_hold_a_challenge(number, tmp_path):
    path = Path(shutil.copy(FOLDER / f"format-{number}.sqlite", tmp_path))
    results = "SELECT server, puzzle, player, score FROM results ORDER BY 1, 2, 3, 4"
    before, clock = read(path, results), FakeClock()
    async with open_database(path) as db, open_app(db, None, clock) as app:
        group = Group(app, clock)
        assert (await play(group, await start(group), ANN, "crane moist")).score == 2
    assert read(path, results) == before


async def test_a_challenges_review_is_called_one_and_is_stored_only_if_it_is_asked_for(group):
    number = await start(group)
    await play(group, number, ANN, "crane sloth moist")
    await group.challenges.review_finished_games()
    assert await group.db.reader.run("SELECT * FROM reviews") == []
    reviewed = await group.challenges.review(*await group.challenges.game(number, ANN.id))
    assert shared_text("ann", reviewed).startswith("**ann** · Challenge · 3/6")


@pytest.mark.parametrize("help_with", ["hint", "candidates"])
async def test_help_with_a_copy_of_the_rows_marks_the_game_and_wins_nothing(group, help_with):
    number = await start(group)
    await play(group, number, ANN, "sloth")
    await group.games.guess(ANN.id, "sloth", "YBYYB")
    await getattr(group.hints, help_with)(ANN.id)
    await play(group, number, ANN, "moist")
    await play(group, number, BOB, "fuzzy vivid moist")
    await group.challenges.end(number, HOST.id)
    await group.challenges.review_finished_games()
    ended = await text(group, number)
    assert "**2/6** ann (assisted)" in ended
    assert "Quickest: **bob**, in 3\n🧠 Best played, luck aside: **bob**" in ended
    assert await store.scores_of_pair(group.db.reader, SERVER, ANN.id, BOB.id) == []


async def test_help_with_a_daily_game_marks_no_challenge(group):
    number = await start(group)
    await group.games.guess(ANN.id, "sloth", "YBYYB")  # the same colors, but earlier
    await group.hints.hint(ANN.id)
    group.let_pass(minutes=1)
    await play(group, number, ANN, "sloth")
    await group.games.start(ANN.id, hard=False, rows="crane BBBBB")  # meanwhile, but other colors
    await group.hints.hint(ANN.id)
    await play(group, number, ANN, "moist")
    assert "assisted" not in await text(group, number)


async def test_an_old_rematch_button_starts_another_once_its_rematch_is_over(group):
    challenges, number = group.challenges, await start(group, hard=True)
    await challenges.end(number, HOST.id)
    second = (await challenges.rematch(number, ANN)).challenge
    await challenges.end(second.id, ANN.id)
    third = (await challenges.rematch(number, BOB)).challenge
    assert (third.rematch_of, third.hard, third.over) == (second.id, True, False)
    with pytest.raises(RematchBegunError) as begun:
        await challenges.rematch(number, CY)
    assert begun.value.rematch == third.id
