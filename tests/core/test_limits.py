import pytest

from bot.core.errors import LimitError
from bot.core.limits import RateLimiter
from bot.features.coach import REVIEW_LIMIT


def test_a_rate_is_per_person_and_comes_back_with_time():
    now = 0
    rates = RateLimiter(lambda: now)
    for _ in range(20):
        rates.spend(1, REVIEW_LIMIT)
    with pytest.raises(LimitError, match="Try again in 3 s"):
        rates.spend(1, REVIEW_LIMIT)
    assert rates.allow(2, REVIEW_LIMIT)
    now = 3
    assert [rates.allow(1, REVIEW_LIMIT), rates.allow(1, REVIEW_LIMIT)] == [True, False]
