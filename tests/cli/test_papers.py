import json
from functools import partial

import pytest

from bot.cli import papers
from solver.papers import de_silva


@pytest.fixture
def one_quick_paper(monkeypatch):
    monkeypatch.setattr(papers, "reproductions", lambda _: [partial(de_silva.reproduce, None)])


def test_it_says_what_does_not_reproduce_and_what_is_inferred(one_quick_paper, capsys):
    papers.papers(corpus=None, as_json=False)
    shown = " ".join(capsys.readouterr().out.split())
    assert "frequency of M 0.0318 0.0315 NO" in shown
    assert "words 21,952 -" in shown
    assert "from the stored letter counts (inferred reading)" in shown
    assert "34 of 37 figures reproduce, 9 of them under an inferred reading." in shown
    assert "These do not: frequency of M;" in shown


def test_json_has_each_published_figure_beside_the_measured_one(one_quick_paper, capsys):
    papers.papers(corpus=None, as_json=True)
    figure = json.loads(capsys.readouterr().out)["seed-words"]["sections"][1]["figures"][12]
    assert (figure["published"], figure["measured"], figure["reproduces"]) == (
        0.0318,
        0.0315,
        False,
    )


@pytest.mark.slow
def test_all_five_papers_are_replayed(capsys):
    papers.papers(corpus=None, as_json=True)
    keys = ["rank-one", "seed-words", "letter-chain", "spectral-q", "frequency"]
    assert list(json.loads(capsys.readouterr().out)) == keys
