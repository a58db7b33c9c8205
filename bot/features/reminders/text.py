"""What /remind says, and the reminder itself."""

from bot.core.text import lines, small
from bot.features.reminders.rules import UTC_ZONE, DueReminder
from bot.features.reminders.store import Ending, Reminder
from bot.reading.times import zone_name

GAME = "<https://www.nytimes.com/games/wordle/>"  # the brackets keep Discord from adding a preview
HOW_TO_START = "`/remind time:20:00` gets you a DM on days when you have not played by then."
WHY_ENDED = {
    Ending.OFF: "Your reminder is off.",
    Ending.SILENCE: "Your reminder ended after a week with no Wordle from you.",
    Ending.CLOSED: (
        "Your reminder ended because Wordpar could not DM you. Allow direct messages in this "
        "server's Privacy Settings first."
    ),
}


def reminder_text(reminder: Reminder | None) -> str:
    if not reminder or reminder.ended:
        why = WHY_ENDED[reminder.ended] if reminder and reminder.ended else "You have no reminder."
        return lines(why, HOW_TO_START)
    next_one = f"<t:{reminder.due_at.timestamp():.0f}:f>"  # Discord shows it in the reader's time
    return lines(
        f"⏰ On days when you have not played by **{reminder.time:%H:%M}** "
        f"({zone_name(reminder.zone)}), you get one DM. The next check is on {next_one}.",
        "Not the time you meant? Add `timezone:` and a large city near you."
        if reminder.zone is UTC_ZONE
        else None,
        small("`/remind time:off` ends it. So do closed DMs, or a week without playing."),
    )


def due_text(due: DueReminder, channel: int | None) -> str:
    where = f"in <#{channel}>" if channel else "in your server"
    return lines(
        f"⏰ Wordle {due.puzzle:,} is waiting for you. [Play it]({GAME}), then post your result "
        f"{where}.",
        "It has been a week, so this is the last reminder unless you play today."
        if due.last
        else None,
    )
