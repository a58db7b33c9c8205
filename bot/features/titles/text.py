"""The message that ends a month, the one for a corrected title, and the hall of fame."""

import itertools

from bot.charts import Drawing
from bot.core.names import escaped, fitted
from bot.core.puzzles import day_of
from bot.core.text import counted, dated, lines, signed, small
from bot.features.boards.matrix import SOON
from bot.features.boards.periods import Length
from bot.features.boards.text import (
    against_par,
    in_a_sentence,
    in_bold,
    missed_rule_text,
    named_race,
    period_name,
)
from bot.features.results.rules import Feat
from bot.features.strategies.rules import RIVAL, UNKNOWN_PAR
from bot.features.titles.records import HallOfFame, RecordHolders, Season
from bot.features.titles.rules import TitleReport, period_of
from bot.features.titles.store import Title

MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}
NO_ROLE = "Wordpar cannot pass on the champion role yet. An admin can see why in `/admin settings`."

SEASONS = 12  # that are listed
RECORD_NAME_WIDTH = 20


def _heading(title: Title) -> str:
    name = period_name(period_of(title))
    if not title.revision:
        return f"## {name} is over\n"
    count = f" (correction {title.revision})" if title.revision > 1 else ""
    return f"## A title has changed: {name}{count}\n"


def title_text(report: TitleReport, *, role_stuck: bool = False) -> str:
    title = report.title
    is_month = report.period.length is Length.MONTH
    return _heading(title) + lines(
        _correction(report, report.replaced) if report.replaced else None,
        _winner(report),
        *(_podium(report) if is_month else ()),
        _rival(report) if is_month else None,
        NO_ROLE if role_stuck and is_month else None,
        small(
            f"{counted(report.players, 'player')}. "
            f"{missed_rule_text(title.missed, report.period.length)} Late results do not count."
        ),
    )


def title_drawings(report: TitleReport) -> list[Drawing]:
    if report.period.length is not Length.MONTH:
        return []
    return named_race(period_name(report.period), report.race)


def records_text(hall: HallOfFame) -> str:
    older = len(hall.seasons) - SEASONS
    return lines(
        "## Hall of fame",
        small(f"{counted(len(hall.played), 'puzzle')} since {dated(hall.played[0])}"),
        "🏆 **Champions**",
        *(map(_champion, hall.seasons[:SEASONS]) if hall.seasons else ["No month has ended yet."]),
        small(f"And {older:,} earlier: `/leaderboard season:`") if older > 0 else None,
        _most("🏅 **Most titles**", hall.titles) if len(hall.seasons) > 2 else None,
        _best_month(hall.best_month) if hall.best_month else None,
        _most("👑 **Most crowns** (the day's best score)", hall.crowns),
        _most(f"{Feat.ACE} **Most aces** (solved in one)", hall.aces),
        _most("🔥 **Longest streaks** (days won in a row)", hall.streaks),
        _most(f"{Feat.BEAT_RIVAL} **Most wins over {RIVAL}**, the perfect solver", hall.wins),
        _wordless(hall) if hall.why_unknown else None,
    )


def _holders(report: TitleReport, title: Title, rank: int = 1) -> str:
    return in_bold(report.names[place.player] for place in title.places if place.rank == rank)


def _correction(report: TitleReport, replaced: Title) -> str:
    before = _holders(report, replaced)
    if before == _holders(report, report.title):
        return "An admin's correction has changed the podium, but not the winner."
    return f"After an admin's correction, it passes from {before or 'nobody'}."


def _winner(report: TitleReport) -> str:
    title = report.title
    if not (winners := _holders(report, title)):
        return "Nobody played enough games to take the title."
    period = in_a_sentence(report.period)
    return f"🏆 {winners} won {period}, {against_par(title.places[0].vs_par)}."


def _podium(report: TitleReport) -> list[str]:
    found = []
    for rank, group in itertools.groupby(report.title.places, lambda place: place.rank):
        first, *tied = group
        who = _holders(report, report.title, rank)
        line = f"{MEDALS[rank]} `{signed(first.vs_par)}` {who}"
        found.append(line if tied else f"{line} · {counted(first.games, 'game')}")
    return found


def _rival(report: TitleReport) -> str | None:
    if not (rival := report.rival):
        return None
    return f"🤖 `{signed(rival.vs_par)}` was the score of `{RIVAL}`, the perfect solver."


def _champion(season: Season) -> str:
    month = f"{day_of(season.period.puzzles.start):%b %Y}"
    return f"`{month}` {in_bold(season.champions, most=3) or 'nobody'}"


def _best_month(season: Season) -> str:
    who, month = in_bold(season.champions, most=3), period_name(season.period)
    return f"📅 **Best month**\n{who} in {month}, {against_par(season.vs_par)}"


def _most(heading: str, most: RecordHolders) -> str:
    parts = [
        f"{escaped(fitted(name, RECORD_NAME_WIDTH))} **{number:,}**"
        for name, number in most.leaders
    ]
    if most.tied:
        parts.append(f"{most.tied:,} more with {most.leaders[-1].number:,}")
    return lines(heading, " · ".join(parts) or "Nobody yet")


def _wordless(hall: HallOfFame) -> str:
    note = (
        f"The word of {counted(len(hall.wordless), 'puzzle')} is not known, so par is taken as "
        f"{UNKNOWN_PAR:.0f} there, and {RIVAL} has no score."
    )
    return small(f"{note} This will update itself." if hall.why_unknown in SOON else note)
