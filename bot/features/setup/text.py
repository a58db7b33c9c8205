"""What a server is told when it is new, and of its settings."""

from collections.abc import Sequence
from datetime import datetime

from bot.core.models import Missed, Server
from bot.core.text import lines, listed, small
from bot.reading.times import zone_name

HELLO = lines(
    "👋 **Hello! I'm Wordpar.** Paste your Wordle in chat, or play in Discord's Wordle app, and I "
    "keep score: who is winning, and who beat the perfect solver.",
    "An admin can press **Set up**, and I'll rank all the games that you have posted so far.",
    small("`/help` shows the rest."),
)
NOTHING_FOUND = "There are no Wordle results here yet. Paste today's to start the board!"
READ_BEFORE = "This channel has been imported before. `/admin import` reads it again."

HOW_TO_CLEAR = small(
    "To clear one, set `timezone` or `recap_time` to `off`, or `any_channel` or "
    "`no_champion_role` to True."
)
MISSED_DAYS = {
    Missed.FAIR: "counts as one guess over a typical player, but one break a week or month is free",
    Missed.SKIP: "does not count, so hiding a bad day pays",
    Missed.PAR_PLUS_ONE: "counts as one guess more than a typical player",
    Missed.FAIL: "counts as an X/6",
}


def import_begun_text(channel: int, report_channel: int) -> str:
    where = "there" if channel == report_channel else f"in <#{report_channel}>"
    return f"Now reading the history of <#{channel}>. The all-time board will follow {where}."


def import_blocked_text(channel: int, lacking: Sequence[str]) -> str:
    return (
        f"The history of <#{channel}> has not been read, since Wordpar lacks {listed(lacking)} "
        "there. Allow that under Edit Channel › Permissions, then press **Try again**."
    )


def settings_text(server: Server, now: datetime, troubles: Sequence[str]) -> str:
    channel = f"<#{server.channel}>" if server.channel else "any that Wordpar can read"
    return lines(
        f"**Channel:** {channel}",
        f"**Time zone:** {_zone(server, now)}",
        f"**Daily recap:** {_recap(server)}",
        f"**A missed day:** {MISSED_DAYS[server.missed]} (`{server.missed}`)",
        f"**Champion role:** <@&{server.champion_role}>" if server.champion_role else None,
        *(f"⚠️ {trouble}" for trouble in troubles),
    )


def _zone(server: Server, now: datetime) -> str:
    if not server.zone:
        return "none. Set one, or words and recaps wait until a day has ended everywhere."
    local = now.astimezone(server.zone)
    return f"`{zone_name(server.zone)}`, where it is now {local:%A %H:%M}"


def _recap(server: Server) -> str:
    if not server.recap_time:
        return "off (it needs `channel` and `recap_time`)"
    when = f"at {server.recap_time:%H:%M}" if server.zone else f"at {server.recap_time:%H:%M} UTC"
    return when if server.channel else f"{when}, but only once a `channel` is set"
