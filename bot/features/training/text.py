"""What a drill says, in sentences that Discord and the terminal share."""

from bot.core.text import counted, dated, lines, shown, small, squares
from bot.features.coach.store import Origin
from bot.features.coach.text.lessons import NOTHING, Spelling
from bot.features.training.rules import Attempt, Exercise, OwnTurn
from solver.drills import Drill, Kind, Verdict

_TITLES = {Kind.SECOND_GUESS: "Second guess", Kind.TRAP: "A trap", Kind.FIND: "Find it"}
_TASKS = {
    Kind.OWN_TURN: "There was a better guess here. Can you find one?",
    Kind.SECOND_GUESS: "This row comes up often. What would you play next?",
    Kind.TRAP: "Several words fit, and they differ by one letter. Which guess sorts them out?",
    Kind.FIND: "Only one word fits. What is it?",
}


def task_text(drill: Drill) -> str:
    if drill.kind is Kind.TRAP:
        return f"{_TASKS[drill.kind]} It need not fit the clues."
    return _TASKS[drill.kind] + (" Hard mode is on." if drill.hard else "")


def verdict_text(verdict: Verdict, spell: Spelling) -> str:
    word, cost = spell(verdict.word), _guesses(verdict.cost, proven=verdict.proven)
    if not verdict.passed:
        return lines(f"❌ {word} gives away {cost}.", verdict.reason)
    if verdict.cost < NOTHING:
        return lines(f"✅ {word} is as good as it gets.", verdict.reason)
    return lines(f"✅ {word} is good: within {cost} of the best.", verdict.reason)


def solution_text(drill: Drill, verdict: Verdict, spell: Spelling) -> str:
    if drill.kind is Kind.FIND:
        return f"The word is {spell(verdict.word)}."
    return lines(f"Play {spell(verdict.word)}.", verdict.reason)


def drill_text(exercise: Exercise) -> str:
    return lines(_position(exercise), task_text(exercise.drill))


def guessed_text(exercise: Exercise, attempt: Attempt) -> str:
    return _with_outcome(exercise, attempt, verdict_text(attempt.verdict, _bold))


def revealed_text(exercise: Exercise, attempt: Attempt) -> str:
    return _with_outcome(exercise, attempt, solution_text(exercise.drill, attempt.verdict, _bold))


def _with_outcome(exercise: Exercise, attempt: Attempt, outcome: str) -> str:
    then = _played_then(exercise.own, attempt.verdict) if exercise.own else None
    return f"{_position(exercise)}\n\n{lines(outcome, then, small(_schedule(attempt)))}"


def _position(exercise: Exercise) -> str:
    drill, own = exercise.drill, exercise.own
    title = _own_title(own) if own else f"**{_TITLES[drill.kind]}**"
    return lines(title, *(f"{squares(colors)} `{shown(word)}`" for word, colors in drill.rows))


def _own_title(own: OwnTurn) -> str:
    game = own.review.game
    if game.origin is Origin.PRACTICE:
        return f"**Your guess {own.turn}**, from a practice game"
    which = "one of your games" if game.puzzle is None else dated(game.puzzle)
    return f"**Your guess {own.turn}**, from {which}"


def _played_then(own: OwnTurn, verdict: Verdict) -> str:
    if own.played == verdict.word:
        return "That is what you played then."
    return f"You played {shown(own.played)} then, which gave away {_guesses(own.charged.cost)}."


def _schedule(attempt: Attempt) -> str:
    if attempt.retired:
        return "That is your second pass, so this one is retired."
    if not attempt.back_in:
        return ""
    return f"This one comes back in {counted(attempt.back_in.days, 'day')}."


def _guesses(cost: float, *, proven: bool = True) -> str:
    """A miss is never rounded down to the figure that passes."""
    figure = f"{cost:.3f}" if f"{cost:.2f}" == "0.10" and cost > 0.1 else f"{cost:.2f}"
    return f"{'' if proven else 'about '}{figure} guesses"


def _bold(word: str) -> str:
    return f"**{shown(word)}**"
