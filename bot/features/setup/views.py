"""The form of set-up, and a server's settings with whatever keeps them from working."""

from dataclasses import replace
from datetime import datetime, time

import discord

from bot.chat.cog import Client
from bot.chat.fields import AnyField, ChannelField, ChoiceField, Field, Option
from bot.chat.messages import PERMISSIONS, REACT, READ, SEND, lacking
from bot.chat.reply import Button, Form, Route
from bot.core.errors import RequestError
from bot.core.models import Missed, Server
from bot.core.text import INTENT_OFF, listed
from bot.features.setup.text import MISSED_DAYS, settings_text
from bot.features.titles.views import NEEDS_TWO_FACTOR, RoleRefusals, powers_of
from bot.reading.times import zone_name

USUAL_RECAP_TIME = time(9)
# By the number that a button holds.
RULE_CODES = (Missed.SKIP, Missed.PAR_PLUS_ONE, Missed.FAIL, Missed.FAIR)
NO_RECAP = -1  # on a button, in place of the minute of the day
RULE_NAMES = {
    Missed.FAIR: "Fair",
    Missed.SKIP: "Skip it",
    Missed.PAR_PLUS_ONE: "Par + 1",
    Missed.FAIL: "A fail",
}

# Only languages of which most speakers share a clock. A wrong guess would show a word too early.
ZONES_BY_LOCALE = {
    "en-GB": "London",
    "da": "Copenhagen",
    "de": "Berlin",
    "es-ES": "Madrid",
    "fi": "Helsinki",
    "it": "Rome",
    "ja": "Tokyo",
    "ko": "Seoul",
    "nl": "Amsterdam",
    "no": "Oslo",
    "pl": "Warsaw",
    "sv-SE": "Stockholm",
}

NEEDED = (*REACT, *SEND, "embed_links", "attach_files")  # in the server's Wordle channel


def suggested(server: Server, guild: discord.Guild, here: int | None) -> Server:
    """What the form holds when it opens: the server's settings, with a guess where it has none."""
    place = guild.get_channel_or_thread(here or 0)
    place = place.parent if isinstance(place, discord.Thread) else place
    named = sorted(_named_for_wordle(guild), key=lambda channel: channel != place)
    likely = [guild.get_channel(server.channel or 0), *named, place]
    channel = next((each.id for each in likely if isinstance(each, discord.TextChannel)), None)
    recap_time = server.recap_time if server.is_set_up else USUAL_RECAP_TIME
    return replace(server, channel=channel, recap_time=recap_time)


def setup_form(server: Server, interaction: discord.Interaction) -> Form:
    zone = zone_name(server.zone) if server.zone else ZONES_BY_LOCALE.get(interaction.locale.value)
    rules = [
        Option(rule, name, f"It {MISSED_DAYS[rule]}.", chosen=rule is server.missed)
        for rule, name in RULE_NAMES.items()
    ]
    fields: list[AnyField] = [
        ChannelField("channel", "Channel", server.channel, note="Where you post your Wordles"),
        Field(
            "timezone",
            "Time zone",
            "A large city, such as Chicago",
            value=zone,
            note="If empty, each day's word and recap wait until the day has ended everywhere.",
            required=False,
        ),
        ChoiceField(
            "recap_time",
            "Recap time",
            _recap_times(server.recap_time),
            note="When to post yesterday's scores",
        ),
        ChoiceField("missed", "A missed day", rules, radio=True),
    ]
    return Form("Set up Wordpar", Route("setup-form", interaction.user.id), fields)


def form_again(owner: int, channel: int, recap_time: time | None, missed: Missed) -> Button:
    """Reopens the form with what was chosen in it."""
    minute = recap_time.hour * 60 + recap_time.minute if recap_time else NO_RECAP
    route = Route("setup-again", owner, (channel, minute, RULE_CODES.index(missed)))
    return Button("Back to the form", route, discord.ButtonStyle.primary)


def chosen_before(server: Server, channel: int, minute: int, rule: int) -> Server:
    """The settings that the numbers on `form_again` stand for."""
    recap_time = None if minute == NO_RECAP else time(*divmod(minute, 60))
    return replace(server, channel=channel, recap_time=recap_time, missed=RULE_CODES[rule])


