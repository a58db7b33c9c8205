import json
import re
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from solver import best_guess, score_guess
from solver.advice import give_advice
from solver.bench import bench
from solver.feedback import to_colors
from solver.pool import Pool, load_pool
from solver.position import Position
from solver.search import UNLIMITED, best_lines, line_from
from solver.search.kernels import GUESS, NEVER, NOTES, PLACES, survey
from solver.search.root import lay_out
from solver.search.stages import search
from solver.strategies.optimal import Optimal
from tests.solver.search.brute import LOST, Brute, positions, weighted_positions

KNOWN = Path(__file__).parents[2] / "data" / "optimal-positions.jsonl"


def at(*history, pool="nyt", hard=False):
    return Position.of(load_pool(pool), [row.split() for row in history], hard=hard)


def check_against_brute_force(position, sure, weights=None):
    values = Brute(hard=position.hard, sure=sure, weights=weights).values(position)
    for keep in (1, 4):
        ranking = search(position, sure=sure, keep=keep)
        found = [(line.total, line.losses) for line in ranking.lines]
        assert ranking.proven
        assert (found or [LOST])[0] == min(values.values())
        assert found == [values[position.pool.words[line.guess]] for line in ranking.lines]


@settings(max_examples=100)
@given(positions(), st.booleans())
def test_search_agrees_with_brute_force(position, sure):
    check_against_brute_force(position, sure)


@settings(max_examples=6)
@given(positions(fewest=26, most=28), st.booleans())
def test_search_agrees_with_brute_force_where_guesses_are_packed(position, sure):
    check_against_brute_force(position, sure)


@settings(max_examples=150)
@given(weighted_positions(), st.booleans())
def test_weighted_search_agrees_with_brute_force(weighted, sure):
    check_against_brute_force(weighted[0], sure, weighted[1])


@settings(max_examples=8)
@given(weighted_positions(fewest=26, most=28), st.booleans())
def test_weighted_search_agrees_with_brute_force_where_guesses_are_packed(weighted, sure):
    check_against_brute_force(weighted[0], sure, weighted[1])


@given(st.tuples(positions(), st.none()) | weighted_positions(), st.booleans(), st.data())
def test_any_guess_is_valued_as_brute_force_values_it(weighted, sure, data):
    position, weights = weighted
    guess = data.draw(st.sampled_from(position.legal.tolist()))
    lines = line_from(position, guess, sure=sure, budget=UNLIMITED).lines
    brute = Brute(hard=position.hard, sure=sure, weights=weights)
    expected = brute.values(position)[position.pool.words[guess]]
    assert ((lines[0].total, lines[0].losses) if lines else LOST) == expected


@given(positions())
def test_among_equals_a_candidate_and_then_a_familiar_word_is_chosen(position):
    pool, values = position.pool, Brute(hard=position.hard, sure=False).values(position)
    tied = [pool.index(word) for word, value in values.items() if value == min(values.values())]
    chosen = search(position, sure=False).lines[0].guess
    merits = {word: (word not in position.candidates, pool.sizes[word]) for word in tied}
    assert merits[chosen] == min(merits.values())


def test_totals_match_those_on_which_two_other_solvers_agree():
    rows = [json.loads(line) for line in KNOWN.read_text().splitlines()]
    hints = [
        best_guess(r["history"], pool="classic", hard=r["hard"], exhaustive=True) for r in rows
    ]
    assert len(rows) == 122
    assert [(hint.candidates, hint.total, hint.proven) for hint in hints] == [
        (row["candidates"], row["optimal_total"], True) for row in rows
    ]


@pytest.mark.parametrize(
    ("pool", "hard", "opener", "total"),
    [
        ("classic", False, None, 7920),
        ("classic", True, None, 8122),
        ("classic", False, "adieu", 8370),
        ("nyt", False, None, 11219),
        ("nyt", True, None, 11627),
    ],
)
def test_playing_every_answer_takes_selbys_total(pool, hard, opener, total):
    score = bench(Optimal(exhaustive=True), load_pool(pool), hard=hard, opener=opener).score
    assert (score.total, score.solved_in_6) == (total, 1)


