"""What Discord and the terminal say of a board, narrow enough for a phone."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial

from rich.cells import cell_len

from bot.charts import Drawing
from bot.core.models import Missed
from bot.core.names import escaped, fitted
from bot.core.puzzles import day_of
from bot.core.text import (
    code_block,
    columns,
    counted,
    dashed,
    dated,
    lines,
    listed,
    score,
    shown,
    signed,
    small,
)
from bot.features.answers.rules import WhyUnknown
from bot.features.boards.matrix import LONGEST_BREAK, SOON
from bot.features.boards.periods import Length, Period
from bot.features.boards.ranking import Entry, Matchup, Race
from bot.features.boards.rules import Board, EmptyBoardAdvice, Spoilers, TitleLeaders
from bot.features.strategies.rules import RIVAL, UNKNOWN_PAR
from solver.strategies import FORECAST
from solver.strategies.forecast import BEATS_OPTIMAL

STRATEGY = "·"  # in place of a rank
ROBOT = "🤖"
HELPED, LATE = "†", "‡"
DAY_HEADER = ("#", "Name", "Guesses", "")
PERIOD_HEADER = ("#", "Name", "±Par", "Mean", "N", "W-D-L")
_MISSED_RULES = {
    Missed.SKIP: "Missed days are skipped.",
    Missed.PAR_PLUS_ONE: "A missed day counts as par+1.",
    Missed.FAIL: "A missed day counts as a fail.",
}
_WHY_UNKNOWN = {
    WhyUnknown.FEED_OFF: "the answer feed is off",
    WhyUnknown.FEED_DOWN: "the answer feed is not responding",
    WhyUnknown.FETCHING: "the answer feed is still being read",
    WhyUnknown.DEDUCING: "the grids are still being read",
    WhyUnknown.NOT_IN_FEED: "missing from the answer feed",
}

WIDTH = 32  # characters of a code block on a small phone
NARROWEST_NAME, WIDEST_NAME = 10, 18
PAGE = 25  # people, whether or not there are strategies beside them
REMEDY = "An admin can set it with `/admin answer`."


RECORD = ("Won", "Drew", "Lost")
ABOUT = f"A strategy is a computer player. `{RIVAL}` is the perfect solver, but luck can beat it."


def period_name(period: Period) -> str:
    first = period.puzzles.start
    return {
        Length.DAY: f"Wordle {first:,} · {day_of(first):%a} {dated(first)}",
        Length.WEEK: f"Week of {dated(first)}",
        Length.MONTH: f"{day_of(first):%B %Y}",
        Length.YEAR: str(day_of(first).year),
        Length.ALL: "All time",
    }[period.length]


def in_a_sentence(period: Period) -> str:
    return period_name(period).replace("Week", "the week")


def board_heading(board: Board) -> str:
    parts = [period_name(board.period)]
    if board.period.length is not Length.DAY and board.played:
        parts.append(counted(len(board.played), "puzzle"))
    if board.hard:
        parts.append("hard mode")
    return " · ".join(parts)


def against_par(strokes: float) -> str:
    """A mean against par, in words."""
    if not round(strokes, 2):
        return "level with a typical player"
    side = "better than" if strokes < 0 else "behind"
    return f"{abs(strokes):.2f} guesses a game {side} a typical player"


def missed_rule_text(rule: Missed, length: Length) -> str:
    if rule is Missed.FAIR and length in LONGEST_BREAK:
        days = LONGEST_BREAK[length]
        return f"A missed day counts as par+1, but one break of up to {days} days is free."
    return _MISSED_RULES[Missed.SKIP if rule is Missed.FAIR else rule]


def board_rows(board: Board, players: Sequence[Entry], name_width: int) -> list[tuple[str, ...]]:
    """A header, then these players among the strategies and par, then the unranked."""
    one_day = board.period.length is Length.DAY
    cells = _day_cells if one_day else _period_cells
    ranked = [*(line for line in players if line.rank), *board.strategies]
    placed = [(line.vs_par, cells(line, name_width)) for line in ranked]
    if board.par is not None:
        par = f"{board.par:.2f}"
        placed.append((0, ("", "par", par, "") if one_day else ("", "par", "", par, "", "")))
    return [
        DAY_HEADER if one_day else PERIOD_HEADER,
        *(row for _, row in sorted(placed, key=lambda item: item[0])),
        *(cells(line, name_width) for line in players if not line.rank),
    ]


def legend(board: Board, *, records: bool = True) -> list[str]:
    """What the labels and columns mean, as far as this board has them.

    `records` is whether the table has the columns N and W-D-L, for which a phone has no room.
    """
    players = board.players
    marked = f"Rows with {STRATEGY}" if records else f"{ROBOT} and {STRATEGY}"
    parts = [f"{marked} are strategies: computer players."] if board.strategies else []
    if board.period.length is Length.DAY:
        sentences = {
            "Par is what a typical player takes.": board.par is not None,
            "👑 is the day's best fair win.": any(line.crown for line in players),
            "A star is hard mode.": any(line.hard for line in players),
            "Assisted had a hint.": any(line.assisted for line in players),
            "Late is after the word was shown.": any(line.late for line in players),
        }
    else:
        sentences = {
            "±Par is guesses a game against a typical player; lower is better.": True,
            "A fail is 7 guesses.": any(line.failures for line in players),
            "N is games.": records,
            f"W-D-L is wins, draws and losses against {RIVAL}.": records and bool(board.strategies),
            missed_rule_text(board.missed_rule.missed, board.period.length): True,
            f"{HELPED} had hints in some games, which count as par at best.": any(
                line.assisted for line in players
            ),
            f"{LATE} has late results, posted after the word was shown. They count here, "
            "but not toward a title.": any(line.late for line in players),
            f"Play {counted(board.needed, 'game')} to be ranked.": not all(
                line.rank for line in players
            ),
        }
    return parts + [sentence for sentence, needed in sentences.items() if needed]


def gaps(board: Board, remedy: str) -> list[str]:
    """Why the strategies are missing from some puzzles, and what to do about it."""
    one_day = board.period.length is Length.DAY
    notes = []
    counted_as = "" if one_day else f" there, and par is taken as {UNKNOWN_PAR:.0f}"

    def words(count: int) -> str:
        return "The word" if one_day else f"The word of {counted(count, 'puzzle')}"

    if board.why_unknown:
        advice = "This will update itself." if board.why_unknown in SOON else remedy
        notes.append(
            f"{words(board.unknown)} is not known ({_WHY_UNKNOWN[board.why_unknown]}), "
            f"so the strategies are missing{counted_as}. {advice}"
        )
    if board.unlisted:
        notes.append(f"{words(board.unlisted)} is one that no strategy knows{counted_as}.")
    if board.unconfirmed:
        notes.append(
            f"{words(board.unconfirmed)} is unconfirmed: it comes from a member's posted game."
        )
    if board.deduced:
        notes.append(f"{words(board.deduced)} was deduced from the grids.")
    if board.misfits:
        which = "" if one_day else f" of Wordle {listed([f'{p:,}' for p in board.misfits])}"
        notes.append(f"The word{which} does not fit the grids. {remedy}")
    return notes


def race_drawings(board: Board, race: Race) -> list[Drawing]:
    """None for a board with nobody on it."""
    name = period_name(board.period)
    return named_race(f"{name} · hard mode" if board.hard else name, race)


def named_race(name: str, race: Race) -> list[Drawing]:
    from bot.charts.races import race_chart  # slow to import

    if not race.players:
        return []
    return [partial(race_chart, name, race.players, race.strategies, race.ranks, race.caller)]


def pages(board: Board) -> int:
    return max(1, math.ceil(len(board.players) / PAGE))


def on_page(board: Board, page: int, caller: int) -> list[Entry]:
    """One page's people, and the caller wherever they are."""
    places = range(page * PAGE, (page + 1) * PAGE)
    return [
        line for place, line in enumerate(board.players) if place in places or line.player == caller
    ]


