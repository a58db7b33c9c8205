"""/hint, /candidates and /opener, and screenshots, which lead to a hint or a review."""

from collections.abc import Sequence

import discord
from discord import Interaction, Message, app_commands

from bot.chat.background import logged
from bot.chat.cog import Client, FeatureCog, action, anywhere, choices, word_choices
from bot.chat.fields import filled_in
from bot.chat.messages import attachment_of
from bot.chat.reply import Button, Reply, Route
from bot.chat.responding import FORM_PATIENCE, ReplyMode, show
from bot.core.app import App
from bot.core.errors import StoreError, WordparError
from bot.core.models import Attachment
from bot.core.text import lines
from bot.features.coach import REVIEW_LIMIT
from bot.features.coach.hints import GameHint, Hints, Openers
from bot.features.coach.screenshots import (
    ScreenshotGames,
    ScreenshotRequest,
    ScreenshotResponse,
)
from bot.features.coach.text.hints import candidates_text, change_of_plan, hint_text, opener_text
from bot.features.coach.views import (
    review_reply,
)
from bot.features.games.cog import PICTURE
from bot.features.games.rules import Games, Purpose
from bot.features.games.text import screenshot_note
from bot.features.games.views import correction_form, game_reply, with_correct_button
from bot.features.pictures import PICTURE_LIMIT
from bot.features.pictures.reader import PictureReader, pictures_in
from bot.features.results import REFUSAL_LIMIT
from bot.features.strategies import SOLVING_LIMIT
from solver import SolverError
from solver.strategies import ABOUTS

NOT_SAVED = "Wordpar could not use its database. Send that again in a minute."


async def strategy_keys(_: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    return choices(key for key in reversed(ABOUTS) if typed.strip().lower() in key)


class HintsCog(FeatureCog):
    """/hint, /candidates and /opener, and their buttons."""

    def __init__(self, client: Client, app: App) -> None:
        super().__init__(client, app)
        self._hints = app.service(Hints)
        self._openers = app.service(Openers)

    @app_commands.command()
    @anywhere
    @app_commands.describe(
        strategy="Whose advice you want; the strongest unless you say", picture=PICTURE
    )
    @app_commands.autocomplete(strategy=strategy_keys)
    async def hint(
        self,
        interaction: Interaction,
        strategy: str | None = None,
        picture: discord.Attachment | None = None,
    ) -> None:
        """Get the best next guess, and the reason. It marks your result as assisted."""
        if picture:
            player, server = interaction.user.id, interaction.guild_id
            request = ScreenshotRequest(player, server, Purpose.HINT, strategy=strategy)
            await show_screenshot(self, interaction, [attachment_of(picture)], request)
        else:
            await self.give_hint(interaction, None, strategy)

    @app_commands.command()
    @anywhere
    async def candidates(self, interaction: Interaction) -> None:
        """List the words that still fit. It marks your result as assisted."""
        await self.list_candidates(interaction, None)

    @app_commands.command()
    @anywhere
    @app_commands.describe(
        word="A first guess; your usual one unless you say", hard="Its worth in hard mode"
    )
    @app_commands.autocomplete(word=word_choices)
    async def opener(self, interaction: Interaction, word: str = "", hard: bool = False) -> None:
        """See how good a first guess is, and which are best."""
        self.spend(interaction, REVIEW_LIMIT)
        server, player = self.home_id(interaction), interaction.user.id
        worth = await self._openers.worth(server, player, word, hard=hard)
        await show(interaction, Reply(opener_text(worth)))

    @action("hint")
    async def give_hint(
        self, interaction: Interaction, number: int | None, strategy: str | None = None
    ) -> None:
        self.spend(interaction, SOLVING_LIMIT)
        advised = await self._hints.hint(interaction.user.id, strategy, number)
        await show(interaction, hint_reply(advised))

    @action("candidates")
    async def list_candidates(self, interaction: Interaction, number: int | None) -> None:
        found = await self._hints.candidates(interaction.user.id, number)
        await show(interaction, Reply(candidates_text(found)))


async def show_screenshot(
    cog: FeatureCog,
    interaction: Interaction,
    pictures: Sequence[Attachment],
    request: ScreenshotRequest,
) -> None:
    cog.spend(interaction, PICTURE_LIMIT)
    shot = await cog.app.service(PictureReader).screenshot(pictures[0])
    response = await cog.app.service(ScreenshotGames).take(request, shot)
    await show(interaction, screenshot_reply(response, len(pictures)))


class ScreenshotsCog(FeatureCog):
    """The Correct button, for a game that was misread from a screenshot."""

    def __init__(self, client: Client, app: App) -> None:
        super().__init__(client, app)
        self._games = app.service(Games)
        self._screenshot_games = app.service(ScreenshotGames)

    @action("correct", patience=FORM_PATIENCE)
    async def correct_button(self, interaction: Interaction, number: int, purpose: int) -> None:
        game = await self._games.by_number(interaction.user.id, number)
        await show(interaction, correction_form(game, purpose))

    @action("corrected", ReplyMode.IN_PLACE)
    async def correction_form(self, interaction: Interaction, number: int, purpose: int) -> None:
        self.spend(interaction, REVIEW_LIMIT)
        request = ScreenshotRequest(interaction.user.id, interaction.guild_id, Purpose(purpose))
        rows = filled_in(interaction)["rows"]
        response = await self._screenshot_games.correct(request, number, rows)
        await show(interaction, screenshot_reply(response), in_place=True)


class DirectMessagesCog(FeatureCog):
    """Answers a screenshot in a DM with a hint or a review, whichever suits the game."""

    @FeatureCog.listener()
    async def on_message_with_files(self, message: Message) -> None:
        if message.guild or message.author.bot:
            return
        with logged("answer a picture in a DM"):
            files = [attachment_of(file) for file in message.attachments]
            if reply := await self._reply(message.author.id, files):
                await message.channel.send(**reply.body())

    async def _reply(self, player: int, files: Sequence[Attachment]) -> Reply | None:
        app = self.app
        pictures = pictures_in(files) or files  # the reader says why another file will not do
        try:
            app.rates.spend(player, PICTURE_LIMIT)
            shot = await app.service(PictureReader).screenshot(pictures[0])
            response = await app.service(ScreenshotGames).take(
                ScreenshotRequest(player, None, Purpose.EITHER), shot
            )
        except (WordparError, SolverError) as error:
            text = NOT_SAVED if isinstance(error, StoreError) else str(error)
            return Reply(text) if app.rates.allow(player, REFUSAL_LIMIT) else None
        return screenshot_reply(response, len(pictures))


def hint_reply(advised: GameHint) -> Reply:
    """In a game under way, with a button for the words that are left."""
    game = advised.game
    route = Route("candidates", game.player, (game.id or 0,))
    return Reply(hint_text(advised), [Button("Candidates", route)] if game.rows else [])


def screenshot_reply(response: ScreenshotResponse, pictures: int = 1) -> Reply:
    """The hint, review or game that a screenshot led to. `pictures` is how many were sent."""
    game = response.state.game
    if response.reviewed:
        reply = review_reply(game.player, response.reviewed)
    elif response.advised:
        reply = hint_reply(response.advised)
    else:
        reply = game_reply(response.state, can_post=False)  # /submit has the rules for that
    note = lines(screenshot_note(response.shot, pictures), change_of_plan(response))
    return with_correct_button(reply, note, game, response.purpose)
