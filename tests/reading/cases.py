"""The model-labelled messages in data/, and a short way to write grids."""

import json
from pathlib import Path

import pytest


def labelled(name):
    lines = (Path(__file__).parent / "data" / name).read_text(encoding="utf-8").split("\n")
    cases = [json.loads(line) for line in lines if line]
    return [pytest.param(case["text"], case["expect"], id=case["id"]) for case in cases]


def squares(text):
    """Lower-case g, y and b between braces become squares: "{bybbg}"."""
    first, *rest = text.split("{")
    table = str.maketrans("gyb", "🟩🟨⬛")
    parts = (part.partition("}") for part in rest)
    return first + "".join(row.translate(table) + after for row, _, after in parts)
