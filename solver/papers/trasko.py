"""Trasko's results on his own dictionary, web2."""

from math import sqrt

from solver.bench import Score, score
from solver.papers.figures import Paper, Section, number, ours, text
from solver.pool import Pool, read_list
from solver.position import Position
from solver.simulate import play, seeded
from solver.strategies.base import first_best
from solver.strategies.frequency import LETTER_COUNTS, Frequency, scores
from solver.strategies.vectors import distinct_sum

OPENER, GAMES, MEAN, PERCENT_LOST, GUESSES_ON_WASTE = "drant", 8496, 4.46, 5.27, 8
HISTOGRAM = (1, 153, 1430, 3214, 2322, 928, 306, 97, 34, 9, 1, 1)


def web2() -> Pool:
    return Pool.of("web2", read_list("web2.txt"))


def reproduce() -> Paper:
    pool = web2()
    result = score(Frequency(), pool)
    sections = _results(pool, result), _histogram(result)
    return Paper(Frequency.about.key, Frequency.about.credit, sections)


def _results(pool: Pool, result: Score) -> Section:
    waste = play(Frequency(), Position.start(pool), pool.index("waste"), seeded())
    unboosted = distinct_sum(pool.letters, LETTER_COUNTS)
    place = 1 + int((unboosted > unboosted[pool.index(OPENER)]).sum())
    figures = (
        number("words in the dictionary", GAMES, result.games),
        text("opener", OPENER.upper(), pool.words[first_best(scores(pool.letters))].upper()),
        ours(f"{OPENER.upper()}'s rank without the boost", place),
        number("mean", MEAN, result.mean, 0.05),
        number("% lost", PERCENT_LOST, 100 * (1 - result.solved_in_6), 0.5, digits=2),
        number("guesses on WASTE", GUESSES_ON_WASTE, len(waste)),
    )
    note = (
        "The article gives no weights. DRANT needs the tenfold boost of T, N, R, H, D and L that "
        "only the author's code has. Debian's web2 stands in for the one on macOS."
    )
    return Section("Every word of web2 as the answer", figures, note, inferred=True)


def _histogram(result: Score) -> Section:
    figures = (
        number(f"games of length {n}", games, result.histogram.get(n, 0), int(2 * sqrt(games)))
        for n, games in enumerate(HISTOGRAM, 1)
    )
    note = "The tolerance is twice the square root of the count, as for a sample of that size."
    return Section("Games by number of guesses", tuple(figures), note)
