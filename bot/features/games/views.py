"""The buttons and forms of games."""

from dataclasses import replace

from discord import ButtonStyle

from bot.chat.fields import Field
from bot.chat.reply import Button, Form, Reply, Route
from bot.core.models import Game
from bot.features.games.drafts import LONGEST_DRAFT, RefusedRowsError
from bot.features.games.rules import GameState, Purpose
from bot.features.games.text import game_text, letters_text
from solver.feedback import TURNS


def game_reply(state: GameState, *, can_post: bool, purpose: Purpose = Purpose.TYPED) -> Reply:
    """A game from a screenshot has no Post result, since /submit has the rules for pictures."""
    game = state.game

    def button(label: str, action: str, style: ButtonStyle = ButtonStyle.secondary) -> Button:
        return Button(label, Route(action, game.player, (game.id or 0,)), style)

    buttons = []
    if not game.over:
        if game.practice:
            buttons.append(button("Guess", "practice-guess", ButtonStyle.success))
        buttons.append(button("Hint", "hint", ButtonStyle.primary))
        buttons += [button("Nudge", "nudge"), button("Candidates", "candidates")]
    else:
        if can_post and purpose is Purpose.TYPED and not game.practice and game.puzzle is None:
            buttons.append(button("Post result", "post", ButtonStyle.success))
        buttons.append(button("Review", "review", ButtonStyle.primary))
    if game.rows and not (game.practice and game.over):
        buttons.append(button("Undo", "undo"))
    if not game.practice and (game.rows or purpose is not Purpose.TYPED):
        buttons.append(correct_button(game, purpose))
    if state.earlier:
        route = Route("resume", game.player, (game.id or 0, state.earlier.id or 0))
        buttons.append(Button("Continue earlier game", route))
    return Reply(game_text(state), buttons)


def correct_button(game: Game, purpose: Purpose) -> Button:
    return Button("Correct", Route("correct", game.player, (game.id or 0, purpose)))


def refusal_reply(player: int, refused: RefusedRowsError, purpose: Purpose) -> Reply:
    """Why the rows were refused, with the button that offers them back."""
    route = Route("correct", player, (0, purpose, refused.draft))
    return Reply(str(refused), [Button("Correct", route, ButtonStyle.primary)])


def under_note(note: str, reply: Reply) -> Reply:
    return replace(reply, text=f"{note}\n\n{reply.text}") if note else reply


def correction_form(player: int, text: str, numbers: tuple[int, ...]) -> Form:
    """`numbers` are those of the Correct button, which the form passes on."""
    field = Field(
        "rows",
        "Your guesses and their colors",
        "CRANE BYBBG",
        LONGEST_DRAFT,
        tall=True,
        value=text or None,
        note="One row a line. G is green, Y is yellow, and B or W is gray.",
    )
    return Form("Correct your game", Route("corrected", player, numbers), [field])


def guess_form(game: Game, route: Route) -> Form:
    """On a phone the form hides the game, so it repeats what is known of the letters."""
    letters = letters_text(game).replace("\n", "  ") if game.rows else None
    field = Field("word", "Word", "Five letters", 20, note=letters)
    return Form(f"Guess {len(game.rows) + 1} of {TURNS}", route, [field])
