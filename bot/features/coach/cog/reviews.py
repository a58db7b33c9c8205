"""/review, and the buttons and menus that lead to a review."""

from datetime import timedelta
from functools import partial

import discord
from discord import Interaction, Message, app_commands

from bot.charts.coaching import coaching_chart
from bot.chat.cog import Client, FeatureCog, action, anywhere
from bot.chat.fields import filled_in, picked
from bot.chat.messages import attachment_of, post_of
from bot.chat.reply import Reply, once_drawn
from bot.chat.responding import FORM_PATIENCE, ReplyMode, show
from bot.chat.sharing import once
from bot.core.app import App
from bot.features.boards import STATS_LIMIT
from bot.features.coach import REVIEW_LIMIT
from bot.features.coach.backlog import Backlog
from bot.features.coach.cog.hints import show_screenshot
from bot.features.coach.grids import GridReviews
from bot.features.coach.reviews import Reviews, own_grid
from bot.features.coach.screenshots import ScreenshotRequest, own_screenshots
from bot.features.coach.text.reviews import shared_text, turns_text
from bot.features.coach.views import (
    answer_form,
    grid_answer_form,
    grid_on_form,
    outcome_reply,
    picked_reply,
    progress_reply,
    review_reply,
    row_form,
    to_word,
    words_form,
)
from bot.features.games.cog import PICTURE, one_or_the_other
from bot.features.games.rules import Games, Purpose


class ReviewsCog(FeatureCog):
    """/review, the Review Wordle menu, and the buttons under a review."""

    def __init__(self, client: Client, app: App) -> None:
        super().__init__(client, app)
        self._reviews = app.service(Reviews)
        self._backlog = app.service(Backlog)
        self._games = app.service(Games)
        self._grids = app.service(GridReviews)

    async def cog_load(self) -> None:
        menu = app_commands.ContextMenu(name="Review Wordle", callback=self.review_menu)
        self.client.tree.add_command(anywhere(menu))
        self.every(timedelta(hours=1), self._reviews.date_unchecked)
        self.every(timedelta(minutes=5), self._backlog.work_while_idle)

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
        picks = await self._reviews.strategies_in_place(reviewed)
        await show(interaction, Reply(turns_text(reviewed.review, picks)))

    @action("review-progress")
    async def progress_button(self, interaction: Interaction) -> None:
        self.spend(interaction, STATS_LIMIT)
        progress = await self._backlog.progress(interaction.user.id)
        points = [(daily.day, daily.game.cost, daily.game.luck) for daily in progress.games]
        reply = progress_reply(interaction.user.id, progress)
        drawing = partial(coaching_chart, points)
        await show(interaction, await once_drawn(reply, [drawing], self.app.workers))

    async def _review_latest(self, interaction: Interaction, answer: str) -> None:
        server, player = self.home_id(interaction), interaction.user.id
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
        server, player = self.home_id(interaction), interaction.user.id
        estimate = await self._grids.take_back(
            server, player, puzzle, to_word(answer), list(map(to_word, words))
        )
        await show(interaction, outcome_reply(player, estimate), in_place=True)

    async def _pick(
        self, interaction: Interaction, typed: str | None, puzzle: int, answer: int, *words: int
    ) -> None:
        self.spend(interaction, REVIEW_LIMIT)
        server, player = self.home_id(interaction), interaction.user.id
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
    server, player = cog.home_id(interaction), interaction.user.id
    outcome = await cog.app.service(GridReviews).open(server, player, puzzle, answer)
    await show(interaction, outcome_reply(player, outcome), in_place=in_place)
