"""Discord's objects as our values, and what the bot may do in a channel."""

from collections.abc import Iterable, Iterator, Sequence

import discord

from bot.core.models import Attachment, Person, Post

Readable = discord.TextChannel | discord.Thread | discord.VoiceChannel | discord.StageChannel

READ = ("view_channel", "read_message_history")
REACT = (*READ, "add_reactions")
SEND = ("view_channel", "send_messages")
PERMISSIONS = discord.Permissions(274878024768)  # those, and links, files and sending in threads

# The types of message that someone wrote. `Message.is_system` would let in a thread's starter,
# which never has content, and a poll's result.
WRITTEN = (
    discord.MessageType.default,
    discord.MessageType.reply,
    discord.MessageType.chat_input_command,
    discord.MessageType.context_menu_command,
)


def person(user: discord.User | discord.Member) -> Person:
    account = tuple(filter(None, [user.global_name, user.name]))
    return Person(user.id, user.display_name, account, as_member=isinstance(user, discord.Member))


def attachment_of(file: discord.Attachment) -> Attachment:
    return Attachment(
        file.id,
        file.url,
        file.size,
        file.content_type,
        file.width,
        file.height,
        spoiler=file.is_spoiler(),
        description=file.description or "",
        filename=file.filename,
    )


def post_of(message: discord.Message) -> Post:
    invoker = message.interaction_metadata
    # A notice's content is not its author's: that of a new thread may be someone's first line.
    parts: Sequence[discord.Message | discord.MessageSnapshot]
    parts = (message.message_snapshots or [message]) if message.type in WRITTEN else []
    said = [text for part in parts for text in (part.content, *_texts(part.components))]
    return Post(
        message.id,
        person(message.author),
        "\n".join(filter(None, said)),
        message.created_at,
        message.edited_at,
        message.channel.id,
        from_bot=message.author.bot,
        invoker=person(invoker.user) if invoker else None,
        mentions=tuple(map(person, message.mentions)),
        attachments=tuple(map(attachment_of, message.attachments)),
        forwarded=bool(message.message_snapshots),
        parent=parent_of(message.channel),
        blank=bool(parts) and not _bare(message) and all(map(_empty, parts)),
    )


def post_from(interaction: discord.Interaction, text: str = "") -> Post:
    """An interaction, as if the person had sent a message."""
    author, channel = person(interaction.user), interaction.channel_id or 0
    return Post(interaction.id, author, text, interaction.created_at, channel=channel)


def lacking(channel: object, *needed: str) -> list[str]:
    """Which of these permissions the bot lacks, as Discord's settings name them.

    Asking first matters: too many refused requests get the bot's address banned.
    """
    if not isinstance(channel, discord.abc.GuildChannel | discord.Thread):
        return []
    if isinstance(channel, discord.Thread):
        if channel.parent is None:
            return ["View Channel"]
        needed = tuple(f"{n}_in_threads" if n == "send_messages" else n for n in needed)
    if isinstance(channel, discord.VoiceChannel | discord.StageChannel):
        needed = (*needed, "connect")
    has = channel.permissions_for(channel.guild.me)
    return [permission_name(name) for name in dict.fromkeys(needed) if not getattr(has, name)]


def permission_name(flag: str) -> str:
    """One of discord.py's permission flags, as Discord's settings name it."""
    return flag.replace("_", " ").title().replace(" In ", " in ")


def parent_of(channel: object) -> int | None:
    return channel.parent_id if isinstance(channel, discord.Thread) else None


def invite_link(application: int) -> str:
    return discord.utils.oauth_url(application, permissions=PERMISSIONS)


def _bare(message: discord.Message) -> bool:
    """Whether it is of a kind that may have no content, even for a bot that can read it all."""
    flags = message.flags
    return bool(
        message.poll
        or message.activity  # an invitation to a game
        or flags.loading  # an app is "thinking"
        or flags.suppress_embeds  # it may have been only an embed
        or flags.source_message_deleted  # a followed channel's post, since withdrawn
        or (flags.forwarded and not message.message_snapshots)
    )


def _empty(part: discord.Message | discord.MessageSnapshot) -> bool:
    """Nobody can send such a message."""
    return not (part.content or part.attachments or part.embeds or part.components or part.stickers)


def _texts(components: Iterable[object]) -> Iterator[str]:
    for component in components:
        if isinstance(component, discord.TextDisplay):
            yield component.content
        yield from _texts(getattr(component, "children", ()))
