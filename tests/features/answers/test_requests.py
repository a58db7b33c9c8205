import itertools

import pytest

from bot.features.answers.fetcher import RequestQueue

DAY = 86_400


class Seconds:
    now = 0.0

    def __call__(self):
        return self.now


def drain(requests, failing=()):
    """The order in which whatever is due is asked for."""
    asked = []
    while (puzzle := requests.next()) is not None:
        asked.append(puzzle)
        if puzzle in failing:
            requests.failed(puzzle)
        else:
            requests.answered(puzzle, same_as_stored=False)
    return asked


def times_of_refusals(requests, seconds, until):
    """When a feed that refuses everything is asked."""
    times = []
    while (at := seconds.now + max(0, requests.seconds_until_next())) < until:
        seconds.now = at
        requests.failed(requests.next())
        times.append(at)
    seconds.now = until
    return times


def test_the_history_waits_behind_words_that_people_need():
    requests = RequestQueue(Seconds())
    for puzzle in range(4):
        requests.add(puzzle, urgent=False)
    requests.add(1, urgent=True)
    assert drain(requests) == [1, 3, 2, 0]


def test_one_bad_day_holds_up_no_other():
    requests = RequestQueue(seconds := Seconds())
    for puzzle in range(5):
        requests.add(puzzle, urgent=True)
    for seconds.now in range(20):
        drain(requests, failing={3})
        assert not requests.down
    assert [puzzle for puzzle in range(5) if puzzle in requests] == [3]
    assert not requests.is_coming(3)


def test_a_dead_feed_is_asked_ever_less_often():
    requests = RequestQueue(seconds := Seconds())
    for puzzle in range(1000):
        requests.add(puzzle, urgent=True)
    times = []
    for seconds.now in range(100):
        times += [seconds.now] * len(drain(requests, failing=range(1000)))
    assert times == [0, 0, 0, 4, 12, 28, 60]
    assert requests.down


@pytest.mark.parametrize(
    ("history", "played", "days"), [(2000, 300, 3), (200, 0, 6), (30, 30, 30), (3, 1, 30)]
)
def test_the_rate_to_a_feed_that_keeps_refusing_only_ever_falls(history, played, days):
    requests, times = RequestQueue(seconds := Seconds()), []
    for day in range(days):
        for puzzle in range(history + day):
            requests.add(puzzle, urgent=puzzle >= history - played)
        times += times_of_refusals(requests, seconds, (day + 1) * DAY)
    pauses = [later - earlier for earlier, later in itertools.pairwise(times)]
    assert pauses == sorted(pauses)
    assert sum(at >= (days - 1) * DAY for at in times) == 144  # one in ten minutes


def test_todays_word_is_the_next_to_be_asked_for_while_the_history_is_refused():
    requests = RequestQueue(seconds := Seconds())
    for puzzle in range(100):
        requests.add(puzzle, urgent=False)
    times_of_refusals(requests, seconds, DAY)
    requests.add(2000, urgent=True)
    seconds.now += requests.seconds_until_next()
    assert requests.next() == 2000


def test_days_that_are_known_to_be_bad_do_not_delay_a_new_word():
    requests = RequestQueue(seconds := Seconds())
    for puzzle in range(5):
        requests.add(puzzle, urgent=True)
    times_of_refusals(requests, seconds, DAY)
    requests.add(2000, urgent=True)
    seconds.now += requests.seconds_until_next()
    assert 2000 in drain(requests, failing=range(5))  # so the feed works, and those days are bad
    times_of_refusals(requests, seconds, 2 * DAY)
    requests.add(2001, urgent=True)
    assert (requests.next(), requests.is_coming(2001)) == (2001, True)


def test_an_urgent_bad_day_does_not_keep_the_history_from_a_feed_that_works_again():
    requests = RequestQueue(seconds := Seconds())
    for puzzle in range(100):
        requests.add(puzzle, urgent=puzzle == 99)
    times_of_refusals(requests, seconds, DAY)
    for seconds.now in range(DAY, DAY + 1800, 60):
        drain(requests, failing={99})
    assert [puzzle for puzzle in range(100) if puzzle in requests] == [99]


def test_retry_after_holds_back_every_puzzle_and_nobody_waits_for_one():
    requests = RequestQueue(seconds := Seconds())
    requests.add(1, urgent=False)
    requests.failed(1, retry_after=3600)
    requests.add(2000, urgent=True)
    assert (requests.seconds_until_next(), requests.is_coming(2000)) == (3600, False)
    seconds.now = 3600
    assert drain(requests) == [2000, 1]


def test_a_doubted_word_is_asked_for_at_doubling_pauses_and_then_left_alone():
    requests = RequestQueue(seconds := Seconds())
    requests.doubt(7)
    times = []
    while 7 in requests:
        seconds.now += max(0, requests.seconds_until_next())
        times.append(seconds.now)
        requests.answered(requests.next(), same_as_stored=True)
    assert times[:5] == [0, 1, 3, 7, 15]
    assert len(times) == 15


def test_a_flood_of_misfits_is_no_flood_of_requests():
    requests = RequestQueue(seconds := Seconds())
    asked = 0
    for seconds.now in range(3600):
        requests.doubt(7)
        if requests.next() == 7:
            requests.answered(7, same_as_stored=True)
            asked += 1
    assert 55 <= asked <= 70
