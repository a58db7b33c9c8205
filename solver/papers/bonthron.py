"""Bonthron's Tables 1 to 3."""

from collections.abc import Iterator, Sequence
from statistics import fmean

from solver.bench import Score, score
from solver.papers.figures import Figure, Paper, Section, number, one_of, spelled
from solver.papers.large_pool import Reading, exact_filter, weak_filter
from solver.pool import Pool, Words, load_pool
from solver.strategies.base import TIE, Floats, first_best
from solver.strategies.rank_one import RANK_ONE, RANK_ONE_COUNTS, RankOne, cosines, degrees
from solver.strategies.vectors import counts

FORMS = {"positional": RANK_ONE, "counts": RANK_ONE_COUNTS}
TABLE_1 = {
    "counts": {"crunk": 36, "clump": 44, "runny": 45, "under": 49, "clamp": 53, "camps": 57},
    "positional": {"crunk": 54, "clump": 24, "runny": 83, "under": 90, "clamp": 31, "camps": 64},
}
# The mean of the games won, and the percentage won.
TABLE_3 = {
    ("positional", "slate"): (4.04, 98.7),
    ("positional", "alert"): (4.10, 98.1),
    ("positional", "soare"): (4.13, 97.8),
    ("positional", "bares"): (4.14, 98.3),
    ("positional", "sores"): (4.26, 97.5),
    ("counts", "slate"): (4.15, 96.3),
    ("counts", "alert"): (4.21, 96.2),
    ("counts", "soare"): (4.22, 93.4),
    ("counts", "bares"): (4.27, 95.9),
    ("counts", "sores"): (4.40, 93.1),
}
TABLE_3_RANDOM = (4.59, 88.2)
TOLERANCES = {"positional": (0.06, 0.5), "counts": (0.12, 2.5), "random": (0.06, 1.0)}
RANDOM_SEEDS = 3


def reproduce() -> Paper:
    pool = load_pool("classic")
    sections = table_1(), table_2(pool), table_3(pool), other_readings(pool)
    return Paper(RANK_ONE.about.key, RANK_ONE.about.credit, sections)


def table_1() -> Section:
    figures = []
    for form, angles in TABLE_1.items():
        pool = Pool.of("example", list(angles))
        closeness = _closeness(form, pool, pool.everything)
        for word, angle in angles.items():
            measured = degrees(closeness[pool.index(word)])
            figures.append(number(f"{form}, {word.upper()}", angle, measured, 1, digits=2))
    note = "The paper rounds the counts angles, but truncates the positional ones."
    return Section("Table 1: angles of the six-word example, in degrees", tuple(figures), note)


def table_2(pool: Pool) -> Section:
    def closest(form: str, words: Words, *, repeats: bool = True) -> list[str]:
        closeness = _closeness(form, pool, words)
        if not repeats:
            closeness *= counts(pool.letters[words]).max(axis=1) == 1
        return spelled(pool, words[closeness >= closeness.max() - TIE])

    plain = closest("positional", pool.everything, repeats=False)
    figures = (
        one_of("counts, answers", "alert", closest("counts", pool.answers)),
        one_of("positional, answers", "slate", closest("positional", pool.answers)),
        one_of("counts, all guesses", "soare", closest("counts", pool.everything)),
        one_of("positional, all guesses", "sores", closest("positional", pool.everything)),
        one_of("the same, no letter twice", "bares", plain),
    )
    return Section("Table 2: the best openers", figures)


def table_3(pool: Pool) -> Section:
    reading = Reading(pool, weak_filter, answers_first=True)
    figures: list[Figure] = []
    for (form, opener), published in TABLE_3.items():
        scores = [play(reading, FORMS[form], opener)]
        figures += _row(f"{form}, {opener.upper()}", published, scores, TOLERANCES[form])
    scores = [reading.random_score(seed) for seed in range(RANDOM_SEEDS)]
    figures += _row(f"random, {RANDOM_SEEDS} seeds", TABLE_3_RANDOM, scores, TOLERANCES["random"])
    note = (
        "The paper does not say which words are candidates, how they are filtered, or in what "
        "order they stand. This is the reading that fits best: all 12,972 guesses are candidates, "
        "the filter never infers how often a letter occurs, and ties go to real answers."
    )
    return Section("Table 3: games on the 2,315 answers", tuple(figures), note, inferred=True)


def other_readings(pool: Pool) -> Section:
    scores = {
        "answers only": score(RANK_ONE, pool),
        "all guesses": play(Reading(pool, exact_filter, False), RANK_ONE, "slate"),
        "all, answers first": play(Reading(pool, exact_filter, True), RANK_ONE, "slate"),
    }
    published, tolerances = TABLE_3["positional", "slate"], TOLERANCES["positional"]
    rows = (_row(name, published, [result], tolerances) for name, result in scores.items())
    return Section(
        "Table 3's positional SLATE, with an exact filter and other candidates",
        tuple(figure for row in rows for figure in row),
        '"All guesses" is closest to the text, and "answers only" is how Wordpar plays. Much of '
        "the paper's gain over random seems to come from a list that has the real answers first.",
        rival=True,
    )


def play(reading: Reading, form: RankOne, opener: str) -> Score:
    """One row of Table 3."""

    def pick(words: Words) -> int:
        if words.size == 1:
            return int(words[0])
        return int(words[first_best(cosines(form.encode(reading.pool.letters[words])))])

    return reading.score(pick, opener)


def _closeness(form: str, pool: Pool, words: Words) -> Floats:
    return cosines(FORMS[form].encode(pool.letters[words]))


def _row(
    name: str,
    published: tuple[float, float],
    scores: Sequence[Score],
    tolerances: tuple[float, float],
) -> Iterator[Figure]:
    mean, won = fmean(s.wins.mean for s in scores), fmean(100 * s.solved_in_6 for s in scores)
    yield number(f"{name} (mean of wins)", published[0], mean, tolerances[0])
    yield number(f"{name} (% won)", published[1], won, tolerances[1], digits=1)
