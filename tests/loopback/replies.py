"""The routes by which the bot answers an interaction. They need no permission in the channel."""

import time

from tests.loopback.errors import need, valid
from tests.loopback.limits import check_choices, check_modal
from tests.loopback.model import EPHEMERAL, GUILD_INSTALL, LOADING, Kind, Message

SEND, THINK, DEFER_UPDATE, UPDATE, CHOICES, MODAL = 4, 5, 6, 7, 8, 9  # callback types
USER_INSTALL_FOLLOWUPS = 5


class Replies:
    def __init__(self, world, writer):
        self.world, self.writer = world, writer

    async def callback(self, result, body, files):
        """The first response."""
        age, kind, data = time.monotonic() - result.started, body["type"], body.get("data") or {}
        need(result.ack_seconds is None, 400, 40060, "Interaction has already been acknowledged.")
        need(age <= self.world.ack_deadline, 404, 10062, "Unknown interaction")
        valid(kind in _callback_types(result), f"type must be one of {_callback_types(result)}")
        resource = {"type": kind}
        target = result.source if kind in (DEFER_UPDATE, UPDATE) else None
        if kind in (SEND, THINK):
            target = self._new_message(result, data)
        if kind in (SEND, UPDATE):
            resource["message"] = await self.writer.write(target, data, files, result)
        elif kind == THINK:
            target.flags |= LOADING
            await self.writer.announce(self.world.store(target))
        elif kind == CHOICES:
            check_choices(data["choices"])
            result.choices = data["choices"]
        elif kind == MODAL:
            check_modal(data)
            result.modal = data
        result.ack_seconds, result.original = age, target
        result.deferred = kind in (THINK, DEFER_UPDATE)
        return {"interaction": _receipt(result), "resource": resource}

    async def webhook(self, result, verb, key, body, files):
        """A followup, or a read, edit or delete of the message `key`."""
        need(result.ack_seconds is not None, 404, 10015, "Unknown Webhook")
        alive = time.monotonic() - result.started <= self.world.token_life
        need(alive, 401, 50027, "Invalid Webhook Token")
        if verb == "POST":
            return await self.writer.write(self._followup(result, body), body, files, result)
        message = result.original if key == "@original" else self.world.messages.get(int(key))
        return await self.writer.handle(verb, message, body, files, result)

    def _followup(self, result, body):
        if result.original and result.original.loading:  # it keeps the visibility of "thinking"
            return result.original
        result.followups += 1
        allowed = GUILD_INSTALL in result.owners or result.followups <= USER_INSTALL_FOLLOWUPS
        need(allowed, 400, 40094, "This interaction has hit the maximum number of followups")
        return self._new_message(result, body)

    def _new_message(self, result, data):
        world, flags = self.world, (data.get("flags") or 0) & EPHEMERAL
        guild = world.guilds.get(result.channel.guild)
        if guild and not guild.external_apps and GUILD_INSTALL not in result.owners:
            flags = EPHEMERAL
        return Message(result.channel, world.bot, "", flags, world.new_id(), interaction=result)


def _callback_types(result):
    if result.kind == Kind.AUTOCOMPLETE:
        return [CHOICES]
    updates = [DEFER_UPDATE, UPDATE] if result.source else []
    return [SEND, THINK, *updates] + ([] if result.kind == Kind.MODAL else [MODAL])


def _receipt(result):
    receipt = {"id": str(result.id), "type": result.kind}
    if message := result.original:
        receipt["response_message_id"] = str(message.id)
        receipt["response_message_loading"] = message.loading
        receipt["response_message_ephemeral"] = message.ephemeral
    return receipt
