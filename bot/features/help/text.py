"""What /help and a mention are answered with."""

from collections.abc import Sequence

from bot.core.feature import Topic
from bot.core.text import INTENT_OFF, lines, small
from bot.features import declarations
from bot.features.results.store.refusals import Refused
from bot.features.results.text import latest_refusal_text


def help_text(refused: Sequence[Refused], *, reads_chat: bool) -> str:
    """`refused` is the reader's latest refused message, if they have one."""
    declared = [line for feature in declarations() for line in feature.help]
    declared.sort(key=lambda line: line.place)
    return lines(
        latest_refusal_text(refused) if refused else None,
        "## Wordpar",
        *(lines(t.value, *(line.text for line in declared if line.topic is t)) for t in Topic),
        "**Your data:** `/privacy` · **For admins:** `/admin setup`",
        None if reads_chat else f"⚠️ {INTENT_OFF}",
        small("Wordpar is not affiliated with The New York Times."),
    )


def pointer_text(channel: int | None, *, reads_chat: bool) -> str:
    where = f"in <#{channel}>" if channel else "here"
    how = f"Paste your Wordle {where}" if reads_chat else "Give your Wordle to `/submit`"
    return f"{how} and I keep score. `/leaderboard` shows who is winning, and `/help` the rest."
