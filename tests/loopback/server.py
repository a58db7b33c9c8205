"""The loopback Discord as a test sees it: run a bot, act as people, and break things."""
# ruff: noqa: ASYNC109, ASYNC110

import asyncio
import contextlib
import os
import signal
import tempfile
import time

from aiohttp import web

from tests.loopback import client, forms, payloads
from tests.loopback.buckets import Buckets
from tests.loopback.cdn import Cdn
from tests.loopback.errors import ApiError, Faults, possible
from tests.loopback.gateway import PRIVILEGED, Gateway
from tests.loopback.limits import GlobalLimit
from tests.loopback.model import Channel, Intent, Kind, Message, Result, Role
from tests.loopback.process import Process
from tests.loopback.rest import Rest
from tests.loopback.routes import NOT_MODELLED
from tests.loopback.wordle_app import WordleApp
from tests.loopback.world import World
from tests.loopback.writing import Writer

ON_READY_DELAY = 2.3  # discord.py waits 2 s after the last guild before it calls on_ready
LOG_TAIL = 3000


class FakeDiscord(World):
    """Use it with `async with`. `World` has the ways to set a scene before `launch`.

    `privileged` holds the intents that are switched on in the developer portal, `shards` is the
    number recommended, `now` dates messages, edits and interactions, and `rate_limit` is the
    requests allowed in a second. `route_limits` turns on the limits of single routes: with 1 they
    are Discord's, and with 0.1 they end ten times as soon.

    An action returns once the bot's requests have paused for `quiet` seconds; use `wait_for` for
    slower effects. `quiet=0`, or `settle=False` on one action, skips that pause. What a real
    client could not do raises ValueError.
    """

    def __init__(
        self,
        *,
        privileged=PRIVILEGED,
        shards=1,
        quiet=0.15,
        now=None,
        rate_limit=None,
        route_limits=None,
    ):
        super().__init__(privileged=privileged, shards=shards, now=now)
        self.quiet, self.wordle = quiet, WordleApp(self)
        self._gateway, self._limit = Gateway(self), GlobalLimit(rate_limit)
        self._writer = Writer(self, self._gateway)
        self._faults, self._buckets = Faults(), Buckets(route_limits)
        self._rest = Rest(
            self, self._gateway, self._writer, self._limit, self._buckets, self._faults
        )
        self._cdn = Cdn(self, self._faults)
        self._processes = []
        self.patience = 30  # seconds to wait for the answer that follows "thinking"
        self.struck = self._faults.struck  # how many requests met a fault, by status
        self.calls, self.downloads = self._rest.calls, self._cdn.downloads
        self.handshakes = self._gateway.handshakes  # "IDENTIFY" and "RESUME", in order
        self.dispatch = self._gateway.dispatch  # for any event that has no method here

    async def __aenter__(self):
        app = web.Application(client_max_size=25 * 2**20)
        app.router.add_get("/gateway", self._gateway.serve)
        app.router.add_route("*", "/api/v10/{path:.*}", self._rest.serve)
        app.router.add_get("/cdn/{path:.*}", self._cdn.serve)
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.5)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=4096).start()
        host = f"127.0.0.1:{self._runner.addresses[0][1]}"
        self.api_base, self.cdn_base = f"http://{host}/api/v10", f"http://{host}/cdn"
        self.gateway_url = self._gateway.url = f"ws://{host}/gateway"
        self.named_gateway = self.gateway_url  # the address that GET /gateway/bot gives
        self._folder = tempfile.TemporaryDirectory()
        self._gateway.up.set()
        return self

    async def __aexit__(self, _type, error, _traceback):
        for process in self._processes:
            await process.stop(signal.SIGKILL)
            if error:
                error.add_note(f"--- bot {process.handle.pid} ---\n{process.log()[-LOG_TAIL:]}")
        await self._runner.cleanup()
        self._folder.cleanup()
        gaps = [call.route for call in self.calls if call.code == NOT_MODELLED]
        assert error or not gaps, f"routes not modelled: {gaps}"

    # Running the bot

    async def spawn(self, command, *, env=None, cwd=None) -> Process:
        """Start a bot, and wait for nothing."""
        settings = {"WORDPAR_ANSWER_URL": "off", **os.environ, "DISCORD_TOKEN": self.token}
        urls = {
            "DISCORD_API_BASE": self.api_base,
            "DISCORD_GATEWAY_URL": self.gateway_url,
            "DISCORD_CDN_BASE": self.cdn_base,
        }
        bot = await Process.start(command, settings | (env or {}) | urls, cwd, self._folder.name)
        self._processes.append(bot)
        return bot

    async def launch(self, command, *, env=None, cwd=None, ready=None, timeout=30) -> Process:
        """Start a bot, and wait for `ready` in its output, or by default for its on_ready."""
        before = len(self.handshakes)
        bot = await self.spawn(command, env=env, cwd=cwd)

        def started():
            return ready in bot.log() if ready else len(self.handshakes) > before

        await self.wait_for(lambda: not bot.running or started(), timeout)
        if bot.running and not ready:
            await asyncio.sleep(ON_READY_DELAY)
        if not bot.running:
            code = bot.handle.returncode
            raise RuntimeError(f"the bot exited with {code}:\n{bot.log()[-LOG_TAIL:]}")
        return bot

    async def wait_for(self, condition, timeout=10):
        """The first true value of `condition()`."""
        async with asyncio.timeout(timeout):
            while not (value := condition()):
                await asyncio.sleep(0.01)
        return value

    async def settle(self, wanted=True):
        """Wait until the bot has made no request for `quiet` seconds, though it could have."""
        if wanted and self.quiet:
            await asyncio.sleep(self.quiet)
            await self.wait_for(lambda: self._idle_seconds() >= self.quiet, 60)

    def _idle_seconds(self):
        return time.monotonic() - max(self._rest.last_request, self._buckets.spent_until)

    # Faults

    @property
    def breaches(self) -> int:
        """How many requests were refused for going over a rate limit."""
        return self._limit.breaches + self._buckets.breaches

    def fail(self, route, status, *, times=1, code=0, retry_after=0.3):
        """Refuse the next `times` requests that fit a glob such as "POST /channels/*/messages".

        Downloads are "GET /cdn/attachments/*" and "GET /cdn/avatars/*".
        """
        extra = {"retry_after": retry_after, "global": False} if status == 429 else {}
        code = code or (50013 if status == 403 else 0)
        self._faults.waiting += [(route, ApiError(status, code, "Injected", **extra))] * times

    def recover(self):
        """Drop the faults that have not struck yet."""
        self._faults.waiting.clear()

    @contextlib.contextmanager
    def stalled_downloads(self):
        self._cdn.flowing.clear()
        try:
            yield
        finally:
            self._cdn.flowing.set()

    @contextlib.contextmanager
    def content_withdrawn(self, *, live_too=False):
        """Take Message Content from a connected bot. History is blank, and new events can be."""
        before = self.privileged
        self.privileged &= ~Intent.CONTENT
        self._gateway.still_sent = ~int(Intent.CONTENT) if live_too else ~0
        try:
            yield
        finally:
            self.privileged, self._gateway.still_sent = before, ~0

    @contextlib.asynccontextmanager
    async def outage(self, *, resume=True, settle=True, wait=True):
        """Drop the gateway for the block. Its events are replayed on RESUME, or else lost.

        Unless `wait` is false, it ends once the bot is back.
        """
        expected = len(self.handshakes) + await self._gateway.drop(resume=resume)
        try:
            yield
        finally:
            self._gateway.up.set()
        await self.wait_for(lambda: not wait or len(self.handshakes) >= expected, 30)
        await self.settle(settle)

    # What people write

    async def say(self, user, text, where=None, *, at=None, settle=True, **parts) -> Message:
        return await self.announce(self.seed(user, text, where, at=at, **parts), settle=settle)

    async def announce(self, message, *, settle=True) -> Message:
        """Deliver a seeded message as if it had just been sent."""
        await self._writer.announce(message)
        await self.settle(settle)
        return message

    async def forward(self, user, message, where=None, *, settle=True) -> Message:
        return await self.announce(self.seed_forward(user, message, where), settle=settle)

    async def edit(self, message, text=None, *, files=None, at=None, settle=True):
        """Replace a message's text, its files, or both."""
        possible(not message.deleted, "the message is deleted")
        self._writer.note_edit(message, at)
        message.content = message.content if text is None else text
        message.files = message.files if files is None else files
        await self._gateway.message_written("MESSAGE_UPDATE", message)
        await self.settle(settle)

    async def delete(self, message, *, settle=True):
        await self._writer.delete(message)
        await self.settle(settle)

    # What admins do

    async def bulk_delete(self, messages):
        channels = {message.channel for message in messages}
        possible(len(channels) == 1 and len(messages) <= 100, "up to 100, from one channel")
        for message in messages:
            self.erase(message)
        ids = {"ids": [str(message.id) for message in messages]}
        await self._gateway.messages_deleted("MESSAGE_DELETE_BULK", channels.pop(), ids)
        await self.settle()

    async def create_channel(self, name, guild=0, **traits) -> Channel:
        return await self._changed("CHANNEL_CREATE", self.add_channel(name, guild, **traits))

    async def create_thread(self, name, parent=None, **traits) -> Channel:
        thread = self.add_thread(name, parent, **traits)
        return await self._changed("THREAD_CREATE", thread, newly_created=True)

    async def archive(self, thread):
        thread.archived_at = self.time()
        await self._changed("THREAD_UPDATE", thread)

    async def delete_channel(self, channel):
        """Delete a channel or a thread. As on Discord, its messages get no events."""
        self.erase_channel(channel)
        await self._changed("THREAD_DELETE" if channel.parent else "CHANNEL_DELETE", channel)

    async def deny(self, channel, permissions):
        """Replace the bot's overwrite in a channel. `Permission(0)` lifts it."""
        possible(not channel.parent, "a thread has its parent's permissions")
        was_hidden, channel.denied = not self.bot_permissions(channel), permissions
        await self._gateway.channel_changed("CHANNEL_UPDATE", channel)
        if was_hidden:
            await self._gateway.threads_revealed(channel)
        await self.settle()

    async def add_bot_to_thread(self, thread):
        """As by mentioning it there. Only then can it see a private thread."""
        thread.has_bot = True
        await self._changed("THREAD_CREATE", thread)

    async def create_role(self, name, guild=0, **traits) -> Role:
        return await self._role_changed("GUILD_ROLE_CREATE", self.add_role(name, guild, **traits))

    async def delete_role(self, role):
        del self.guilds[role.guild].roles[role.id]
        ids = {"guild_id": str(role.guild), "role_id": str(role.id)}
        await self.dispatch("GUILD_ROLE_DELETE", ids, role.guild)
        await self.settle()

    async def grant(self, permissions, guild=0):
        """Replace what the bot's own role allows, beyond what everyone may do."""
        await self.edit_role(self.guilds[guild or self.guild].bot_role, permissions)

    async def allow_everyone(self, permissions, guild=0):
        """Replace what everyone may do in a whole guild, the bot included."""
        await self.edit_role(self.guilds[guild or self.guild].everyone, permissions)

    async def edit_role(self, role, permissions):
        role.permissions = permissions
        await self._role_changed("GUILD_ROLE_UPDATE", role)

    async def allow_role(self, role, channel, permissions):
        """Replace what a role's overwrite allows in a channel."""
        channel.allowed[role] = permissions
        await self._changed("CHANNEL_UPDATE", channel)

    async def require_two_factor(self, required, guild=0):
        guild = guild or self.guild
        self.guilds[guild].requires_two_factor = required
        lists = ("members", "channels", "threads")  # which only GUILD_CREATE has
        data = {key: part for key, part in payloads.guild(self, guild).items() if key not in lists}
        await self.dispatch("GUILD_UPDATE", data, guild)
        await self.settle()

    async def _role_changed(self, event, role):
        data = {"guild_id": str(role.guild), "role": payloads.role(role)}
        await self.dispatch(event, data, role.guild)
        await self.settle()
        return role

    async def add_bot(self, guild):
        self.add_member(self.bot, guild)
        self.guilds[guild].bot_joined = self.time()
        await self.dispatch("GUILD_CREATE", payloads.guild(self, guild), guild)
        await self.settle()

    async def remove_bot(self, guild):
        self.remove_member(self.bot, guild)
        await self.dispatch("GUILD_DELETE", {"id": str(guild)}, guild)
        await self.settle()

    async def _changed(self, event, channel, **extra):
        await self._gateway.channel_changed(event, channel, **extra)
        await self.settle()
        return channel

    # Interactions. Each waits for the bot's answer, even with `settle=False`.

    async def slash(self, user, name, where=None, /, *, settle=True, **options) -> Result:
        """Run a command. Give a choice by name or value, and a User, File or the like as itself."""
        result = self._result(user, where, Kind.COMMAND)
        return await self._interact(result, client.slash(self, result, name, options), settle)

    async def autocomplete(self, user, name, where=None, /, *, settle=True, **options) -> Result:
        """The last option given is the one being typed. See `Result.choices`."""
        result = self._result(user, where, Kind.AUTOCOMPLETE)
        return await self._interact(result, client.slash(self, result, name, options), settle)

    async def context_menu(self, user, name, target, *, settle=True) -> Result:
        result = self._result(user, target.channel, Kind.COMMAND)
        return await self._interact(result, client.message_menu(self, result, name, target), settle)

    async def click(self, user, message, name, values=(), *, settle=True) -> Result:
        """Press a button, or pick `values` in a select, by label, placeholder or custom_id."""
        result = self._result(user, message.channel, Kind.COMPONENT, message)
        if message.interaction:  # anyone may press what another person's install posted
            result.owners = message.interaction.owners
        return await self._interact(result, client.click(message, name, values), settle)

    async def submit(self, shown, values, *, settle=True) -> Result:
        """Submit the modal that `shown` opened, with its fields by label or custom_id.

        Give an option by its label or value, a Channel or a File as itself, and [] for nothing.
        """
        assert shown.modal, f"the bot opened no modal (errors={shown.errors})"
        result = self._result(shown.user, shown.channel, Kind.MODAL, shown.source)
        result.owners = shown.owners
        return await self._interact(result, forms.submit(self, result, shown.modal, values), settle)

    def _result(self, user, where, kind, source=None):
        where = where or self.channel
        return Result(user, where, kind, source, self.new_id(), self.installs(user, where))

    async def _interact(self, result, data, settle):
        self.results[result.token] = result
        payload = payloads.interaction(self, result, data)
        await self.dispatch("INTERACTION_CREATE", payload, result.channel.guild)
        bot = self._processes[-1] if self._processes else None

        async def until(condition, timeout):
            async with asyncio.timeout(timeout):
                while not (condition() or (bot and not bot.running)):
                    result.heard.clear()
                    with contextlib.suppress(TimeoutError):  # a bot that was killed says nothing
                        async with asyncio.timeout(0.25):  # wait_for can swallow the outer one
                            await result.heard.wait()

        with contextlib.suppress(TimeoutError):
            await until(lambda: result.ack_seconds is not None, self.ack_deadline + 0.1)
            if result.deferred:  # a deleted "thinking" is no answer: a follow-up comes after it
                await until(lambda: result.messages or result.errors, self.patience)
        await self.settle(settle)
        return result
