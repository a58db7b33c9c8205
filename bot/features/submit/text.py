"""What people are told of a result that was recorded on request."""

from collections.abc import Sequence

from bot.core.models import Result
from bot.core.names import escaped
from bot.core.text import counted, lines, listed, score, small, squares
from bot.features.results.saving import Outcome

SHOWN = 7  # grids in one message


def posted_text(outcome: Outcome) -> str:
    """Results as Wordle would share them: public, so colors only."""
    results = outcome.recorded
    shares = [
        lines(
            header_of(result) + " (assisted)" * result.assisted,
            *map(squares, result.grid),
        )
        for result in results[:SHOWN]
    ]
    more = f"…and {len(results) - SHOWN} more." if len(results) > SHOWN else None
    name = escaped(outcome.parsed.player.name)
    return lines(f"**{name}**", *shares, more, small(*_still_count(outcome.instead)))


def recorded_text(outcome: Outcome) -> str:
    parsed, results = outcome.parsed, outcome.recorded
    if parsed.recap:
        return f"Recorded {counted(len(results), 'result')} from the Wordle app's recap."
    return lines(
        f"Recorded for **{escaped(parsed.player.name)}**: {listed([*map(header_of, results)])}.",
        *_still_count(outcome.instead),
        parsed.why_refused,
    )


def header_of(result: Result) -> str:
    star = "\\*" if result.hard else ""
    return f"Wordle {result.puzzle:,} {score(result.score)}/6{star}"


def _still_count(results: Sequence[Result]) -> list[str]:
    return [f"An earlier {score(r.score)}/6 still counts for Wordle {r.puzzle:,}." for r in results]
