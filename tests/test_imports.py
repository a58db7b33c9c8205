import subprocess
import sys
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

import grimp
import pytest

ROOT = Path(__file__).parent.parent

IMPORT_THE_BOT = """
import importlib, pkgutil, sys
import bot.cli, bot.client, bot.features
for module in pkgutil.walk_packages(bot.features.__path__, "bot.features."):
    importlib.import_module(module.name)
print(*sys.modules)
"""


def test_there_is_no_import_circle():
    """Imports inside functions count too."""
    graph = grimp.build_graph("bot", "solver", cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    try:
        TopologicalSorter(imports).prepare()
    except CycleError as error:
        pytest.fail(" imports ".join(reversed(error.args[1])))


def test_the_bots_own_process_does_not_load_matplotlib():
    command = [sys.executable, "-c", IMPORT_THE_BOT]
    loaded = subprocess.check_output(command, cwd=ROOT, text=True).split()
    assert "bot.charts.races" in loaded
    assert "matplotlib" not in loaded
