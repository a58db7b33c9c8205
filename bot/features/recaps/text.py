"""The daily recap as a Discord message."""

import itertools
from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import partial

from bot.charts import Drawing
from bot.charts.grids import ShownGame, grids_chart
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
from bot.features.recaps.highlights import Notable, NotableKind
from bot.features.recaps.rules import Mover, Recap, Week
from bot.features.results.rules import Feat
from bot.features.strategies.rules import RIVAL
from bot.features.titles.text import MEDALS
from solver.feedback import FAILURE, TURNS, score_guess

NAMED = 30  # people; the rest are counted
NAME_WIDTH = 20


def recap_text(recap: Recap) -> str:
    board = recap.board
    puzzle = board.period.puzzles.start
    notes = gaps(replace(board, deduced=0), REMEDY)  # the word's line says that
    return lines(
        f"## Wordle {puzzle:,} recap",
        *(
            _scores(board, recap.in_the_app or ())
            if board.players
            else ["Its results have been taken back."]
        ),
        _word(board),
        *map(_notable, recap.notable),
        _week(recap.week) if recap.week else None,
        *(_month(puzzle, recap.top) if recap.top else ()),
        small(" ".join([*notes, *_legend(recap)])),
    )


def recap_drawings(recap: Recap) -> list[Drawing]:
    """Everyone's grid beside the rival's. The Wordle app's recap has such a picture already."""
    board = recap.board
    if not recap.grids or recap.in_the_app is not None:
        return []
    games = [
        ShownGame(
            line.name,
            f"{score(line.guesses)}/6",
            recap.grids.get(line.player or 0, ()),
            crown=line.crown,
        )
        for line in board.players
    ]
    if board.spoilers and (run := board.spoilers.runs.get(RIVAL)):
        word, guesses = board.spoilers.word, run.words[:TURNS]
        masked = not all(map(str.isalpha, guesses))  # a slur, whose colors cannot be worked out
        grid = [] if masked else [score_guess(guess, word) for guess in guesses]
        ahead = sum(line.guesses <= run.guesses for line in board.players)
        games.insert(ahead, ShownGame(RIVAL, f"{score(run.guesses)}/6", grid, is_strategy=True))
    return [partial(grids_chart, f"Wordle {board.period.puzzles.start:,}", games)]


def _scores(board: Board, in_the_app: Collection[int]) -> list[str]:
    """A line for each score: the people who took it, and then the strategies.

    Those who played in the Wordle app are left to its own recap.
    """
    players = [line for line in board.players if line.player not in in_the_app]
    named = {line.player for line in players[:NAMED]}
    found = []
    for guesses in range(1, FAILURE + 1):
        people = [line for line in players if line.guesses == guesses]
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
        case NotableKind.ESCAPE:
            return f"🪤 The best escape: {who}, after {thing.figure} rows stuck on four greens."
        case NotableKind.LEAP if thing.figure:
            return f"🚀 {who} got it without ever seeing two colored tiles at once."
        case NotableKind.LEAP:
            return f"🚀 {who} got it with nothing but gray to go on."
        case NotableKind.LAST_GUESS:
            return f"😅 {who} got it on the very last guess."
        case NotableKind.COMEBACK:
            return f"💪 {who} began with five grays, and still got it in {thing.figure}."
        case NotableKind.FINISH:
            greens = counted(thing.figure, "green") if thing.figure else "no green"
            return f"🚀 The biggest leap: {who}, from {greens} to all five."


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
