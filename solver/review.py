"""A finished game, split into skill and luck. docs/methods.md has the arithmetic."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

from solver.clues import ignored_clue
from solver.errors import GameOverError, UnfinishedGameError
from solver.everyday import RARE, best_everyday, everyday_opener
from solver.feedback import FAILURE, TURNS
from solver.hints import consult
from solver.pool import ANSWER, Pool, PoolLike, load_pool, masked
from solver.position import Position
from solver.search import Ranking, best_lines, line_from
from solver.strategies import STRATEGIES

# Units of work for each search, and for all the positions that one guess can lead to.
BUDGET = 300_000_000
SECOND_BUDGET = 700_000_000  # the second guess has by far the most candidates
OPENER_BUDGET = 2_300_000_000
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

    @property
    def cost(self) -> float:
        return sum(turn.cost for turn in self.turns)

    @property
    def luck(self) -> float:
        return sum(turn.luck for turn in self.turns)

    @property
    def proven(self) -> bool:
        return all(turn.proven for turn in self.turns)


@dataclass(frozen=True)
class _Appraisal:
    """A position and the guess played in it, as mean further scores."""

    best: int
    value: float  # V: under best play
    played: float  # Q: under best play after that guess
    proven: bool
    everyday: tuple[int, float] | None = None  # a guess and its Q


def review_game(
    words: Sequence[str], *, answer: str | None = None, pool: PoolLike = "nyt", hard: bool = False
) -> Review:
    """What each guess cost and what luck gave back. With no `answer`, the last word is it."""
    return review_in(load_pool(pool), words, answer=answer, hard=hard)


def review_in(
    pool: Pool, words: Sequence[str], *, answer: str | None = None, hard: bool = False
) -> Review:
    """`review_game` on any pool."""
    words = words.replace(",", " ").split() if isinstance(words, str) else words
    if not words:
        raise UnfinishedGameError("There is no game to review. Give the words that you guessed.")
    if len(words) > TURNS:
        raise GameOverError(f"A game has at most six guesses, but that is {len(words)} words.")
    secret = pool.index(words[-1] if answer is None else answer)
    positions = _replay(Position.start(pool, hard=hard), words, secret)
    appraisals = list(_appraise_all(positions))
    won = positions[-1].won
    # After the last guess nothing is uncertain: a win costs no more, and a loss one more.
    appraisals.append(_Appraisal(secret, float(not won), float(not won), proven=True))
    turns = tuple(
        _turn(*step, *appraised)
        for step, appraised in zip(pairwise(positions), pairwise(appraisals), strict=True)
    )
    baseline, score = appraisals[0].value, len(turns) if won else FAILURE
    summary = _summary(baseline, sum(turn.cost for turn in turns), score)
    listed = bool(pool.tiers[secret] == ANSWER)
    return Review(pool.words[secret], baseline, turns, score, hard, summary, listed)


def _replay(start: Position, words: Sequence[str], secret: int) -> list[Position]:
    positions = [start]
    for word in words:
        positions.append(positions[-1].against(positions[-1].check_guess(word), secret))
    if not positions[-1].over:
        raise UnfinishedGameError(
            "That game is not over: its last word is not the answer, and it has fewer than six "
            "guesses. Add the rest of the words, or check the answer."
        )
    return positions


def _appraise_all(positions: list[Position]) -> Iterator[_Appraisal]:
    """Valuing a guess searches the position that came next, which need not be done twice."""
    known = None
    for position, following in pairwise(positions):
        guess, pattern = following.moves[-1]
        budget = SECOND_BUDGET if len(position.moves) == 1 else BUDGET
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
        known = played.replies.get(pattern)
        yield _appraise(position, guess, ranking, played)


def _appraise(position: Position, guess: int, ranking: Ranking, played: Ranking) -> _Appraisal:
    slurs, size = position.pool.slurs, position.candidates.size
    polite = min(ranking.lines, key=lambda line: bool(slurs[line.guess]))  # the bar is never a slur
    least, total = polite.total, played.lines[0].total
    best = guess if total <= least and not slurs[guess] else polite.guess
    proven = ranking.proven and played.proven
    # A search that ran out of budget may have missed how good the player's guess is.
    value = min(least, total) / size
    if best == guess or position.pool.sizes[best] <= RARE or not (plain := _everyday(position)):
        return _Appraisal(best, value, total / size, proven)
    return _Appraisal(best, value, total / size, proven, (plain[0], max(value, plain[1] / size)))


def _everyday(position: Position) -> tuple[int, int] | None:
    """The best everyday guess, and its total."""
    pool, hard = position.pool, position.hard
    if position.moves or (opener := everyday_opener(pool, hard=hard)) is None:
        return best_everyday(position, BUDGET)
    return opener, _opening(pool, hard, opener).lines[0].total


@lru_cache(maxsize=4096)
def _opening(pool: Pool, hard: bool, guess: int) -> Ranking:
    return line_from(Position.start(pool, hard=hard), guess, sure=False, budget=OPENER_BUDGET)


def _turn(before: Position, after: Position, now: _Appraisal, following: _Appraisal) -> Turn:
    word, colors = after.history[-1]
    pool, words = before.pool, before.pool.words
    left = after.candidates[pool.sizes[after.candidates].argsort(kind="stable")]
    return Turn(
        word=word,
        colors=colors,
        before=before.candidates.size,
        after=after.candidates.size,
        best=masked(words[now.best]),
        cost=now.played - now.value,
        luck=now.played - 1 - following.value,
        proven=now.proven and following.proven,
        ignored=ignored_clue(before.history, word),
        others={
            key: masked(words[consult(strategy, before).guess])
            for key, strategy in STRATEGIES.items()
            if strategy.about.credit
        },
        left=() if after.won or left.size > FEW else tuple(masked(words[each]) for each in left),
        listed=bool(pool.tiers[pool.index(word)] == ANSWER),
        everyday=words[now.everyday[0]] if now.everyday else None,
        everyday_cost=now.everyday[1] - now.value if now.everyday else None,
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
