"""My progress names one thing to work on, and no more than the games show."""

import random
from dataclasses import replace
from datetime import date, timedelta

from bot.features.coach.progress import Direction, Progress, trend_of
from bot.features.coach.store import DailyGame, Origin, ReviewedGame, TurnCost
from bot.features.coach.views import progress_reply
from solver.habits import BadHabit
from tests.features.group import ANN, SERVER, post_game
from tests.shares import WORDS

GOOD = TurnCost(0.0, None, None)
PLURALS = ["moods", "boils", "foils", "hoops", "dolls", "tools"]


def game(first=GOOD, second=GOOD, third=GOOD, word="jumpy"):
    turns, words = (first, second, third, GOOD), ("crane", word, "hoist", "moist")
    cost = sum(turn.cost for turn in turns)
    return ReviewedGame(words, "moist", False, cost, 0, first.cost, Origin.PLAYED, 1, True, turns)


def plurals():
    return [
        game(second=TurnCost(0.2 + number / 10, "sloth", BadHabit.UNLIKELY_WORD), word=word)
        for number, word in enumerate(PLURALS)
    ]


def told(games, assisted=0):
    """The text, and the number that the first button drills. The last games are `assisted`."""
    days = [
        DailyGame(date(2026, 3, 1) + timedelta(day), each, day >= len(games) - assisted)
        for day, each in enumerate(games)
    ]
    reply = progress_reply(ANN.id, Progress(days, 0))
    [drill] = reply.buttons[0].route.numbers
    return reply.text, drill


def test_a_habit_leads_with_its_two_costliest_examples_and_its_drill():
    text, drill = told([*plurals(), *[game(third=TurnCost(0.5, "foist", None))] * 24])
    assert text.splitlines()[:4] == [
        "**Skip plurals and other unlikely answers.**",
        "Words that fit but are seldom the answer cost you 2.7 guesses in 6 of your last 30 games.",
        "- 6 Mar: CRANE → **TOOLS**. Better: ||SLOTH||",
        "- 5 Mar: CRANE → **DOLLS**. Better: ||SLOTH||",
    ]
    assert drill == 12


def test_with_too_little_evidence_it_says_so_and_names_the_costliest_turn():
    games = [*plurals()[:5], *[game(third=TurnCost(0.9, "foist", None))] * 3]
    text, drill = told(games)
    assert "Work on your third guess" in text and drill == 3
    assert "Too few games yet to name a habit" in text
    assert "It takes 12 more games to tell whether you are improving" in text
    assert "No habit stands out" in told(games + [game()] * 22)[0]


def test_a_habit_that_was_mended_is_dropped():
    text, drill = told(plurals() + [game()] * 30)
    assert "Every guess in your last 30 games was good" in text and drill == 0


def test_a_costly_opener_leads_to_better_ones():
    text, drill = told([game(first=TurnCost(0.3, "trace", None))] * 3)
    assert "Work on your first guess" in text and "`/opener`" in text and drill == 0


def test_a_costly_turn_comes_with_a_way_to_work_on_it():
    costly = TurnCost(0.3, "sloth", None)
    second, third = told([game(second=costly)] * 3)[0], told([game(third=costly)] * 3)[0]
    assert "Work on your second guess" in second and "**My second guesses**" in second
    assert "tells them apart" in third and "My second guesses" not in third


def test_taking_hints_is_not_called_progress():
    games = [replace(game(), cost=0.4 + day % 3 / 10) for day in range(20)] + [game()] * 20
    assert "You are improving: your last 20 games gave away 0.00 each" in told(games)[0]
    text, _ = told(games, assisted=20)
    assert "No clear change" in text and "leave out 20 assisted games" in text


async def test_a_game_that_had_a_hint_is_known_as_assisted(group):
    await group.answers.set(SERVER, WORDS)
    await group.games.start(ANN.id, hard=False, rows="crane BBBBB")
    await group.hints.hint(ANN.id)
    await post_game(group, ANN, "moist")
    progress = await group.backlog.progress(ANN.id)
    assert len(progress.games) == 1 and not progress.recent


def test_chance_is_seldom_called_progress_and_a_real_change_usually_is():
    rng = random.Random(0)

    def share_called(direction, before, after):
        def costs(mean):
            return [rng.expovariate(1 / mean) for _ in range(30)]

        trends = [trend_of(costs(before) + costs(after)) for _ in range(300)]
        return sum(trend.direction is direction for trend in trends) / len(trends)

    assert share_called(Direction.FALLING, 0.4, 0.4) < 0.025
    assert share_called(Direction.FALLING, 0.6, 0.2) > 0.8
    assert share_called(Direction.RISING, 0.2, 0.6) > 0.8