def hello_channel(guild: discord.Guild) -> discord.TextChannel | None:
    """The likeliest place to be read, of those where the bot may speak."""
    likely = [guild.system_channel, *_named_for_wordle(guild), *guild.text_channels]
    allowed = [each for each in likely if each and not each.is_news() and not lacking(each, *SEND)]
    # Only where it can read can it tell, after a crash, whether the hello went out.
    return min(allowed, key=lambda channel: bool(lacking(channel, *READ)), default=None)


def describe(client: Client, guild: discord.Guild, server: Server, now: datetime) -> str:
    troubles = [
        _channel_trouble(guild, server),
        _role_trouble(client, guild, server),
        None if client.intents.message_content else INTENT_OFF,
    ]
    return settings_text(server, now, list(filter(None, troubles)))


def check_champion_role(interaction: discord.Interaction, role: discord.Role) -> None:
    """Anyone can type a winning score, so the role must be safe in any member's hands."""
    if role.is_default() or role.managed:
        raise RequestError("Discord lets nobody give out that role. Make a new one for champions.")
    if powers := powers_of(role):
        raise RequestError(
            f"That role has a moderator's powers ({listed(powers)}), and anyone can win a month. "
            "Choose one without."
        )
    caller = interaction.user
    is_owner = caller.id == role.guild.owner_id
    outranks = isinstance(caller, discord.Member) and caller.top_role > role
    if not (is_owner or (outranks and interaction.permissions.manage_roles)):
        raise RequestError(
            "Only someone who could give out that role can choose it: that takes Manage Roles, "
            "and a higher role."
        )


def _named_for_wordle(guild: discord.Guild) -> list[discord.TextChannel]:
    named = (channel for channel in guild.text_channels if "wordle" in channel.name.casefold())
    return [channel for channel in named if not lacking(channel, "view_channel")]


def _recap_times(chosen: time | None) -> list[Option]:
    """Each hour, since a list holds 25. A time between two takes the place of the earlier."""
    times = [chosen if chosen and chosen.hour == hour else time(hour) for hour in range(24)]
    options = [Option(f"{at:%H:%M}", f"{at:%H:%M}", chosen=at == chosen) for at in times]
    return [Option("off", "No recap", chosen=chosen is None), *options]


def _channel_trouble(guild: discord.Guild, server: Server) -> str | None:
    if not server.channel:
        return None
    if not (channel := guild.get_channel(server.channel)):
        return "That channel is gone, so nothing is being recorded. Choose another."
    names = lacking(channel, *NEEDED)
    return f"Give Wordpar {listed(names, len(NEEDED))} in <#{channel.id}>." if names else None


def _role_trouble(client: Client, guild: discord.Guild, server: Server) -> str | None:
    if not server.champion_role:
        return None
    if not (role := guild.get_role(server.champion_role)):
        return "The champion role is gone. Choose another, or set `no_champion_role` to True."
    steps = []
    if powers := powers_of(role):
        steps.append(f"take away its powers ({listed(powers)})")
    if not guild.me.guild_permissions.manage_roles:
        wanted = PERMISSIONS | discord.Permissions(manage_roles=True)
        link = discord.utils.oauth_url(client.application_id or 0, permissions=wanted, guild=guild)
        steps.append(f"[give Wordpar Manage Roles](<{link}>)")
    if not role.is_assignable():
        steps.append("drag Wordpar's role above it in Server Settings › Roles")
    if not (server.channel and server.recap_time):
        steps.append("set a `channel` and a `recap_time`, for the month's last message")
    if steps:
        return f"For the champion role to be passed on, {listed(steps)}."
    if not (refusal := client.app.service(RoleRefusals).by_server.get(guild.id)):
        return None
    if refusal.code == NEEDS_TWO_FACTOR:
        return (
            "The champion role is not being passed on, since this server requires two-factor "
            "authentication (2FA) for moderation. Ask whoever runs Wordpar to turn it on for their "
            "Discord account, then use `/admin settings` again."
        )
    return (
        f"Discord refused to pass on the champion role (error {refusal.code}). Check Wordpar's "
        "role in Server Settings › Roles, then use `/admin settings` again."
    )
