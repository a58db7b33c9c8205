from bot.core.backoff import Backoff


def test_pauses_double_up_to_the_longest_and_a_success_starts_again():
    backoff = Backoff(1, longest=10)
    assert [backoff.failed() for _ in range(6)] == [1, 2, 4, 8, 10, 10]
    assert backoff.failures == 6
    backoff.succeeded()
    assert (backoff.failures, backoff.pause, backoff.failed()) == (0, 0, 1)


def test_the_longest_pause_is_128_times_the_first_unless_it_is_given():
    backoff = Backoff(5)
    assert max(backoff.failed() for _ in range(2000)) == 640


def test_it_is_due_again_once_the_pause_is_over():
    now = 100
    backoff = Backoff(5, seconds=lambda: now)
    assert backoff.due
    backoff.failed()
    now = 104
    assert not backoff.due
    now = 105
    assert backoff.due
