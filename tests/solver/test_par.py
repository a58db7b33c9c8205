from bisect import bisect
from itertools import accumulate
from math import exp
from statistics import fmean

import numpy as np
import pytest

from solver.feedback import score_guess
from solver.par import GAMES_PER_OPENER, OPENERS, PAR_REVISION, Player, mean_score, par, play_games
from solver.pool import Pool, read_list

RHYMES = [letter + "ight" for letter in "eflmnrstw"]


def exact_mean(answer, weights):
    """The player's expected score, by plain recursion over every draw."""

    def after(guess, words, turn):
        if guess == answer or turn == 7:
            return turn
        left = [word for word in words if score_guess(guess, word) == score_guess(guess, answer)]
        total = sum(weights[word] * after(word, left, turn + 1) for word in left)
        return total / sum(weights[word] for word in left)

    return fmean(after(opener, list(weights), 1) for opener in OPENERS)


def plain_games(words, weights, answer, luck):
    """The summed scores of games that take turns at the numbers in `luck`."""
    games, total = [list(words)] * GAMES_PER_OPENER, 0
    for turn in range(2, 7):
        going = []
        for left in games:
            running = list(accumulate(weights[word] for word in left))
            guess = left[bisect(running, next(luck) * running[-1])]
            if guess == answer:
                total += turn
            else:
                colors = score_guess(guess, answer)
                going.append([word for word in left if score_guess(guess, word) == colors])
        games = going
    return total + 7 * len(games)


@pytest.mark.parametrize("answer", ["wight", "mummy", "eerie"])
def test_the_compiled_games_are_those_of_a_plain_player(answer):
    pool = Pool.of("test", [*RHYMES, *read_list("classic-answers.txt")[::20], answer])
    rng = np.random.default_rng(0)
    weights, luck = rng.random(len(pool.words)), rng.random(5 * GAMES_PER_OPENER)
    numbers = iter(luck)
    total = plain_games(pool.words, dict(zip(pool.words, weights, strict=True)), answer, numbers)
    compiled = play_games(pool.columns(pool.everything), weights, pool.index(answer), luck)
    assert compiled == (total, luck.size - len(list(numbers)))


@pytest.mark.parametrize("answer", ["wight", "might", "stare"])
def test_simulated_games_average_to_the_exact_expectation(answer):
    pool = Pool.of("test", [*RHYMES[:-1], *OPENERS], ["wight"])
    weights = {word: exp(-3) if word == "wight" else 1 for word in pool.words}
    simulated = mean_score(Player(0, 0, 3, 0, 0), pool, pool.index(answer))
    assert simulated == pytest.approx(exact_mean(answer, weights), abs=0.12)


@pytest.mark.parametrize(
    ("player", "slow", "quick"),
    [
        (Player(3, 0, 0, 0, 0), "wight", "might"),
        (Player(0, 3, 0, 0, 0), "tight", "might"),
        (Player(0, 0, 0, 9, 0), "wight", "sight"),
        (Player(0, 0, 0, 0, -9), "wight", "eight"),
    ],
)
def test_rare_words_repeats_odd_spellings_and_rare_letters_come_to_mind_last(player, slow, quick):
    pool = Pool.of("test", [*RHYMES, *OPENERS, "silly", "sixth"])
    plain = mean_score(Player(0, 0, 0, 0, 0), pool, pool.index(slow))
    assert mean_score(player, pool, pool.index(slow)) > plain + 0.3
    assert mean_score(player, pool, pool.index(quick)) < plain


def test_words_that_people_found_hard_have_the_higher_par():
    # Among the easiest and the hardest of 2022, by the scores that people posted.
    easy, hard = ("train", "dream", "slate"), ("parer", "mummy", "coyly")
    assert max(map(par, easy)) < 4
    assert min(map(par, hard)) > 4.5


@pytest.mark.parametrize("pool", ["nyt", "classic"])
def test_par_on_the_original_answers_averages_near_a_groups_4(pool):
    words = read_list("classic-answers.txt")[::30]
    assert fmean(par(word, pool=pool) for word in words) == pytest.approx(4, abs=0.15)


@pytest.mark.parametrize(
    ("word", "pool", "stored"),
    [
        ("train", "nyt", 3.2569),
        ("mummy", "nyt", 4.798),
        ("parer", "nyt", 5.0458),
        ("mummy", "classic", 4.7018),
        ("kefir", "nyt", 4.2146),  # not on the list of answers
        ("KEFIR", "nyt", 4.2146),
    ],
)
def test_par_never_changes_and_exists_for_an_unlisted_word(word, pool, stored):
    """Databases hold these values from revision 4. To change them, raise PAR_REVISION too."""
    assert (PAR_REVISION, par(word, pool=pool)) == (4, stored)


def test_a_list_with_no_popular_opener_has_a_par():
    assert par("might", pool=RHYMES) > par("might", pool=["might", "fjord"])
