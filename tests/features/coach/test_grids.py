import re

import pytest

from bot.core.errors import RequestError
from bot.features.coach.grids import Certainty, Estimate, Obstacle
from bot.features.coach.reviews import Reviewed
from bot.features.coach.text.grids import estimate_text
from bot.features.coach.views import outcome_reply, to_number, to_word
from solver import SolverError, review_game
from solver.pool import read_list
from tests.features.group import ANN, BOB, SERVER, noon_of, post_game
from tests.shares import TODAY, played, share, share_of, squares

GAME = "crane sloth moist"
LOST = "batch catch hatch latch match patch"


@pytest.fixture
async def group(group):
    await group.answers.set(SERVER, {TODAY: "moist"})
    return group


async def always_open_with(group, opener):
    """Ten days of Ann's, up to yesterday. Returns their messages."""
    answers = dict(enumerate(read_list("classic-answers.txt")[:2000:200], TODAY - 10))
    await group.answers.set(SERVER, answers)
    return [
        await group.say(ANN, share_of(puzzle, f"{opener} {word}"), noon_of(puzzle))
        for puzzle, word in answers.items()
    ]


async def review(group, typed="", puzzle=TODAY):
    return await group.grids.open(SERVER, ANN.id, puzzle, typed)


def with_words(words, beside, answer=None):
    rows = [squares(colors) for _, colors in played(words, answer)]
    pairs = zip(rows, beside.split(), strict=True)
    heading = share_of(TODAY, words, answer).split("\n")[0]
    return "\n".join([heading, *(row if w == "-" else f"{row} ||{w}||" for row, w in pairs)])


def words_of(outcome):
    assert isinstance(outcome, Reviewed)
    return " ".join(outcome.game.words)


async def test_a_live_grid_gets_figures_and_no_word_even_in_an_id(group):
    await always_open_with(group, "crane")
    await group.say(ANN, share_of(TODAY, GAME))
    estimate = await review(group)
    reply = outcome_reply(ANN.id, estimate)
    assert estimate.picking is None
    assert estimate.scores["optimal"] and 3 < estimate.par < 5
    left = sum(not set(word) & set("crane") for word in read_list("nyt-answers.txt"))
    assert f"about {round(left, -1)} words left" in reply.text
    assert not re.search(r"moist|crane|\b[A-Z]{5}\b", reply.text)
    assert max(n for button in reply.buttons for n in button.route.numbers) == TODAY
    assert await review(group) == estimate


async def test_typing_the_answer_leads_by_picks_to_the_exact_review(group):
    await always_open_with(group, "crane")
    await group.say(ANN, share_of(TODAY, GAME))
    picking = (await review(group, " Moist ")).picking
    assert (picking.words, picking.opener) == (("crane", None, "moist"), "crane")
    assert picking.undone == (None, None, "moist")
    assert "sloth" in picking.offers
    exact = await group.grids.pick(SERVER, ANN.id, TODAY, "moist", picking.words, "sloth")
    assert (words_of(exact), exact.game.puzzle) == (GAME, TODAY)
    assert (await review(group)).number == exact.number


async def test_an_ended_puzzle_needs_no_typing(group):
    await group.say(ANN, share_of(TODAY, GAME))
    group.let_pass(hours=20)  # it is still the 16th on Baker Island
    assert (await review(group)).picking is None
    group.let_pass(hours=1)
    assert (await review(group)).picking.words == (None, None, "moist")


async def test_the_answer_cannot_be_searched_for_by_typing(group):
    await group.say(ANN, share(TODAY, 2))
    for word in ("hoist", "joist", "foist"):
        with pytest.raises(RequestError, match=f"{word.upper()} is not the answer"):
            await review(group, word)
    refusals = set()
    for word in ("moist", "crane"):
        with pytest.raises(RequestError, match="only 3 words") as refusal:
            await review(group, word)
        refusals.add(str(refusal.value))
    assert len(refusals) == 1
    with pytest.raises(RequestError, match="only 3 words"):
        await group.grids.pick(SERVER, ANN.id, TODAY, "moist", [])


