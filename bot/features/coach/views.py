"""The buttons, lists and forms of hints and reviews.

In a grid's review, the answer and the words picked so far ride in the ids, as numbers, once the
player may know the answer.
"""

from collections.abc import Sequence
from dataclasses import replace
from string import ascii_lowercase

from discord import ButtonStyle

from bot.chat.fields import Field, Option
from bot.chat.reply import Button, Form, Reply, Route, Select
from bot.core.models import Result
from bot.core.text import shown
from bot.features.coach.grids import Certainty, Estimate, GridOutcome, NoEstimate, Obstacle
from bot.features.coach.hints import OpenerWorth, SecondGuesses
from bot.features.coach.picking import Picking
from bot.features.coach.progress import ANY_TURN, Progress, weakness_in
from bot.features.coach.reviews import PastedGrid, Reviewed
from bot.features.coach.text.grids import estimate_text, no_estimate_text
from bot.features.coach.text.hints import opener_text, second_guesses_text
from bot.features.coach.text.progress import progress_text
from bot.features.coach.text.reviews import review_text
from solver.drills import turns_to_retry
from solver.feedback import ALL_GREEN, LENGTH, to_colors, to_pattern

_ANSWER = Field("answer", "The answer", "The word that you missed", 20)

_LETTERS = len(ascii_lowercase)


def review_reply(player: int, reviewed: Reviewed) -> Reply:
    buttons = [
        Button("Share", Route("share-review", player, (reviewed.number,)), ButtonStyle.success),
        Button("Turn by turn", Route("review-picks", player, (reviewed.number,))),
    ]
    review = reviewed.review
    if review.listed and (costly := turns_to_retry([turn.cost for turn in review.turns])):
        route = Route("retry-turn", player, (reviewed.number, costly[0]))
        buttons.append(Button(f"Retry guess {costly[0]}", route, ButtonStyle.primary))
    if reviewed.game.origin.may_be_a_puzzle:
        buttons.append(Button("My progress", Route("review-progress", player)))
    if reviewed.game.puzzle is not None:
        buttons.append(Button("Show my words", Route("show-words", player, (reviewed.number,))))
    return Reply(review_text(reviewed), buttons)


def answer_form(player: int, game: int) -> Form:
    return Form("Review your game", Route("review-lost", player, (game,)), [_ANSWER])


def words_form(player: int, grid: PastedGrid, words: str | None = None) -> Form:
    label = f"Your guesses, in order ({len(grid.rows)})"
    guesses = Field("words", label, "crane moist ...", 200, value=words)
    fields = [guesses] if ALL_GREEN in grid.rows else [guesses, _ANSWER]
    route = Route("review-grid", player, (grid.hard, grid.puzzle or 0, *map(to_pattern, grid.rows)))
    return Form("Review your game", route, fields)


def grid_on_form(hard: int, puzzle: int, *patterns: int) -> PastedGrid:
    return PastedGrid(tuple(map(to_colors, patterns)), bool(hard), puzzle or None)


def outcome_reply(player: int, outcome: GridOutcome) -> Reply:
    if isinstance(outcome, NoEstimate):
        buttons = [_type_words(outcome.result)]
        if outcome.obstacle is not Obstacle.MISFIT:
            buttons.insert(0, _type_answer(outcome.result))
        return Reply(no_estimate_text(outcome), buttons)
    if not isinstance(outcome, Estimate):
        return review_reply(player, outcome)
    result = outcome.result
    if not outcome.picking:
        return Reply(estimate_text(outcome), [_type_answer(result), _type_words(result)])
    controls = _picker(result, outcome.picking)
    if outcome.certainty is not Certainty.GIVEN:
        controls.append(Button("Another answer", _answer_route(result)))
    return Reply(estimate_text(outcome), controls)


def picked_reply(player: int, puzzle: int, outcome: GridOutcome) -> Reply:
    """The last pick leads straight to the exact review, so that has a way back from a slip."""
    reply = outcome_reply(player, outcome)
    if not isinstance(outcome, Reviewed):
        return reply
    numbers = map(to_number, (outcome.game.answer, *outcome.game.words))
    back = Button("Change a word", Route("grid-back", player, (puzzle, *numbers)))
    return replace(reply, buttons=[*reply.buttons, back])


