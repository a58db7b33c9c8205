"""What admins are told of their corrections."""

from bot.core.names import escaped
from bot.core.text import counted, lines, score, small
from bot.features.admin.rules import Added, AnswerSet
from bot.features.submit.text import header_of


def answer_text(done: AnswerSet) -> str:
    doubt = (
        f"⚠️ That word could not have given {counted(done.misfits, 'grid')} posted here. "
        "If it is wrong, set it again."
    )
    unlikely = "⚠️ The grids posted here point to another word. If this one is wrong, set it again."
    return lines(
        f"The word of Wordle {done.puzzle:,} in this server is now ||{done.word.upper()}||.",
        doubt if done.misfits else None,
        unlikely if done.unlikely and not done.misfits else None,
    )


def added_text(name: str, added: Added) -> str:
    replaced = f", in place of their {score(added.replaced.score)}/6" if added.replaced else ""
    return lines(
        f"Recorded for **{escaped(name)}**: {header_of(added.result)}{replaced}.",
        small("It counts over anything that they post. `/admin remove` takes it off."),
    )


def erase_warning(name: str) -> str:
    return (
        f"This deletes the results, names and titles of **{escaped(name)}** in this server, for "
        "good. No import brings them back, but a new result of theirs would count."
    )
