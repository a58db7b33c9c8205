"""The Discord client: its cogs, its pace, and logging in."""

import asyncio
import logging
import time
from collections.abc import Iterator
from dataclasses import dataclass
from importlib import import_module
from importlib.util import find_spec
from types import SimpleNamespace
from typing import Any

import aiohttp
import discord
from discord import app_commands
from discord.ext import commands
from yarl import URL

from bot.chat.cog import Client, FeatureCog
from bot.chat.command_list import CommandListCog
from bot.chat.messages import invite_link
from bot.chat.responding import PATIENCE, UNREACHABLE, ReplyMode, begin, explain
from bot.chat.routing import RoutingCog
from bot.chat.sending import Sender
from bot.config import TOKEN_HELP, Settings
from bot.core.app import App
from bot.core.backoff import Backoff
from bot.core.errors import LimitError, SettingsError
from bot.core.network import certificate_trouble
from bot.core.opt_outs import begin_work
from bot.core.workers import work_for
from bot.features import FEATURES

log = logging.getLogger(__name__)

REQUESTS_A_SECOND = 40  # Discord allows 50
LOGIN_TRIES = 3
SECONDS_TO_FINISH = 3  # for work that is under way when the bot stops
INTENT_HELP = (
    "The Message Content intent is off, so pasted grids cannot be read (/submit and the Record "
    "Wordle menu still work). Turn it on at https://discord.com/developers/applications, under "
    "Bot, Privileged Gateway Intents, and restart Wordpar."
)


class Tree(app_commands.CommandTree["Wordpar"]):
    """The slash commands, with the one timer and the one error handler that they share."""

    async def interaction_check(self, interaction: discord.Interaction) -> bool:
        if interaction.type is discord.InteractionType.application_command:
            extras = interaction.command.extras if interaction.command else {}
            begin(
                interaction, extras.get("mode", ReplyMode.PRIVATE), extras.get("patience", PATIENCE)
            )
            try:
                self.client.admit(interaction)
            except LimitError as busy:
                await explain(interaction, busy)
                return False
        return True

    async def on_error(
        self, interaction: discord.Interaction, error: app_commands.AppCommandError
    ) -> None:
        await explain(interaction, error)


class Wordpar(Client):
    """The client, with every feature's cogs."""

    def __init__(
        self, app: App, tick: float, *, reads_chat: bool, own_gateway: bool = False
    ) -> None:
        super().__init__(
            command_prefix=commands.when_mentioned,
            help_command=None,
            tree_cls=Tree,
            intents=discord.Intents(
                guilds=True, guild_messages=True, dm_messages=True, message_content=reads_chat
            ),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
            max_messages=None,
            guild_ready_timeout=0.5,  # a server announced later is caught up all the same
            http_trace=_paced(),
        )
        self.app, self.tick, self.sender = app, tick, Sender(self, app)
        self.made_cogs, self.answering = {}, set()
        self._own_gateway = own_gateway  # DISCORD_GATEWAY_URL is set
        self._older_tasks = asyncio.all_tasks()

    async def setup_hook(self) -> None:
        if self.intents.message_content and not _may_read_chat(self):
            raise discord.PrivilegedIntentsRequired(None)  # before it costs a login
        if self._own_gateway:
            # Left to count the shards itself, discord.py would also take Discord's address.
            self.shard_count, _, _ = await self.http.get_bot_gateway()
        for cog in _cogs():
            self.made_cogs[cog] = cog(self, self.app)
            await self.add_cog(self.made_cogs[cog])
        log.info("Invite link: %s", invite_link(self.application_id or 0))

    def dispatch(self, event_name: str, /, *args: Any, **kwargs: Any) -> None:
        """Each listener costs a task, so a message goes only to those that it may concern."""
        begin_work()  # for the listeners' tasks, which inherit it
        work_for(_writer(args[0]) if event_name == "message" else None)
        for name in _events_of(*args) if event_name == "message" else [event_name]:
            super().dispatch(name, *args, **kwargs)

    async def serve(self, token: str) -> None:
        """`start`, but sure to end when cancelled, which discord.py ignores as it reconnects."""
        running = asyncio.create_task(self.start(token))
        try:
            await asyncio.wait([running])
        finally:
            await _cancel({running})
        running.result()

    async def close(self) -> None:
        """Hear no more, and finish what was heard while Discord and the database are at hand."""
        if leaving := [asyncio.create_task(shard.disconnect()) for shard in self.shards.values()]:
            await asyncio.wait(leaving, timeout=SECONDS_TO_FINISH)
        for name in list(self.cogs):
            await self.remove_cog(name)
        if under_way := self._tasks():
            await asyncio.wait(under_way, timeout=SECONDS_TO_FINISH)
        while late := self._tasks():
            await _cancel(late)
        await super().close()

    def _tasks(self) -> set[asyncio.Task[object]]:
        return asyncio.all_tasks() - self._older_tasks - {asyncio.current_task()}


