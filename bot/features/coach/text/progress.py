"""My progress as a Discord message: the one thing to work on, and then how it is going."""

from statistics import fmean

from bot.core.text import counted, lines, shown, small
from bot.features.coach.progress import (
    FEWEST_FOR_TREND,
    RECENT,
    Direction,
    Mistake,
    Progress,
    Weakness,
)
from bot.features.coach.text.lessons import in_words
from solver.habits import BadHabit

_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth")

# What to do, and the habit that it mends.
_HABITS = {
    BadHabit.RULED_OUT: (
        "Check your word against every clue.",
        "Words that the colors had ruled out",
    ),
    BadHabit.UNLIKELY_WORD: (
        "Skip plurals and other unlikely answers.",
        "Words that fit but are seldom the answer",
    ),
    BadHabit.LOOK_ALIKES: (
        "When several words look alike, test their letters with one guess.",
        "Trying them one by one",
    ),
    BadHabit.REPEATED_LETTER: (
        "Try five different letters before you repeat one.",
        "Repeating a letter too soon",
    ),
}

# How to work on a turn, by its number.
_REMEDIES = {
    1: "`/opener` names better ones.",
    2: "Keep to one opener, and press **My second guesses** for the words to play after it.",
}
_LATER_REMEDY = "First think of all the words that still fit. Then play one that tells them apart."


def progress_text(progress: Progress, weakness: Weakness | None) -> str:
    games = [daily.game for daily in progress.games]
    cost, luck = fmean(game.cost for game in games), fmean(game.luck for game in games)
    chance = f"luck {'saved' if luck >= 0 else 'cost another'} {abs(luck):.2f}"
    assisted = len(games) - len(progress.unassisted)
    summary = lines(
        f"**Your {counted(len(games), 'reviewed game')}**",
        f"Your choices gave away {cost:.2f} guesses a game, and {chance}.",
        _trend(progress),
        small(
            f"The advice and the trend leave out {counted(assisted, 'assisted game')}."
            if assisted
            else "",
            f"{counted(progress.waiting, 'more game')} will be added shortly."
            if progress.waiting
            else "",
        ),
    )
    return "\n\n".join(filter(None, [_advice(weakness, len(progress.recent)), summary]))


def _advice(weakness: Weakness | None, games: int) -> str:
    if not games:
        return ""
    recent = "your last game" if games == 1 else f"your last {games} games"
    if not weakness:
        return f"**Nothing to mend.** Every guess in {recent} was good."
    if weakness.habit:
        advice, culprit = _HABITS[weakness.habit]
        remedy = caveat = ""
    else:
        turn = weakness.turn or 1
        ordinal, remedy = _ORDINALS[turn - 1], _REMEDIES.get(turn, _LATER_REMEDY)
        advice, culprit = f"Work on your {ordinal} guess.", "It is your costliest turn, and"
        caveat = "No habit stands out." if games >= RECENT else "Too few games yet to name a habit."
    cost = in_words(weakness.cost) if weakness.cost < 1.1 else f"{weakness.cost:.1f} guesses"
    where = recent if weakness.games == games else f"{weakness.games} of {recent}"
    return lines(
        f"**{advice}**",
        f"{culprit} cost you {cost} in {where}.",
        *map(_example, weakness.examples),
        remedy,
        small(caveat),
    )


def _example(mistake: Mistake) -> str:
    """The better word is under a spoiler, since the same turn may come up as a drill."""
    *earlier, played = (word.upper() for word in mistake.words)
    words = " → ".join([*earlier, f"**{played}**"])
    return f"- {mistake.day.day} {mistake.day:%b}: {words}. Better: ||{shown(mistake.better)}||"


def _trend(progress: Progress) -> str:
    if not (trend := progress.trend):
        needed = FEWEST_FOR_TREND - len(progress.unassisted)
        return f"It takes {counted(needed, 'more game')} to tell whether you are improving."
    figures = (
        f"your last {trend.games} games gave away {trend.after:.2f} each, "
        f"and the {trend.games} before them {trend.before:.2f}"
    )
    if trend.direction is Direction.UNCLEAR:
        return f"No clear change: {figures}. That could be chance."
    if trend.direction is Direction.FALLING:
        return f"📈 You are improving: {figures}."
    return f"You have slipped: {figures}."
