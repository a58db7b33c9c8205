"""/guess, /undo, /new and /play."""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager

from discord import Attachment, Interaction, app_commands

from bot.chat.cog import Client, FeatureCog, action, anywhere, word_choices
from bot.chat.fields import filled_in
from bot.chat.messages import attachment_of
from bot.chat.reply import Reply, Route
from bot.chat.responding import FORM_PATIENCE, ReplyMode, show
from bot.core.app import App
from bot.core.errors import RequestError
from bot.features.games import MOVE_LIMIT
from bot.features.games.drafts import RefusedRowsError
from bot.features.games.rules import PRACTICE_OVER, Games, GameState, Purpose
from bot.features.games.text import screenshot_note
from bot.features.games.views import game_reply, guess_form, refusal_reply, under_note
from bot.features.pictures import PICTURE_LIMIT
from bot.features.pictures.reader import PictureReader
from solver import SolverError

PICTURE = "A screenshot of your game"


def one_or_the_other(typed: str, option: str) -> None:
    if typed:
        raise RequestError(f"Give either `{option}` or `picture`, not both.")


@asynccontextmanager
async def offering_correct(
    interaction: Interaction, purpose: Purpose = Purpose.TYPED
) -> AsyncIterator[None]:
    """If rows are refused, answer with the reason and a Correct button."""
    try:
        yield
    except RefusedRowsError as refused:
        await show(interaction, refusal_reply(interaction.user.id, refused, purpose))


async def answer_guess_form(
    interaction: Interaction,
    guess: Callable[[str], Awaitable[Reply]],
    unchanged: Callable[[], Awaitable[Reply]],
) -> None:
    """Update a game's message in place: with the new row, or with why the word was refused."""
    try:
        reply = await guess(filled_in(interaction)["word"])
    except (RequestError, SolverError) as refusal:
        reply = under_note(f"⚠️ {refusal}", await unchanged())
    await show(interaction, reply, in_place=True)


class GamesCog(FeatureCog):
    """/guess, /undo, /new and /play, and the buttons that change a game."""

    def __init__(self, client: Client, app: App) -> None:
        super().__init__(client, app)
        self._games = app.service(Games)

    @app_commands.command()
    @anywhere
    @app_commands.describe(
        word="The word that you guessed",
        colors="G green, Y yellow, B or W gray, as in BYBBG. Leave it out in a practice game.",
    )
    @app_commands.autocomplete(word=word_choices)
    async def guess(self, interaction: Interaction, word: str, colors: str | None = None) -> None:
        """Add a row to your game, and see how many words are left."""
        self.spend(interaction, MOVE_LIMIT)
        async with offering_correct(interaction):
            state = await self._games.guess(interaction.user.id, word, colors)
            await self._show(interaction, state)

    @app_commands.command()
    @anywhere
    async def undo(self, interaction: Interaction) -> None:
        """Take back your last guess."""
        await self._show(interaction, await self._games.undo(interaction.user.id))

    @app_commands.command()
    @anywhere
    @app_commands.describe(
        hard="Hard mode: every guess must use the clues so far",
        rows="A game so far: its words, and their colors or the pasted grid",
        picture=PICTURE,
        puzzle="The number of an old puzzle, if you are playing one from the archive",
    )
    async def new(
        self,
        interaction: Interaction,
        hard: bool = False,
        rows: str = "",
        picture: Attachment | None = None,
        puzzle: app_commands.Range[int, 0] | None = None,
    ) -> None:
        """Start a new game."""
        player = interaction.user.id
        if picture:
            one_or_the_other(rows, "rows")
            self.spend(interaction, PICTURE_LIMIT)
            shot = await self.app.service(PictureReader).screenshot(attachment_of(picture))
            async with offering_correct(interaction, Purpose.GAME):
                state = await self._games.start_from_screenshot(
                    player, shot.rows, hard=hard, aside=False, puzzle=puzzle
                )
                reply = game_reply(state, can_post=False, purpose=Purpose.GAME)
                await show(interaction, under_note(screenshot_note(shot, pictures=1), reply))
            return
        self.spend(interaction, MOVE_LIMIT)
        async with offering_correct(interaction):
            state = await self._games.start(player, hard=hard, rows=rows, puzzle=puzzle)
            await self._show(interaction, state)

    @app_commands.command()
    @anywhere
    @app_commands.describe(hard="Hard mode: every guess must use the clues so far")
    async def play(self, interaction: Interaction, hard: bool = False) -> None:
        """Practice on a random word. It never goes on the board."""
        state = await self._games.practice(interaction.user.id, hard=hard)
        await self._show(interaction, state)

    @action("practice-guess", patience=FORM_PATIENCE)
    async def guess_button(self, interaction: Interaction, number: int) -> None:
        game = (await self._games.state(interaction.user.id, number)).game
        if game.over:
            raise RequestError(PRACTICE_OVER)
        await show(interaction, guess_form(game, Route("practice-word", game.player, (number,))))

    @action("practice-word", ReplyMode.IN_PLACE)
    async def word_form(self, interaction: Interaction, number: int) -> None:
        self.spend(interaction, MOVE_LIMIT)
        games, player = self._games, interaction.user.id

        async def guess(word: str) -> Reply:
            return game_reply(await games.guess_in_practice(player, number, word), can_post=False)

        async def unchanged() -> Reply:
            return game_reply(await games.state(player, number), can_post=False)

        await answer_guess_form(interaction, guess, unchanged)

    @action("undo", ReplyMode.IN_PLACE)
    async def undo_button(self, interaction: Interaction, game: int) -> None:
        state = await self._games.undo(interaction.user.id, game)
        await self._show(interaction, state, in_place=True)

    @action("resume", ReplyMode.IN_PLACE)
    async def resume_button(self, interaction: Interaction, game: int, earlier: int) -> None:
        async with offering_correct(interaction):
            state = await self._games.resume(interaction.user.id, game, earlier)
            await self._show(interaction, state, in_place=True)

    async def _show(
        self, interaction: Interaction, state: GameState, *, in_place: bool = False
    ) -> None:
        reply = game_reply(state, can_post=self.home(interaction) is not None)
        await show(interaction, reply, in_place=in_place)


COGS = (GamesCog,)
