"""What /strategies and /compare say."""

from bot.core.text import code_block, lines, score, small
from solver import Comparison
from solver.strategies import ABOUTS, FORECAST
from solver.strategies.forecast import BEATS_OPTIMAL


def strategies_text() -> str:
    entries = [
        lines(f"**{about.key}**: {about.summary}", small(about.credit))
        for about in ABOUTS.values()
        if about.on_boards
    ]
    others = ", ".join(f"**{key}**" for key, about in ABOUTS.items() if not about.on_boards)
    return lines(
        *entries,
        BEATS_OPTIMAL,
        f"Not on boards: {others}.",
        "Ask any of them with `/hint strategy:`, or all with `/compare`.",
    )


def comparison_text(comparison: Comparison, hard: bool) -> str:
    runs = sorted(comparison.runs.items(), key=lambda item: item[1].guesses)
    games = (f"{key}: {score(run.guesses)}\n  {' '.join(run.words).upper()}" for key, run in runs)
    return lines(
        f"**{comparison.word.upper()}**{' · hard mode' if hard else ''}",
        f"A typical player takes {comparison.par:.2f} guesses. That is par.",
        code_block(games),
        small(
            "`random` shows one game, and the average of 100. X is a loss.",
            (comparison.caveat or BEATS_OPTIMAL) if FORECAST in comparison.runs else "",
        ),
    )
