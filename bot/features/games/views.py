"""The buttons and forms of games."""

from discord import ButtonStyle

from bot.chat.fields import Field
from bot.chat.reply import Button, Form, Reply, Route
from bot.core.models import Game
from bot.features.games.rules import GameState, Purpose
from bot.features.games.text import game_text


def game_reply(state: GameState, *, can_post: bool) -> Reply:
    game = state.game

    def button(label: str, action: str, style: ButtonStyle = ButtonStyle.secondary) -> Button:
        return Button(label, Route(action, game.player, (game.id or 0,)), style)

    buttons = []
    if not game.over:
        buttons += [button("Hint", "hint", ButtonStyle.primary), button("Candidates", "candidates")]
    else:
        if can_post and not game.practice:
            buttons.append(button("Post result", "post", ButtonStyle.success))
        buttons.append(button("Review", "review", ButtonStyle.primary))
    if game.rows and not (game.practice and game.over):
        buttons.append(button("Undo", "undo"))
    if state.earlier:
        route = Route("resume", game.player, (game.id or 0, state.earlier.id or 0))
        buttons.append(Button("Continue earlier game", route))
    return Reply(game_text(state), buttons)


def with_correct_button(reply: Reply, note: str, game: Game, purpose: Purpose) -> Reply:
    """For a game from a screenshot. It shows the game's letters, so it is never public."""
    correct = Button("Correct", Route("correct", game.player, (game.id or 0, purpose)))
    return Reply(f"{note}\n\n{reply.text}", [*reply.buttons, correct])


def correction_form(game: Game, purpose: int) -> Form:
    field = Field(
        "rows",
        "Your guesses and their colors",
        "CRANE BYBBG",
        300,
        tall=True,
        value="\n".join(f"{word.upper()} {colors}" for word, colors in game.rows) or None,
        note="One row a line. G is green, Y is yellow and B is gray.",
    )
    route = Route("corrected", game.player, (game.id or 0, purpose))
    return Form("Correct your game", route, [field])
