"""Help with a game as Discord messages: a hint, the words left, an opener and what follows it."""

from bot.core.models import Game
from bot.core.text import code_block, columns, counted, dated, lines, listed, shown, small, squares
from bot.features.coach.hints import Candidates, Changing, GameHint, OpenerWorth, SecondGuesses
from bot.features.coach.screenshots import ScreenshotResponse
from bot.features.games.rules import Purpose
from bot.features.games.text import rows_text, words_left
from solver.chances import Chance, percent
from solver.hints import name_others
from solver.openers import Opener
from solver.openers.places import SURE_IN_HARD_MODE
from solver.pool import masked
from solver.strategies import FORECAST

AT_FIRST = 10  # candidates, until more are asked for
LISTED = 150  # candidates in one message
WITH_CHANCES = 50  # of those, each on a line of its own
MARKED = "Your result will be marked assisted."
NO_OPENER = "Wordpar does not know your usual opener yet."

TOP = 20  # ranks, which are too close for a rough one to tell apart
WORTH_SAVING = 0.01  # guesses a game


def hint_text(advised: GameHint) -> str:
    game, advice = advised.game, advised.advice
    hint = advice.hint
    others = [f"**{shown(other.guess)}** ({other.note})" for other in advice.runners_up]
    source = "" if advice.is_searched else f" ({hint.strategy})"
    return lines(
        _heading(game),
        f"💡 Try **{shown(advice.word)}**{source}.",
        None if masked(advice.word) == advice.word else "It is masked because it can be a slur.",
        advice.why,
        f"Runners-up: {', '.join(others)}" if others else None,
        small(advice.aside, _footer(advised, _assumption(advised))),
    )


def nudge_text(advised: GameHint) -> str:
    return lines(_heading(advised.game), f"👉 {advised.advice.nudge}", small(_footer(advised)))


def candidates_text(found: Candidates, most: int = AT_FIRST) -> str:
    more = len(found.words) - most
    unlikely = found.rarer and not found.others
    return lines(
        rows_text(found.game),
        f"**{words_left(len(found.words))}**",
        _with_chances(found.chances[:most]) if found.chances else _in_a_row(found.words[:most]),
        f"…and {more:,} less {'likely' if found.chances else 'familiar'}." if more > 0 else None,
        name_others(found.others),
        small(
            _basis(found) if found.chances else "",
            "They are among the usual answers only." if found.chances and found.others else "",
            f"Also fitting, but unlikely: {counted(found.rarer, 'word')}." if unlikely else "",
            MARKED if found.marks_assisted else "",
        ),
    )


def opener_text(worth: OpenerWorth) -> str:
    everyday = listed([f"**{shown(each.word)}** ({each.mean:.2f})" for each in worth.everyday])
    return lines(
        _own_word(worth, worth.opener)
        if worth.opener
        else _changing(worth.changing) or f"{NO_OPENER} Name one, as in `/opener crane`.",
        f"\nThe best everyday openers are {everyday}.",
        small(
            "The figures are average guesses a game, with perfect play after the opener"
            + (", in hard mode." if worth.hard else ".")
        ),
    )


def second_guesses_text(found: SecondGuesses) -> str:
    if not found.opener:
        return _changing(found.changing) or f"{NO_OPENER} Name one, to get its second guesses."
    covered = sum(reply.chance for reply in found.replies)
    return lines(
        f"**Second guesses after {shown(found.opener)}**{' (hard mode)' if found.hard else ''}",
        "Find your first row's colors, and play the word beside them.",
        *(f"{squares(reply.colors)} `{shown(reply.guess)}`" for reply in found.replies),
        _saving(found),
        small(f"These rows come up in {covered:.0%} of games, the commonest first."),
    )


def change_of_plan(response: ScreenshotResponse) -> str | None:
    """Why a screenshot got something other than what it was sent for, if it did."""
    if response.advised and response.purpose is Purpose.REVIEW:
        return (
            "That game is not finished, so it gets a hint. Send it again at the end for a review."
        )
    if response.reviewed and response.purpose is Purpose.HINT:
        return "That game is over, so here is its review."
    if response.purpose.wants_help and not (response.advised or response.reviewed):
        return "The picture does not show the answer. Press **Review** and type it."
    return None


