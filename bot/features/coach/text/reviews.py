"""A review as a Discord message: in full for its player, and with no words for everyone."""

from collections import defaultdict
from collections.abc import Sequence
from statistics import fmean

from bot.core.names import escaped
from bot.core.text import counted, lines, score, shown, signed, small, squares
from bot.features.coach.reviews import Reviewed
from bot.features.coach.store import CostAndLuck, Origin
from bot.features.coach.text import lessons
from bot.features.coach.text.lessons import UNLISTED, cost_of
from solver import Review, Turn
from solver.feedback import ALL_GREEN, TURNS

ESTIMATE = "≈"
_ORIGINS = {Origin.TYPED: "Typed words", Origin.PRACTICE: "Practice", Origin.PLAYED: "A game"}


def review_text(reviewed: Reviewed) -> str:
    review, game = reviewed.review, reviewed.game
    foreseen = reviewed.hindsight.foreseen
    unsure = game.origin is Origin.TYPED and review.score == TURNS
    opening = lines(
        f"**Review of {review.answer.upper()}** · {_score(review)}",
        f"{lessons.verdict(review, foreseen)} {lessons.turning_point(review, foreseen)}",
    )
    closing = small(
        review.summary,
        "" if review.listed else UNLISTED,
        "If that last word was not the answer, add `answer:`." if unsure else "",
    )
    turns = [
        lines(
            _turn(turn, foreseen=number in foreseen),
            small(lessons.with_hindsight(reviewed.hindsight, number, _bold)),
        )
        for number, turn in enumerate(review.turns, 1)
    ]
    return "\n\n".join([opening, *turns, closing])


def picks_text(review: Review) -> str:
    """The figures of each turn, and what the published strategies would have played there."""
    unproven = "" if review.proven else f" {ESTIMATE} marks a figure that is not proven."
    legend = small(
        f"Cost is the guesses that a choice gave away; luck, those that chance saved.{unproven}",
        "`/strategies` says how each one thinks.",
    )
    return "\n\n".join(["**The strategies in your place**", *map(_picks, review.turns), legend])


def shared_text(name: str, reviewed: Reviewed) -> str:
    """Colors and verdicts alone, so that it spoils nothing."""
    review, game = reviewed.review, reviewed.game
    which = _ORIGINS[game.origin] if game.puzzle is None else f"Wordle {game.puzzle:,}"
    if game.origin is Origin.TYPED and game.puzzle is not None:
        which += " (from typed words)"
    return lines(
        f"**{escaped(name)}** · {which} · {_score(review)}",
        *(
            _shared_turn(turn, foreseen=number in reviewed.hindsight.foreseen)
            for number, turn in enumerate(review.turns, 1)
        ),
        small(review.summary, "" if review.listed else UNLISTED),
    )


def progress_text(games: Sequence[CostAndLuck]) -> str:
    cost, luck = fmean(game.cost for game in games), fmean(game.luck for game in games)
    chance = f"luck {'saved' if luck >= 0 else 'cost another'} {abs(luck):.2f}"
    return lines(
        f"**Your {counted(len(games), 'reviewed game')}**",
        f"Your choices gave away {lessons.guesses(cost)} a game, and {chance}.",
        small("Luck evens out in time. Choices are what you can improve."),
    )


def _turn(turn: Turn, *, foreseen: bool) -> str:
    left = "" if turn.colors == ALL_GREEN else f" {counted(turn.after, 'word')} left"
    sentences = (
        lessons.judgment(turn, foreseen=foreseen),
        lessons.no_chance(turn),
        lessons.better_guesses(turn, _bold),
    )
    return lines(
        f"{_row(turn)}{left}",
        " ".join(filter(None, sentences)),
        small(f"Left: {', '.join(map(shown, turn.left))}") if turn.left else None,
    )


def _picks(turn: Turn) -> str:
    keys = defaultdict(list)
    for key, word in {"best": turn.best, **turn.others}.items():
        keys[word].append(key)
    mark = "" if turn.proven else ESTIMATE
    return lines(
        _row(turn),
        small(f"cost {mark}{cost_of(turn)} · luck {mark}{signed(turn.luck)}"),
        *(f"`{shown(word)}` {', '.join(named)}" for word, named in keys.items()),
    )


def _shared_turn(turn: Turn, *, foreseen: bool) -> str:
    left = "" if turn.colors == ALL_GREEN else f"{turn.after:,} left · "
    verdicts = filter(None, [f"{lessons.choice(turn, foreseen=foreseen)} pick", lessons.luck(turn)])
    return f"{squares(turn.colors)} {left}{', '.join(verdicts)}"


def _row(turn: Turn) -> str:
    return f"{squares(turn.colors)} `{turn.word.upper()}`"


def _bold(word: str) -> str:
    return f"**{shown(word)}**"


def _score(review: Review) -> str:
    return f"{score(review.score)}/6" + ("\\*" if review.hard else "")