def grid_answer_form(player: int, puzzle: int) -> Form:
    field = Field("answer", f"The answer to Wordle {puzzle:,}", "Five letters", 20)
    return Form("Review your game", Route("grid-answer", player, (puzzle,)), [field])


def row_form(player: int, puzzle: int, answer: int, *words: int) -> Form:
    label = f"Your word in row {words.index(0) + 1}"
    field = Field("words", label, "Five letters", 200, note="Or all of your words, in order")
    return Form("Review your game", Route("grid-row", player, (puzzle, answer, *words)), [field])


def progress_reply(player: int, progress: Progress) -> Reply:
    weakness = weakness_in(progress.recent)
    focus = weakness.focus if weakness else ANY_TURN
    label = "Practice" if focus == ANY_TURN else "Practice this"
    buttons = [
        Button(label, Route("train-habit", player, (focus,)), ButtonStyle.primary),
        Button("My second guesses", Route("second-guesses", player)),
    ]
    return Reply(progress_text(progress, weakness), buttons)


def opener_reply(player: int, worth: OpenerWorth) -> Reply:
    """It leads to the second guesses after its word, or else after the best everyday opener."""
    word = (worth.opener or worth.everyday[0]).word
    label = "My second guesses" if worth.opener and worth.own else _after(word)
    route = Route("second-guesses", player, (to_number(word), worth.hard))
    return Reply(opener_text(worth), [Button(label, route)])


def second_guesses_reply(player: int, found: SecondGuesses) -> Reply:
    def instead(label: str, opener: str, hard: bool) -> Button:
        return Button(label, Route("second-guesses-instead", player, (to_number(opener), hard)))

    name_one = Route("second-guesses-name", player, (found.hard,))
    if found.opener:
        other_mode = "For normal mode" if found.hard else "For hard mode"
        buttons = [
            Button("Another opener", name_one),
            instead(other_mode, found.opener, not found.hard),
        ]
    else:
        buttons = [
            Button("Name an opener", name_one, ButtonStyle.primary),
            instead(_after(found.suggested), found.suggested, found.hard),
        ]
    return Reply(second_guesses_text(found), buttons)


def opener_form(player: int, hard: bool) -> Form:
    field = Field("word", "Word", "crane", 20, note="The first guess that you want a list for")
    return Form("Second guesses", Route("second-guesses-named", player, (hard,)), [field])


def to_number(word: str | None) -> int:
    """A word in base 26. No word is AAAAA, so 0 stands for none."""
    number = 0
    for letter in word or "":
        number = number * _LETTERS + ascii_lowercase.index(letter)
    return number


def to_word(number: int) -> str:
    """The inverse of `to_number`, with "" for none."""
    places = reversed(range(LENGTH if number else 0))
    return "".join(ascii_lowercase[number // _LETTERS**place % _LETTERS] for place in places)


def _picker(result: Result, picking: Picking) -> list[Button | Select]:
    def route(action: str, words: Sequence[str | None]) -> Route:
        numbers = map(to_number, (picking.answer, *words))
        return Route(action, result.player, (result.puzzle, *numbers))

    controls: list[Button | Select] = []
    if picking.row is None:
        controls.append(Button("Review", route("grid-go", picking.words), ButtonStyle.primary))
    else:
        if options := [Option(word, word.upper()) for word in picking.offers]:
            label = f"Row {picking.row + 1}: the likeliest words first"
            controls.append(Select(label, route("grid-pick", picking.words), options))
        controls.append(Button("Another word", route("grid-other", picking.words)))
    if undone := picking.undone:
        row = next(n for n, word in enumerate(undone, 1) if not word)
        controls.append(Button(f"Change row {row}", route("grid-go", undone)))
    return [*controls, _type_words(result)]


def _type_answer(result: Result) -> Button:
    return Button("Type the answer", _answer_route(result), ButtonStyle.primary)


def _answer_route(result: Result) -> Route:
    return Route("grid-unlock", result.player, (result.puzzle,))


def _type_words(result: Result) -> Button:
    numbers = result.hard, result.puzzle, *map(to_pattern, result.grid)
    return Button("Type my words", Route("grid-type", result.player, numbers))


def _after(opener: str) -> str:
    return f"Second guesses after {shown(opener)}"
