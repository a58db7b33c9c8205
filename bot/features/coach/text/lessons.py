"""What a review teaches, in plain sentences that Discord and the terminal share."""

from collections.abc import Callable

from bot.core.text import counted, dated
from solver import Review, Turn
from solver.feedback import ALL_GREEN
from solver.review import FEW, Repeat

Spelling = Callable[[str], str]  # how a front end shows a word that Wordpar volunteers

# In guesses.
NOTHING = 0.005  # which would be shown as 0.00
FAIR = 0.3  # the most that a turn may cost, to be called that
SOME_LUCK, MUCH_LUCK = 0.2, 0.5
WORTH_A_TIP = 0.25  # the least difference that a past answer must have made, to be mentioned

FAR_FEWER = 0.75  # of the words that a guess may leave, for that to be given as a reason

UNLISTED = "The answer was a rare word, which these figures treat as a surprise."

_FRACTIONS = {
    0.03: "a little",
    0.1: "a tenth of a guess",
    0.2: "a fifth of a guess",
    0.25: "a quarter of a guess",
    1 / 3: "a third of a guess",
    0.5: "half a guess",
    2 / 3: "two thirds of a guess",
    0.8: "most of a guess",
    1: "a whole guess",
    1.2: "more than a guess",
}


def verdict(review: Review) -> str:
    """The game in a sentence. It goes by the rows' own verdicts, so it never contradicts them."""
    if not review.listed:
        return UNLISTED
    costly = sum(_is_costly(turn) for turn in review.turns)
    if costly:
        play = "One guess was costly" if costly == 1 else f"{costly} guesses were costly"
    elif any(turn.better for turn in review.turns):
        play = "You played well"
    else:
        play = "You played perfectly" if review.cost < NOTHING else "Every guess was good"
    if abs(review.luck) < SOME_LUCK:
        return f"{play}, and luck evened out."
    lucky = review.luck > 0
    joint = "but" if lucky == bool(costly) else "and"
    return f"{play}, {joint} luck {'was on your side' if lucky else 'went against you'}."


def choice(turn: Turn) -> str:
    """A row's one verdict. Nobody is blamed for finding a word that Wordpar did not expect."""
    if _found_a_rare_word(turn):
        return "Well found"
    return "Costly" if _is_costly(turn) else "Fair" if turn.better else "Good"


def by_turn(review: Review, spell: Spelling) -> list[str]:
    """What there is to say of each turn, which for most is nothing.

    A turn that was not good is given its better word. Only the costliest is also told why, and only
    the turn that did most for the game's luck is told of that.
    """
    turns = review.turns
    blamed = [turn for turn in turns if turn.better and not _found_a_rare_word(turn)]
    costliest = max(blamed, key=lambda turn: turn.cost, default=None)
    direction = 1 if review.luck > 0 else -1
    decisive = max(turns, key=lambda turn: direction * turn.luck)
    luck_mattered = abs(review.luck) >= SOME_LUCK and direction * decisive.luck >= MUCH_LUCK
    if (repeat := _repeat_to_mention(review)) and turns[repeat.turn - 1] is decisive:
        luck_mattered = False  # the tip says more of it
    lessons = []
    for turn in turns:
        if turn in blamed:
            why = _why(turn) if turn is costliest else ""
            lessons.append(f"{_better_word(turn, review.answer, spell)} {why}".strip())
        else:
            lessons.append(_stroke_of_luck(turn) if turn is decisive and luck_mattered else "")
    return lessons


def past_answer(review: Review) -> str:
    """A tip on the one guess, if any, that lost most by having been an answer already."""
    if not (repeat := _repeat_to_mention(review)):
        return ""
    word, day = repeat.word.upper(), dated(repeat.puzzle)
    return f"Tip: {word} had been the answer on {day}, and answers seldom return."


def cost_of(turn: Turn) -> str:
    return "<0.01" if 0 < turn.cost < NOTHING else f"{turn.cost:.2f}"


def in_words(guesses: float) -> str:
    """The nearest plain fraction, such as "a third of a guess"."""
    return _FRACTIONS[min(_FRACTIONS, key=lambda fraction: abs(fraction - guesses))]


def _repeat_to_mention(review: Review) -> Repeat | None:
    """Never a word that the review suggests elsewhere, which would be to contradict it."""
    suggested = {turn.better.word for turn in review.turns if turn.better}
    losses = {
        repeat: repeat.cost - review.turns[repeat.turn - 1].cost
        for repeat in review.repeats
        if repeat.word not in suggested
    }
    worst = max(losses, key=losses.__getitem__, default=None)
    return worst if worst and losses[worst] >= WORTH_A_TIP else None


def _is_costly(turn: Turn) -> bool:
    return turn.better is not None and turn.cost > FAIR


def _found_a_rare_word(turn: Turn) -> bool:
    return turn.colors == ALL_GREEN and not turn.listed


def _better_word(turn: Turn, answer: str, spell: Spelling) -> str:
    if not (better := turn.better):
        return ""
    if turn.colors == ALL_GREEN:
        return f"The gamble paid off, but {spell(better.word)} does better on average."
    if better.word == answer and turn.before == 1:
        return f"{spell(better.word)} was the only likely word left."
    if better.word == answer:
        return f"{spell(better.word)} was the better bet, and it would have won."
    return f"{spell(better.word)} would have saved {in_words(better.saving)}."


def _why(turn: Turn) -> str:
    """The plainest reason that the better word is better, if there is one."""
    if not (better := turn.better):
        return ""
    missed_a_chance = better.can_win and (turn.ignored or not turn.listed)
    chance_matters_most = missed_a_chance and turn.before <= FEW
    leaves_far_fewer = better.most_left <= FAR_FEWER * better.most_left_by_guess
    if leaves_far_fewer and not chance_matters_most:
        return (
            f"It leaves at most {counted(better.most_left, 'word')}, "
            f"and yours up to {better.most_left_by_guess:,}."
        )
    if not missed_a_chance:
        return ""
    if turn.ignored:
        return f"Yours could not be the answer: {turn.ignored}."
    return "Yours is not a likely answer."


def _stroke_of_luck(turn: Turn) -> str:
    if _found_a_rare_word(turn):
        return ""
    if turn.colors == ALL_GREEN and turn.favorite:
        words = counted(turn.before, "word")
        return f"The forecast made it the favorite of {words}, which counts as luck."
    if turn.colors == ALL_GREEN:
        return f"Lucky: it was one of {counted(turn.before, 'word')}."
    if turn.luck > 0:
        return f"Lucky: it cut {counted(turn.before, 'word')} down to {turn.after:,}."
    if turn.before == 1 and not turn.ignored:
        return "It was the only likely word left. Bad luck."
    if turn.after == 1 and not turn.ignored:
        return f"Bad luck: it was one of {counted(turn.before, 'word')}."
    return "Bad luck: it usually tells you more."
