import re

from tests.cli.running import complaints, printed, refusal, wordpar

TRAIN = ("train", "--seed", "1", "--opener", "crane")


def test_a_seed_gives_the_same_drills_of_each_kind():
    text = printed(*TRAIN, typed=["next", "next"])
    assert text == printed(*TRAIN, typed=["n", "n"])
    assert text.count("1 CRANE") == 3
    assert text.index("comes up often") < text.index("differ by one") < text.index("Only one word")


def test_hard_mode_sets_no_trap_since_it_allows_no_way_out():
    text = printed(*TRAIN, "--hard", typed=["next", "next"])
    assert text.count("Hard mode is on") == 3 and "differ by one" not in text


def test_a_miss_or_a_non_word_keeps_the_drill_and_its_solution_passes():
    [word] = re.findall(r"Play ([A-Z]{5})\.", printed(*TRAIN, typed=["show"]))
    result = wordpar(*TRAIN, typed=["zzzzz", "fuzzy", word])
    missed, passed = result.stdout.split(f"{word} is ")
    assert "FUZZY gives away" in missed and word not in missed
    assert "differ by one letter" in passed
    assert "ZZZZZ is not in the" in complaints(result)[0]


def test_an_opener_that_is_no_word_is_refused():
    assert "ZZZZZ is not in the" in refusal("train", "--opener", "zzzzz")
