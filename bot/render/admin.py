"""What admins are told."""

from collections.abc import Sequence
from datetime import datetime

from bot.models import Import, Server, Tally
from bot.render.names import escaped
from bot.render.text import counted, lines, listed, small
from bot.services.admin import AnswerSet

INTENT_OFF = (
    "Wordpar cannot read chat, because its Message Content intent is off. Whoever runs it can turn "
    "that on under Bot in Discord's developer portal, and restart it. Until then, use `/submit`."
)


def settings_text(
    server: Server, now: datetime, *, reads_chat: bool, lacking: Sequence[str], gone: bool
) -> str:
    """`lacking` names the permissions that the bot needs in the channel, which may be `gone`."""
    channel = f"<#{server.channel}>" if server.channel else "any that Wordpar can read"
    return lines(
        f"**Time zone:** {_zone(server, now)}",
        f"**Records in:** {channel}",
        f"**Daily recap:** {_recap(server)}",
        f"⚠️ Give Wordpar {listed(lacking)} in {channel}." if lacking else None,
        "⚠️ That channel is gone, so nothing is being recorded. Choose another." if gone else None,
        None if reads_chat else f"⚠️ {INTENT_OFF}",
        small("Set `timezone` or `recap_time` to `off`, or `any_channel` to True, to clear one."),
    )


def answer_text(done: AnswerSet) -> str:
    doubt = (
        f"⚠️ That word could not have given {counted(done.misfits, 'grid')} posted here. "
        "If it is wrong, set it again."
    )
    return lines(
        f"The word of Wordle {done.puzzle:,} in this server is now ||{done.word.upper()}||.",
        doubt if done.misfits else None,
    )


def progress_text(job: Import) -> str:
    return f"⏳ Importing <#{job.channel}>. So far: {_counts(job.tally)}."


def summary_text(job: Import, loose_names: Sequence[str], stopped: str | None) -> str:
    """`stopped` says why it ended early."""
    tally, refused = job.tally, sum(job.tally.refused.values())
    links = (f"https://discord.com/channels/{job.server}/{c}/{m}" for c, m in tally.examples)
    names = listed([f"**{escaped(name)}**" for name in loose_names], most=8)
    return lines(
        f"⚠️ Import of <#{job.channel}> stopped: {stopped}"
        if stopped
        else f"✅ Import of <#{job.channel}> finished.",
        f"{_counts(tally)}, {tally.known:,} already known, {refused:,} refused.",
        *(f"- {count:,}: {reason}" for reason, count in tally.refused.items()),
        f"The first refused: {' '.join(links)}" if tally.examples else None,
        f"Scores are kept under {names} until `/admin link` says who that is." if names else None,
        "See `/leaderboard period:all`." if tally.new else None,
    )


def _counts(tally: Tally) -> str:
    return f"{counted(tally.messages, 'message')} read, {counted(tally.new, 'result')} recorded"


def _zone(server: Server, now: datetime) -> str:
    if not server.zone:
        return "none. Set one, or words and recaps wait until a day has ended everywhere."
    local = now.astimezone(server.zone)
    name = f"UTC{local:%Z}" if server.zone.key.startswith("Etc/GMT") else server.zone.key
    return f"`{name}`, where it is now {local:%A %H:%M}"


def _recap(server: Server) -> str:
    if not server.recap_time:
        return "off (it needs `channel` and `recap_time`)"
    when = f"at {server.recap_time:%H:%M}" + " UTC" * (server.zone is None)
    return when if server.channel else f"{when}, but only once a `channel` is set"
