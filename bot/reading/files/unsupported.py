"""Files that people are likely to try in vain: what each one is, and the way forward."""

import re
from collections.abc import Mapping, Sequence

_SHEET = "Put the scores in a sheet with the columns puzzle (or date), player and guesses."
_NOT_READ = f"which Wordpar does not read. {_SHEET}"
_AS_SHEET = "Save or export it as .xlsx or CSV."
_AS_JSON = "In DiscordChatExporter, choose the JSON or CSV format."
_TELEGRAM = "In Telegram Desktop, choose Export chat history, and the JSON format."
_MESSENGER = f"is an export of Facebook Messenger or Instagram, {_NOT_READ}"
_SLACK = f"is a Slack export, {_NOT_READ}"
_OWN_DISCORD = "is Discord's package of one person's data. For a channel, use /admin import."
_HTML = r"\A\s*<(?:!doctype|html)"
_JSON = r"\A\s*[\[{]"
_DAYS_ACROSS = (  # a row of numbers or dates, and below it a name and scores
    r"^[^\d\n]{0,30}(?:[,;\t](?:#?\d{3,4}|\d{1,4}(?:[./-]\w{1,4}){1,2})){3}.{0,30000}\n"
    r"[^\d\n,;\t]{1,40}(?:[,;\t][1-7x-]?(?=[,;\t\n])){3}"
)

# By the names of the files in a zip archive, one a line.
_ARCHIVES = {
    r"(?:^|/)channels\.json$|/\d{4}-\d\d-\d\d\.json$": _SLACK,
    r"(?:^|/)message_\d+\.(?:json|html)$": _MESSENGER,
    r"(?:^|/)(?:messages\d*|export_results)\.html$": f"is Telegram's HTML export. {_TELEGRAM}",
    r"^messages/index\.json$": _OWN_DISCORD,
    r"\.iwa$": f"is a Numbers workbook or a Pages document. {_AS_SHEET}",
    r"^word/document\.xml$": "is a Word document. Save it as UTF-8 text.",
    r"^mimetype$": f"is an OpenDocument workbook or text. {_AS_SHEET}",
    r"^\[content_types\]\.xml$": f"is an Office file, but no .xlsx workbook. {_AS_SHEET}",
}
# By what the text begins with.
_TEXTS = {
    r"\A\s*\Z": "is empty. Export the chat again.",
    rf'{_HTML}(?s:.*?)class="page_wrap"': f"is Telegram's HTML export. {_TELEGRAM}",
    rf"{_HTML}(?s:.*?)chatlog": f"is DiscordChatExporter's web page. {_AS_JSON}",
    rf"{_HTML}(?s:.*?)(?:_a6-g|facebook\.com)": _MESSENGER,
    _HTML: "is a web page. Export the chat as JSON or text, or the sheet as .xlsx or CSV.",
    r"\A\{\\rtf": "is a rich text file, not plain text. Save it as UTF-8 text or CSV.",
    r"\A\s*<(?s:.{0,1000}?)smses": f"is the XML of SMS Backup & Restore, {_NOT_READ}",
    r"\A\s*<\?xml": f"is XML, {_NOT_READ}",
    r"\A={20,}\nGuild:": f"is DiscordChatExporter's plain text. {_AS_JSON}",
    rf'{_JSON}(?s:.*?)"(?:sender_?name|thread_path)"': _MESSENGER,
    rf'{_JSON}(?s:.*?)"ts"\s*:': _SLACK,
    rf'{_JSON}(?s:.*?)"sender_type"': f"is a GroupMe export, {_NOT_READ}",
    rf'{_JSON}(?s:.*?)"created_date"': f"is a Google Chat export, {_NOT_READ}",
    rf'{_JSON}(?s:.*?)"messages"\s*:\s*\[\s*\]': "is an export with no messages. Export more days.",
    rf'{_JSON}\s*[\[\]{{}}"]': (
        f"is JSON, but not a DiscordChatExporter file or a Telegram export. {_SHEET}"
    ),
    r"\A\W?\[LINE\]": f"is a LINE chat, {_NOT_READ}",
    r"\A\s*\w{3} \d\d, \d{4} +\d{1,2}:\d\d:\d\d [AP]M.*\n.+\n": (
        f"is the text of imessage-exporter, {_NOT_READ} Or copy the chat from Messages on a Mac."
    ),
    r"^.{1,100}, \[\d.{6,30}\]:?$": f"is text copied from Telegram. {_TELEGRAM}",
    r"\A.{0,99}\buser_id\b": "lacks a column that an export needs: puzzle, name or guesses.",
    r"wordle\W{1,3}\d.{1,12}/6": (
        "holds Wordle results, but Wordpar cannot tell who sent them. Copy several messages at "
        "once, so that the names come along, or use the app's export as it is. A table needs the "
        "columns sender and text."
    ),
    _DAYS_ACROSS: (
        "is a score sheet with a column for each day. Turn it, so that each day has a row: copy "
        "it, and choose Paste special, Transpose."
    ),
    r"\A[^\n,;\t]*[,;\t].*\n[^\n,;\t]*[,;\t]": (
        "looks like a table, but is no score sheet that Wordpar knows. It needs a column called "
        "puzzle or date, and either a column for each player, or the columns player and guesses."
    ),
}


def what_text_is(head: str) -> str:
    return _described(head, _TEXTS) or (
        "is not a chat export or a score sheet. Wordpar reads sheets as CSV or .xlsx, the exports "
        "of WhatsApp, Telegram and DiscordChatExporter, tables of messages, and text copied from "
        "WhatsApp, Discord or a Mac's Messages."
    )


def what_archive_is(names: Sequence[str]) -> str | None:
    if any(name.endswith("_chat.txt") or "whatsapp" in name.lower() for name in names):
        return None  # whatever else people sent to that group
    return _described("\n".join(names), _ARCHIVES)


def what_binary_is(data: bytes) -> str | None:
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        return f"is an old Excel or Word file, or a workbook with a password. {_AS_SHEET}"
    if data.startswith(b"SQLite format 3"):
        return "is a database. Export its messages as CSV, with the columns sender and text."
    return None


def _described(text: str, descriptions: Mapping[str, str]) -> str | None:
    found = (d for sign, d in descriptions.items() if re.search(sign, text, re.I | re.MULTILINE))
    return next(found, None)
