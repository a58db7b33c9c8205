import codecs
import re

from bot.core.models import Game
from bot.features.coach.hints import GameHint
from bot.features.coach.text.hints import LISTED, candidates_text, hint_text, nudge_text
from solver import Hint
from solver.advice import Advice
from solver.pool import load_pool
from tests.features.group import ANN, BOB
from tests.shares import TODAY, played, share_of


async def test_a_hint_does_not_revive_yesterdays_game_unless_its_own_button_is_pressed(group):
    old = (await group.games.guess(1, "crane", "BBBBB")).game
    group.let_pass(hours=20)
    assert (await group.hints.hint(1))[0].rows == ()
    assert group.games.idle(await group.games.current(1))
    await group.hints.hint(1, number=old.id)
    assert (await group.games.guess(1, "sloth", "YBYYB")).game.id == old.id


async def test_the_candidate_list_masks_slurs(group):
    pool = load_pool()
    slur = pool.words[pool.answers[pool.slurs[pool.answers]][0]]
    await group.games.guess(1, *played("tipsy", slur)[0])
    words = (await group.hints.candidates(1)).words
    assert slur not in words
    assert slur[0] + "****" in words


async def test_a_hint_whose_only_word_is_a_slur_is_masked_and_says_why(group):
    slur = codecs.decode("ovgpu", "rot13")
    advice = Advice(slur, "", "", Hint(slur, 1, True, 1))
    text = hint_text(GameHint(Game(1, group.clock()), advice, False))
    assert slur not in text.lower()
    assert "B••••" in text and "It is masked" in text


async def test_other_familiar_words_that_fit_are_named(group):
    await group.games.start(1, hard=False, rows="crane BGGBG irate BGGGG grate BGGGG")
    assert "PRATE fits too" in hint_text(await group.hints.hint(1))
    assert "PRATE fits too" in candidates_text(await group.hints.candidates(1))


async def test_a_hint_on_a_posted_game_does_not_threaten_the_mark(group):
    await group.games.guess(ANN.id, "crane", "BBBBB")
    assert "assisted" in hint_text(await group.hints.hint(ANN.id))
    await group.say(BOB, share_of(TODAY, "crane moist"))
    await group.games.guess(BOB.id, "crane", "BBBBB")
    assert "assisted" not in hint_text(await group.hints.hint(BOB.id))


async def test_candidates_start_with_ten_words(group):
    await group.games.guess(1, "crane", "BYBBG")
    found = await group.hints.candidates(1)
    first, every = (
        candidates_text(found, *most).split("```")[1].split() for most in ([], [LISTED])
    )
    assert (len(every), first) == (47, every[:10])
    assert "and 37 less familiar" in candidates_text(found)


async def test_a_hint_names_the_rare_best_word_beside_an_everyday_one_and_a_nudge_neither(group):
    await group.games.guess(1, "crane", "BBGBG")
    advised = await group.hints.hint(1)
    assert advised.advice.hint.guess.upper() in hint_text(advised).split("-#")[1]
    assert re.findall("[A-Z]{5}", hint_text(advised))[1] == advised.advice.word.upper()
    assert re.findall("[A-Z]{5}", nudge_text(advised)) == ["CRANE"]
