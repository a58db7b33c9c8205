from dataclasses import replace

import pytest

from bot.chat.reply import Route
from bot.features.boards import views as boards_views
from bot.features.boards.periods import Length, Period
from tests.features.test_messages import board_of


@pytest.mark.parametrize(
    ("custom_id", "period"),
    [
        ("page:0:42:0:1716:0:1", Period(Length.DAY, range(1716, 1717))),  # 1 March 2026
        ("page:0:42:1:1717:0:1", Period(Length.WEEK, range(1717, 1724))),
        ("page:0:42:2:1716:0:1", Period(Length.MONTH, range(1716, 1747))),
        ("page:0:42:3:0:0:1", Period(Length.ALL, range(100_000))),
    ],
)
def test_buttons_that_were_posted_keep_their_meaning(custom_id, period):
    _, length, first, _, _ = Route.parse(custom_id).numbers
    assert boards_views.period_on_button(length, first) == period

    two_pages = replace(board_of(period.length, ["ann"] * 26, 1), period=period, hard=False)
    next_page = boards_views.board_reply(two_pages, caller=42, public=True).buttons[-1]
    assert str(next_page.route) == custom_id


def test_every_length_has_a_code_of_its_own():
    assert len({boards_views.LENGTH_CODES[length] for length in Length}) == len(Length)
