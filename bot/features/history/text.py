"""The report on an import."""

from collections.abc import Sequence

from bot.core.names import escaped
from bot.core.text import counted, lines, listed
from bot.features.history.store import Import, Tally


def progress_text(job: Import) -> str:
    return f"⏳ Importing <#{job.channel}>. So far: {_counts(job.tally)}."


def summary_text(job: Import, loose_names: Sequence[str], stopped: str | None) -> str:
    """`stopped` says why it ended early."""
    tally, refused = job.tally, sum(job.tally.refused.values())
    links = (f"https://discord.com/channels/{job.server}/{c}/{m}" for c, m in tally.examples)
    names = listed([f"**{escaped(name)}**" for name in loose_names], most=8)
    whose = (
        f"Scores are kept under {names} until it is known who that is. If it is you, press "
        "**That's me**. An admin can also use `/admin link`."
    )
    return lines(
        f"⚠️ Import of <#{job.channel}> stopped: {stopped}"
        if stopped
        else f"✅ Import of <#{job.channel}> finished.",
        f"{_counts(tally)}, {tally.known:,} already known, {refused:,} refused.",
        *(f"- {count:,}: {reason}" for reason, count in tally.refused.items()),
        f"The first refused: {' '.join(links)}" if tally.examples else None,
        _pictures(tally) if tally.pictures_counted or tally.pictures_skipped else None,
        whose if names else None,
        "See `/leaderboard period:all`." if tally.new or tally.pictures_counted else None,
    )


def _pictures(tally: Tally) -> str:
    skipped = counted(tally.pictures_skipped, "picture")
    counts = f"{skipped} skipped, {tally.pictures_counted:,} counted."
    rule = "A screenshot counts only in the Wordle channel, if it shows a whole daily game."
    return f"{counts} {rule}" if tally.pictures_skipped else counts


def _counts(tally: Tally) -> str:
    return f"{counted(tally.messages, 'message')} read, {counted(tally.new, 'result')} recorded"