def test_weights_that_outgrow_a_lane_give_selbys_total_to_scale():
    start = Position.start(load_pool("classic"))
    weighted = start.weighted(start.candidates, 301)
    (line,) = line_from(weighted, start.pool.index("adieu"), sure=True, budget=UNLIMITED).lines
    assert line.total == 301 * 8370


def test_where_groups_are_large_the_best_weighted_guess_is_the_best_of_those_valued_alone():
    pool, rng = load_pool("classic"), np.random.default_rng(0)
    position = Position.start(Pool.of("part", [pool.words[w] for w in pool.answers[::4]]))
    position = position.weighted(
        position.candidates, rng.integers(1, 256, position.candidates.size)
    )
    poor = [position.pool.index(w) for w in position.pool.words if len(set(w)) <= 3][:8]
    among = np.isin(position.pool.everything, poor)
    alone = [line_from(position, guess, sure=False, budget=UNLIMITED).lines[0] for guess in poor]
    assert search(position, sure=False, among=among).lines[0] == min(alone, key=lambda x: x.total)


@pytest.mark.parametrize("hard", [False, True])
@pytest.mark.parametrize("heaviest", [1, 3, 255])
def test_notes_on_other_groups_never_put_a_floor_above_the_cost(heaviest, hard):
    position = at("crane BBBBB", pool="classic", hard=hard)
    size, others = position.candidates.size, np.setdiff1d(position.legal, position.candidates)
    weights = np.random.default_rng(0).integers(1, heaviest + 1, size)
    root = lay_out(position.weighted(position.candidates, weights), others[::8], 5, sure=False)
    noting, columns = root.for_thread(0), root.alike_together()[:400].tolist()
    for column in columns:
        cost = root.for_thread(0).price(column, NEVER * PLACES)  # with no notes to go by
        assert noting.price(column, (cost + 1) * PLACES) == cost
    assert noting.node.sheet.most_heads[-1] > NOTES  # so the oldest have made way


