"""The estimated review of a grid, as a private Discord message."""

from bot.core.models import Result
from bot.core.text import lines, score, shown, small, squares
from bot.features.answers.tries import TRIES
from bot.features.coach.grids import Certainty, Estimate, NoEstimate, Obstacle
from bot.features.coach.picking import Picking, written
from bot.features.coach.text.lessons import SOME_LUCK
from solver.feedback import ALL_GREEN, FAILURE

_DOUBTS = {
    Certainty.UNCONFIRMED: "The answer is unconfirmed: it comes from a member's posted game.",
    Certainty.DEDUCED: "The answer was deduced from this server's grids, and may be wrong.",
}
_OBSTACLES = {
    Obstacle.NO_ANSWER: (
        "Wordpar does not know this puzzle's answer, and colors say little without it. "
        "Type the answer to get your review."
    ),
    Obstacle.MISFIT: (
        "No words give these colors with the answer that Wordpar has for this puzzle. Check that "
        "the grid is as Wordle gave it. If it is, type your words to get your review."
    ),
    Obstacle.TOO_MANY_GRIDS: (
        f"Wordpar estimates only {TRIES} different grids from you while a puzzle is live. "
        "Type the answer to get your review."
    ),
}


def estimate_text(estimate: Estimate) -> str:
    picking, rows = estimate.picking, estimate.result.grid
    words = picking.words if picking else (None,) * len(rows)
    return lines(
        f"{_heading(estimate.result)} · an estimate",
        f"{_against_par(estimate)} {_luck(estimate.review.luck)}",
        *map(_row, rows, words, estimate.review.left),
        _against_strategies(estimate),
        small(
            "These figures come from your colors alone.",
            _DOUBTS.get(estimate.certainty, ""),
            "Not all the words beside your rows fit." if estimate.passed_over else "",
        ),
        _next_step(picking) if picking else _type_the_answer(estimate.result),
    )


def no_estimate_text(refusal: NoEstimate) -> str:
    rows = map(squares, refusal.result.grid)
    return lines(_heading(refusal.result), *rows, _OBSTACLES[refusal.obstacle])


def _heading(result: Result) -> str:
    return f"**Your Wordle {result.puzzle:,}** · {score(result.score)}/6" + "\\*" * result.hard


def _against_par(estimate: Estimate) -> str:
    took = estimate.review.score
    if took == FAILURE:
        return f"This one got away. A typical player takes {estimate.par:.1f} (par)."
    return f"You took {took}, where a typical player takes {estimate.par:.1f} (par)."


def _luck(luck: float) -> str:
    if abs(luck) < SOME_LUCK:
        return "Your luck was about even."
    kind = "Good luck saved" if luck > 0 else "Bad luck cost"
    return f"{kind} you about {abs(luck):.1f} guesses."


def _row(colors: str, word: str | None, left: int) -> str:
    played = f" `{shown(word)}`" if word else ""
    if colors == ALL_GREEN:
        return squares(colors) + played
    about = round(left, 2 - len(str(left)))  # two figures are all that an estimate has
    words = "probably 1 word" if about == 1 else f"about {about:,} words"
    return f"{squares(colors)}{played} {words} left"


def _against_strategies(estimate: Estimate) -> str:
    took, scores = estimate.review.score, estimate.scores
    beaten = sum(took < guesses for guesses in scores.values())
    tied = sum(took == guesses for guesses in scores.values())
    each = [f"{key} {score(scores[key])}" for key in sorted(scores, key=scores.__getitem__)]
    return lines(
        f"You beat {beaten or 'none'} of the {len(scores)} strategies"
        + (f", and tied with {tied}." if tied else "."),
        small(" · ".join(each)),
    )


def _type_the_answer(result: Result) -> str:
    rows = zip(written(result), result.grid, strict=True)
    has_its_words = all(word or colors == ALL_GREEN for word, colors in rows)
    then = "" if has_its_words else " Then pick your words from a list."
    return lines(
        f"**For the exact review, type the answer.{then}**",
        small("Wordpar does not give it away while anyone may be playing."),
    )


def _next_step(picking: Picking) -> str:
    if picking.row is None:
        step = "**If those were your words, press Review for the exact figures.**"
    else:
        step = f"**For the exact review, pick the word that you played in row {picking.row + 1}.**"
    missed = picking.answer not in picking.words
    return lines(
        f"The answer was {shown(picking.answer)}." if missed else None,
        f"You usually open with {shown(picking.opener)}. Only you see that."
        if picking.opener
        else None,
        step,
    )
