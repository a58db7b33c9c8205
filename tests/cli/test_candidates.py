from bot.cli.hint import count_candidates, list_candidates
from solver.pool import Pool, load_pool
from solver.position import Position


def test_a_long_list_keeps_the_familiar_words_and_counts_the_rest():
    position = Position.start(Pool.of("few", ["aahed", "water", "zoril", "house"]))
    assert list_candidates(position, 2) == "4 candidates:\nHOUSE WATER\nand 2 more"


def test_a_slur_is_masked():
    pool = load_pool()
    slur = pool.words[pool.slurs.argmax()]
    position = Position.start(Pool.of("one", [slur]))
    assert list_candidates(position, 9) == f"1 candidate:\n{slur[0].upper()}****"


def test_words_from_outside_the_answers_are_flagged():
    position = Position.of(Pool.of("few", ["water"], ["zoril"]), [("water", "BBBBY")])
    assert count_candidates(position) == "1 candidate, from outside the usual answers"
