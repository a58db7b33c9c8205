"""A table with a row for each message: a dump of iMessage, or DiscordChatExporter's CSV."""

import re
from collections.abc import Mapping
from datetime import UTC, datetime

from bot.core.models import WORDLE_APP_ID, Person
from bot.reading.files.chat_dates import SendingTimes, iso_time, noons_of
from bot.reading.files.dates import without_time
from bot.reading.files.items import ChatPost, Items
from bot.reading.files.names import Roster, clean_name, is_discord_id, person_named
from bot.reading.files.tables import (
    DISCORD_IDS,
    LIKE_A_NAME,
    NAMES,
    NO,
    TIMES,
    YES,
    Document,
    Row,
    Table,
    tables_in,
    text_column,
)

_HANDLES = ("phonenumber", "phone", "number", "address", "handle", "senderid", "handleid")
_ADDRESS = re.compile(r"^\+\d|\w@\w")
_ANDROID_SENT = "2"  # the type of an SMS that went out; 1 came in
_ME = "Me"  # a phone's own dump does not name its owner
_REACTION = re.compile(r"[23]\d{3}(?:\.0)?")  # of Apple's types: 2000 adds one, 3000 takes it back


def read_message_table(file: Document) -> Items | None:
    for table in tables_in(file):
        if senders := _sender_columns(table):
            text = text_column(table)
            if text is not None and text not in senders:
                return _posts(table, text, senders)
    return None


def _sender_columns(table: Table) -> list[int]:
    """The first that is filled names a sender. One that never changes may name the chat."""

    def values(column: int) -> int:
        return len({row[column] for row in table.sample} - {"", "0"})

    names = table.columns(NAMES) or table.columns_like(LIKE_A_NAME)
    # Apple's own database calls a phone number or an address an id.
    ids = [column for column in table.columns(("id",)) if table.mostly(column, _ADDRESS.search)]
    handles = ids + table.columns(_HANDLES)
    constant = [column for column in names if values(column) == 1]
    varying = [column for column in names if column not in constant]
    is_group = any(values(column) > 2 for column in handles)  # one person may have two
    return varying + (handles + constant if is_group else constant + handles)


def _posts(table: Table, text: int, senders: list[int]) -> Items:
    ids = [column for column in table.columns(DISCORD_IDS) if table.mostly(column, is_discord_id)]
    columns = {f"sender {place}": column for place, column in enumerate(senders)} | {
        "text": text,
        "id": ids[0] if ids else None,
        "time": table.column((*TIMES, "messagedate", "datesent", "sentat", "time")),
        "outgoing": table.column(("isfromme", "fromme", "issent")),
        "direction": table.column(("direction", "type")),
        "android_box": table.column(("type",)) if "address" in table.keys else None,
        "forwarded": table.column(("forwarded", "isforwarded", "forwardedfrom")),
        "reaction": table.column(("associatedmessagetype",)),
    }
    incoming: set[str] = set()

    def noted(row: Row) -> tuple[str, str]:
        if not _is_outgoing(row):
            incoming.add(_sender(row))
        return row["id"], _sender(row)

    roster = Roster(map(noted, table.rows(columns, prose=True)), table.name)
    has_app = roster.has_id(WORDLE_APP_ID)
    dated_rows = table.rows({"time": columns["time"]}, prose=True) if has_app else ()
    noons = noons_of(without_time(row["time"]) for row in dated_rows)
    times = SendingTimes()
    for row in table.rows(columns, prose=True):
        if not row["text"] or _REACTION.fullmatch(row["reaction"]):
            continue
        user_id, name = roster.find(row["id"], _sender(row))
        # On a message that went out, a dump may name the person whom it went to.
        if _is_outgoing(row) and (name in ("", "0") or _sender(row) in incoming):
            user_id, name = None, _ME
        author = Person(user_id, name or str(user_id)) if user_id else person_named(name)
        forwarded = bool(row["forwarded"]) and row["forwarded"].lower() not in NO
        sent_at = _moment(row["time"], noons) if user_id == WORDLE_APP_ID else None
        sent = times.of(row["time"]) if "/" in row["text"] else ()
        yield ChatPost(
            row.line, author, row["text"], sent_at, forwarded=forwarded, possible_times=sent
        )


def _sender(row: Row) -> str:
    names = (cell for column, cell in row.cells.items() if column.startswith("sender"))
    return clean_name(next(filter(None, names), ""))


def _is_outgoing(row: Row) -> bool:
    is_sent = row["direction"].lower() in ("outgoing", "sent", "out")
    return is_sent or row["outgoing"].lower() in YES or row["android_box"] == _ANDROID_SENT


def _moment(cell: str, noons: Mapping[str, datetime]) -> datetime | None:
    """When one of the Wordle app's recaps was sent. Of a local date, only the day is taken."""
    if moment := iso_time(cell):
        return moment.astimezone(UTC) if moment.tzinfo else moment.replace(tzinfo=UTC)
    return noons.get(without_time(cell))