@pytest.mark.parametrize("hard", [False, True])
@pytest.mark.parametrize("opener", ["crane", "house"])
def test_an_opener_priced_in_one_go_costs_what_its_replies_add_up_to(opener, hard):
    start = Position.start(load_pool("classic"), hard=hard)
    start, guess = start.weighted(start.candidates, 1), start.pool.index(opener)  # with no book
    for sure in (False, True):
        apart = line_from(start, guess, sure=sure, budget=UNLIMITED // 2)
        assert line_from(start, guess, sure=sure, budget=UNLIMITED) == apart


@pytest.mark.parametrize("hard", [False, True])
def test_a_floor_that_leaves_out_light_rows_is_never_above_the_cost(hard):
    position = at("crane BBBBB", pool="classic", hard=hard)
    weights = np.random.default_rng(0).choice([1, 5, 255], position.candidates.size)
    position = position.weighted(position.candidates, weights)
    root = lay_out(position, np.setdiff1d(position.legal, position.candidates), 5, sure=False)
    for column in root.order[:3000:100].tolist():
        guess = int(root.node.sheet.words[column])
        (line,) = line_from(position, guess, sure=False, budget=UNLIMITED).lines  # group by group
        cost = line.total * GUESS + line.losses
        assert root.for_thread(0).price(column, (cost + 1) * PLACES) == cost


@pytest.mark.parametrize("hard", [False, True])
def test_where_many_guesses_lose_each_is_valued_as_brute_force_values_it(hard):
    words, mixed = load_pool("classic").words, 0
    alike = [word for word in words if re.match(".[ao].er|.ight|.a[nr]k[ys]", word)]
    for seed in range(12):
        rng = np.random.default_rng(seed)
        answers, others = rng.choice(alike, 20, replace=False), rng.choice(words, 14)
        pool = Pool.of("small", answers.tolist(), [*others.tolist(), "xyzzy"])
        blank = [("xyzzy", "BBBBB")] * (1 if hard else 2)
        position = Position.of(pool, blank, hard=hard)
        values = Brute(hard=hard, sure=True).values(position)
        others = np.setdiff1d(position.legal, position.candidates)
        root = lay_out(position, others, position.turns_left, sure=True).for_thread(10)
        for column in root.order.tolist():  # on one root, so that each may rule out the next
            cost = root.price(column, NEVER * PLACES)
            found = LOST if cost is None else divmod(cost, GUESS)
            assert found == values[pool.words[root.node.sheet.words[column]]]
        mixed += LOST in values.values() and min(values.values()) < LOST
    assert mixed >= 4


def plain_survey(patterns, weights):
    """One guess's groups, the weight that it misses, and its pairs, each by its lighter row."""
    seen, missed, pairs = Counter(), 0, 0
    for pattern, weight in zip(patterns, weights, strict=True):
        missed += weight * (seen[pattern] > 0)
        pairs += weight * min(seen[pattern], 255)
        seen[pattern] += 1
    return len(seen), missed, pairs


@pytest.mark.parametrize("heaviest", [1, 255])
@pytest.mark.parametrize("size", [3, 4, 5, 6, 23, 257, 800])
def test_a_survey_agrees_with_a_plain_count(size, heaviest):
    start, rng = Position.start(load_pool("nyt")), np.random.default_rng(size)
    words = rng.choice(start.candidates, size, replace=False)
    position = start.weighted(words, rng.integers(1, heaviest + 1, size))
    poor = np.array([start.pool.index(word) for word in ("qajaq", "xylyl", "immix")])
    root = lay_out(position, poor, 6, sure=False)
    sheet, found = root.node.sheet, survey(root.search, root.node, NEVER)
    weights, promises = sheet.weights.tolist(), {key % PLACES: key // PLACES for key in found.keys}
    assert len(promises) >= size
    for column, promise in promises.items():
        groups, missed, pairs = plain_survey(sheet.table[:, column].tolist(), weights)
        floor = 2 * sum(weights) + missed - (weights[column] if column < size else 0)
        assert (found.groups[column], found.floors[column]) == (groups, floor * GUESS)
        assert promise == 4 * pairs + size * floor


def test_a_search_cut_short_gives_a_line_but_no_proof():
    position = at("crane BBBBB", pool="classic")
    hasty, exact = search(position, sure=False, budget=1, keep=4), search(position, sure=False)
    assert (hasty.proven, exact.proven, len(hasty.lines)) == (False, True, 4)
    assert hasty.lines[0].total >= exact.lines[0].total


def test_a_search_cut_short_never_proves_that_there_is_no_sure_win():
    position = at("tarse BBYBY", hard=True)
    hasty = search(position, sure=True, budget=1)
    assert (hasty.lines, hasty.proven) == ((), False)
    assert search(position, sure=True).lines


def test_a_hard_hint_finds_a_sure_win_that_takes_most_of_its_budget():
    assert best_guess([("smoke", "BBBBY")], hard=True).win_chance == 1
    assert give_advice([("smoke", "BBBBY")], hard=True).hint.win_chance == 1


def test_results_do_not_depend_on_earlier_searches_or_other_threads():
    asked = [at(row, hard=hard) for row in ("fjord BBBBB", "salet BYBBB") for hard in (False, True)]

    def ask(position):
        return search(position, sure=False, budget=20_000_000, keep=4)

    first = [ask(position) for position in asked]
    with ThreadPoolExecutor(3) as threads:
        assert list(threads.map(ask, asked[::-1] * 2)) == first[::-1] * 2
    assert {ranking.proven for ranking in first} == {False, True}


def test_another_pool_gets_its_opener_from_the_search():
    pool = Pool.of("nyt", ["batch", "catch", "hatch", "latch", "match"], ["climb"])
    (line,) = best_lines(Position.start(pool), sure=True, budget=UNLIMITED).lines
    assert (pool.words[line.guess], line.total) == ("climb", 10)


@pytest.mark.parametrize(("guesses", "answers"), [(300, 40), (40, 300)])
def test_the_table_agrees_with_the_plain_scorer_whichever_way_it_is_filled(guesses, answers):
    pool = load_pool("nyt")
    words = np.random.default_rng(0).permutation(pool.everything)[:300]
    table = pool.table(words[:guesses], words[:answers]).tolist()
    texts = [pool.words[word] for word in words]
    expected = [[score_guess(g, answer) for answer in texts[:answers]] for g in texts[:guesses]]
    assert [[to_colors(pattern) for pattern in row] for row in table] == expected
