"""A player's record, and a head to head, as Discord messages."""

from functools import partial
from statistics import fmean

from bot.charts import Drawing
from bot.charts.histograms import distribution_chart
from bot.charts.timelines import form_chart
from bot.core.names import escaped
from bot.core.text import code_block, columns, counted, lines, small
from bot.features.boards.text import against_par
from bot.features.stats.rules import ReviewSummary, Stats, Versus
from bot.features.strategies.rules import RIVAL, UNKNOWN_PAR
from solver.feedback import FAILURE

OPENERS = 5
HABIT = 3  # games with one opener, before it is listed
CONVINCING = 0.05  # the chance under which a lead is more than chance


def stats_text(stats: Stats) -> str:
    return lines(
        f"**{escaped(stats.player.name)}**",
        _summary(stats) if stats.scores else "No results in this server yet.",
        _against_rival(stats) if stats.matchups else None,
        _unknown(stats.unknown) if stats.unknown else None,
        _coaching(stats.coaching) if stats.coaching else None,
    )


def stats_drawings(stats: Stats) -> list[Drawing]:
    if not stats.scores:
        return []
    matchups = {key: matchup.scores for key, matchup in stats.matchups.items()}
    name = stats.player.name
    return [
        partial(distribution_chart, name, stats.scores, matchups),
        partial(form_chart, name, stats.strokes),
    ]


def versus_text(versus: Versus) -> str:
    first, second = (f"**{escaped(player.name)}**" for player in (versus.first, versus.second))
    wins, draws, losses = versus.challenges
    challenges = f"⚔️ Challenges won: {first} {wins:,}, {second} {losses:,}, draws {draws:,}"
    return lines(
        _on_puzzles(versus, first, second) if versus.scores else None,
        challenges if any(versus.challenges) else None,
    )


def _on_puzzles(versus: Versus, first: str, second: str) -> str:
    ours, theirs = map(fmean, zip(*versus.scores, strict=True))
    wins, draws, losses = versus.record
    return lines(
        f"{first} against {second}, on the {counted(len(versus.scores), 'puzzle')} both played",
        f"{first}: {counted(wins, 'win')}, average {ours:.2f}",
        f"{second}: {counted(losses, 'win')}, average {theirs:.2f}",
        f"Draws: {draws:,}",
        _verdict(first if ours < theirs else second, abs(ours - theirs), versus.chance),
    )


def _summary(stats: Stats) -> str:
    won = fmean(score < FAILURE for score in stats.scores)
    against = against_par(fmean(strokes for _, strokes in stats.strokes))
    percent = f"{won:.1%}" if 0.99 < won < 1 else f"{won:.0%}"  # one loss is not 100%
    return lines(
        f"{counted(len(stats.scores), 'game')} · {percent} won · average {fmean(stats.scores):.2f}",
        f"That is {against}.",
        f"Winning streak: {counted(stats.streak, 'day')}, best {stats.best_streak:,}.",
    )


def _against_rival(stats: Stats) -> str:
    """The chart has the other strategies."""
    wins, draws, losses = stats.matchups[RIVAL].record
    return f"Against `{RIVAL}`, the perfect solver: won {wins:,}, drew {draws:,}, lost {losses:,}."


def _unknown(games: int) -> str:
    return small(
        f"The word of {counted(games, 'game')} is not known, "
        f"so a typical player is taken to need {UNKNOWN_PAR:.0f} there."
    )


def _coaching(coaching: ReviewSummary) -> str:
    openers = [
        (opener.word.upper(), str(opener.games), f"{opener.cost:.2f}")
        for opener in coaching.openers[:OPENERS]
        if opener.games >= HABIT
    ]
    luck = "saved you" if coaching.luck >= 0 else "cost you"
    return lines(
        f"**{counted(coaching.games, 'reviewed game')}**",
        f"Your choices cost {coaching.cost:.2f} guesses a game against the best play, "
        f"and luck {luck} {abs(coaching.luck):.2f}.",
        code_block(columns([("Opener", "Games", "Cost"), *openers])) if openers else None,
    )


def _verdict(leader: str, gap: float, chance: float) -> str:
    if not gap:
        return "They are dead level."
    odds = "under 1%" if chance < 0.01 else f"{chance:.0%}"
    verdict = "is more than chance" if chance < CONVINCING else "could be chance"
    return (
        f"{leader} leads by {gap:.2f} guesses a game. That {verdict}: two equal players end up "
        f"this far apart {odds} of the time."
    )
