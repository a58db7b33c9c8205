"""What one guess cost, and which word would have been better. docs/methods.md has the rule."""

from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from solver.clues import History
from solver.everyday import NEARLY_BEST, RARE, best_everyday, everyday_opener, everyday_words
from solver.forecasting import Forecast, PastAnswers, learn_from
from solver.pool import Pool, PoolLike, load_pool, masked
from solver.position import Position
from solver.search import Ranking, best_lines, line_from
from solver.search.book import look_up
from solver.simulate import forecast_player

# Units of work for each search, and for all the positions that one guess can lead to.
BUDGET = 300_000_000
SECOND_BUDGET = 700_000_000  # the second guess has by far the most candidates
OPENER_BUDGET = 2_300_000_000

GOOD = NEARLY_BEST  # the most that a good guess costs, so that a hinted word is always good


@dataclass(frozen=True)
class Better:
    """The one word to suggest in place of a guess that was not good."""

    word: str
    saving: float  # in guesses, on average
    can_win: bool  # whether it is a candidate
    most_left: int  # the candidates that it leaves at worst
    most_left_by_guess: int  # the same for the guess that was played


@dataclass(frozen=True)
class Grade:
    """A guess, as a review judges it. No word in it is a slur."""

    cost: float  # the guesses that it gives away against best play; never negative
    best: str  # the guess itself if nothing is better
    proven: bool  # whether the cost is exact, rather than the best that a search found in time
    better: Better | None = None  # None if the guess is good, or only passes up a gamble
    everyday: str | None = None  # the best everyday guess, if `best` is rare and was missed
    everyday_cost: float | None = None


@dataclass(frozen=True)
class Appraisal:
    """A position and a guess in it, by the chances that the position gives its candidates."""

    position: Position
    guess: int
    best: int
    least: int  # the further guesses under best play, summed over the candidates by weight
    total: int  # the same after `guess`
    proven: bool
    gambles: bool  # whether best play risks a lost game, for the sake of its mean score
    replies: dict[int, Ranking]  # the searches after `guess` that are worth keeping, by pattern

    @property
    def value(self) -> float:
        """The mean further score under best play."""
        return self.least / self.position.weight

    @property
    def cost(self) -> float:
        return (self.total - self.least) / self.position.weight


def grade_guess(
    history: History,
    guess: str,
    *,
    pool: PoolLike = "nyt",
    hard: bool = False,
    past_answers: PastAnswers | None = None,
) -> Grade:
    """What `guess` costs after `history`, as a review would charge it."""
    forecast = forecast_from(past_answers)
    position = Position.of(load_pool(pool), history, hard=hard)
    even = appraise(position, position.check_guess(guess))
    return grade(even, by_forecast(even, forecast) if even.cost else None)


def forecast_from(past_answers: PastAnswers | None) -> Forecast | None:
    """None if there is no past answer to go by."""
    forecast = None if past_answers is None else learn_from(past_answers)
    return forecast if forecast and forecast.answers.size else None


def appraise(position: Position, guess: int, known: Ranking | None = None) -> Appraisal:
    """`known` is an earlier search of this position, which is used if it went far enough."""
    budget = SECOND_BUDGET if len(position.moves) == 1 and not position.weights else BUDGET
    if known and (known.proven or known.work >= budget):
        ranking = known
    else:
        ranking = best_lines(position, sure=False, budget=budget)
    if ranking.lines[0].guess == guess:
        played = ranking
    elif position.moves:
        played = line_from(position, guess, sure=False, budget=BUDGET)
    else:
        played = _opening(position.pool, position.hard, guess)
    slurs, total = position.pool.slurs, played.lines[0].total
    polite = min(ranking.lines, key=lambda line: bool(slurs[line.guess]))  # the bar is never a slur
    best = guess if total <= polite.total and not slurs[guess] else polite.guess
    # A search that ran out of budget may have missed how good the player's guess is.
    least = min(polite.total, total)
    proven = ranking.proven and played.proven
    return Appraisal(position, guess, best, least, total, proven, polite.losses > 0, played.replies)


