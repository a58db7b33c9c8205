"""The words that a position leaves, for a person to read."""

from collections.abc import Mapping

from bot.core.puzzles import day_of
from bot.terminal.console import show
from solver.chances import Chance, candidate_chances, percent
from solver.hints import name_others
from solver.pool import ANSWER, masked
from solver.position import Position

PER_LINE = 12
MOST_CHANCES = 40  # they take a line each


def count_candidates(position: Position) -> str:
    """Such as "42 candidates", with a warning when none of them is a listed answer."""
    words = position.candidates
    count = f"{words.size:,} candidate{'s' * (words.size != 1)}"
    listed = position.pool.tiers[words[0]] == ANSWER
    return count if listed else f"{count}, from outside the usual answers"


def list_candidates(position: Position, most: int, past: Mapping[int, str] | None = None) -> str:
    """Their number, and then up to `most` of them: the likeliest, or the most familiar."""
    if past:
        return _list_chances(position, min(most, MOST_CHANCES), past)
    pool, words = position.pool, position.candidates
    familiar = words[pool.sizes[words].argsort(kind="stable")][:most]
    names = [masked(pool.words[word]).upper() for word in familiar]
    lines = [" ".join(names[at : at + PER_LINE]) for at in range(0, len(names), PER_LINE)]
    rest = [f"and {words.size - most:,} more"] if words.size > most else []
    return "\n".join([f"{count_candidates(position)}:", *lines, *rest])


def show_candidates(position: Position, most: int, past: Mapping[int, str] | None = None) -> None:
    """What the `candidates` command prints: the list, and the other familiar words that fit."""
    show(list_candidates(position, most, past))
    if others := name_others([position.pool.words[word] for word in position.also_fitting]):
        show(others)


def _list_chances(position: Position, most: int, past: Mapping[int, str]) -> str:
    chances = candidate_chances(position.history, past, pool=position.pool)
    lines = [f"{count_candidates(position)}:", *map(_chance_line, chances[:most])]
    if rest := chances[most:]:
        together = percent(sum(each.chance for each in rest))
        lines.append(f"and {len(rest):,} more, with {together} between them")
    return "\n".join(lines)


def _chance_line(each: Chance) -> str:
    line = f"{masked(each.word).upper()} {percent(each.chance):>5}"
    if each.puzzle is None:
        return line
    day = day_of(each.puzzle)
    return f"{line}  was the answer on {day.day} {day:%b %Y}"
