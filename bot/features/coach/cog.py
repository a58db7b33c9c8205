"""/hint, /candidates, /opener, /review, and the buttons and menus that lead to them."""

from collections.abc import Sequence
from datetime import timedelta
from functools import partial

import discord
from discord import Interaction, Message, app_commands

from bot.charts.coaching import coaching_chart
from bot.chat.background import logged
from bot.chat.cog import Client, FeatureCog, action, anywhere, choices, word_choices
from bot.chat.fields import filled_in, picked
from bot.chat.messages import attachment_of, post_of
from bot.chat.reply import Reply, once_drawn
from bot.chat.responding import FORM_PATIENCE, ReplyMode, show
from bot.chat.sharing import once
from bot.core.app import App
from bot.core.errors import StoreError, WordparError
from bot.core.models import Attachment
from bot.features.boards import STATS_LIMIT
from bot.features.coach import REVIEW_LIMIT
from bot.features.coach.grids import GridReviews
from bot.features.coach.hints import Hints, Openers
from bot.features.coach.reviews import Reviews, own_grid
from bot.features.coach.screenshots import ScreenshotGames, ScreenshotRequest, own_screenshots
from bot.features.coach.text.hints import candidates_text, opener_text
from bot.features.coach.text.reviews import picks_text, progress_text, shared_text
from bot.features.coach.views import (
    answer_form,
    grid_answer_form,
    grid_on_form,
    hint_reply,
    outcome_reply,
    picked_reply,
    review_reply,
    row_form,
    screenshot_reply,
    to_word,
    words_form,
)
from bot.features.games.cog import PICTURE, one_or_the_other
from bot.features.games.rules import Games, Purpose
from bot.features.games.views import correction_form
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
        server, player = _server(self, interaction), interaction.user.id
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


class ReviewsCog(FeatureCog):
    """/review, the Review Wordle menu, and the buttons under a review."""

    def __init__(self, client: Client, app: App) -> None:
        super().__init__(client, app)
        self._reviews = app.service(Reviews)
        self._games = app.service(Games)
        self._grids = app.service(GridReviews)

    async def cog_load(self) -> None:
        menu = app_commands.ContextMenu(name="Review Wordle", callback=self.review_menu)
        self.client.tree.add_command(anywhere(menu))
        self.every(timedelta(hours=1), self._reviews.date_unchecked)

    @app_commands.command()
    @anywhere
    @app_commands.describe(
        words="Your guesses in order; your latest game, typed or pasted, unless you say",
        answer="The answer, if you did not get it",
        hard="With words or a picture: whether the game was in hard mode",
        picture=PICTURE,
    )
    async def review(
        self,
        interaction: Interaction,
        words: str = "",
        answer: str = "",
        hard: bool = False,
        picture: discord.Attachment | None = None,
    ) -> None:
        """See how well you played a game, and how lucky you were."""
        player, server = interaction.user.id, interaction.guild_id
        if picture:
            one_or_the_other(words, "words")
            request = ScreenshotRequest(
                player, server, Purpose.REVIEW, hard or None, answer=answer or None
            )
            return await show_screenshot(self, interaction, [attachment_of(picture)], request)
        if not words:
            return await self._review_latest(interaction, answer)
        self.spend(interaction, REVIEW_LIMIT)
        reviewed = await self._reviews.of_words(player, server, words, answer, hard)
        return await show(interaction, review_reply(interaction.user.id, reviewed))

    async def review_menu(self, interaction: Interaction, message: Message) -> None:
        player, post = interaction.user.id, post_of(message)
        if pictures := own_screenshots(player, post):
            request = ScreenshotRequest(player, interaction.guild_id, Purpose.REVIEW)
            await show_screenshot(self, interaction, pictures, request)
        else:
            grid = own_grid(player, post)
            await show(interaction, words_form(player, grid, " ".join(grid.words) or None))

    @action("review", patience=FORM_PATIENCE)
    async def review_button(self, interaction: Interaction, number: int) -> None:
        game = await self._games.finished(interaction.user.id, number)
        if game.answer:
            await self._review_game(interaction, number, None)
        else:
            await show(interaction, answer_form(game.player, number))

    @action("review-lost")
    async def answer_form(self, interaction: Interaction, number: int) -> None:
        await self._review_game(interaction, number, filled_in(interaction)["answer"])

    @action("review-grid")
    async def words_form(self, interaction: Interaction, *numbers: int) -> None:
        self.spend(interaction, REVIEW_LIMIT)
        typed, grid = filled_in(interaction), grid_on_form(*numbers)
        reviewed = await self._reviews.of_grid(
            interaction.user.id, grid, typed["words"], typed.get("answer")
        )
        await show(interaction, review_reply(interaction.user.id, reviewed))

    @action("share-review", ReplyMode.PUBLIC)
    @once
    async def share_button(self, interaction: Interaction, number: int) -> None:
        self.spend(interaction, REVIEW_LIMIT)
        reviewed = await self._reviews.again(interaction.user.id, number)
        text = shared_text(interaction.user.display_name, reviewed)
        await show(interaction, Reply(text, public=True))

    @action("review-picks")
    async def picks_button(self, interaction: Interaction, number: int) -> None:
        self.spend(interaction, REVIEW_LIMIT)
        reviewed = await self._reviews.again(interaction.user.id, number)
        await show(interaction, Reply(picks_text(reviewed.review)))

    @action("review-progress")
    async def progress_button(self, interaction: Interaction) -> None:
        self.spend(interaction, STATS_LIMIT)
        games = await self._reviews.progress(interaction.user.id)
        drawing = partial(coaching_chart, [(game.day, game.cost, game.luck) for game in games])
        reply = await once_drawn(Reply(progress_text(games)), [drawing], self.app.workers)
        await show(interaction, reply)

    async def _review_latest(self, interaction: Interaction, answer: str) -> None:
        server, player = _server(self, interaction), interaction.user.id
        if pasted := await self._grids.latest_unless_typed_since(server, player):
            await show_grid_review(self, interaction, pasted.puzzle, answer)
        else:
            await self._review_game(interaction, None, answer)

    async def _review_game(
        self, interaction: Interaction, number: int | None, answer: str | None
    ) -> None:
        self.spend(interaction, REVIEW_LIMIT)
        game = await self._games.finished(interaction.user.id, number)
        reviewed = await self._reviews.of_game(interaction.guild_id, game, answer)
        await show(interaction, review_reply(interaction.user.id, reviewed))


