"""/hint, /candidates and /opener, and screenshots, which lead to a hint or a review."""

from collections.abc import Sequence
from dataclasses import replace

import discord
from discord import Interaction, Message, app_commands

from bot.chat.background import logged
from bot.chat.cog import Client, FeatureCog, action, anywhere, choices, word_choices
from bot.chat.fields import Field, filled_in
from bot.chat.messages import attachment_of
from bot.chat.reply import Button, Form, Reply, Route
from bot.chat.responding import FORM_PATIENCE, ReplyMode, show
from bot.core.app import App
from bot.core.errors import StoreError, WordparError
from bot.core.models import Attachment, Game
from bot.core.text import lines
from bot.features.coach import REVIEW_LIMIT
from bot.features.coach.hints import GameHint, Hints, Openers
from bot.features.coach.screenshots import (
    ScreenshotGames,
    ScreenshotRequest,
    ScreenshotResponse,
)
from bot.features.coach.text.hints import (
    AT_FIRST,
    LISTED,
    candidates_text,
    change_of_plan,
    hint_text,
    nudge_text,
)
from bot.features.coach.views import (
    opener_form,
    opener_reply,
    review_reply,
    second_guesses_reply,
    to_word,
)
from bot.features.games import MOVE_LIMIT
from bot.features.games.cog import PICTURE, offering_correct
from bot.features.games.drafts import RefusedRowsError
from bot.features.games.rules import Games, Purpose
from bot.features.games.text import CORRECTED, screenshot_note
from bot.features.games.views import (
    correct_button,
    correction_form,
    game_reply,
    refusal_reply,
    under_note,
)
from bot.features.pictures import PICTURE_LIMIT
from bot.features.pictures.reader import PictureReader, pictures_in
from bot.features.results import REFUSAL_LIMIT
from bot.features.strategies import SOLVING_LIMIT
from bot.reading.shares.typed import parse_puzzle
from solver import SolverError
from solver.feedback import parse_word
from solver.strategies import ABOUTS, FORECAST

NOT_SAVED = "Wordpar could not use its database. Send that again in a minute."


