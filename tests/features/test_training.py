"""Which drill a player gets, and when a turn of their own comes back."""

import json
from datetime import timedelta

import pytest

from bot.core.errors import RequestError
from bot.features.coach.progress import focus_on
from bot.features.coach.views import review_reply
from bot.features.training import store
from bot.features.training.rules import Training
from bot.features.training.text import drill_text, guessed_text
from solver import SolverError
from solver.drills import Kind
from solver.habits import BadHabit
from tests.features.coach.test_forecast import feed, invented_past
from tests.features.group import ANN, BOB, SERVER
from tests.shares import WORDS

TRAPPED = "fight might light night"


@pytest.fixture
async def training(group):
    return group.app.service(Training)


async def review(group, words="crane fuzzy moist", hard=False):
    await group.answers.set(SERVER, WORDS)
    return await group.reviews.of_words(ANN.id, SERVER, words, None, hard)


async def draw(training, focus=0):
    return await training.draw(SERVER, ANN.id, focus)


async def exported(group):
    return json.loads(await group.privacy.export(ANN.id))


async def test_a_costly_turn_is_set_without_its_answer_and_graded_as_its_review_was(
    group, training
):
    await feed(group, invented_past())
    turn = (await review(group)).review.turns[1]
    exercise = await draw(training)
    assert exercise.drill.rows == (("crane", "BBBBB"),)
    assert "MOIST" not in drill_text(exercise) and "FUZZY" not in drill_text(exercise)
    assert (await training.guess(exercise, "fuzzy")).verdict.cost == turn.cost
    assert (await training.reveal(exercise)).verdict.word == turn.better.word
    text = guessed_text(exercise, await training.guess(exercise, "mummy"))
    assert f"You played FUZZY then, which gave away {turn.cost:.2f}" in text
    assert turn.better.word.upper() not in text
    assert (await training.draw(SERVER, BOB.id)).own is None


async def test_a_miss_comes_back_in_three_days_and_two_passes_retire_it(group, training):
    good = (await review(group)).review.turns[1].better.word
    exercise = await draw(training)
    assert (await training.guess(exercise, "fuzzy")).back_in == timedelta(days=3)
    assert (await training.guess(exercise, good)).back_in is None  # only the first attempt counts
    for days, retired in ((3, False), (7, True)):
        group.let_pass(days=days, seconds=-1)
        assert (await draw(training)).own is None
        group.let_pass(seconds=1)
        exercise = await draw(training)
        assert (await training.guess(exercise, good)).retired == retired
    group.let_pass(days=100)
    await group.privacy.delete_expired()
    assert (await draw(training)).own is None


async def test_asking_for_the_solution_is_a_miss_and_a_skipped_turn_waits_a_day(group, training):
    await review(group)
    await training.skip(await draw(training))
    assert (await draw(training)).own is None
    group.let_pass(days=1)
    assert (await training.reveal(await draw(training))).back_in == timedelta(days=3)


async def test_a_word_that_cannot_be_played_loses_nothing(group, training):
    hard = await review(group, "crane soups moist", hard=True)
    exercise = await training.own_turn(ANN.id, hard.number, 3)
    for word, complaint in (("zzzzz", "not in the"), ("no", "five"), ("fuzzy", "Hard mode")):
        with pytest.raises(SolverError, match=complaint):
            await training.guess(exercise, word)
    assert await store.retries(group.db.reader, ANN.id) == {}


@pytest.mark.parametrize("answer", ["moist", "hoist"])
async def test_a_turn_can_be_retried_at_once_whether_or_not_its_word_is_todays(
    group, training, answer
):
    reviewed = await review(group, f"crane fuzzy {answer}")
    retried = await training.own_turn(ANN.id, reviewed.number, 2)
    assert retried.drill.rows == (("crane", "BBBBB"),)
    assert await draw(training) == retried


async def test_a_focus_gives_its_own_turns_and_then_the_nearest_made_drill(group, training):
    await review(group, TRAPPED)
    await review(group, "crane sloth fuzzy moist")
    assert (await draw(training, 3)).own.turn == 3
    assert (await draw(training, 5)).drill.kind is Kind.FIND
    focus, played = focus_on(BadHabit.LOOK_ALIKES), []
    while (exercise := await draw(training, focus)).own:
        played.append(exercise.own.played)
        await training.skip(exercise)
    assert "might" in played and "fuzzy" not in played
    assert exercise.drill.kind is Kind.TRAP


async def test_a_hard_mode_player_gets_a_trap_only_to_drill_look_alikes(group, training):
    await review(group, "moist", hard=True)
    after_a_second_guess = await training.draw(SERVER, ANN.id, last=Kind.SECOND_GUESS)
    assert (after_a_second_guess.drill.kind, after_a_second_guess.drill.hard) == (Kind.FIND, True)
    asked_for = await draw(training, focus_on(BadHabit.LOOK_ALIKES))
    assert (asked_for.drill.kind, asked_for.drill.hard) == (Kind.TRAP, False)


async def test_made_drills_take_turns_after_the_players_opener_and_store_nothing(group, training):
    for rows in ("audio BBBYY moist GGGGG", "audio BBBYY hoist GGGGG"):
        await group.games.start(ANN.id, hard=False, rows=rows)
    await group.games.start(ANN.id, hard=False, rows="audio BBBYY")
    before, kinds = await exported(group), [Kind.OWN_TURN]
    for _ in range(3):
        exercise = await training.draw(SERVER, ANN.id, last=kinds[-1])
        kinds.append(exercise.drill.kind)
        assert exercise.drill.rows[0][0] == "audio"
        assert (await training.reveal(exercise)).verdict.passed
        await training.guess(exercise, "moist")
    assert kinds == list(Kind)
    assert await exported(group) == before


async def test_retries_are_exported_have_a_limit_and_expire(group, training, monkeypatch):
    monkeypatch.setattr(store, "MOST_RETRIES", 2)
    for opener in ("crane", "slate", "audio"):
        await review(group, f"{opener} fuzzy moist")
        await training.reveal(await draw(training))
        group.let_pass(minutes=1)
    assert len(await store.retries(group.db.reader, ANN.id)) == 2
    assert "audio BBBYY" in str(await exported(group))
    group.let_pass(days=181)
    await group.privacy.delete_expired()
    assert await store.retries(group.db.reader, ANN.id) == {}
    assert (await draw(training)).own is None


async def test_a_drill_whose_review_has_gone_says_so(group, training):
    number = (await review(group)).number
    await group.privacy.forget(ANN.id)
    with pytest.raises(RequestError, match="no longer kept"):
        await training.own_turn(ANN.id, number, 2)


async def test_only_a_review_with_a_costly_turn_offers_a_retry(group):
    for words, retries in (("crane fuzzy moist", ["Retry guess 2"]), ("moist", [])):
        buttons = review_reply(ANN.id, await review(group, words)).buttons
        assert [button.label for button in buttons if "Retry" in button.label] == retries
