"""Answering every interaction in time, whatever its work takes and however that ends."""

import asyncio
import logging
import time
from contextlib import suppress
from enum import Enum, auto
from http import HTTPStatus
from typing import Any

import aiohttp
import discord
from discord import Interaction, app_commands

from bot.chat.reply import Form, Reply
from bot.core.errors import StoreError, WordparError
from bot.core.opt_outs import begin_work
from bot.core.workers import work_for
from solver import SolverError

log = logging.getLogger(__name__)

PATIENCE = 0.4  # seconds of work before "thinking" is shown
FORM_PATIENCE = 2.0  # of Discord's three, where a form may follow, since none can after "thinking"
TURNS_TO_ANSWER = 6  # of the event loop, from the gateway to a request that is sent
UNREACHABLE = (discord.HTTPException, aiohttp.ClientError, OSError)
TOO_SLOW = "Wordpar was too slow to open the form. Please try that again."


class ReplyMode(Enum):
    """Where an answer is expected to go. Discord fixes that when "thinking" is shown."""

    PRIVATE = auto()
    PUBLIC = auto()
    IN_PLACE = auto()  # it replaces the message whose button was pressed


class Responder:
    """Quick work gets its answer in one request. Slow work gets "thinking" first."""

    def __init__(self, interaction: Interaction, mode: ReplyMode, patience: float) -> None:
        self._interaction, self._mode = interaction, mode
        self._thinking = False
        self._sent: discord.WebhookMessage | None = None  # the answer, if it was a follow-up
        self._timer = asyncio.create_task(self._think_after(patience))

    async def show(self, reply: Reply | Form, *, in_place: bool, drop_files: bool) -> None:
        if not self._thinking:
            self._timer.cancel()
        await asyncio.wait([self._timer])
        answered = self._interaction.response.is_done()
        if isinstance(reply, Form):
            if answered:
                await self._follow_up(Reply(TOO_SLOW))
            else:
                await self._interaction.response.send_modal(reply.modal())
        elif in_place and answered:
            await self._interaction.edit_original_response(**_edit(reply, drop_files))
        elif in_place:
            await self._interaction.response.edit_message(**_edit(reply, drop_files))
        elif answered:
            await self._follow_up(reply)
        else:
            await self._interaction.response.send_message(
                **reply.body(), files=reply.files(), ephemeral=not reply.public
            )

    async def revise(self, reply: Reply, *, drop_files: bool) -> None:
        edit = self._sent.edit if self._sent else self._interaction.edit_original_response
        await edit(**_edit(reply, drop_files))

    async def message(self) -> discord.Message:
        return self._sent or await self._interaction.original_response()

    async def _think_after(self, patience: float) -> None:
        """The busier the event loop, the longer it takes to say so, and the sooner we begin."""
        began = time.monotonic()
        await asyncio.sleep(0)
        sooner = min(TURNS_TO_ANSWER * (time.monotonic() - began), PATIENCE)
        await asyncio.sleep(patience - sooner)
        self._thinking = True
        with suppress(*UNREACHABLE):  # the answer itself will try again, and report
            await self._interaction.response.defer(
                ephemeral=self._mode is ReplyMode.PRIVATE,
                thinking=self._mode is not ReplyMode.IN_PLACE,
            )

    async def _follow_up(self, reply: Reply) -> None:
        interaction = self._interaction
        mode = ReplyMode.PUBLIC if reply.public else ReplyMode.PRIVATE
        if mode is self._mode:
            await interaction.edit_original_response(**reply.body(), attachments=reply.files())
        else:
            if self._mode is not ReplyMode.IN_PLACE:  # a follow-up would take over "thinking"
                await interaction.delete_original_response()
            self._sent = await interaction.followup.send(
                **reply.body(), files=reply.files(), ephemeral=not reply.public, wait=True
            )


def _edit(reply: Reply, drop_files: bool) -> dict[str, Any]:
    """discord.py's arguments for an edit. Discord keeps a message's files unless it gets a list."""
    if reply.attachments or drop_files:
        return {**reply.body(), "attachments": reply.files()}
    return reply.body()


def begin(interaction: Interaction, mode: ReplyMode, patience: float = PATIENCE) -> None:
    """Start an interaction's work, and the timer that answers it in time."""
    begin_work()
    work_for(interaction.user.id)
    interaction.extras["responder"] = Responder(interaction, mode, patience)


async def show(
    interaction: Interaction,
    reply: Reply | Form,
    *,
    in_place: bool = False,
    drop_files: bool = False,
) -> None:
    """Answer. In place, the old files stay, unless the reply has its own or `drop_files` is set."""
    responder: Responder = interaction.extras["responder"]
    await responder.show(reply, in_place=in_place, drop_files=drop_files)


async def revise(interaction: Interaction, reply: Reply, *, drop_files: bool = False) -> bool:
    """Edit the answer that was shown. False if it is gone, or Discord's 15 minutes have passed."""
    responder: Responder = interaction.extras["responder"]
    try:
        await responder.revise(reply, drop_files=drop_files)
    except discord.HTTPException as error:
        if error.status not in (HTTPStatus.UNAUTHORIZED, HTTPStatus.NOT_FOUND):
            raise
        return False
    return True


async def shown(interaction: Interaction) -> discord.Message:
    """The answer's message. A public one can be edited by its id, at any later time."""
    responder: Responder = interaction.extras["responder"]
    return await responder.message()


async def explain(interaction: Interaction, error: BaseException) -> None:
    """The one error handler: a mistake is explained in private, and anything else is logged."""
    if isinstance(error, app_commands.CommandInvokeError):
        error = error.original
    name = interaction.command.qualified_name if interaction.command else "a button"
    if isinstance(error, StoreError):
        log.error("%s", error)
        text = "Wordpar could not use its database, so nothing was saved. Try again in a minute."
    elif isinstance(error, WordparError | SolverError):
        text = str(error)
    elif isinstance(error, app_commands.TransformerError):
        text = "Wordpar cannot see that channel or person. Give it View Channel there."
    elif isinstance(error, app_commands.CommandNotFound | app_commands.CommandSignatureMismatch):
        text = "That command has changed. Restart Discord to get the new one."
    elif isinstance(error, UNREACHABLE):
        log.warning("Discord did not take the answer to %s: %s", name, error)
        text = "Discord did not take Wordpar's answer. What you asked for may have been done."
    else:
        log.error("This is a bug in %s. Please report it.", name, exc_info=error)
        text = "Something went wrong in Wordpar, and it has been logged. Please try again."
    if "responder" in interaction.extras:  # autocomplete has none
        with suppress(*UNREACHABLE):
            await show(interaction, Reply(text))