async def strategy_keys(_: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    return choices(key for key in reversed(ABOUTS) if typed.strip().lower() in key)


class HintsCog(FeatureCog):
    """/hint, /candidates and /opener, and their buttons."""

    def __init__(self, client: Client, app: App) -> None:
        super().__init__(client, app)
        self._hints = app.service(Hints)
        self._openers = app.service(Openers)
        self._games = app.service(Games)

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
        """Get a good next guess, and the reason. It marks your result as assisted."""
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
        await show(interaction, opener_reply(player, worth))

    @action("hint")
    async def give_hint(
        self, interaction: Interaction, number: int | None, strategy: str | None = None
    ) -> None:
        self.spend(interaction, SOLVING_LIMIT)
        advised = await self._hints.hint(interaction.user.id, strategy, number)
        await show(interaction, hint_reply(advised))

    @action("nudge")
    async def nudge_button(self, interaction: Interaction, number: int) -> None:
        self.spend(interaction, SOLVING_LIMIT)
        advised = await self._hints.hint(interaction.user.id, number=number)
        await show(interaction, Reply(nudge_text(advised), [_button("Hint", "hint", advised.game)]))

    @action("old-puzzle", patience=FORM_PATIENCE)
    async def old_puzzle_button(self, interaction: Interaction, number: int) -> None:
        note = "Its hints will go by the answers before it. Leave it empty for today's game."
        field = Field("puzzle", "Puzzle number", "1,234", 20, note=note, required=False)
        route = Route("old-puzzle-is", interaction.user.id, (number,))
        await show(interaction, Form("Which old puzzle is this?", route, [field]))

    @action("old-puzzle-is", ReplyMode.IN_PLACE)
    async def old_puzzle_form(self, interaction: Interaction, number: int) -> None:
        self.spend(interaction, SOLVING_LIMIT)
        player, typed = interaction.user.id, filled_in(interaction)["puzzle"].strip()
        puzzle = parse_puzzle(typed) if typed else None
        game = await self._games.name_puzzle(player, number, puzzle)
        advised = await self._hints.hint(player, number=game.id)
        await show(interaction, hint_reply(advised), in_place=True)

    @action("candidates")
    async def list_candidates(self, interaction: Interaction, number: int | None) -> None:
        found = await self._hints.candidates(interaction.user.id, number)
        more = _button("More", "more-candidates", found.game)
        buttons = [more] if len(found.words) > AT_FIRST else []
        await show(interaction, Reply(candidates_text(found), buttons))

    @action("more-candidates", ReplyMode.IN_PLACE)
    async def more_button(self, interaction: Interaction, number: int) -> None:
        found = await self._hints.candidates(interaction.user.id, number or None)
        await show(interaction, Reply(candidates_text(found, LISTED)), in_place=True)


async def show_screenshot(
    cog: FeatureCog,
    interaction: Interaction,
    pictures: Sequence[Attachment],
    request: ScreenshotRequest,
) -> None:
    cog.spend(interaction, PICTURE_LIMIT)
    shot = await cog.app.service(PictureReader).screenshot(pictures[0])
    async with offering_correct(interaction, request.purpose):
        response = await cog.app.service(ScreenshotGames).take(request, shot)
        await show(interaction, screenshot_reply(response, len(pictures)))


class SecondGuessesCog(FeatureCog):
    """The My second guesses button, and those under its list."""

    def __init__(self, client: Client, app: App) -> None:
        super().__init__(client, app)
        self._openers = app.service(Openers)

    @action("second-guesses")
    async def list_button(
        self, interaction: Interaction, opener: int = 0, hard: int | None = None
    ) -> None:
        await self._list(interaction, to_word(opener), None if hard is None else bool(hard))

    @action("second-guesses-instead", ReplyMode.IN_PLACE)
    async def instead_button(self, interaction: Interaction, opener: int, hard: int) -> None:
        await self._list(interaction, to_word(opener), bool(hard), in_place=True)

    @action("second-guesses-name", patience=FORM_PATIENCE)
    async def name_button(self, interaction: Interaction, hard: int) -> None:
        await show(interaction, opener_form(interaction.user.id, bool(hard)))

    @action("second-guesses-named", ReplyMode.IN_PLACE)
    async def name_form(self, interaction: Interaction, hard: int) -> None:
        opener = parse_word(filled_in(interaction)["word"])
        await self._list(interaction, opener, bool(hard), in_place=True)

    async def _list(
        self, interaction: Interaction, opener: str, hard: bool | None, *, in_place: bool = False
    ) -> None:
        self.spend(interaction, REVIEW_LIMIT)
        server, player = self.home_id(interaction), interaction.user.id
        found = await self._openers.second_guesses(server, player, opener, hard=hard)
        await show(interaction, second_guesses_reply(player, found), in_place=in_place)


class CorrectCog(FeatureCog):
    """The Correct button, for rows that were mistyped, misread from a screenshot or refused."""

    def __init__(self, client: Client, app: App) -> None:
        super().__init__(client, app)
        self._games = app.service(Games)
        self._screenshot_games = app.service(ScreenshotGames)

    @action("correct", patience=FORM_PATIENCE)
    async def correct_button(
        self, interaction: Interaction, number: int, purpose: int, draft: int = 0
    ) -> None:
        game, text = await self._games.to_correct(interaction.user.id, number, draft)
        await show(interaction, correction_form(game.player, text, (number, purpose, draft)))

    @action("corrected", ReplyMode.IN_PLACE)
    async def correction_form(
        self, interaction: Interaction, number: int, purpose: int, draft: int = 0
    ) -> None:
        request = ScreenshotRequest(interaction.user.id, interaction.guild_id, Purpose(purpose))
        self.spend(interaction, REVIEW_LIMIT if request.purpose.wants_help else MOVE_LIMIT)
        rows = filled_in(interaction)["rows"]
        async with offering_correct(interaction, request.purpose):
            response = await self._screenshot_games.correct(request, number, rows, draft)
            reply = screenshot_reply(response, can_post=self.home(interaction) is not None)
            await show(interaction, reply, in_place=True)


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
        except RefusedRowsError as refused:
            return refusal_reply(player, refused, Purpose.EITHER)
        except (WordparError, SolverError) as error:
            text = NOT_SAVED if isinstance(error, StoreError) else str(error)
            return Reply(text) if app.rates.allow(player, REFUSAL_LIMIT) else None
        return screenshot_reply(response, len(pictures))


def hint_reply(advised: GameHint) -> Reply:
    """With buttons for the words that are left, and for a game that the forecast would mislead."""
    game = advised.game
    buttons = [_button("Candidates", "candidates", game)] if game.rows else []
    if advised.advice.hint.strategy == FORECAST and not game.practice:
        label = "Old puzzle?" if game.puzzle is None else "Change puzzle"
        buttons.append(_button(label, "old-puzzle", game))
    return Reply(hint_text(advised), buttons)


def screenshot_reply(
    response: ScreenshotResponse, pictures: int = 1, *, can_post: bool = False
) -> Reply:
    """The hint, review or game that a screenshot or a correction led to, with Correct.

    `pictures` is how many were sent. It shows the game's letters, so it is never public.
    """
    game, purpose = response.state.game, response.purpose
    read = screenshot_note(response.shot, pictures) if response.shot else None
    if response.reviewed:
        reply = review_reply(game.player, response.reviewed)
    elif response.advised:
        reply = hint_reply(response.advised)
    else:
        reply = game_reply(response.state, can_post=can_post, purpose=purpose)
        return under_note(lines(read, change_of_plan(response)), reply)
    reply = replace(reply, buttons=[*reply.buttons, correct_button(game, purpose)])
    return under_note(lines(read or CORRECTED, change_of_plan(response)), reply)


def _button(label: str, action: str, game: Game) -> Button:
    return Button(label, Route(action, game.player, (game.id or 0,)))