def by_forecast(even: Appraisal, forecast: Forecast | None) -> Appraisal | None:
    """The same guess with the forecast's chances. An opener goes by equal chances alone."""
    if not forecast or not even.position.moves:
        return None
    weighed = appraise(forecast_player(forecast).weigh(even.position), even.guess)
    would_be_blamed = min(even.cost, weighed.cost) > GOOD
    return _against_a_sure_win(weighed) if weighed.gambles and would_be_blamed else weighed


def grade(even: Appraisal, foreseen: Appraisal | None) -> Grade:
    """By the kinder of the two, so that nobody is blamed for knowing past answers, or for not."""
    charged = foreseen if foreseen and foreseen.cost < even.cost else even
    pool, best, cost = charged.position.pool, charged.best, charged.cost
    missed_a_rare_word = best != charged.guess and pool.sizes[best] > RARE
    needs_a_plainer_word = cost > GOOD and not everyday_words(pool)[best]
    everyday = _everyday(charged) if missed_a_rare_word or needs_a_plainer_word else None
    better = None
    if cost > GOOD and (foreseen or not _only_passes_up_a_gamble(even)):
        word, its_cost = everyday if everyday and everyday[1] <= GOOD else (best, 0.0)
        if foreseen and charged is even:
            word = _likelier_if_as_good(even, word, its_cost, foreseen.best)
        can_win = word in even.position.candidates
        most_left = (_most_left(even.position, each) for each in (word, charged.guess))
        better = Better(masked(pool.words[word]), cost - its_cost, can_win, *most_left)
    proven = even.proven and (foreseen is None or foreseen.proven)
    if everyday and missed_a_rare_word:
        plain = pool.words[everyday[0]]
        return Grade(cost, masked(pool.words[best]), proven, better, plain, everyday[1])
    return Grade(cost, masked(pool.words[best]), proven, better)


def _against_a_sure_win(appraisal: Appraisal) -> Appraisal:
    """A hint never gambles while a win is sure, so nobody is blamed for not gambling either."""
    position = appraisal.position
    ranking = best_lines(position, sure=True, budget=BUDGET)
    safe = next((line for line in ranking.lines if not position.pool.slurs[line.guess]), None)
    if safe is None:
        return appraisal
    return replace(
        appraisal,
        best=safe.guess if safe.total < appraisal.total else appraisal.guess,
        least=min(safe.total, appraisal.total),
        proven=appraisal.proven and ranking.proven,
    )


def _only_passes_up_a_gamble(even: Appraisal) -> bool:
    """Whether a later guess is good beside the safest play, which is what a hint gives."""
    return even.gambles and bool(even.position.moves) and _against_a_sure_win(even).cost <= GOOD


def _everyday(appraisal: Appraisal) -> tuple[int, float] | None:
    """The best everyday guess, and its cost."""
    position = appraisal.position
    pool, hard = position.pool, position.hard
    if position.moves or (opener := everyday_opener(pool, hard=hard)) is None:
        found = _everyday_in_book(position) or best_everyday(position, BUDGET)
    else:
        found = opener, _opening(pool, hard, opener).lines[0].total
    return (found[0], max(found[1] - appraisal.least, 0) / position.weight) if found else None


def _everyday_in_book(position: Position) -> tuple[int, int] | None:
    """The best everyday guess and its total, if it is among the book's best guesses here."""
    stored = None if position.weights else look_up(position, sure=False)
    everyday = everyday_words(position.pool)
    lines = stored.lines if stored else ()
    return next(((line.guess, line.total) for line in lines if everyday[line.guess]), None)


def _likelier_if_as_good(even: Appraisal, word: int, cost: float, likelier: int) -> int:
    """Equal chances often tie a past answer with a fresh word, which is the one to suggest."""
    position, everyday = even.position, everyday_words(even.position.pool)
    is_as_plain = everyday[likelier] or not everyday[word]
    if likelier in (word, even.guess) or word not in position.candidates or not is_as_plain:
        return word
    (line,) = line_from(position, likelier, sure=False, budget=BUDGET).lines
    return likelier if (line.total - even.least) / position.weight == cost else word


def _most_left(position: Position, guess: int) -> int:
    return int(np.bincount(position.pool.patterns(guess, position.candidates)).max())


@lru_cache(maxsize=4096)
def _opening(pool: Pool, hard: bool, guess: int) -> Ranking:
    return line_from(Position.start(pool, hard=hard), guess, sure=False, budget=OPENER_BUDGET)