def board_text(board: Board, page: int, caller: int) -> str:
    players, one_day = on_page(board, page, caller), board.period.length is Length.DAY
    in_table = [line for line in board.strategies if line.name == RIVAL and not one_day]
    count = counted(len(board.players), "player")
    has_table = bool(players or board.strategies)
    return lines(
        f"**{board_heading(board)}**",
        _nobody(board, board.advice) if board.advice else None,
        _leaders(board, board.leaders) if board.leaders else None,
        code_block(_table(replace(board, strategies=in_table), players)) if has_table else None,
        *(_strategies_by_score(board) if one_day else [_other_strategies(board)]),
        word_line(board),
        *gaps(board, REMEDY),
        small(_short_legend(board)) if has_table else None,
        small(f"Page {page + 1} of {pages(board)} · {count}") if pages(board) > 1 else None,
    )


def legend_text(board: Board) -> str:
    sentences = legend(board, records=False)
    return lines(f"**{board_heading(board)}**", *(f"- {sentence}" for sentence in sentences))


def strategies_with(board: Board, guesses: int) -> str | None:
    """The strategies that took so many guesses on a day."""
    keys = [f"`{line.name}`" for line in board.strategies if line.guesses == guesses]
    return f"{ROBOT} {' '.join(keys)}" if keys else None


