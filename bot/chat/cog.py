"""What the cogs share."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine, Iterable
from dataclasses import dataclass
from datetime import timedelta
from typing import Any, TypeVar, cast

import discord
from discord import Interaction, app_commands
from discord.ext import commands

from bot.chat.background import Ticker
from bot.chat.responding import PATIENCE, ReplyMode
from bot.chat.sending import Sender
from bot.core.app import App, Tasks
from bot.core.errors import LimitError, RequestError
from bot.core.limits import Limit
from bot.core.workers import BUSY
from bot.reading.times import complete_zone
from solver.pool import load_pool

Handler = TypeVar("Handler", bound=Callable[..., Coroutine[Any, Any, None]])
Target = TypeVar("Target")
CogType = TypeVar("CogType", bound=commands.Cog)
CHOICES = 25
MOST_WAITING = 250  # interactions and writes together: a second's work or more
PUBLIC = {"mode": ReplyMode.PUBLIC}  # the `extras` of a command that answers in public


@dataclass(frozen=True)
class Action:
    """What `@action` says of a handler."""

    name: str
    mode: ReplyMode
    patience: float


class Client(commands.AutoShardedBot):
    """The Discord client, as a cog sees it."""

    app: App
    sender: Sender
    made_cogs: dict[type, commands.Cog]  # unlike `cogs`, it lasts while work is being finished
    answering: set[asyncio.Task[object]]  # one for each interaction that is under way
    tick: float  # seconds between looks at the clock

    def admit(self, interaction: Interaction) -> None:
        """Count this task's interaction as under way, or refuse it while too much is waiting.

        Results are never refused, so this is what lets them catch up. Nor is a form that someone
        has filled in.
        """
        is_form = interaction.type is discord.InteractionType.modal_submit
        if len(self.answering) + self.app.db.waiting >= MOST_WAITING and not is_form:
            raise LimitError(BUSY)
        if task := asyncio.current_task():
            self.answering.add(task)
            task.add_done_callback(self.answering.discard)

    def cog(self, kind: type[CogType]) -> CogType:
        """Another feature's cog, to call directly."""
        return cast(CogType, self.made_cogs[kind])


class FeatureCog(commands.Cog):
    """Turns Discord's commands, events and presses into calls of services, and runs jobs."""

    def __init__(self, client: Client, app: App) -> None:
        self.client, self.app = client, app
        self._tasks = Tasks()

    async def cog_unload(self) -> None:
        await self._tasks.cancel()

    def spawn(self, work: Coroutine[Any, Any, None]) -> None:
        """Run something beside everything else, until it ends or the bot stops."""
        self._tasks.spawn(work)

    def every(self, interval: timedelta, job: Callable[[], Awaitable[None]]) -> Ticker:
        """Start a job. With an interval of 0 it runs at every tick."""
        ticker = Ticker(job, interval, self.app.clock, self.client.tick)
        self.spawn(ticker.run(self.client.wait_until_ready))
        return ticker

    def spend(self, interaction: Interaction, limit: Limit) -> None:
        self.app.rates.spend(interaction.user.id, limit)

    def home(self, interaction: Interaction) -> discord.Guild | None:
        """The server of an interaction, unless it came through a user's install alone."""
        return self.client.get_guild(interaction.guild_id or 0)

    def home_id(self, interaction: Interaction) -> int | None:
        home = self.home(interaction)
        return home.id if home else None

    def guild(self, interaction: Interaction) -> discord.Guild:
        if guild := self.home(interaction):
            return guild
        raise RequestError("That works only in a server to which Wordpar has been added.")

    def server(self, interaction: Interaction) -> int:
        return self.guild(interaction).id

    def require_admin(self, interaction: Interaction, what: str) -> None:
        """For a button or a form, which the check on `/admin` does not cover."""
        if not interaction.permissions.manage_guild:
            raise RequestError(f"{what} takes the Manage Server permission. Ask an admin.")


def action(
    name: str, mode: ReplyMode = ReplyMode.PRIVATE, patience: float = PATIENCE
) -> Callable[[Handler], Handler]:
    """Make a method the handler of a button or a form. It is given the numbers of the route."""

    def mark(handler: Handler) -> Handler:
        vars(handler)["action"] = Action(name, mode, patience)
        return handler

    return mark


def anywhere(command: Target) -> Target:
    """Offer a command in DMs and through a user's own install, too."""
    command = app_commands.allowed_installs(guilds=True, users=True)(command)
    return app_commands.allowed_contexts(guilds=True, dms=True, private_channels=True)(command)


def choices(values: Iterable[str]) -> list[app_commands.Choice[str]]:
    fitting = [value for value in values if len(value) <= 100]
    return [app_commands.Choice(name=value, value=value) for value in fitting[:CHOICES]]


async def zone_choices(_: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    """Autocomplete for a time zone."""
    return choices(complete_zone(typed))


def complete_word(typed: str, most: int) -> list[str]:
    """Familiar words that begin this way. They ignore the game, or they would be a hint."""
    pool, typed = load_pool(), typed.strip().lower()
    if not typed:
        return []
    places = [p for p, word in enumerate(pool.words) if word.startswith(typed)]
    places.sort(key=lambda place: (pool.sizes[place], pool.tiers[place]))
    return [pool.words[place] for place in places if not pool.slurs[place]][:most]


async def word_choices(_: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    """Autocomplete for a word."""
    return choices(complete_word(typed, CHOICES))