async def test_a_slip_that_is_no_word_costs_no_try(group):
    await group.say(ANN, share_of(TODAY, GAME))
    for slip in ("mosit", "moisr", "mois", "noist"):
        with pytest.raises(SolverError):
            await review(group, slip)
    assert (await review(group, "moist")).picking


async def test_the_answer_cannot_be_searched_for_by_changing_the_grid(group):
    outcomes = []
    for row in ("BBBBB", "BBBBY", "BBBYB", "BBYBB", "BBBBB"):
        post = await group.say(ANN, share(TODAY, 2, grid=[row, "GGGGG"]))
        outcomes.append(getattr(await review(group), "obstacle", None))
        await group.recorder.delete(SERVER, [post.id])
    assert outcomes == [None, None, None, Obstacle.TOO_MANY_GRIDS, None]


async def test_the_opener_is_learned_from_ended_puzzles_alone(group):
    posts = await always_open_with(group, "crane")
    await group.say(ANN, share_of(TODAY, "audio moist"))  # which would unseat CRANE
    assert await group.grids.opener(SERVER, ANN.id) == "crane"
    assert await group.grids.opener(None, ANN.id) == "crane"
    assert await group.grids.opener(SERVER, BOB.id) is None
    assert await group.grids.opener(SERVER + 1, ANN.id) is None
    today, group.clock.now = group.clock.now, posts[0].sent_at  # before any result had settled
    await group.recorder.delete(SERVER, [post.id for post in posts[1:]])
    group.clock.now = today
    assert await group.grids.opener(SERVER, ANN.id) is None


async def test_an_opener_that_does_not_give_the_first_row_is_not_filled_in(group):
    await always_open_with(group, "crane")
    await group.say(ANN, share_of(TODAY, "audio moist"))
    picking = (await review(group, "moist")).picking
    assert picking.words == (None, "moist")
    assert "audio" in picking.offers


async def test_with_no_known_answer_the_player_may_give_it(group):
    await group.say(ANN, share_of(TODAY - 1, "crane waste"))
    assert (await review(group, puzzle=TODAY - 1)).obstacle is Obstacle.NO_ANSWER
    assert (await review(group, "waste", TODAY - 1)).picking.words == (None, "waste")


async def test_a_grid_that_no_word_gives_is_explained(group):
    await group.say(ANN, share(TODAY, 2, grid=["GYGYG", "GGGGG"]))
    outcome = await review(group)
    assert outcome.obstacle is Obstacle.MISFIT
    assert "No words give these colors" in outcome_reply(ANN.id, outcome).text


async def test_a_lost_game_has_every_row_to_pick(group):
    await group.answers.set(SERVER, {TODAY: "watch"})
    await group.say(ANN, share_of(TODAY, LOST, "watch"))
    assert "WATCH" not in estimate_text(await review(group))
    words = (await review(group, "watch")).picking.words
    assert words == (None,) * 6
    five = await group.grids.pick(SERVER, ANN.id, TODAY, "watch", words, LOST[:-6])
    controls = outcome_reply(2**63, five).buttons
    assert max(len(str(control.route)) for control in controls) + 18 <= 100  # with a real user id
    assert words_of(await group.grids.pick(SERVER, ANN.id, TODAY, "watch", words, LOST)) == LOST


@pytest.mark.parametrize(
    ("typed", "cause"), [("audio", "Row 2 does not fit"), ("sloth moist", "or all 3 words")]
)
async def test_a_typed_row_must_give_its_colors(group, typed, cause):
    await group.say(ANN, share_of(TODAY, GAME))
    with pytest.raises(RequestError, match=cause):
        await group.grids.pick(SERVER, ANN.id, TODAY, "moist", ["crane"], typed)


