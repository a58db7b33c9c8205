"""Sending a message exactly once, whenever the bot may be killed.

The attempt is stored before the message goes out, and its id afterwards. An attempt with no id may
or may not have gone out, so the channel is searched before the message is sent again.
"""

from contextlib import suppress
from dataclasses import replace
from datetime import datetime, timedelta
from http import HTTPStatus

import discord

from bot.chat.messages import READ, lacking
from bot.chat.reply import Reply
from bot.core import sent
from bot.core.app import App
from bot.core.limits import Locks
from bot.core.opt_outs import digest_of
from bot.core.sent import MessageKey, SentMessage

SEARCHED = 1000  # messages, for one that may have gone out just before a crash
CLOCK_ERROR = timedelta(hours=1)  # by which Discord may date a message earlier than we would
NONCE_LENGTH = 25


class Sender:
    """Sends all that the bot says in a channel or a DM, other than answers to interactions."""

    def __init__(self, client: discord.Client, app: App) -> None:
        self._client, self._db, self._clock = client, app.db, app.clock
        self._one_at_a_time = Locks()

    async def send_once(
        self,
        channel: int,
        key: MessageKey,
        reply: Reply,
        *,
        reply_to: int | None = None,
        temporary: bool = False,
        may_be_out_since: datetime | None = None,
        resend_if_gone: bool = False,
    ) -> int:
        """Send a message or, if it is out already, bring it up to date. Returns its id.

        A `temporary` one is remembered for 30 days. With `may_be_out_since` it is looked for even
        if no attempt is stored, as after a restore. One that somebody has deleted stays deleted,
        unless `resend_if_gone` is set.
        """
        async with self._one_at_a_time(key):
            # A reply is found by what it answers, so its text, which is about someone, is not kept.
            first_line = "" if reply_to else reply.shown_text.partition("\n")[0].strip()
            attempt = SentMessage(key, channel, self._clock(), first_line, reply_to)
            earlier = await sent.get(self._db.reader, key)
            if not earlier and may_be_out_since:
                earlier = replace(attempt, tried_at=may_be_out_since)
            if earlier:
                earlier = replace(
                    earlier,
                    channel=earlier.channel or channel,
                    first_line=earlier.first_line or first_line,
                )
                if earlier.message is None and (found := await self._find(earlier)):
                    await self._note(earlier := replace(earlier, message=found), temporary)
                if earlier.message is None:
                    attempt = replace(attempt, tried_at=earlier.tried_at)
                elif await self._edit(earlier, reply, resend_if_gone) or not resend_if_gone:
                    return earlier.message
            await self._note(attempt, temporary)
            return await self._send(attempt, reply)

    async def take_back(self, key: MessageKey) -> None:
        """Delete a message if it has gone out, and let one with its key go out again."""
        async with self._one_at_a_time(key):
            if earlier := await sent.get(self._db.reader, key):
                with suppress(discord.NotFound):
                    if message := earlier.message or await self._find(earlier):
                        await self._message(earlier.channel, message).delete()
                async with self._db.write() as sql:
                    await sent.forget(sql, key)

    async def _note(self, attempt: SentMessage, temporary: bool) -> None:
        async with self._db.write(player=attempt.key.player or None) as sql:
            await sent.note_attempt(sql, attempt, temporary=temporary)

    async def _send(self, attempt: SentMessage, reply: Reply) -> int:
        # Discord drops a second message with the same nonce, which covers a retried request.
        nonce = digest_of(*attempt.key, attempt.channel, int(attempt.tried_at.timestamp() * 1000))
        body = reply.body()
        if attempt.reply_to:
            body["reference"] = self._message(attempt.channel, attempt.reply_to)
        message = await self._client.get_partial_messageable(attempt.channel).send(
            **body, files=reply.files(), nonce=nonce[:NONCE_LENGTH]
        )
        async with self._db.write() as sql:
            await sent.note_sent(sql, attempt.key, message.id)
        return message.id

    async def _edit(self, earlier: SentMessage, reply: Reply, any_refusal_is_gone: bool) -> bool:
        """False if the message is gone. One in an archived thread is as good as gone."""
        if not earlier.message:
            return False
        try:
            message = self._message(earlier.channel, earlier.message)
            await message.edit(**reply.body(), attachments=reply.files())
        except discord.HTTPException as error:
            refused = error.status < HTTPStatus.TOO_MANY_REQUESTS
            if error.status == HTTPStatus.NOT_FOUND or (refused and any_refusal_is_gone):
                return False
            raise
        return True

    async def _find(self, attempt: SentMessage) -> int | None:
        if lacking(self._client.get_channel(attempt.channel), *READ):
            return None  # its history would be empty
        channel = self._client.get_partial_messageable(attempt.channel)
        if attempt.reply_to:
            history = channel.history(limit=SEARCHED, after=discord.Object(attempt.reply_to))
        else:
            since = attempt.tried_at - CLOCK_ERROR
            history = channel.history(limit=SEARCHED, after=since, oldest_first=False)
        with suppress(discord.NotFound):  # the channel has been deleted
            async for message in history:
                if message.author == self._client.user and _is_from(attempt, message):
                    return message.id
        return None

    def _message(self, channel: int, message: int) -> discord.PartialMessage:
        return self._client.get_partial_messageable(channel).get_partial_message(message)


def _is_from(attempt: SentMessage, message: discord.Message) -> bool:
    if attempt.reply_to:
        return bool(message.reference and message.reference.message_id == attempt.reply_to)
    text = message.content or "".join(embed.description or "" for embed in message.embeds)
    return text.partition("\n")[0].strip() == attempt.first_line
