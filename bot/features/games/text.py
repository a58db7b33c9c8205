"""A person's game as a Discord message."""

from string import ascii_lowercase

from bot.core.models import Game
from bot.core.text import counted, dated, lines, score, small, squares
from bot.features.games.rules import Change, GameState
from bot.features.strategies.rules import Yardstick
from bot.reading.pictures import Screenshot
from solver.feedback import LENGTH, TURNS
from solver.practice import letters_used

CORRECTED = "✏️ Corrected."

_NOTICES = {
    Change.NEW: "New game.",
    Change.NEW_AFTER_FINISHED: "Your last game was finished, so this is a new game.",
    Change.NEW_AFTER_IDLE: "Your last game had been idle for 6 hours, so this is a new game.",
    Change.RESUMED: "Back in your earlier game.",
    Change.UNDONE: "Took back the last row.",
    Change.CORRECTED: CORRECTED,
}

CROPPED = "⚠️ Part of the board was out of view. If a row is missing, press **Correct** and add it."


def game_text(state: GameState) -> str:
    game = state.game
    modes = {"Practice": game.practice, "Hard mode": game.hard}
    return lines(
        state.change and _NOTICES[state.change],
        rows_text(game),
        ending_text(game) if game.over else _progress(state),
        letters_text(game) if game.practice and game.rows and not game.over else None,
        _counts(game, state.yardstick) if state.yardstick else None,
        small(" · ".join(mode for mode, is_on in modes.items() if is_on)),
    )


def rows_text(game: Game) -> str:
    """The rows so far, under the puzzle's name if it is an old one."""
    name = None if game.puzzle is None else f"Wordle {game.puzzle:,}, of {dated(game.puzzle)}"
    return lines(name, *(f"{squares(colors)} `{word.upper()}`" for word, colors in game.rows))


def words_left(count: int) -> str:
    return f"{counted(count, 'word')} left."


def guesses_left(game: Game) -> str:
    return f"{counted(TURNS - len(game.rows), 'guess', 'guesses')} to go."


def screenshot_note(shot: Screenshot, pictures: int) -> str:
    """What is said above a game that was read from a screenshot."""
    which = "your picture" if pictures == 1 else f"the first of your {pictures} pictures"
    read = f"📷 Read from {which}. If anything is wrong, press **Correct**."
    return lines(
        read if shot.rows else f"📷 The board in {which} has no guesses yet.",
        None if shot.whole else CROPPED,
    )


def _progress(state: GameState) -> str:
    game = state.game
    left = f"**{words_left(state.position.candidates.size)}**"
    if game.rows:
        return f"{left} {guesses_left(game)}"
    if game.practice:
        return f"I have picked a word. Press **Guess**, or type `/guess crane`.\n{left}"
    return f"Enter each row as Wordle colors it: `/guess crane BYBBG`.\n{left}"


def ending_text(game: Game) -> str:
    if game.won:
        return f"**Solved in {game.score}!**"
    if game.answer:
        return f"**Out of guesses.** The word was **{game.answer.upper()}**."
    return "**Out of guesses.** `/compare` shows how the strategies do on the word."


def letters_text(game: Game) -> str:
    """The letters that are in place, those that are in the word, and those not yet tried."""
    placed = ["·"] * LENGTH
    for word, colors in game.rows:
        for place, color in enumerate(colors):
            if color == "G":
                placed[place] = word[place]
    used = letters_used(game.rows)
    groups = {
        squares("G"): placed if "G" in used.values() else [],
        squares("Y"): [letter for letter, color in used.items() if color == "Y"],
        "Unused:": [letter for letter in ascii_lowercase if letter not in used],
    }
    return lines(*(f"{sign} {' '.join(group).upper()}" for sign, group in groups.items() if group))


def _counts(game: Game, yardstick: Yardstick) -> str:
    """The player among the strategies, with a line for each score."""
    names: dict[float, list[str]] = {game.score: ["**you**"]}
    for key, run in yardstick.runs.items():
        names.setdefault(run.guesses, []).append(f"`{key}`")
    return lines(
        *(f"**{score(guesses)}** {', '.join(names[guesses])}" for guesses in sorted(names)),
        small(f"Guesses on this word. A typical player takes {yardstick.par:.2f} (par)."),
    )