async def test_a_pick_that_an_edit_has_outdated_is_asked_for_again(group):
    await group.say(ANN, share_of(TODAY, GAME))
    outcome = await group.grids.pick(SERVER, ANN.id, TODAY, "moist", ["audio", "sloth", "moist"])
    assert outcome.picking.words == (None, "sloth", "moist")


async def test_pasted_and_posted_words_give_the_exact_review_at_once(group):
    await group.say(ANN, with_words(GAME, GAME.upper()))
    assert words_of(await review(group)) == GAME
    await post_game(group, BOB, "audio moist")
    assert words_of(await group.grids.open(SERVER, BOB.id, None)) == "audio moist"


async def test_some_pasted_words_are_filled_in(group):
    await group.say(ANN, with_words(GAME, "- sloth moist"))
    estimate = await review(group)
    assert (estimate.picking.words, estimate.passed_over) == ((None, "sloth", "moist"), False)


async def test_pasted_words_do_not_buy_the_answer(group):
    post = await group.say(ANN, with_words(GAME, "crane sloth -"))
    assert (await review(group)).picking is None
    await group.recorder.delete(SERVER, [post.id])
    await group.say(ANN, with_words(GAME, "- - hoist"))
    estimate = await review(group)
    assert isinstance(estimate, Estimate)
    assert (estimate.picking, estimate.passed_over) == (None, True)


async def test_a_pasted_word_is_not_told_whether_it_matches_an_unconfirmed_answer(group):
    await post_game(group, BOB, "audio fjord", TODAY + 1)
    certainties = []
    for word in ("fjord", "chord"):
        post = await group.say(ANN, f"{share(TODAY + 1, 2)} ||{word}||")
        estimate = await review(group, puzzle=TODAY + 1)
        assert estimate.picking.answer == word
        again = await group.grids.pick(SERVER, ANN.id, TODAY + 1, word, [None])
        certainties += [estimate.certainty, again.certainty]
        await group.recorder.delete(SERVER, [post.id])
    assert certainties == [Certainty.GIVEN] * 4


async def test_an_unconfirmed_answer_is_called_so_and_can_be_replaced(group):
    await post_game(group, BOB, "audio fjord", TODAY + 1)
    await group.say(ANN, share(TODAY + 1, 2))
    group.let_pass(days=3)
    reply = outcome_reply(ANN.id, await review(group, puzzle=TODAY + 1))
    assert "unconfirmed" in reply.text
    assert reply.buttons[-1].label == "Another answer"
    again = await group.grids.pick(SERVER, ANN.id, TODAY + 1, "fjord", [None])
    assert again.certainty is Certainty.UNCONFIRMED
    assert (await review(group, "chord", TODAY + 1)).picking.words == (None, "chord")


async def test_a_word_picked_by_mistake_can_be_taken_back_and_does_not_count(group):
    await group.say(ANN, share_of(TODAY, GAME))
    slip = ["beard", "sloth", "moist"]
    assert words_of(await group.grids.pick(SERVER, ANN.id, TODAY, "moist", slip)) == " ".join(slip)
    back = await group.grids.take_back(SERVER, ANN.id, TODAY, "moist", slip)
    assert back.picking.words == tuple(slip)
    await group.grids.pick(SERVER, ANN.id, TODAY, "moist", GAME.split())
    costs = [daily.game.cost for daily in (await group.backlog.progress(ANN.id)).games]
    assert costs == [pytest.approx(review_game(GAME.split()).cost)]


async def test_someone_with_a_score_alone_is_told_what_to_do(group):
    await group.say(ANN, f"Wordle {TODAY} 3/6")
    assert await group.grids.latest_unless_typed_since(SERVER, ANN.id) is None
    with pytest.raises(RequestError, match="no grid of yours for Wordle 2,006"):
        await review(group)


@pytest.mark.parametrize("word", ["aahed", "zymic", ""])
def test_a_word_survives_its_ride_in_an_id(word):
    assert to_word(to_number(word)) == word
