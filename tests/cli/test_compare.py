from bot.cli.compare import show_comparison
from solver import Comparison, Run
from solver.strategies import STRATEGIES
from tests.cli.running import printed_json, refusal


def test_json_has_every_strategy_playing_to_the_word():
    comparison = printed_json("compare", "CRANE", "--pool", "classic")
    assert list(comparison) == ["word", "par", "runs"]
    assert list(comparison["runs"]) == list(STRATEGIES)
    assert {run["words"][-1] for run in comparison["runs"].values()} == {"crane"}
    assert comparison["runs"]["optimal"]["words"][0] == "salet"


def test_the_table_runs_from_best_to_worst_and_explains_a_loss(capsys):
    lost = ("catch", "hatch", "latch", "match", "patch", "batch", "watch")
    runs = {"minimax": Run(7, lost), "random": Run(4.5, ("a****", "watch"))}
    show_comparison(Comparison("watch", 4.875, runs))
    lines = [" ".join(line.split()) for line in capsys.readouterr().out.splitlines()]
    assert lines[0].startswith("Par for WATCH is 4.88")
    assert lines[3:5] == ["random 4.50 A**** WATCH", "minimax 7 " + " ".join(lost).upper()]
    assert "counts as 7" in lines[-1]


def test_an_unknown_word_gets_near_matches():
    assert "CRANE" in refusal("compare", "crnae")