@dataclass(frozen=True)
class Account:
    """The bot's own account on Discord."""

    name: str
    invite: str
    reads_chat: bool


async def run_bot(settings: Settings, app: App, tick: float) -> None:
    """Until cancelled. What an operator has to mend ends it with one sentence."""
    _point_at(settings)
    own_gateway = "discord_gateway_url" in settings.model_fields_set
    reads_chat, backoff = True, Backoff(1)
    while True:
        try:
            async with Wordpar(app, tick, reads_chat=reads_chat, own_gateway=own_gateway) as client:
                return await client.serve(settings.token())
        except discord.PrivilegedIntentsRequired:
            if not reads_chat:
                raise
            log.warning(INTENT_HELP)
            reads_chat = False
        except (discord.LoginFailure, discord.ConnectionClosed, *UNREACHABLE) as error:
            if backoff.failures + 1 >= LOGIN_TRIES or not isinstance(error, UNREACHABLE):
                raise _explained(error) from None
            await asyncio.sleep(backoff.failed())


async def look_up_account(settings: Settings) -> Account:
    """Whose token this is, without opening a session."""
    _point_at(settings)
    try:
        async with discord.Client(intents=discord.Intents.none()) as client:
            async with asyncio.timeout(20):
                await client.login(settings.token())
            link = invite_link(client.application_id or 0)
            return Account(str(client.user), link, _may_read_chat(client))
    except (discord.LoginFailure, *UNREACHABLE) as error:
        raise _explained(error) from None


def _cogs() -> Iterator[type[FeatureCog]]:
    """The `COGS` of each feature that has a `cog`, between the two that serve them all."""
    yield RoutingCog
    for feature in FEATURES:
        if find_spec(module := f"bot.features.{feature}.cog"):
            yield from import_module(module).COGS
    yield CommandListCog


def _writer(message: discord.Message) -> int | None:
    """The person who wrote a message. The Wordle app writes for every server, so it is none."""
    return None if message.author.bot else message.author.id


def _events_of(message: discord.Message) -> Iterator[str]:
    if message.guild:
        yield "server_message"
    if message.attachments:
        yield "message_with_files"
    if "<@" in message.content:
        yield "message_with_mention"


async def _cancel(tasks: set[asyncio.Task[object]]) -> None:
    while tasks := {task for task in tasks if task.cancel()}:
        await asyncio.wait(tasks, timeout=1)


def _point_at(settings: Settings) -> None:
    discord.http.Route.BASE = settings.discord_api_base
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = URL(settings.discord_gateway_url)
    discord.Asset.BASE = settings.discord_cdn_base
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False


def _may_read_chat(client: discord.Client) -> bool:
    flags = client.application_flags
    return flags.gateway_message_content or flags.gateway_message_content_limited


def _explained(error: BaseException) -> SettingsError:
    if isinstance(error, discord.LoginFailure) or getattr(error, "code", None) == 4004:
        return SettingsError(f"Discord refused DISCORD_TOKEN: reset the token and {TOKEN_HELP}.")
    if trouble := certificate_trouble(error):
        return SettingsError(f"Discord could not be trusted: {trouble}.")
    cause = str(error).partition("\n")[0][:200] or "no answer"
    return SettingsError(
        f"Discord could not be reached ({cause}): check the network, and DISCORD_API_BASE if set."
    )


def _paced() -> aiohttp.TraceConfig:
    """Space out requests. discord.py slows down only once it has been refused."""
    turn, last = asyncio.Lock(), 0.0

    async def wait(
        _: aiohttp.ClientSession, __: SimpleNamespace, request: aiohttp.TraceRequestStartParams
    ) -> None:
        nonlocal last
        if "Authorization" in request.headers:  # answers to interactions have none, and are exempt
            async with turn:
                await asyncio.sleep(last + 1 / REQUESTS_A_SECOND - time.monotonic())
                last = time.monotonic()

    trace = aiohttp.TraceConfig()
    trace.on_request_start.append(wait)
    return trace
