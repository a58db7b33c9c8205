"""A review as a Discord message: in full for its player, and with no words for everyone."""

from collections import defaultdict

from bot.render.names import escaped
from bot.render.text import lines, score, shown, signed, small, squares
from solver import Review, Turn

ESTIMATE = "≈"


def review_text(review: Review) -> str:
    return lines(
        f"**Review of {review.answer.upper()}** · {_score(review)}",
        *(_turn(turn) for turn in review.turns),
        _legend(review),
        f"**{review.summary}**",
    )


def shared_text(name: str, review: Review) -> str:
    """Colors and figures alone, so that it spoils nothing."""
    turns = [f"{squares(turn.colors)} {_left(turn)}{_figures(turn)}" for turn in review.turns]
    return lines(f"**{escaped(name)}** · {_score(review)}", *turns, _legend(review), review.summary)


def _turn(turn: Turn) -> str:
    best = "the best guess" if turn.cost < 1e-9 else f"best was **{shown(turn.best)}**"
    keys = defaultdict(list)
    for key, word in turn.others.items():
        keys[word].append(key)
    others = " · ".join(f"{', '.join(named)}: {shown(word)}" for word, named in keys.items())
    return lines(
        f"{squares(turn.colors)} `{turn.word.upper()}` {turn.before:,} → {turn.after:,}",
        f"{_figures(turn)} · {best}",
        turn.ignored and f"⚠️ It could not be the answer: {turn.ignored}.",
        small(others),
    )


def _left(turn: Turn) -> str:
    return "" if set(turn.colors) == {"G"} else f"{turn.after:,} left · "


def _figures(turn: Turn) -> str:
    mark = "" if turn.proven else ESTIMATE
    return f"cost {mark}{turn.cost:z.2f} · luck {mark}{signed(turn.luck)}"


def _score(review: Review) -> str:
    return f"{score(review.score)}/6" + "\\*" * review.hard


def _legend(review: Review) -> str:
    unproven = "" if review.proven else f" {ESTIMATE} is not proven."
    return small(f"Cost: guesses given away. Luck: guesses saved by chance.{unproven}")
