"""/help and /strategies."""

from bot.render.admin import INTENT_OFF
from bot.render.text import lines, small
from solver.strategies import STRATEGIES

HELP = """\
## Wordpar
**Get on the board**
Paste your Wordle grid in chat, and ✅ means that it is recorded. Your first result for a puzzle \
is the one that counts. Games in Discord's own Wordle app count by themselves. `/submit`, or \
Apps › Record Wordle on a message, work too.
**See how you stand**
`/leaderboard` people and strategies on the same words, by day, week, month or all time
`/stats` your record and charts · `/versus` head to head
`/compare` every strategy's game on a word · `/strategies` who they are
**Get help with a game** (only you see it)
`/guess crane BYBBG` add a row: G green, Y yellow, B gray
`/hint` the best next guess · `/candidates` the words left
`/undo` take a row back · `/new` start again
A hint or the candidate list marks that game's grid as assisted.
**Get better**
`/review` split a game into skill and luck, or use Apps › Review Wordle on your grid
`/play` practice on a random word
**Your data:** `/privacy` · **For admins:** `/admin settings`, `/admin import`"""


def help_text(*, reads_chat: bool) -> str:
    return lines(
        HELP,
        None if reads_chat else f"⚠️ {INTENT_OFF}",
        small("Wordpar is not affiliated with The New York Times."),
    )


def strategies_text() -> str:
    abouts = sorted((each.about for each in STRATEGIES.values()), key=lambda a: not a.on_boards)
    entries = [
        lines(
            f"**{about.key}**{'' if about.on_boards else ' (not on boards)'}: {about.summary}",
            small(about.credit),
        )
        for about in abouts
    ]
    return lines(*entries, "Ask any of them with `/hint strategy:`, or all with `/compare`.")
