"""Giving and taking the champion role."""

from contextlib import suppress

import discord

from bot.features.titles.store import Holder

REASON = "Wordpar's champion of the month"  # for the server's audit log


async def change_role(client: discord.Client, holder: Holder, held: bool) -> bool:
    """Give or take the role. False if Wordpar may not, for now."""
    guild = client.get_guild(holder.server)
    if guild and not held and not guild.get_role(holder.role):
        return True  # it has been deleted
    if not guild or not may_assign(guild, holder.role):
        return False
    # By id, since without the Members intent a member would have to be fetched first.
    change = client.http.add_role if held else client.http.remove_role
    with suppress(discord.NotFound):  # they have left
        await change(holder.server, holder.player, holder.role, reason=REASON)
    return True


def may_assign(guild: discord.Guild, role: int) -> bool:
    found = guild.get_role(role)
    return bool(found and guild.me.guild_permissions.manage_roles and found.is_assignable())
