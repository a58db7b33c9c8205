"""A review as a Discord message: in full for its player, and with no words for everyone."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from bot.core.names import escaped
from bot.core.text import lines, score, shown, signed, small, squares
from bot.features.coach.reviews import Reviewed
from bot.features.coach.store import Origin
from bot.features.coach.text import lessons
from bot.features.coach.text.lessons import UNLISTED, cost_of
from solver import Review, Turn
from solver.feedback import ALL_GREEN, TURNS

ESTIMATE = "≈"
_ORIGINS = {
    Origin.TYPED: "Typed words",
    Origin.PRACTICE: "Practice",
    Origin.PLAYED: "A game",
    Origin.CHALLENGE: "Challenge",
}


def review_text(reviewed: Reviewed) -> str:
    review = reviewed.review
    unsure = reviewed.game.origin is Origin.TYPED and review.score == TURNS
    opening = lines(
        f"**Review of {review.answer.upper()}** · {_score(review)}", lessons.verdict(review)
    )
    turns = (
        lines(f"{_row(turn)} {_verdict(turn)}", lesson)
        for turn, lesson in zip(review.turns, lessons.by_turn(review, _bold), strict=True)
    )
    closing = lines(
        lessons.past_answer(review),
        small(review.summary, "If you lost this game, add `answer:`." if unsure else ""),
    )
    return "\n\n".join([opening, lines(*turns), closing])


def turns_text(review: Review, picks: Sequence[Mapping[str, str]]) -> str:
    """Each turn's figures, with what the strategies would have played there, and the legend."""
    legend = small(
        "Cost is the guesses that a choice gave away on average; luck, those that chance saved. "
        "Knowing past answers, or forgetting them, costs nothing."
        + ("" if review.proven else f" {ESTIMATE} marks a figure that is not proven."),
        "`/strategies` says how each one thinks.",
    )
    turns = map(_in_detail, review.turns, picks)
    return "\n\n".join(["**The strategies in your place**", *turns, legend])


def shared_text(name: str, reviewed: Reviewed) -> str:
    """Colors and verdicts alone, so that it spoils nothing."""
    review, game = reviewed.review, reviewed.game
    which = _ORIGINS[game.origin] if game.puzzle is None else f"Wordle {game.puzzle:,}"
    if game.origin is Origin.TYPED and game.puzzle is not None:
        which += " (from typed words)"
    return lines(
        f"**{escaped(name)}** · {which} · {_score(review)}",
        *(f"{squares(turn.colors)} {_verdict(turn)}" for turn in review.turns),
        small(review.summary, "" if review.listed else UNLISTED),
    )


def _verdict(turn: Turn) -> str:
    left = "" if turn.colors == ALL_GREEN else f" · {turn.after:,} left"
    return lessons.choice(turn) + left


def _in_detail(turn: Turn, picks: Mapping[str, str]) -> str:
    keys = defaultdict(list)
    for key, word in picks.items():
        keys[word].append(key)
    mark = "" if turn.proven else ESTIMATE
    played = [f"`{shown(word)}` {', '.join(named)}" for word, named in keys.items()]
    return lines(
        _row(turn),
        small(
            f"cost {mark}{cost_of(turn)} · luck {mark}{signed(turn.luck)}",
            f"Left: {', '.join(map(shown, turn.left))}" if turn.left else "",
        ),
        *(played if len(keys) > 1 else [f"`{shown(*keys)}` every strategy"]),
    )


def _row(turn: Turn) -> str:
    return f"{squares(turn.colors)} `{turn.word.upper()}`"


def _bold(word: str) -> str:
    return f"**{shown(word)}**"


def _score(review: Review) -> str:
    return f"{score(review.score)}/6" + ("\\*" if review.hard else "")
