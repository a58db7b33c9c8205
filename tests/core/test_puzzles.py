from datetime import UTC, datetime

from bot.core.puzzles import live_puzzles, puzzle_on, recent_puzzles


def test_two_or_three_puzzles_are_live_and_a_paste_has_two_more_days():
    christmas = datetime(2026, 12, 25, tzinfo=UTC)
    assert puzzle_on(christmas.date()) == 2015
    assert live_puzzles(christmas.replace(hour=9, minute=59)) == range(2014, 2016)
    assert live_puzzles(christmas.replace(hour=10)) == range(2014, 2017)
    assert live_puzzles(christmas.replace(hour=12)) == range(2015, 2017)
    assert recent_puzzles(christmas.replace(hour=12)) == range(2013, 2017)
