"""Unicode's bidirectional algorithm, for one line that has no embeddings, overrides or isolates.

The rules' numbers are those of https://www.unicode.org/reports/tr9/.
"""

import re
import unicodedata
from collections.abc import Sequence
from itertools import groupby

# One letter for each class, so that a rule can be a pattern. Any other class is neutral, a dot.
_LETTERS = {"L": "L", "R": "R", "AL": "A", "EN": "e", "AN": "a"}
_LETTERS |= {"ES": "-", "ET": "%", "CS": ",", "NSM": "m", "BN": "m"}


def levels(text: str) -> list[int]:
    """Each character's level. Odd levels run from right to left, and higher ones are nested."""
    classes = "".join(_LETTERS.get(unicodedata.bidirectional(char), ".") for char in text)
    if not re.search("[RAa]", classes):
        return [0] * len(text)
    overall = "R" if re.match("[^L]*[RA]", classes) else "L"
    classes = _with_numbers_resolved(overall + classes)[1:]
    sides = _with_brackets_resolved(text, re.sub("[ea]", "R", classes), overall)
    # N1 and N2: neutrals go with their two neighbors if those agree, or else with the line.
    sides = re.sub(r"([LR])\.+(?=\1)", lambda run: run[1] * len(run[0]), sides)
    level = {"L": 2, "R": 1, ".": 1} if overall == "R" else {"L": 0, "R": 1, ".": 0}
    return [2 if kind in "ea" else level[side] for kind, side in zip(classes, sides, strict=True)]


def left_to_right(levels: Sequence[int]) -> list[int]:
    """The order in which to show runs that have these levels (L2)."""
    order = list(range(len(levels)))
    for lowest in (2, 1):
        stretches = groupby(order, key=[level >= lowest for level in levels].__getitem__)
        order = [run for turns, runs in stretches for run in list(runs)[:: -1 if turns else 1]]
    return order


def _with_numbers_resolved(classes: str) -> str:
    """W1 to W7, which leave only L, R, European digits (e), Arabic digits (a) and neutrals."""
    # Marks go with their letters, and digits after Arabic letters count as Arabic.
    classes = re.sub("(.)m+", lambda run: run[1] * len(run[0]), classes)
    classes = re.sub("A[^LR]*", lambda run: run[0].replace("e", "a"), classes).replace("A", "R")
    # A number includes its separators, and signs such as % and $.
    classes = re.sub("(?<=e)[-,](?=e)", "e", re.sub("(?<=a),(?=a)", "a", classes))
    classes = re.sub("%*e[e%]*", lambda run: "e" * len(run[0]), classes)
    classes = re.sub("[-,%]", ".", classes)
    return re.sub("L[^R]*", lambda run: run[0].replace("e", "L"), classes)


def _with_brackets_resolved(text: str, sides: str, overall: str) -> str:
    """N0: a pair goes against the line only if both its contents and what precedes it do."""
    for start, end in _bracket_pairs(text):
        if inside := sides[start:end].replace(".", ""):
            before = (overall + sides[:start]).rstrip(".")[-1]
            side = overall if overall in inside else before
            sides = sides[:start] + side + sides[start + 1 : end] + side + sides[end + 1 :]
    return sides


def _bracket_pairs(text: str) -> list[tuple[int, int]]:
    pairs: list[tuple[int, int]] = []
    opened: list[int] = []
    for place, char in enumerate(text):
        category = unicodedata.category(char) if unicodedata.mirrored(char) else None
        if category == "Ps":
            opened.append(place)
        elif category == "Pe":  # which Unicode has one or two places after its partner
            starts = [at for at in opened if ord(char) - ord(text[at]) in (1, 2)]
            if starts:
                pairs.append((starts[-1], place))
                del opened[opened.index(starts[-1]) :]
    return sorted(pairs)
