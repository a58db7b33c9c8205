import pytest

from solver.bench import score
from solver.position import Position
from solver.simulate import seeded
from solver.strategies import About, Choice
from solver.strategies.letter_chain import LetterChain, follow_chain
from tests.solver.strategies.playing import choice, classic, game, only


class FirstOfChain:
    about = About("first-of-chain", "The letter chain, with the alphabet in place of the draw.")

    def choose(self, position, rng):
        return Choice(int(follow_chain(position.pool, position.candidates)[0][0]))


def test_one_seed_is_within_the_range_of_an_independent_implementation():
    result = score(LetterChain(), classic())
    assert 3.87 <= result.mean <= 3.97
    assert result.solved_in_6 >= 0.983


def test_without_the_draw_the_total_is_exact():
    assert score(FirstOfChain(), classic()).total == 9066


@pytest.mark.parametrize("words", ["stack canal cedar cigar", "stack blond puree rupee"])
def test_known_games_without_the_draw(words):
    assert game(FirstOfChain(), words[-5:]) == words


def test_each_letter_is_counted_among_the_words_that_have_the_ones_before():
    pool = classic()
    assert follow_chain(pool, pool.answers)[1] == [("S", 366), ("T", 65), ("A", 19)]
    assert follow_chain(pool, pool.everything)[1] == [("S", 1565), ("T", 183), ("O", 44)]


@pytest.mark.parametrize(
    ("words", "drawn"),
    [
        ("batch catch crane crate crown hatch", {"crane", "crate"}),
        ("camps clamp clump crunk runny under", {"clamp"}),
    ],
)
def test_every_word_at_the_end_of_the_chain_is_drawn_and_no_other(words, drawn):
    position, rng = only(words), seeded()
    guesses = {LetterChain().choose(position, rng).guess for _ in range(40)}
    assert {position.pool.words[guess] for guess in guesses} == drawn


def test_the_hint_spells_out_the_chain():
    guess, why, others = choice(LetterChain(), Position.start(classic()))
    assert "S (366 of 2,315 words), then T (65 of 366), then A (19 of 65)" in why
    assert {word[:3] for word in (guess, *dict(others))} == {"sta"}
