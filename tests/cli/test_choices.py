from pathlib import Path

import pytest

from tests.cli.running import printed, printed_json, refusal, wordpar

RHYMES = "batch\ncatch\nhatch\nlatch\nmatch\n"
MINE = "def choose(words, rows):\n    print('thinking')\n    return words[-1]\n"
OWN = ("--pool", "words.txt", "--strategy", "mine.py")


@pytest.fixture(autouse=True)
def files():
    for name, text in {"words.txt": RHYMES, "more.txt": "climb\n", "mine.py": MINE}.items():
        Path(name).write_text(text)


def test_a_strategy_file_is_known_by_its_stem_and_what_it_prints_stays_out():
    assert printed_json("hint", *OWN)["strategy"] == "mine"
    assert printed_json("bench", *OWN)["mine"]["total"] == 15
    assert printed_json("compare", "latch", *OWN)["runs"]["mine"]["words"] == ["match", "latch"]
    assert "Try MATCH (mine)" in printed("assist", *OWN, typed=["h"])


def test_without_guesses_the_answers_are_the_only_ones():
    assert printed_json("hint", "--pool", "words.txt")["total"] == 15
    assert printed_json("hint", "--pool", "words.txt", "--guesses", "more.txt")["total"] == 10


@pytest.mark.parametrize(
    "content",
    [
        RHYMES.upper().replace("\n", "\r\n\r\n").encode("utf-8-sig"),
        f"Word\n{RHYMES}batch".encode("utf-16"),
        b'n;Word;level\n1;batch;basic\n2;catch;\n3;hatch\n"4;5";latch;9\n6;match;"a;b"',
        b'# rhymes\n["match", "batch", "catch",\n "hatch", "latch"]',
    ],
)
def test_a_list_reads_the_same_however_it_was_saved(content):
    Path("saved.txt").write_bytes(content)
    assert printed("hint", "--pool", "saved.txt") == printed("hint", "--pool", "words.txt")


@pytest.mark.parametrize(
    ("option", "name", "text", "cause"),
    [
        ("--pool", "bad.txt", "crane\n\ncranes\n", 'line 3: "cranes"'),
        ("--pool", "bad.txt", "# nothing\n", "no words"),
        ("--strategy", "bad.py", "def choose(:", "SyntaxError"),
        ("--strategy", "bad.py", "raise SystemExit(0)", "does not run"),
        ("--strategy", "bad.py", "\nimport no_such", "ModuleNotFoundError on line 2"),
        ("--strategy", "bad.py", "def choose(*_):\n\n    return {}[1]", "KeyError on line 3"),
        ("--strategy", "bad.py", "choose = 3", "def choose(words, rows)"),
        ("--strategy", "bad.py", "def choose(words): ...", '"bad" raised TypeError'),
    ],
)
def test_a_bad_file_gets_one_message_with_the_cause(option, name, text, cause):
    Path(name).write_text(text)
    assert cause in refusal("hint", option, name)


def test_the_tree_is_json_or_an_outline():
    args = ("tree", "--pool", "words.txt", "--guesses", "more.txt")
    assert printed_json(*args)["next"]["YBBBY"] == {"guess": "batch", "next": {}}
    assert printed(*args).splitlines()[:2] == ["CLIMB", "  YBBBB HATCH"]


def test_openers_are_proven_on_request():
    args = ("openers", "batch", "--pool", "words.txt", "--guesses", "more.txt", "--journals", ".")
    proof, plain = printed_json(*args, "--prove"), printed_json(*args)
    figures = [(each["word"], each["total"], each["mean"]) for each in proof["openers"]]
    assert figures == [("climb", 10, 2), ("batch", 13, 2.6)] and proof["best_proven"]
    assert plain == {"openers": proof["openers"][1:], "best_proven": False}
    assert "Name another folder" in wordpar(*args[:-1], "mine.py", "--prove").stderr


def test_an_openers_second_guesses_are_listed():
    args = ("openers", "Catch", "--replies", "--pool", "words.txt", "--guesses", "more.txt")
    reply = {"colors": "BGGGG", "chance": 0.8, "guess": "climb"}
    assert printed_json(*args) == {"opener": "catch", "replies": [reply]}
    assert printed(*args).splitlines()[2].split() == ["CATCH", "BGGGG", "80.0%", "CLIMB"]
    assert "needs one opener" in refusal(*args, "batch")
    assert "Leave out --prove" in refusal(*args, "--prove")


def test_a_strategy_file_is_an_ordinary_module_whatever_its_name():
    Path("random.py").write_text(
        "import pickle, random\n"
        "class Pick(str): ...\n"
        "def choose(words, rows):\n"
        "    return pickle.loads(pickle.dumps(Pick(random.choice(words[:1]))))\n"
    )
    assert (
        printed_json("hint", "--pool", "words.txt", "--strategy", "random.py")["guess"] == "batch"
    )


@pytest.mark.parametrize("keys", [("entropy.py", "entropy"), ("entropy", "entropy.py")])
def test_a_strategy_file_never_pushes_a_bundled_one_out_of_the_table(keys):
    Path("entropy.py").write_text(MINE)
    assert "Rename yours" in refusal("bench", "--strategy", keys[0], "--strategy", keys[1])


def test_a_heading_that_is_also_a_word_is_pointed_out():
    Path("headed.txt").write_text(f"Words\n{RHYMES}")
    result = wordpar("hint", "--pool", "headed.txt")
    assert "6 candidates" in result.stdout and "if it is a heading" in result.stderr


def test_a_proof_goes_on_where_its_progress_cannot_be_kept(monkeypatch):
    monkeypatch.setattr("bot.cli.openers.user_cache_path", lambda name: Path("mine.py", name))
    result = wordpar("openers", "--pool", "words.txt", "--prove")
    assert "Proven" in result.stdout and "--journals" in result.stderr
