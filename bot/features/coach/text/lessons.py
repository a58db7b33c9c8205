"""What a review teaches, in plain sentences that Discord and the terminal share."""

from collections.abc import Callable, Collection

from bot.core.text import counted, dated
from bot.features.coach.hindsight import Hindsight
from solver import Review, Turn
from solver.feedback import ALL_GREEN

Spelling = Callable[[str], str]  # how a front end shows a word that Wordpar volunteers

# In guesses.
NOTHING = 0.005  # which would be shown as 0.00
FINE, FAIR = 0.1, 0.3  # the most that a turn may cost, to be called that
VERY_WELL, WELL = 0.25, 0.6  # the most that a game may cost
SOME_LUCK, MUCH_LUCK = 0.2, 0.6

UNLISTED = (
    "The answer is outside Wordpar's list of likely ones, so these figures treat it as a surprise, "
    "and charge for aiming at it."
)


def verdict(review: Review, foreseen: Collection[int] = ()) -> str:
    """The game in a sentence. The turns that are `foreseen` are not held against the player."""
    if not review.listed:
        return "The answer was a rare word, which Wordpar did not expect."
    cost = review.cost - sum(review.turns[number - 1].cost for number in foreseen)
    if review.cost < NOTHING:
        play = "You played perfectly"
    elif cost < WELL:
        play = "You played very well" if cost < VERY_WELL else "You played well"
    else:
        play = "Some of your choices were costly"
    if abs(review.luck) < SOME_LUCK:
        return f"{play}, and luck evened out."
    lucky = review.luck > 0
    joint = "and" if lucky == (cost < WELL) else "but"
    return f"{play}, {joint} luck {'was on your side' if lucky else 'went against you'}."


def turning_point(review: Review, foreseen: Collection[int] = ()) -> str:
    """The turn that mattered: a costly choice before any luck, since one can learn from it.

    The turns that are `foreseen` only look costly, as past answers made them right.
    """
    turns = list(enumerate(review.turns, 1))
    chosen = [
        (number, turn)
        for number, turn in turns
        if number not in foreseen and (review.listed or turn.word != review.answer)
    ]
    if chosen and (costliest := max(chosen, key=lambda each: each[1].cost))[1].cost >= FAIR:
        number, turn = costliest
        reason = f"gave away {guesses(turn.cost, proven=turn.proven)}"
        if turn.colors == ALL_GREEN:
            reason = f"was a gamble among {counted(turn.before, 'word')}, and it paid off"
    else:
        number, turn = max(turns, key=lambda each: abs(each[1].luck))
        reason = _stroke_of_luck(turn)
    return f"Guess {number} mattered most: {turn.word.upper()} {reason}."


def choice(turn: Turn, *, foreseen: bool = False) -> str:
    """An adjective for a guess."""
    if turn.cost < NOTHING:
        return "perfect"
    if foreseen:
        return "shrewd"
    return "fine" if turn.cost < FINE else "fair" if turn.cost < FAIR else "costly"


def luck(turn: Turn) -> str:
    """The luck of a guess, if it is worth a mention."""
    if abs(turn.luck) < SOME_LUCK:
        return ""
    kind = "good luck" if turn.luck > 0 else "bad luck"
    return f"very {kind}" if abs(turn.luck) >= MUCH_LUCK else kind


def judgment(turn: Turn, *, foreseen: bool = False) -> str:
    """One guess in a sentence."""
    sound = foreseen or turn.cost < FAIR
    if turn.colors == ALL_GREEN and turn.before == 1 and turn.cost < NOTHING:
        return "The only likely word left."
    if turn.colors == ALL_GREEN and not turn.listed:
        return "It won, though it is not on the list of likely answers."
    if turn.colors == ALL_GREEN and not sound:
        return "A gamble that paid off."
    guess = f"A {choice(turn, foreseen=foreseen)} guess"
    if not luck(turn):
        return f"{guess}."
    return f"{guess}, {'and' if (turn.luck > 0) == sound else 'but'} {luck(turn)}."


def better_guesses(turn: Turn, spell: Spelling) -> str:
    """What would have done better, and the everyday word too if that one is rare."""
    if turn.cost < NOTHING or (turn.colors == ALL_GREEN and not turn.listed):
        return ""
    best = f"{spell(turn.best)} was {guesses(turn.cost, proven=turn.proven)} better on average."
    if turn.everyday is None or turn.everyday_cost is None:
        return best
    if turn.cost - turn.everyday_cost < NOTHING:
        return f"{best} No everyday word beats yours."
    if turn.everyday_cost < NOTHING:
        return f"{best} So was the everyday {spell(turn.everyday)}."
    behind = f"{turn.everyday_cost:.2f} behind it"
    return f"{best} The best everyday word, {spell(turn.everyday)}, is {behind}."


def no_chance(turn: Turn) -> str:
    """Why a guess was not going to win. At no cost, ignoring a clue was a sound probe."""
    reasons = []
    if turn.ignored and turn.cost >= NOTHING:
        reasons.append(f"It could not be the answer: {turn.ignored}.")
    if not turn.listed and turn.colors != ALL_GREEN:
        reasons.append(f"It is {'also ' if reasons else ''}not on the list of likely answers.")
    return " ".join(reasons)


def with_hindsight(hindsight: Hindsight, number: int, spell: Spelling) -> str:
    """What past answers say of a turn: that its guess had been one, and what that cost."""
    repeat = next((each for each in hindsight.repeats if each.turn == number), None)
    was = f"It had been the answer on {dated(repeat.puzzle)}" if repeat else ""
    if number in hindsight.foreseen:
        shrewd = "past answers seldom return, and allowing for that, yours was the best guess."
        return f"{was}. Still, {shrewd}" if repeat else f"But {shrewd}"
    if not repeat:
        return ""
    if repeat.cost < NOTHING:
        return f"{was}, but that cost next to nothing."
    return (
        f"{was}, and answers seldom return. Allowing for that, {spell(repeat.instead)} was "
        f"{guesses(repeat.cost)} better."
    )


def cost_of(turn: Turn) -> str:
    return "<0.01" if 0 < turn.cost < NOTHING else f"{turn.cost:.2f}"


def guesses(figure: float, *, proven: bool = True) -> str:
    about = "" if proven else "about "
    return f"{about}{'a whole guess' if round(figure, 2) == 1 else f'{figure:.2f} guesses'}"


def _stroke_of_luck(turn: Turn) -> str:
    if turn.colors == ALL_GREEN:
        if not turn.listed:
            return "found it"
        return f"hit the answer with {counted(turn.before, 'word')} to choose from"
    if turn.luck >= 0:
        return f"cut {counted(turn.before, 'word')} down to {turn.after:,}"
    if turn.after == 1 and not turn.ignored:
        return f"was one of {counted(turn.before, 'word')} left, but not the right one"
    return f"was unlucky to leave {counted(turn.after, 'word')}"