def word_line(board: Board) -> str | None:
    if not board.spoilers:
        return None
    line = f"The word was ||{shown(board.spoilers.word)}||"
    return f"{line} (deduced)" if board.deduced else line


def in_bold(names: Iterable[str], most: int = 4) -> str:
    return listed([f"**{escaped(name)}**" for name in names], most)


def widest_that_fits(*layouts: Callable[[int], list[str]]) -> list[str]:
    """The first layout that fits a phone, given as much room for a name as it can have."""
    for layout in layouts:
        narrowest = layout(NARROWEST_NAME)
        if _excess(narrowest) > 0:
            continue
        width = WIDEST_NAME
        while width > NARROWEST_NAME:
            if (excess := _excess(table := layout(width))) <= 0:
                return table
            width -= excess
        break
    return narrowest


def detail_text(board: Board, page: int, caller: int, matchups: Mapping[str, Matchup]) -> str:
    """`matchups` are the caller's."""
    heading = f"**{board_heading(board)}**"
    if not board.strategies:
        return lines(heading, "The strategies have no games here, since no word is known.")
    keys = [entry.name for entry in board.strategies]
    about = small(f"{ABOUT} {BEATS_OPTIMAL}" if FORECAST in keys else ABOUT)
    if board.period.length is Length.DAY:
        waiting = "Their guesses are shown here once the day is over."
        games = lines(word_line(board), *_games(board.spoilers)) if board.spoilers else waiting
        return lines(heading, _one_day(matchups), games, about)
    players = [line for line in on_page(board, page, caller) if any(line.record)]
    return lines(
        heading,
        f"You against each strategy, on the words you played:\n{matchups_table(matchups)}"
        if matchups
        else "You have no game here to set beside the strategies'.",
        f"Everyone against `{RIVAL}`:\n{_against_rival(players)}" if players else None,
        about,
    )


def matchups_table(matchups: Mapping[str, Matchup]) -> str:
    rows = [
        (key, f"{matchup.mean:.2f}", *map(str, matchup.record)) for key, matchup in matchups.items()
    ]
    return code_block(columns([("Against", "Avg", *RECORD), *rows]))


def _rank(line: Entry) -> str:
    return STRATEGY if line.player is None else str(line.rank or "-")


def _day_cells(line: Entry, width: int) -> tuple[str, ...]:
    labels = {"👑": line.crown, "assisted": line.assisted, "late": line.late}
    guesses = f"{score(line.mean)}*" if line.hard else score(line.mean)
    return (
        _rank(line),
        _name(line, width),
        guesses,
        " ".join(label for label, has in labels.items() if has),
    )


def _period_cells(line: Entry, width: int) -> tuple[str, ...]:
    labels = (HELPED if line.assisted else "") + (LATE if line.late else "")
    name = _name(line, width - len(labels)) + labels
    record = dashed(line.record) if any(line.record) else ""
    return _rank(line), name, signed(line.vs_par), f"{line.mean:.2f}", str(line.games), record


def _name(line: Entry, width: int) -> str:
    """A strategy's key is never cut."""
    return line.name if line.player is None else fitted(line.name, width)


