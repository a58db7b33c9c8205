"""/submit, the Record Wordle menu, Post result and Take back."""

from discord import Interaction, Message, app_commands

from bot.chat.cog import Client, FeatureCog, action
from bot.chat.fields import Field, FileField, filled_in, uploaded
from bot.chat.messages import attachment_of, post_from, post_of
from bot.chat.reply import Button, Form, Reply, Route
from bot.chat.responding import FORM_PATIENCE, ReplyMode, show
from bot.core.app import App
from bot.core.models import Game, Source
from bot.core.names import escaped
from bot.core.text import small
from bot.features.games.rules import Games
from bot.features.pictures import PICTURE_LIMIT
from bot.features.pictures.screenshots import Screenshots, is_only_chat
from bot.features.results import POSTING_LIMIT
from bot.features.results.cog import RecordingCog
from bot.features.results.rules import Recorder
from bot.features.results.saving import Outcome
from bot.features.submit.rules import Posting
from bot.features.submit.text import posted_text, recorded_text
from bot.reading.shares.typed import parse_puzzle


class SubmitCog(FeatureCog):
    """/submit, the Record Wordle menu, and the Post result and Take back buttons."""

    def __init__(self, client: Client, app: App) -> None:
        super().__init__(client, app)
        self._games, self._posting = app.service(Games), app.service(Posting)
        self._recorder = app.service(Recorder)
        self._screenshots = app.service(Screenshots)

    async def cog_load(self) -> None:
        menu = app_commands.ContextMenu(name="Record Wordle", callback=self.record_menu)
        self.client.tree.add_command(menu)

    @app_commands.command()
    async def submit(self, interaction: Interaction) -> None:
        """Record a Wordle result by pasting it into a form, or from a screenshot."""
        await show(interaction, submit_form(interaction.user.id))

    @action("submit", ReplyMode.PUBLIC)
    async def submit_form(self, interaction: Interaction) -> None:
        recorder, server = self._recorder, self.server(interaction)
        self.spend(interaction, POSTING_LIMIT)
        post = post_from(interaction, filled_in(interaction)["result"])
        if (file := uploaded(interaction, "picture")) and is_only_chat(post):
            self.spend(interaction, PICTURE_LIMIT)
            outcome = await self._screenshots.submit(server, post, attachment_of(file))
        else:
            outcome = await recorder.submit(server, post, Source.SUBMIT)
        self.client.cog(RecordingCog).change_reactions(outcome.status_changes)
        await show(interaction, posted_reply(outcome))
        if outcome.parsed.refusals:
            await interaction.followup.send(outcome.parsed.why_refused, ephemeral=True)

    @action("take-back", ReplyMode.IN_PLACE)
    async def take_back_button(self, interaction: Interaction, result: int) -> None:
        server, player = self.server(interaction), interaction.user
        status_changes = await self._recorder.take_back(server, player.id, result)
        self.client.cog(RecordingCog).change_reactions(status_changes)
        text = small(f"**{escaped(player.display_name)}** took back a result.")
        await show(interaction, Reply(text, public=True), in_place=True)

    async def record_menu(self, interaction: Interaction, message: Message) -> None:
        recorder, server = self._recorder, self.server(interaction)
        outcome = await recorder.submit(server, post_of(message), Source.PASTE)
        self.client.cog(RecordingCog).react(message, outcome)
        await show(interaction, Reply(recorded_text(outcome)))

    @action("post", ReplyMode.PUBLIC, FORM_PATIENCE)
    async def post_button(self, interaction: Interaction, number: int) -> None:
        game = await self._games.finished(interaction.user.id, number)
        puzzle = await self._posting.puzzle_of(self.server(interaction), game)
        if puzzle is None:
            await show(interaction, puzzle_form(game.player, number))
        else:
            await self._post(interaction, game, puzzle)

    @action("post-as", ReplyMode.PUBLIC)
    async def post_form(self, interaction: Interaction, number: int) -> None:
        game = await self._games.finished(interaction.user.id, number)
        await self._post(interaction, game, parse_puzzle(filled_in(interaction)["puzzle"]))

    async def _post(self, interaction: Interaction, game: Game, puzzle: int) -> None:
        self.spend(interaction, POSTING_LIMIT)
        server, post = self.server(interaction), post_from(interaction)
        outcome = await self._posting.post(server, post, game, puzzle)
        self.client.cog(RecordingCog).change_reactions(outcome.status_changes)
        await show(interaction, posted_reply(outcome))


def submit_form(player: int) -> Form:
    example = "Paste the text from Wordle's Share button"
    text = Field("result", "Your result", example, 4000, tall=True, required=False)
    note = "Of a game that you finished today. Only its colors are shown."
    picture = FileField("picture", "Or a screenshot", note=note, required=False)
    return Form("Record a Wordle result", Route("submit", player), [text, picture])


def posted_reply(outcome: Outcome) -> Reply:
    """It is the bot's message, so its player cannot delete it as they would a paste."""
    post = outcome.parsed.post
    take_back = Button("Take back", Route("take-back", post.author.id, (post.id,)))
    return Reply(posted_text(outcome), [take_back], public=True)


def puzzle_form(player: int, game: int) -> Form:
    field = Field("puzzle", "Puzzle number", "It is on the first line of Wordle's share", 20)
    return Form("Which puzzle was this?", Route("post-as", player, (game,)), [field])


COGS = (SubmitCog,)
