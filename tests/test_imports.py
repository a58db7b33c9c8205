from graphlib import CycleError, TopologicalSorter

import grimp
import pytest


def test_there_is_no_import_circle():
    """Imports inside functions count too."""
    graph = grimp.build_graph("bot", "solver", cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    try:
        TopologicalSorter(imports).prepare()
    except CycleError as error:
        pytest.fail(" imports ".join(reversed(error.args[1])))