class GridReviewsCog(FeatureCog):
    """The My game button, and the controls with which a player names a grid's words."""

    def __init__(self, client: Client, app: App) -> None:
        super().__init__(client, app)
        self._grids = app.service(GridReviews)

    @action("my-game")
    async def my_game_button(self, interaction: Interaction, puzzle: int) -> None:
        """Anyone may press it, and gets their own game. Puzzle 0 stands for their latest."""
        await show_grid_review(self, interaction, puzzle or None)

    @action("grid-unlock", patience=FORM_PATIENCE)
    async def answer_button(self, interaction: Interaction, puzzle: int) -> None:
        await show(interaction, grid_answer_form(interaction.user.id, puzzle))

    @action("grid-answer", ReplyMode.IN_PLACE)
    async def answer_form(self, interaction: Interaction, puzzle: int) -> None:
        answer = filled_in(interaction)["answer"]
        await show_grid_review(self, interaction, puzzle, answer, in_place=True)

    @action("grid-type", patience=FORM_PATIENCE)
    async def words_button(self, interaction: Interaction, *numbers: int) -> None:
        await show(interaction, words_form(interaction.user.id, grid_on_form(*numbers)))

    @action("grid-pick", ReplyMode.IN_PLACE)
    async def word_list(self, interaction: Interaction, *numbers: int) -> None:
        await self._pick(interaction, picked(interaction), *numbers)

    @action("grid-go", ReplyMode.IN_PLACE)
    async def go_button(self, interaction: Interaction, *numbers: int) -> None:
        await self._pick(interaction, None, *numbers)

    @action("grid-other", patience=FORM_PATIENCE)
    async def other_button(self, interaction: Interaction, *numbers: int) -> None:
        await show(interaction, row_form(interaction.user.id, *numbers))

    @action("grid-row", ReplyMode.IN_PLACE)
    async def row_form(self, interaction: Interaction, *numbers: int) -> None:
        await self._pick(interaction, filled_in(interaction)["words"], *numbers)

    @action("grid-back", ReplyMode.IN_PLACE)
    async def back_button(
        self, interaction: Interaction, puzzle: int, answer: int, *words: int
    ) -> None:
        self.spend(interaction, REVIEW_LIMIT)
        server, player = _server(self, interaction), interaction.user.id
        estimate = await self._grids.take_back(
            server, player, puzzle, to_word(answer), list(map(to_word, words))
        )
        await show(interaction, outcome_reply(player, estimate), in_place=True)

    async def _pick(
        self, interaction: Interaction, typed: str | None, puzzle: int, answer: int, *words: int
    ) -> None:
        self.spend(interaction, REVIEW_LIMIT)
        server, player = _server(self, interaction), interaction.user.id
        outcome = await self._grids.pick(
            server, player, puzzle, to_word(answer), list(map(to_word, words)), typed
        )
        await show(interaction, picked_reply(player, puzzle, outcome), in_place=True)


async def show_grid_review(
    cog: FeatureCog,
    interaction: Interaction,
    puzzle: int | None,
    answer: str = "",
    *,
    in_place: bool = False,
) -> None:
    """Show the caller, in private, the best review there is of their grid."""
    cog.spend(interaction, REVIEW_LIMIT)
    server, player = _server(cog, interaction), interaction.user.id
    outcome = await cog.app.service(GridReviews).open(server, player, puzzle, answer)
    await show(interaction, outcome_reply(player, outcome), in_place=in_place)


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


def _server(cog: FeatureCog, interaction: Interaction) -> int | None:
    home = cog.home(interaction)
    return home.id if home else None


COGS = (HintsCog, ReviewsCog, GridReviewsCog, ScreenshotsCog, DirectMessagesCog)
