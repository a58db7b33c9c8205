"""The examples in the README and the manual are run, and their links are followed."""

import doctest
import re
import shlex
from pathlib import Path

import pytest

from tests.cli.running import printed

ROOT = Path(__file__).parent.parent
PAGES = {
    str(page.relative_to(ROOT)): page.read_text(encoding="utf-8")
    for page in sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])
}
FILES = re.findall(r"Save it as `(.*)`:\n\n```python\n([^`]*)```", PAGES["docs/python.md"])
COMMANDS = [
    example
    for text in PAGES.values()
    for example in re.findall(r"```console\n\$ (?:wordpar|python3 run.py) (.*)\n([^`]*)```", text)
]


def untimed(lines):
    """Without the column of CPU seconds that `bench` prints."""
    return [re.sub(r"(% +\d+) +\d+\.\d\d  ", r"\1 ", line.rstrip()) for line in lines]


@pytest.mark.parametrize(("command", "output"), COMMANDS, ids=[command for command, _ in COMMANDS])
def test_a_command_prints_what_is_shown(command, output):
    for name, code in FILES:
        Path(name).write_text(code, encoding="utf-8")
    lines = printed(*shlex.split(command)).splitlines()
    assert untimed(lines) == untimed(output.splitlines())


@pytest.mark.parametrize("page", [page for page, text in PAGES.items() if "```pycon" in text])
def test_python_examples_give_what_is_shown(page):
    result = doctest.testfile(str(ROOT / page), module_relative=False, encoding="utf-8")
    assert result.attempted
    assert not result.failed


@pytest.mark.parametrize("page", PAGES)
def test_links_lead_to_pages_and_headings_that_exist(page):
    for path, heading in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", PAGES[page]):
        target = (ROOT / page).parent / path if path else ROOT / page
        assert target.exists()
        if heading:
            headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE)
            assert heading in [
                re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings
            ]
