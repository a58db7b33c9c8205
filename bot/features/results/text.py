"""What is said of a refused message."""

from collections.abc import Sequence

from bot.core.text import lines, small
from bot.features.results.intake import EXPLANATIONS, Reason
from bot.features.results.saving import Outcome
from bot.features.results.store.refusals import Refused

REFUSED = "❓"  # the reaction that takes the place of a reply


def refusal_text(outcome: Outcome) -> str:
    verdict = "Partly counted" if outcome.recorded else "Not counted"
    return lines(
        f"{verdict}. {outcome.parsed.why_refused}",
        small(f"Next time it may just get a {REFUSED}, which `/help` explains."),
    )


def latest_refusal_text(latest: Sequence[Refused]) -> str:
    """For one message, given once for each of its reasons."""
    first = latest[0]
    link = f"https://discord.com/channels/{first.server}/{first.channel}/{first.message}"
    why = " ".join(EXPLANATIONS[Reason[refused.reason]] for refused in latest)
    return f"{REFUSED} **Not counted:** {link}\n{why}"
