"""Giving and taking the champion role, and what may stand in the way."""

from collections.abc import Collection
from contextlib import suppress
from typing import NamedTuple

import discord

from bot.chat.messages import permission_name
from bot.core.app import App
from bot.features.titles.store import Holder

REASON = "Wordpar's champion of the month"  # for the server's audit log
NEEDS_TWO_FACTOR = 60003  # Discord's error code, where a server requires 2FA of its moderators

RoleChange = tuple[Holder, bool]  # True to give the role, and False to take it

# Anyone can type a winning score, so the role may allow only what is safe in any member's hands.
HARMLESS = discord.Permissions(
    add_reactions=True,
    attach_files=True,
    change_nickname=True,
    connect=True,
    create_instant_invite=True,
    create_private_threads=True,
    create_public_threads=True,
    embed_links=True,
    external_emojis=True,
    external_stickers=True,
    read_message_history=True,
    request_to_speak=True,
    send_messages=True,
    send_messages_in_threads=True,
    send_polls=True,
    send_tts_messages=True,
    send_voice_messages=True,
    set_voice_channel_status=True,
    speak=True,
    stream=True,
    use_application_commands=True,
    use_embedded_activities=True,
    use_external_apps=True,
    use_external_sounds=True,
    use_soundboard=True,
    use_voice_activation=True,
    view_channel=True,
)


class Refusal(NamedTuple):
    """Discord's error code, and the changes of a server's champion role that were waiting."""

    code: int
    changes: frozenset[RoleChange]


class RoleRefusals:
    """The servers where Discord refused to change the role, though Wordpar's permissions allow it.

    Asking again would not help, and too many refused requests get the bot's address banned.
    """

    def __init__(self, _: App) -> None:
        self.by_server: dict[int, Refusal] = {}

    def has_refused(self, server: int, changes: Collection[RoleChange]) -> bool:
        refusal = self.by_server.get(server)
        return refusal is not None and refusal.changes == frozenset(changes)


async def change_role(client: discord.Client, holder: Holder, held: bool) -> bool:
    """Give or take the role. False if Wordpar may not, for now."""
    guild = client.get_guild(holder.server)
    if guild and not held and not guild.get_role(holder.role):
        return True  # it has been deleted
    allowed = may_give if held else _may_manage
    if not guild or not allowed(guild, holder.role):
        return False
    # By id, since without the Members intent a member would have to be fetched first.
    change = client.http.add_role if held else client.http.remove_role
    with suppress(discord.NotFound):  # they have left
        await change(holder.server, holder.player, holder.role, reason=REASON)
    return True


def may_give(guild: discord.Guild, role: int) -> bool:
    found = guild.get_role(role)
    return bool(found and _may_manage(guild, role) and not powers_of(found))


def powers_of(role: discord.Role) -> list[str]:
    """All that a role allows, in the server or in one channel, that is not known to be harmless."""
    powers = _beyond_harmless(role.permissions)
    for channel in role.guild.channels:
        allowed, _ = channel.overwrites_for(role).pair()
        powers += [f"{name} in {channel.mention}" for name in _beyond_harmless(allowed)]
    return powers


def _beyond_harmless(permissions: discord.Permissions) -> list[str]:
    extra = discord.Permissions(permissions.value & ~HARMLESS.value)
    names = [permission_name(flag) for flag, allowed in extra if allowed]
    return names or (["a permission that Wordpar does not know"] if extra.value else [])


def _may_manage(guild: discord.Guild, role: int) -> bool:
    found = guild.get_role(role)
    return bool(found and guild.me.guild_permissions.manage_roles and found.is_assignable())
