"""A finished game, split into skill and luck. docs/methods.md has the arithmetic."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from solver.clues import ignored_clue
from solver.errors import GameOverError, UnfinishedGameError
from solver.feedback import FAILURE, TURNS
from solver.forecasting import Forecast, PastAnswers
from solver.grading import Appraisal, Better, Grade, appraise, by_forecast, forecast_from, grade
from solver.hints import consult
from solver.pool import ANSWER, Pool, PoolLike, load_pool, masked
from solver.position import Position
from solver.strategies import ABOUTS, FORECAST, STRATEGIES, find_strategy

FEW = 10  # candidates, which a turn then names


@dataclass(frozen=True)
class Turn:
    """One guess. `cost` and `luck` are in guesses."""

    word: str
    colors: str
    before: int  # candidates
    after: int
    best: str  # `word` itself if nothing is better; never a slur
    cost: float  # what the choice gave away against best play; never negative
    luck: float  # how much kinder than average the colors were
    proven: bool  # whether the figures are exact, rather than the best that a search found in time
    ignored: str | None  # a clue that had already ruled the word out
    others: dict[str, str]  # what each published strategy would have played, by its key
    left: tuple[str, ...] = ()  # the candidates after a miss, if there are ten or fewer
    listed: bool = True  # whether the word is on the list of answers
    everyday: str | None = None  # the best everyday guess, if `best` is rare and was missed
    everyday_cost: float | None = None
    better: Better | None = None  # the word to suggest; None if the guess was good
    favorite: bool = False  # whether the forecast gave the word more than an even chance


@dataclass(frozen=True)
class Repeat:
    """A wrong guess that had already been an answer."""

    turn: int  # from 1
    word: str
    puzzle: int
    cost: float  # by the forecast; 0 for an opener or a probe, which is played for its clues
    instead: str  # the forecast's best guess, masked; `word` itself if it cost nothing


@dataclass(frozen=True)
class Review:
    """`baseline + cost - luck` is `score`."""

    answer: str
    baseline: float  # the mean score of best play
    turns: tuple[Turn, ...]
    score: int  # 7 for a loss
    hard: bool
    summary: str  # one sentence, which spoils nothing
    listed: bool  # False if the answer is outside the list, and so was never expected
    repeats: tuple[Repeat, ...] = ()
    foreseen: tuple[int, ...] = ()  # turns, from 1, that only past answers made free of cost

    @property
    def cost(self) -> float:
        return sum(turn.cost for turn in self.turns)

    @property
    def luck(self) -> float:
        return sum(turn.luck for turn in self.turns)

    @property
    def proven(self) -> bool:
        return all(turn.proven for turn in self.turns)


def review_game(
    words: Sequence[str],
    *,
    answer: str | None = None,
    pool: PoolLike = "nyt",
    hard: bool = False,
    past_answers: PastAnswers | None = None,
    others: bool = True,
) -> Review:
    """What each guess cost and what luck gave back. With no `answer`, the last word is it.

    With the `past_answers` from before the game, a turn costs the smaller of its costs by the
    forecast and by equal chances. Without `others`, the published strategies are not asked.
    """
    words = words.replace(",", " ").split() if isinstance(words, str) else words
    pool, forecast = load_pool(pool), forecast_from(past_answers)
    positions = replay(pool, words, answer, hard=hard)
    secret = pool.index(words[-1] if answer is None else answer)
    appraisals, won = list(_appraise_all(positions)), positions[-1].won
    turns, repeats, foreseen = [], [], []
    for number, even in enumerate(appraisals, 1):
        word = pool.words[even.guess]
        used_on = forecast.last_used.get(word) if forecast and even.guess != secret else None
        tried_a_used_word = used_on is not None and even.guess in even.position.candidates
        weighed = by_forecast(even, forecast) if even.cost or tried_a_used_word else None
        graded = grade(even, weighed if even.cost else None)
        following = appraisals[number] if number < len(appraisals) else None
        turn = _turn(even, graded, positions[number], following)
        picks = _published_picks(even.position) if others else {}
        turns.append(replace(turn, others=picks, favorite=_is_favorite(even, forecast)))
        if used_on is not None:
            repeats.append(_repeat(number, word, used_on, weighed if tried_a_used_word else None))
        if even.cost and not graded.cost:
            foreseen.append(number)
    baseline, score = appraisals[0].value, len(turns) if won else FAILURE
    return Review(
        answer=pool.words[secret],
        baseline=baseline,
        turns=tuple(turns),
        score=score,
        hard=hard,
        summary=_summary(baseline, sum(turn.cost for turn in turns), score),
        listed=bool(pool.tiers[secret] == ANSWER),
        repeats=tuple(repeats),
        foreseen=tuple(foreseen),
    )


def strategies_in_place(
    review: Review, *, pool: PoolLike = "nyt", past_answers: PastAnswers | None = None
) -> list[dict[str, str]]:
    """For each turn, what the boards' strategies would have played there, by their keys."""
    keys = [key for key in ABOUTS if ABOUTS[key].on_boards and (past_answers or key != FORECAST)]
    strategies = {key: find_strategy(key, past_answers) for key in keys}
    pool, words = load_pool(pool), [turn.word for turn in review.turns]
    positions = replay(pool, words, review.answer, hard=review.hard)
    return [
        {key: masked(pool.words[consult(each, position).guess]) for key, each in strategies.items()}
        for position in positions[:-1]
    ]