def _heading(game: Game) -> str:
    return lines(rows_text(game), None if game.rows else "For your first guess:")


def _assumption(advised: GameHint) -> str:
    """Which past answers a hint takes to be unlikely, if any."""
    if advised.advice.hint.strategy != FORECAST:
        return ""
    which = "past answers" if advised.game.puzzle is None else "the answers before this puzzle"
    return f"The forecast counts {which} as unlikely."


def _footer(advised: GameHint, assumption: str = "") -> str:
    left = words_left(advised.advice.hint.candidates)
    return " ".join(filter(None, [left, assumption, MARKED if advised.marks_assisted else ""]))


def _with_chances(chances: tuple[Chance, ...]) -> str:
    likeliest, rest = chances[:WITH_CHANCES], chances[WITH_CHANCES:]
    fresh = [masked(each.word) for each in rest if each.puzzle is None]
    used = [masked(each.word) for each in rest if each.puzzle is not None]
    return lines(
        code_block(columns([_line(each) for each in likeliest], left=(0, 2))),
        lines("Less likely:", _in_a_row(fresh)) if fresh else None,
        lines("More past answers:", _in_a_row(used)) if used else None,
    )


def _basis(found: Candidates) -> str:
    if found.missing:
        return f"Wordpar lacks {counted(found.missing, 'past answer')}, so the chances are rough."
    return "The chances go by past answers, which seldom return."


def _in_a_row(words: list[str]) -> str:
    return code_block([" ".join(words).upper()])


def _changing(changing: Changing | None) -> str | None:
    if not changing:
        return None
    advice = "Keep to one, and you can learn what to play after it."
    if not changing.games:
        return (
            f"Your grids show no usual opener. {advice} "
            "That would have saved real players about a tenth of a guess a game."
        )
    return (
        f"You keep changing your opener. In your last {changing.games} games, your openers gave "
        f"away {changing.first:.2f} guesses a game, and your second guesses {changing.second:.2f}. "
        f"{advice}"
    )


def _saving(found: SecondGuesses) -> str | None:
    if not found.games:
        return None
    games = f"In your {counted(found.games, 'reviewed game')} with it"
    if (each := found.saving / found.games) < WORTH_SAVING:
        return f"{games}, this list would have saved you next to nothing."
    return f"{games}, this list would have saved you about {each:.2f} guesses a game."


def _own_word(worth: OpenerWorth, opener: Opener) -> str:
    name = f"**{shown(opener.word)}**"
    about = "" if opener.proven else "about "
    subject = f"Your usual opener, {name}," if worth.own else name
    return lines(
        f"{subject} leads to {about}{opener.mean:.2f} guesses a game.",
        _against_best(opener, worth.best),
        None if opener.word == worth.best.word else _rank(worth, opener),
    )


def _against_best(opener: Opener, best: Opener) -> str | None:
    if (gap := opener.mean - best.mean) <= 0:
        # The best one never risks a loss, which another may do to be quicker.
        return "No opener is better." if opener.win_chance == 1 else None
    how_often = f"every {1 / gap:,.0f} games" if gap < 2 / 3 else "most days"
    return (
        f"That is one guess more {how_often} than the best, {shown(best.word)} ({best.mean:.2f})."
    )


def _rank(worth: OpenerWorth, opener: Opener) -> str:
    if worth.hard and opener.win_chance < 1:
        return (
            "No sure way to win every game was found after it, which ranks it below the "
            f"{SURE_IN_HARD_MODE:,} openers that have one."
        )
    if worth.rank <= TOP:
        return f"It is roughly in the top {TOP} of {worth.guesses:,} words."
    step = 10 if worth.rank < 100 else 100
    rank = min(round(worth.rank / step), worth.guesses // step) * step
    return f"It ranks roughly {rank:,}th of {worth.guesses:,} words."


def _line(each: Chance) -> tuple[str, str, str]:
    used = "" if each.puzzle is None else f"used {dated(each.puzzle)}"
    return masked(each.word).upper(), percent(each.chance), used
