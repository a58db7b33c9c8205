import os
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.core.text import squares
from bot.features.deduction.grids import ServerHabits
from solver import compare_strategies, score_guess
from tests.cli.running import printed, printed_json, refusal, wordpar
from tests.loopback import FakeFeed
from tests.shares import share

WORDS = {300: "shame", 301: "cheek", 310: "askew"}
POSTS = [
    ("Ann", share(300, 3)),
    ("Ann", share(300, 1)),
    ("Bob", share(300, 7)),
    ("Bob", "how?"),
    ("Ann", share(301, 5, hard=True)),
    ("\x1b[2J[bold]Cy", share(310, 4)),
]


@pytest.fixture(autouse=True)
def files():
    chat = "".join(
        f"4/{25 if 'Wordle 310' in text else 17}/22, 7:00 PM - {name}: {text}\n"
        for name, text in POSTS
    )
    Path("chat.txt").write_text(chat, encoding="utf-8")
    Path("words.csv").write_text("puzzle,word\n" + "".join(f"{p},{w}\n" for p, w in WORDS.items()))


def test_a_chats_first_results_are_set_beside_the_strategies_on_the_same_words():
    board = printed_json("league", "chat.txt", "--answers", "words.csv")
    ann, bob = (next(p for p in board["players"] if p["name"] == name) for name in ("Ann", "Bob"))
    compared = [compare_strategies(word) for word in WORDS.values()]
    assert (ann["games"], ann["total_guesses"], ann["mean"], bob["failures"]) == (2, 8, 4, 1)
    assert bob["vs_par"] == pytest.approx(7 - compared[0].par)
    assert len(board["strategies"]) == 7
    for line in board["strategies"]:
        assert line["mean"] * 3 == pytest.approx(
            sum(len(c.runs[line["key"]].words[:7]) for c in compared)
        )
    assert not Path(os.environ["WORDPAR_DB"]).exists()


@pytest.mark.parametrize(
    ("options", "games"),
    [(["--period", "today"], 1), (["--puzzle", "300"], 2), (["--hard"], 1), ([], 4)],
)
def test_periods_count_back_from_the_files_last_puzzle(options, games):
    players = printed_json("league", "chat.txt", *options)["players"]
    assert sum(player["games"] for player in players) == games


def test_words_from_the_feed_are_cached_and_no_result_is_stored(monkeypatch):
    with FakeFeed(WORDS) as feed:
        monkeypatch.setenv("WORDPAR_ANSWER_URL", feed.url)
        assert printed("league", "chat.txt") == printed(
            "league", "chat.txt", "--answers", "words.csv"
        )
        printed("league", "chat.txt")
    assert sorted(feed.asked) == [300, 301, 310]
    with closing(sqlite3.connect(os.environ["WORDPAR_DB"])) as db:
        assert db.execute("SELECT count(*) FROM results").fetchone() == (0,)


def test_without_words_people_are_ranked_and_names_stay_text():
    text = printed("league", "chat.txt", "--plot", "race.png")
    assert "[bold]Cy" in text
    assert "\x1b" not in text
    assert "--answers" in text
    assert Path("race.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "--sample"),
        (["chat.txt", "--sample"], "--sample"),
        (["missing.txt"], "missing.txt"),
        (["chat.txt", "--period", "fortnight"], "last-month"),
        (["chat.txt", "--missed", "zero"], "par+1"),
        (["chat.txt", "--puzzle", "5"], "300 to 310"),
        (["chat.txt", "--answers", "chat.txt"], "word"),
    ],
)
def test_bad_input_names_its_cause(arguments, message):
    assert message in refusal("league", *arguments)


def test_a_day_that_the_feed_lacks_costs_no_other_days_word(monkeypatch):
    with FakeFeed(WORDS) as feed:
        feed.fail(500, times=1)
        del feed.answers[301]
        monkeypatch.setenv("WORDPAR_ANSWER_URL", feed.url)
        board = printed_json("league", "chat.txt")
    assert {line["games"] for line in board["strategies"]} == {2}


def test_a_sheet_gives_its_own_words_and_a_month_can_be_called_up_under_a_missed_day_rule():
    rows = "2022-04-15,shame,3,4\n2022-04-16,cheek,,5\n2022-05-01,askew,2,2\n"
    Path("sheet.csv").write_text(f"Date,Word,Ann,Bob\n{rows}")
    skip, fail = (
        printed_json("league", "sheet.csv", "--period", "2022-04", "--missed", rule)
        for rule in ("skip", "fail")
    )
    assert {line["games"] for line in skip["strategies"]} == {2}
    assert [(p["name"], p["games"]) for p in fail["players"]] == [("Bob", 2), ("Ann", 1)]
    assert skip["players"][0]["name"] == "Ann"


def test_what_was_not_counted_is_listed_on_request():
    assert (
        "Ann: Wordle 300 1/6 (a second result"
        in wordpar("league", "chat.txt", "--uncounted").stderr
    )
    quiet = wordpar("league", "chat.txt").stderr
    assert "1 message looked like a result" in quiet
    assert "Ann" not in quiet


def test_a_given_word_that_does_not_fit_the_grids_draws_a_warning():
    openers = ["crane", "audio", "slate", "roast", "pious", "tried", "least", "house", "stare"]
    games = [[opener, second, "cheek"] for opener in openers for second in ("check", "creek")]
    grids = ["\n".join(squares(score_guess(word, "cheek")) for word in game) for game in games]
    chat = (f"[1/2, 9:00] P{n}: Wordle 301 3/6\n{grid}\n" for n, grid in enumerate(grids))
    Path("grids.txt").write_text("".join(chat), encoding="utf-8")
    Path("wrong.csv").write_text("puzzle,word\n301,jumbo\n")
    assert "does not fit" in printed("league", "grids.txt", "--answers", "wrong.csv")
    assert "does not fit" not in printed("league", "grids.txt", "--answers", "words.csv")


def test_no_word_is_sought_for_copies_of_one_grid_or_for_a_puzzle_that_is_not_out(monkeypatch):
    days = []
    monkeypatch.setattr(ServerHabits, "likely", lambda _, grids: days.append(len(grids)) or [])
    games = {300: (3, 4), 301: (3, 3, 3), 99_999: (2, 3, 4, 5)}
    posts = [(n, share(puzzle, s)) for puzzle, day in games.items() for n, s in enumerate(day)]
    chat = "".join(f"4/17/22, 7:00 PM - Player {n}: {text}\n" for n, text in posts)
    Path("chat.txt").write_text(chat, encoding="utf-8")
    assert len(printed_json("league", "chat.txt")["players"]) == 3
    assert days == [2]
