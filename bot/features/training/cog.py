"""/train, and the buttons and the form of a drill.

Each carries its drill as numbers: the focus and the kind, and then either a review and its turn, or
hard mode and a number for each row.
"""

from discord import ButtonStyle, Interaction, app_commands

from bot.chat.cog import Client, FeatureCog, action, anywhere
from bot.chat.fields import Field, filled_in
from bot.chat.reply import Button, Form, Reply, Route
from bot.chat.responding import FORM_PATIENCE, ReplyMode, show
from bot.core.app import App
from bot.core.text import shown, squares
from bot.features.coach.progress import ANY_TURN
from bot.features.coach.views import to_number, to_word
from bot.features.training import DRILL_LIMIT
from bot.features.training.rules import Exercise, Training
from bot.features.training.text import drill_text, guessed_text, revealed_text
from solver.drills import Drill, Kind
from solver.feedback import PATTERNS, to_colors, to_pattern


class TrainingCog(FeatureCog):
    """/train, and the buttons that lead to a drill or answer one."""

    def __init__(self, client: Client, app: App) -> None:
        super().__init__(client, app)
        self._training = app.service(Training)

    @app_commands.command()
    @anywhere
    async def train(self, interaction: Interaction) -> None:
        """Do a short drill: a costly turn of your own, or one that is made for you."""
        await self.focus_button(interaction, ANY_TURN)

    @action("train-habit")
    async def focus_button(self, interaction: Interaction, focus: int) -> None:
        self.spend(interaction, DRILL_LIMIT)
        exercise = await self._training.draw(self.home_id(interaction), interaction.user.id, focus)
        await show(interaction, _drill_reply(exercise, drill_text(exercise)))

    @action("retry-turn")
    async def retry_button(self, interaction: Interaction, review: int, turn: int) -> None:
        exercise = await self._exercise(interaction, ANY_TURN, Kind.OWN_TURN, review, turn)
        await show(interaction, _drill_reply(exercise, drill_text(exercise)))

    @action("drill-guess", patience=FORM_PATIENCE)
    async def guess_button(self, interaction: Interaction, *numbers: int) -> None:
        """A form hides the message on a phone, so it repeats the rows."""
        exercise = await self._exercise(interaction, *numbers)
        rows = " ".join(f"{shown(word)} {squares(colors)}" for word, colors in exercise.drill.rows)
        field = Field("word", "Word", "Five letters", 20, note=rows)
        route = Route("drill-word", exercise.player, numbers)
        await show(interaction, Form("Your guess", route, [field]))

    @action("drill-word", ReplyMode.IN_PLACE)
    async def word_form(self, interaction: Interaction, *numbers: int) -> None:
        exercise = await self._exercise(interaction, *numbers)
        attempt = await self._training.guess(exercise, filled_in(interaction)["word"])
        text, done = guessed_text(exercise, attempt), attempt.verdict.passed
        await show(interaction, _drill_reply(exercise, text, done=done), in_place=True)

    @action("drill-show", ReplyMode.IN_PLACE)
    async def show_button(self, interaction: Interaction, *numbers: int) -> None:
        exercise = await self._exercise(interaction, *numbers)
        text = revealed_text(exercise, await self._training.reveal(exercise))
        await show(interaction, _drill_reply(exercise, text, done=True), in_place=True)

    @action("drill-next", ReplyMode.IN_PLACE)
    async def next_button(self, interaction: Interaction, *numbers: int) -> None:
        last = await self._exercise(interaction, *numbers)
        await self._training.skip(last)
        server = self.home_id(interaction)
        exercise = await self._training.draw(server, last.player, last.focus, last.drill.kind)
        await show(interaction, _drill_reply(exercise, drill_text(exercise)), in_place=True)

    async def _exercise(
        self, interaction: Interaction, focus: int, kind: int, *numbers: int
    ) -> Exercise:
        """The inverse of `_numbers`. Each use counts toward the player's limit."""
        self.spend(interaction, DRILL_LIMIT)
        player = interaction.user.id
        if kind == Kind.OWN_TURN:
            review, turn = numbers
            return await self._training.own_turn(player, review, turn, focus)
        hard, *packed = numbers
        rows = tuple((to_word(row // PATTERNS), to_colors(row % PATTERNS)) for row in packed)
        return Exercise(player, Drill(Kind(kind), rows, bool(hard)), focus)


def _numbers(exercise: Exercise) -> tuple[int, ...]:
    drill, own = exercise.drill, exercise.own
    if own:
        return exercise.focus, drill.kind, own.review.number, own.turn
    rows = (to_number(word) * PATTERNS + to_pattern(colors) for word, colors in drill.rows)
    return exercise.focus, drill.kind, drill.hard, *rows


def _drill_reply(exercise: Exercise, text: str, *, done: bool = False) -> Reply:
    """The likeliest button to press stands out: Guess, or once the drill is `done`, Next."""
    player, numbers = exercise.player, _numbers(exercise)
    bright, plain = ButtonStyle.primary, ButtonStyle.secondary
    buttons = [
        Button("Guess", Route("drill-guess", player, numbers), plain if done else bright),
        Button("Show me", Route("drill-show", player, numbers)),
        Button("Next", Route("drill-next", player, numbers), bright if done else plain),
        Button("My second guesses", Route("second-guesses", player), row=1),
    ]
    return Reply(text, buttons)


COGS = (TrainingCog,)
