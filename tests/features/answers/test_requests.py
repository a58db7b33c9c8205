from bot.features.answers.fetcher import RequestQueue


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
    assert times == [0, 1, 3, 7, 15, 31, 63]
    assert requests.down


def test_a_broken_history_never_delays_todays_word():
    requests = RequestQueue(seconds := Seconds())
    for puzzle in range(100):
        requests.add(puzzle, urgent=False)
    for seconds.now in range(100):
        drain(requests, failing=range(100))
    requests.add(2000, urgent=True)
    assert requests.next() == 2000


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
