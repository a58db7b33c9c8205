"""Discord's things as the JSON that it sends."""

import re
from datetime import UTC, datetime

from tests.loopback.limits import MAX_FILE
from tests.loopback.model import (
    ADMIN,
    EVERYONE,
    Channel,
    Context,
    File,
    Intent,
    Kind,
    Permission,
    Role,
    User,
    time_of,
)

DEFAULT, REPLY, COMMAND_REPLY, THREAD_STARTER = 0, 19, 20, 21  # message types
ROLE_OVERWRITE, MEMBER_OVERWRITE = 0, 1
FORWARD_REFERENCE = 1


def user(person):
    return {
        "id": str(person.id),
        "username": person.name,
        "global_name": person.display_name,
        "discriminator": "0",
        "avatar": person.avatar and person.avatar.key,
        "bot": person.bot,
    }


def partial_member(world, person, guild):
    joined = world.guilds[guild].bot_joined if person is world.bot else time_of(guild)
    held = [role.id for role in world.guilds[guild].roles.values() if person in role.holders]
    avatar = person.guild_avatars.get(guild)
    return {
        "nick": person.nicks.get(guild),
        "avatar": avatar and avatar.key,
        "roles": list(map(str, [guild + 1, *held] if person.admin else held)),
        "joined_at": joined.isoformat(),
        "flags": 0,
        "permissions": str(ADMIN if person.admin else EVERYONE.value),
    }


def member(world, person, guild):
    voice = {"deaf": False, "mute": False}
    return partial_member(world, person, guild) | voice | {"user": user(person)}


def role(known):
    return {
        "id": str(known.id),
        "name": known.name,
        "permissions": str(int(known.permissions)),
        "position": known.position,
        "managed": known.managed,
    }


def resolved(world, guild, values):
    """The people, channels, roles and files that were chosen in a command or a form."""
    users, channels, roles, files = (
        [value for value in values if isinstance(value, kind)]
        for kind in (User, Channel, Role, File)
    )
    members = [person for person in users if guild in person.guilds]
    groups = {
        "users": {person.id: user(person) for person in users},
        "members": {person.id: partial_member(world, person, guild) for person in members},
        "channels": {place.id: interaction_channel(world, place) for place in channels},
        "roles": {each.id: role(each) for each in roles},
        "attachments": {file.id: _attachment(world, file) for file in files},
    }
    return {name: group for name, group in groups.items() if group}


def channel(world, place):
    last = str(place.last_message) if place.last_message else None
    common = {"id": str(place.id), "type": place.type, "last_message_id": last}
    if place.context == Context.BOT_DM:
        return common | {"recipients": [user(place.recipients[0])]}
    if place.context == Context.PRIVATE_CHANNEL:
        return common | {"name": place.name}
    common |= {"name": place.name, "guild_id": str(place.guild)}
    if place.parent:
        return common | _thread(world, place)
    overwrite = {"id": str(world.bot.id), "type": MEMBER_OVERWRITE, "allow": "0"}
    overwrites = [overwrite | {"deny": str(place.denied.value)}] if place.denied else []
    overwrites += [
        {"id": str(known.id), "type": ROLE_OVERWRITE, "allow": str(int(allowed)), "deny": "0"}
        for known, allowed in place.allowed.items()
    ]
    return common | {"position": 0, "permission_overwrites": overwrites}


def interaction_channel(world, place):
    return channel(world, place) | {"permissions": str(EVERYONE.value)}


def _thread(world, thread):
    return {
        "parent_id": str(thread.parent.id),
        "owner_id": str(world.owner.id),
        "message_count": len(thread.message_ids),
        "member_count": 1,
        "thread_metadata": {
            "archived": bool(thread.archived_at),
            "archive_timestamp": (thread.archived_at or time_of(thread.id)).isoformat(),
            "auto_archive_duration": 1440,
            "locked": False,
        },
    }


def guild(world, id_):
    """As on Discord, archived threads and members other than the bot come only on request."""
    known = world.guilds[id_]
    return {
        "id": str(id_),
        "name": "guild",
        "owner_id": str(world.owner.id),
        "joined_at": known.bot_joined.isoformat(),
        "mfa_level": int(known.requires_two_factor),
        "system_channel_id": known.system_channel and str(known.system_channel.id),
        "roles": [role(each) for each in known.roles.values()],
        "member_count": len(known.members),
        "members": [member(world, world.bot, id_)],
        "channels": [channel(world, c) for c in known.channels.values() if not c.parent],
        "threads": [channel(world, thread) for thread in world.active_threads(id_)],
    }