def _excess(table: Sequence[str]) -> int:
    return max(map(cell_len, table)) - WIDTH


def _table(board: Board, players: Sequence[Entry]) -> list[str]:
    def day(width: int, assisted: str = "assisted") -> list[str]:
        _, *rows = board_rows(board, players, width)
        cells = [
            (rank, name, f"{score:4} {labels.replace('assisted', assisted)}")
            for rank, name, score, labels in rows
        ]
        return columns([("#", "Name", "Guesses"), *cells], left=(1, 2))

    def period(width: int, kept: Sequence[int] = (0, 1, 2, 3, 4)) -> list[str]:
        _, *rows = board_rows(board, players, width)
        header = ("#", "Name", "±Par", "Avg", "Games")
        return columns([[row[column] for column in kept] for row in (header, *rows)], left=(1,))

    if board.period.length is Length.DAY:
        return widest_that_fits(day, lambda width: day(width, "hint"))
    return widest_that_fits(period, lambda width: period(width, (0, 1, 2, 4)))


def _strategies_by_score(board: Board) -> list[str]:
    scores = sorted({int(line.guesses) for line in board.strategies})
    return [f"**{score(guesses)}** {strategies_with(board, guesses)}" for guesses in scores]


def _other_strategies(board: Board) -> str | None:
    """Those that do not stand among the people. A no-break space keeps each with its figure."""
    others = [line for line in board.strategies if line.name != RIVAL]
    figures = [f"`{line.name}`\u00a0{signed(line.vs_par)}" for line in others]
    return f"{ROBOT} {', '.join(figures)}" if figures else None


def _short_legend(board: Board) -> str:
    if board.period.length is not Length.DAY:
        return "±Par is guesses a game against a typical player. Lower is better."
    if board.strategies:
        return f"Par is a typical player, and {ROBOT} are computer strategies."
    return "" if board.par is None else "Par is a typical player."


def _leaders(board: Board, leaders: TitleLeaders) -> str:
    who = in_bold(leaders.names)
    if leaders.announced:
        return f"🏆 {who} won {in_a_sentence(board.period)}."
    return f"🏆 First without the late results: {who}."


def _nobody(board: Board, advice: EmptyBoardAdvice) -> str:
    """What would fill an empty board."""
    one_day = board.period.length is Length.DAY
    is_open = board.period.puzzles[-1] >= board.missed_rule.first_open
    if advice.normal_mode:
        return "Nobody here played in hard mode. Leave out `hard` to see everyone."
    parts = ["No results yet. Paste your Wordle grid here." if is_open else "No results."]
    if board.withheld:
        parts.append("Par and the strategies appear once someone has played.")
    if advice.importing:
        parts.append("Old results are being imported now.")
    elif advice.is_new:
        parts.append("For old results, an admin can press **Set up** or run `/admin import`.")
    elif advice.before is None:
        parts.append("An admin can bring in the channel's old results with `/admin import`.")
    if advice.after is not None:
        when = "Results have come in for" if one_day and is_open else "The next results are for"
        parts.append(f"{when} Wordle {advice.after:,}, of {dated(advice.after)}.")
    elif advice.before is not None:
        parts.append(f"The latest are for Wordle {advice.before:,}, of {dated(advice.before)}.")
    return lines(*parts)


def _against_rival(players: Sequence[Entry]) -> str:
    def layout(width: int) -> list[str]:
        rows = [(fitted(line.name, width), *map(str, line.record)) for line in players]
        return columns([("Name", *RECORD), *rows])

    return code_block(widest_that_fits(layout))


def _one_day(matchups: Mapping[str, Matchup]) -> str:
    verdicts = []
    for place, verdict in enumerate(("You beat", "You drew with", "You lost to")):
        if keys := [f"`{key}`" for key, matchup in matchups.items() if matchup.record[place]]:
            verdicts.append(f"{verdict} {', '.join(keys)}.")
    return lines(*verdicts)


def _games(spoilers: Spoilers) -> list[str]:
    return [
        f"`{key}` {score(run.guesses)}/6 ||{' '.join(map(shown, run.words))}||"
        for key, run in sorted(spoilers.runs.items(), key=lambda item: len(item[1].words))
    ]