def replay(pool: Pool, words: Sequence[str], answer: str | None, *, hard: bool) -> list[Position]:
    """A game's positions from start to end. Words that make no finished game are refused."""
    if not words:
        raise UnfinishedGameError("There is no game to review. Give the words that you guessed.")
    if len(words) > TURNS:
        raise GameOverError(f"A game has at most six guesses, but that is {len(words)} words.")
    secret = pool.index(words[-1] if answer is None else answer)
    positions = [Position.start(pool, hard=hard)]
    for word in words:
        positions.append(positions[-1].against(positions[-1].check_guess(word), secret))
    if not positions[-1].over:
        raise UnfinishedGameError(
            "That game is not over: its last word is not the answer, and it has fewer than six "
            "guesses. Add the rest of the words, or check the answer."
        )
    return positions


def _appraise_all(positions: list[Position]) -> Iterator[Appraisal]:
    """Valuing a guess searches the position that came next, which need not be done twice."""
    known = None
    for position, following in pairwise(positions):
        guess, pattern = following.moves[-1]
        appraisal = appraise(position, guess, known)
        known = appraisal.replies.get(pattern)
        yield appraisal


def _published_picks(position: Position) -> dict[str, str]:
    return {
        key: masked(position.pool.words[consult(strategy, position).guess])
        for key, strategy in STRATEGIES.items()
        if strategy.about.credit
    }


def _is_favorite(even: Appraisal, forecast: Forecast | None) -> bool:
    if forecast is None:
        return False
    candidates = even.position.candidates
    chances = forecast.chances_in(even.position.pool, candidates)
    return bool(chances[candidates == even.guess].sum() > chances[candidates != even.guess].sum())


def _repeat(turn: int, word: str, puzzle: int, weighed: Appraisal | None) -> Repeat:
    if weighed is None:
        return Repeat(turn, word, puzzle, 0.0, word)
    instead = masked(weighed.position.pool.words[weighed.best])
    return Repeat(turn, word, puzzle, weighed.cost, instead)


def _turn(even: Appraisal, graded: Grade, after: Position, following: Appraisal | None) -> Turn:
    """Luck is what the cost leaves of the change in the position's value by equal chances."""
    before, (word, colors) = even.position, after.history[-1]
    pool, words = before.pool, before.pool.words
    left = after.candidates[pool.sizes[after.candidates].argsort(kind="stable")]
    # After the last guess nothing is uncertain: a win costs no more, and a loss one more.
    value_after = following.value if following else float(not after.won)
    return Turn(
        word=word,
        colors=colors,
        before=before.candidates.size,
        after=after.candidates.size,
        best=graded.best,
        cost=graded.cost,
        luck=even.value + graded.cost - 1 - value_after,
        proven=graded.proven and (following is None or following.proven),
        ignored=ignored_clue(before.history, word),
        others={},
        left=() if after.won or left.size > FEW else tuple(masked(words[each]) for each in left),
        listed=bool(pool.tiers[pool.index(word)] == ANSWER),
        everyday=graded.everyday,
        everyday_cost=graded.everyday_cost,
        better=graded.better,
    )


def _summary(baseline: float, cost: float, score: int) -> str:
    """Luck is what the two rounded figures leave, so that the sentence adds up as it is shown.

    It has no word of five letters, since that could be the answer.
    """
    luck = round(round(baseline, 2) + round(cost, 2) - score, 2)
    return (
        f"Best play averages {baseline:.2f}; your choices cost {cost:.2f}, and "
        f"{'bad luck cost' if luck < 0 else 'luck gave back'} {abs(luck):.2f}, "
        f"for {score} in all{' (a lost game)' if score == FAILURE else ''}."
    )
