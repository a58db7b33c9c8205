import pytest

from bot.features.coach.reviews import GameWords
from bot.features.coach.store import Origin
from bot.features.coach.text.hints import opener_text, second_guesses_text
from solver import SolverError, grade_guess, review_game
from solver.pool import read_list
from tests.features.coach.test_grids import always_open_with
from tests.features.group import ANN, BOB, SERVER, noon_of
from tests.shares import TODAY, share_of

ANSWERS = read_list("classic-answers.txt")[50::90]


async def told(group, word="", player=ANN, *, hard=False):
    return opener_text(await group.openers.worth(SERVER, player.id, word, hard=hard))


async def review_all(group, *games):
    """Reviews of Ann's games, a day apart and up to yesterday."""
    kept = []
    for puzzle, text in enumerate(games, TODAY - len(games)):
        words = tuple(text.split())
        game = GameWords(words, words[-1], False, Origin.PLAYED, puzzle)
        kept.append((await group.reviews.keep(ANN.id, game, daily=True)).review)
    return kept


async def test_an_opener_is_as_far_behind_the_best_as_a_review_says(group):
    worth = await group.openers.worth(SERVER, ANN.id, " Crane", hard=False)
    first = review_game(["crane", "moist"]).turns[0]
    assert worth.opener.mean - worth.best.mean == pytest.approx(first.cost)
    assert worth.everyday[0].word == first.everyday
    assert f"one guess more every {1 / first.cost:.0f} games" in opener_text(worth)
    assert "No opener is better" in await told(group, "tarse")


async def test_with_no_word_it_is_the_callers_own_and_nobody_elses(group):
    await group.games.start(ANN.id, hard=False, rows="crane BBBBB moist GGGGG")
    assert "does not know your usual opener" in await told(group)
    await group.games.start(ANN.id, hard=False, rows="crane BYBBG")
    assert "Your usual opener, **CRANE**" in await told(group)
    assert "CRANE" not in await told(group, player=BOB)


async def test_a_word_that_is_not_one_gets_a_suggestion(group):
    with pytest.raises(SolverError, match="Did you mean CRANE"):
        await told(group, "crnae")


async def test_the_rank_follows_the_guesses_and_not_what_the_colors_tell(group):
    assert "roughly 300th of 14,855" in await told(group, "soare")  # 337th, by Selby's results
    assert "top 20" in await told(group, "slate")


async def test_in_hard_mode_the_openers_that_are_recommended_cannot_lose(group):
    worth = await group.openers.worth(SERVER, ANN.id, "", hard=True)
    assert [opener.win_chance for opener in worth.everyday] == [1, 1, 1]


async def test_a_player_who_keeps_changing_openers_is_told_what_theirs_gave_away(group):
    openers = ["crane", "slate", "crane", "trace", "stare", "raise"]
    reviews = await review_all(group, *map(" ".join, zip(openers, ANSWERS, strict=False)))
    mean = sum(review.turns[0].cost for review in reviews) / 6
    assert f"In your last 6 games, your openers gave away {mean:.2f}" in await told(group)
    found = await group.openers.second_guesses(SERVER, ANN.id)
    assert "You keep changing your opener" in second_guesses_text(found)


async def test_many_grids_with_no_usual_opener_are_told_so(group):
    answers = dict(enumerate(ANSWERS, TODAY - len(ANSWERS)))
    await group.answers.set(SERVER, answers)
    for (puzzle, word), opener in zip(answers.items(), ANSWERS[1:], strict=False):
        await group.say(ANN, share_of(puzzle, f"{opener} {word}"), noon_of(puzzle))
    assert "Your grids show no usual opener" in await told(group)


async def test_grids_alone_give_a_player_their_second_guesses(group):
    await always_open_with(group, "crane")
    text = second_guesses_text(await group.openers.second_guesses(SERVER, ANN.id))
    assert "after CRANE" in text and "⬛⬛⬛⬛⬛ `SLOTH`" in text and "saved" not in text


async def test_the_saving_is_over_the_games_with_that_opener_in_that_mode(group):
    games = "crane fuzzy moist", "crane sloth moist", "crane crate", "slate fuzzy moist"
    await review_all(group, *games)
    fuzzy, sloth = (grade_guess([("crane", "BBBBB")], word).cost for word in ("fuzzy", "sloth"))
    found = await group.openers.second_guesses(SERVER, ANN.id)
    assert (found.games, found.saving) == (3, pytest.approx(fuzzy - sloth))
    assert f"about {(fuzzy - sloth) / 3:.2f} guesses a game" in second_guesses_text(found)
    assert not (await group.openers.second_guesses(SERVER, ANN.id, hard=True)).games
    assert not (await group.openers.second_guesses(SERVER, BOB.id, "crane")).games