def message(world, post, intents=Intent.CONTENT):
    """A message as REST gives it, with no member and so no nick."""
    mentions = _mentioned(world, post)
    edited = datetime.fromtimestamp(post.edits[-1][0], UTC).isoformat() if post.edits else None
    shown = intents & Intent.CONTENT or not post.channel.guild
    shown = shown or world.bot in (post.author, *mentions)
    return {
        "id": str(post.id),
        "channel_id": str(post.channel.id),
        "type": DEFAULT,
        "author": user(post.author),
        "timestamp": post.sent_at.isoformat(),
        "edited_timestamp": edited,
        "content": post.content if shown else "",
        "embeds": post.embeds if shown else [],
        "components": post.components if shown else [],
        "attachments": [_attachment(world, file, post) for file in post.files if shown],
        "flags": post.flags,
        "tts": False,
        "pinned": False,
        "mentions": [user(person) for person in mentions],
        "mention_roles": [],
        "mention_everyone": False,
        "reactions": [_reaction(emoji) for emoji in post.reactions],
        **(_reference(post.reference) if post.reference else {}),
        **(_forward(world, post.forwarded, shown) if post.forwarded else {}),
        **(_starter(world, post.starter_for, intents) if post.starter_for else {}),
        **(_interaction_metadata(post) if post.interaction else {}),
    }


def message_event(world, post, intents):
    """A message as the gateway gives it: in a guild, its people come with their members."""
    data, guild = message(world, post, intents), post.channel.guild
    if guild:
        data["member"] = partial_member(world, post.author, guild)
        for person, mention in zip(_mentioned(world, post), data["mentions"], strict=True):
            if guild in person.guilds:
                mention["member"] = partial_member(world, person, guild)
    return data


def _mentioned(world, post):
    ids = dict.fromkeys(map(int, re.findall(r"<@!?(\d+)>", post.content)))
    return [world.users[id_] for id_ in ids if id_ in world.users]


def _attachment(world, file, post=None):
    url = world.link(file, post)
    return {
        "id": str(file.id),
        "filename": file.name,
        "description": file.description,
        "size": len(file.data),
        "content_type": file.content_type,
        "url": url,
        "proxy_url": url,
        **file.dimensions,
    }


def _reaction(emoji):
    return {"emoji": {"id": None, "name": emoji}, "count": 1, "me": True}


def _reference(target):
    reference = {"message_id": str(target.id), "channel_id": str(target.channel.id)}
    return {"type": REPLY, "message_reference": reference}


def _starter(world, source, intents):
    referenced = None if source.deleted else message(world, source, intents)
    return _reference(source) | {"type": THREAD_STARTER, "referenced_message": referenced}


def _forward(world, source, shown):
    """The snapshot says nothing of who wrote it."""
    whole = message(world, source, Intent.CONTENT if shown else 0)
    kept = "type content embeds attachments timestamp edited_timestamp flags mentions components"
    reference = _reference(source)["message_reference"] | {"type": FORWARD_REFERENCE}
    snapshot = {key: whole[key] for key in [*kept.split(), "mention_roles"]}
    return {"message_reference": reference, "message_snapshots": [{"message": snapshot}]}


def _interaction_metadata(post):
    cause = post.interaction
    return {
        "type": COMMAND_REPLY if cause.kind == Kind.COMMAND else DEFAULT,
        "application_id": str(post.author.id),
        "webhook_id": str(post.author.id),
        "interaction_metadata": {
            "id": str(cause.id),
            "type": cause.kind,
            "user": user(cause.user),
            "authorizing_integration_owners": _owners(cause),
        },
    }


def _owners(result):
    return {str(install): str(owner) for install, owner in result.owners.items()}


def interaction(world, result, data):
    place, guild = result.channel, result.channel.guild
    inside = guild in world.bot.guilds
    allowed = world.bot_permissions(place) if inside else Permission.EMBED | Permission.ATTACH
    payload = {
        "id": str(result.id),
        "token": result.token,
        "application_id": str(world.bot.id),
        "version": 1,
        "type": result.kind,
        "data": data,
        "locale": "en-US",
        "channel": interaction_channel(world, place),
        "channel_id": str(place.id),
        "context": place.context,
        "authorizing_integration_owners": _owners(result),
        "app_permissions": str(allowed.value),
        "attachment_size_limit": MAX_FILE,
    }
    if result.source:
        payload["message"] = message(world, result.source)
    if not guild:
        return payload | {"user": user(result.user)}
    return payload | {
        "guild_id": str(guild),
        "guild": {"id": str(guild), "locale": "en-US", "features": []},
        "member": member(world, result.user, guild),
    }


def application(world):
    content, members = (bool(world.privileged & i) for i in (Intent.CONTENT, Intent.MEMBERS))
    return {
        "id": str(world.bot.id),
        "name": "app",
        "description": "",
        "icon": None,
        "verify_key": "",
        "bot_public": True,
        "bot_require_code_grant": False,
        "owner": user(world.owner),
        "flags": content << 19 | members << 15,  # as for an app that has not been reviewed
    }
