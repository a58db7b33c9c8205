import pytest

from bot.reading import RecapEntry, parse_recap
from bot.reading.shares.recaps import recap_streak
from tests.reading.cases import labelled

OPENING = "**Your group is on a 9 day streak!** 🔥🔥🔥 Here are yesterday’s results:\r\n"
NOBODY = "Nobody got yesterday's Wordle... but today is a new day"


@pytest.mark.parametrize(("text", "expect"), labelled("recaps.jsonl"))
def test_labelled_recaps(text, expect):
    assert parse_recap(text) == [
        RecapEntry(e["user_id"] and int(e["user_id"]), e["name"], e["guesses"]) for e in expect
    ]


@pytest.mark.parametrize(
    ("written", "name"),
    [
        ("me@home", "me@home"),
        ("tea @ five", "tea @ five"),
        ("\\<@5\\>", "<@5>"),
        ("a\\\\b \\|\\|c", "a\\b ||c"),
        ("👑 山田 🌞", "👑 山田 🌞"),
        ("Nobody got yesterday's Wordle", "Nobody got yesterday's Wordle"),
    ],
)
def test_a_plain_name_may_hold_anything(written, name):
    entries = parse_recap(f"{OPENING}👑 1/6: @{written} <@7><@8>\r\n")
    assert entries == [RecapEntry(None, name, 1), RecapEntry(7, None, 1), RecapEntry(8, None, 1)]


@pytest.mark.parametrize("sun", [" 🌞", " :sun_with_face:", " 🌞\n", ""])
def test_the_sun_is_not_part_of_the_last_name(sun):
    entries = parse_recap(f"{NOBODY} <@7> @old oak{sun}")
    assert entries == [RecapEntry(7, None, None), RecapEntry(None, "old oak", None)]


def test_scores_without_the_opening_are_no_recap():
    assert parse_recap("3/6: <@7>") == []


@pytest.mark.parametrize(
    ("text", "days"),
    [
        (OPENING, 9),
        ("Your group is on an 1,100 day streak!", 1100),
        (f"{NOBODY} @Your group is on a 5 day streak 🌞", None),
    ],
)
def test_streak(text, days):
    assert recap_streak(text) == days
