import json
from pathlib import Path

import pytest
from typer import Exit

from bot.cli.bench import bench
from solver.strategies.optimal import Optimal
from tests.cli.running import printed_json, refusal, wordpar


def run(*strategies, pool="classic", **options):
    bench(strategies=list(strategies), pool_name=pool, **options)


@pytest.fixture
def rhymes():
    Path("rhymes").write_text("batch\ncatch\nhatch\nlatch\nmatch\n")


@pytest.fixture
def answers():
    Path("a.csv").write_text("puzzle,word\n0,cigar\n1,rupee\n2,waste\n4,cigar\n")


def test_json_has_the_documented_fields(capsys):
    run("FREQUENCY", "frequency", as_json=True)
    (result,) = json.loads(capsys.readouterr().out).values()
    assert result.pop("cpu_seconds") > 0
    assert result == {
        "opener": "drant",
        "games": 2315,
        "total": 8802,
        "mean": 8802 / 2315,
        "solved_in_6": 2298 / 2315,
        "worst": 8,
        "histogram": {"2": 121, "3": 764, "4": 986, "5": 363, "6": 64, "7": 11, "8": 6},
        "across_seeds": None,
    }


def test_the_table_is_plain_with_the_best_first_and_the_chart_is_a_png(capsys):
    run("seed-words", "frequency", plot=Path("chart.png"))
    title, _, first, second = capsys.readouterr().out.splitlines()
    assert title == "All 2,315 classic answers, each played to the end"
    assert first.split()[:6] == ["frequency", "DRANT", "3.8022", "8802", "99.27%", "8"]
    assert second.split()[7:] == ["1", "40", "667", "1146", "385", "66", "9", "1"]
    assert Path("chart.png").read_bytes().startswith(b"\x89PNG")


def test_chance_is_shown_with_its_seed_and_an_interval(rhymes, capsys):
    run("random", pool="rhymes", seed=7)
    shown = capsys.readouterr().out
    assert "the row is seed 7. Over 20 seeds" in shown and "95% interval" in shown


@pytest.mark.parametrize("exhaustive", [False, True])
def test_exhaustive_reaches_the_search(rhymes, monkeypatch, exhaustive):
    searchers, choose = set(), Optimal.choose
    monkeypatch.setattr(Optimal, "choose", lambda it, *rest: searchers.add(it) or choose(it, *rest))
    run("optimal", pool="rhymes", opener="batch", exhaustive=exhaustive)
    assert searchers == {Optimal(exhaustive)}


@pytest.mark.parametrize(
    ("key", "options", "message"),
    [
        ("spectral", {}, "spectral-q"),
        ("frequency", {"pool": "web2"}, "nyt or classic"),
        ("frequency", {"opener": "slaet"}, "Did you mean SLATE"),
        ("frequency", {"opener": ""}, "five letters"),
    ],
)
def test_bad_input_is_told_the_valid_or_nearest_values(key, options, message, capsys):
    with pytest.raises(Exit):
        run("seed-words", key, **options)
    shown = capsys.readouterr()
    assert (shown.out, message in shown.err) == ("", True)


def test_results_are_not_lost_to_a_chart_that_cannot_be_written(rhymes, capsys):
    with pytest.raises(Exit):
        run("frequency", pool="rhymes", plot=Path("absent/chart.png"))
    shown = capsys.readouterr()
    assert "frequency" in shown.out and "Cannot write" in shown.err


def test_real_puzzles_are_played_with_both_ends_and_a_gap_is_told(answers):
    args = "bench --pool classic --strategy frequency --answers a.csv --puzzles 1-4 --json"
    result = wordpar(*args.split())
    # RUPEE, WASTE and CIGAR take this strategy 4, 7 and 4 guesses.
    assert json.loads(result.stdout)["frequency"]["histogram"] == {"4": 2, "7": 1}
    assert "for want of an answer: 1." in result.stderr


def test_forecast_joins_the_others_on_real_puzzles(answers):
    results = printed_json("bench", "--answers", "a.csv", "--puzzles", "2", "--opener", "waste")
    assert results["forecast"]["histogram"] == results["optimal"]["histogram"] == {"1": 1}


@pytest.mark.parametrize(
    ("puzzles", "cause"),
    [("4-1", "no range"), ("last", "no range"), ("", "no range"), ("9-12", "run from 0 to 4")],
)
def test_a_bad_range_is_refused(answers, puzzles, cause):
    assert cause in refusal("bench", "--answers", "a.csv", "--puzzles", puzzles)
