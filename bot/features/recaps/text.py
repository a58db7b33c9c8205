"""The daily recap as a Discord message."""

import itertools
from collections.abc import Sequence
from dataclasses import replace

from bot.core.names import escaped, fitted
from bot.core.puzzles import day_of
from bot.core.text import counted, lines, listed, score, signed, small
from bot.features.boards.ranking import Entry
from bot.features.boards.rules import Board
from bot.features.boards.text import (
    REMEDY,
    ROBOT,
    against_par,
    gaps,
    in_a_sentence,
    in_bold,
    strategies_with,
    word_line,
)
from bot.features.recaps.rules import Mover, Notable, NotableKind, Recap, Week
from bot.features.results.rules import Feat
from bot.features.titles.text import MEDALS
from solver.feedback import FAILURE

NAMED = 30  # people; the rest are counted
NAME_WIDTH = 20


def recap_text(recap: Recap) -> str:
    board = recap.board
    puzzle = board.period.puzzles.start
    notes = gaps(replace(board, deduced=0), REMEDY)  # the word's line says that
    return lines(
        f"## Wordle {puzzle:,} recap",
        *(_scores(board) if board.players else ["Its results have been taken back."]),
        _word(board),
        *map(_notable, recap.notable),
        _week(recap.week) if recap.week else None,
        *(_month(puzzle, recap.top) if recap.top else ()),
        small(" ".join([*notes, *_legend(recap)])),
    )


def _scores(board: Board) -> list[str]:
    """A line for each score: the people who took it, and then the strategies."""
    named = {line.player for line in board.players[:NAMED]}
    found = []
    for guesses in range(1, FAILURE + 1):
        people = [line for line in board.players if line.guesses == guesses]
        names = [_person(line) for line in people if line.player in named]
        if rest := len(people) - len(names):
            names.append(f"and {rest:,} more" if names else counted(rest, "player"))
        robots = strategies_with(board, guesses)
        if names or robots:
            crown = "👑" if any(line.crown for line in people) else None
            parts = [f"**{score(guesses)}/6**", crown, ", ".join(names), robots]
            found.append(" ".join(filter(None, parts)))
    return found


def _person(line: Entry) -> str:
    name = escaped(fitted(line.name, NAME_WIDTH))
    name = f"**{name}**" if line.crown else name
    labels = [mark for mark, has in (("assisted", line.assisted), ("late", line.late)) if has]
    return f"{name} ({', '.join(labels)})" if labels else name


def _word(board: Board) -> str | None:
    word = word_line(board)
    return f"{word} · a typical player takes {board.par:.1f}" if word and board.par else word


def _notable(thing: Notable) -> str:
    who = in_bold(thing.names)
    match thing.kind:
        case NotableKind.ACE:
            return f"{Feat.ACE} {who} got it in one!"
        case NotableKind.BEST:
            return f"⭐ A personal best for {who}: a first {thing.figure}/6."
        case NotableKind.STREAK:
            return f"🔥 A {thing.figure:,}-day winning streak for {who}."


def _week(week: Week) -> str | None:
    if week.winners is None:
        return "🏆 The week's winner will be named here once its results and words are all in."
    if not week.winners:
        return None
    line = (
        f"🏆 {in_bold(week.winners)} won {in_a_sentence(week.period)}, {against_par(week.vs_par)}."
    )
    return f"{line} (Corrected by an admin.)" if week.corrected else line


def _month(puzzle: int, top: Sequence[Mover]) -> list[str]:
    month = f"{day_of(puzzle):%B}"
    last_day = day_of(puzzle + 1).day == 1
    found = [f"### {month}'s top three" if last_day else f"### {month} so far"]
    for rank, group in itertools.groupby(top, lambda mover: mover.entry.rank or 0):
        tied = list(group)
        who = listed([_mover(mover) for mover in tied], most=4)
        found.append(f"{MEDALS[rank]} `{signed(tied[0].entry.vs_par)}` {who}")
    return found


def _mover(mover: Mover) -> str:
    name = escaped(fitted(mover.entry.name, NAME_WIDTH))
    if mover.climbed is None:
        return f"{name} (new)"
    if not mover.climbed:
        return name
    return f"{name} ▲{mover.climbed}" if mover.climbed > 0 else f"{name} ▼{-mover.climbed}"


def _legend(recap: Recap) -> list[str]:
    board = recap.board
    sentences = {
        f"{ROBOT} are computer strategies.": bool(board.strategies),
        "Lower is better.": bool(recap.top),
        f"Everyone: `/leaderboard puzzle:{board.period.puzzles.start}`": len(board.players) > NAMED,
    }
    return [sentence for sentence, needed in sentences.items() if needed]
