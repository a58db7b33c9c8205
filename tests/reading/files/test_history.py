import io
import json
import zipfile
from datetime import UTC, datetime
from pathlib import Path

import pytest

from bot.core.errors import FileError
from bot.core.models import WORDLE_APP_ID, Person, Post
from bot.reading import RecapEntry, parse_recap
from bot.reading.files import history
from tests.reading.histories import posts_and_rows

SHARE = "Wordle 302 2/6\n\n⬜🟨🟨⬜🟨\n🟩🟩🟩🟩🟩"
CHAT = f"4/17/22, 7:00 PM - Player A: {SHARE}\n"


def read(data):
    Path("chat").write_bytes(data.encode() if isinstance(data, str) else data)
    return posts_and_rows(Path("chat"))


def zipped(files, method=zipfile.ZIP_DEFLATED):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", method) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return data.getvalue()


@pytest.mark.parametrize(
    "stamp",
    [
        "4/17/22, 7:00\u202fPM - ",
        "17/04/2022, 19:00 - ",
        "17.04.22, 19:00 - ",
        "17-04-2022 19:00 - ",
        "2022-04-17, 7:00 p.m. - ",
        "17/4/22, 7:00 p.\xa0m. - ",
        "17/04/2022 à 19:00 - ",
        "2022-04-17 19 h 00 - ",
        "17.4.2022 klo 19.00 - ",
        "17.04.22 г., 19:00 ч. - ",
        "2022. 04. 17. 19:00 - ",
        "17/04/2022, 7:00 in the evening - ",
        "2022. 4. 17. 오후 7:00 - ",
        "2022년 4월 17일 오후 7:00 - ",
        "2022/4/17 晚上7:00 - ",
        "17/4/22, 7:00 अपराह्न - ",
        "\u200f١٧\u200f/٤\u200f/٢٠٢٢، ٧:٠٠ م - ",
        "19:00, 17/04/2022 - ",
        "17 Apr 2022, 19:00 – ",
        "Apr 17, 2022, 7:00 PM - ",
        "[4/17/22, 7:00:05\u202fPM] ",
        "\u200e[17.04.22, 19:00:05] ",
        "[2022/4/17 下午7:00:05] ",
        "[2022-04-17 19 h 00 min 05 s] ",
        "[19:00, 17/04/2022] ",
        "4/17/22, 7:00:05 PM: ",
    ],
)
def test_whatsapp_in_any_locale(stamp):
    posts = read(f"{stamp}A joined\n{stamp}Player A: {SHARE}\n{stamp}B: at 9:30 - ok: yes\n")
    assert [(post.author.name, post.text) for post in posts] == [
        ("Player A", SHARE),
        ("B", "at 9:30 - ok: yes"),
    ]
    assert posts[0].id < posts[1].id and posts[0].sent_at is None


def test_a_sender_is_one_person_whatever_marks_surround_the_name():
    senders = ["\u202a+1\xa0555\xa00100\u202c", "+1 555 0100", "~\u202fZoe\u0308", "Zoë"]
    authors = [post.author for post in read("".join(f"[1/2/22, 9:00] {s}: hi\n" for s in senders))]
    assert [author.name for author in authors] == ["+1 555 0100"] * 2 + ["Zoë"] * 2
    assert 0 < authors[0].id == authors[1].id != authors[2].id == authors[3].id


def test_notices_are_not_posts():
    notices = (
        '4/17/22, 7:00 PM - A changed the subject to "Best: Wordle 1 1/6"\n'
        "[4/17/22, 7:00:00 PM] Group: \u200eMessages and calls are end-to-end encrypted.\n"
    )
    assert [post.text for post in read(notices + CHAT)] == [SHARE]


@pytest.mark.parametrize("name", ["_chat.txt", "Folder/WhatsApp Chat with Group.txt"])
def test_the_chat_is_found_among_a_zips_attachments(name):
    files = {"notes.txt": "x", "a.jpg": "x", name: CHAT, "__MACOSX/._WhatsApp.txt": "x"}
    assert [post.text for post in read(zipped(files))] == [SHARE]


def test_a_zip_is_limited_by_what_it_unpacks_to(monkeypatch):
    monkeypatch.setattr(history, "MAX_CHAT_BYTES", 2**20)
    with pytest.raises(FileError, match="limit of 1 MiB"):
        read(zipped({"_chat.txt": CHAT + " " * 2**20}))


def user(number, name, nickname=None, bot=False):
    return {"id": str(number), "name": name, "nickname": nickname, "isBot": bot, "roles": []}


def discord_export(*messages):
    usual = {"id": "9", "type": "Default", "timestamp": "2026-02-15T09:30:00.12+13:00"}
    usual |= {"timestampEdited": None, "content": SHARE, "author": user(1, "a"), "mentions": []}
    return json.dumps({"channel": {"id": "5"}, "messages": [usual | m for m in messages]})


def test_a_discord_export_keeps_ids_times_and_who_ran_a_command():
    message = {
        "type": "20",
        "timestampEdited": "2026-02-15T00:00:00+00:00",
        "author": user(2, "app", bot=True),
        "interaction": {"id": "3", "name": "share", "user": user(1, "a", "Player A")},
        "mentions": [user(4, "b")],
    }
    assert read(discord_export({"type": "ThreadCreated"}, message)) == [
        Post(
            id=9,
            author=Person(2, "app"),
            text=SHARE,
            sent_at=datetime(2026, 2, 14, 20, 30, 0, 120_000, UTC),
            edited_at=datetime(2026, 2, 15, tzinfo=UTC),
            channel=5,
            from_bot=True,
            invoker=Person(1, "Player A"),
            mentions=(Person(4, "b"),),
        )
    ]


def test_mentions_that_the_exporter_wrote_as_names_get_their_ids_back_unless_ambiguous():
    recap = {
        "author": user(WORDLE_APP_ID, "Wordle", bot=True),
        "content": "Yesterday's results:\n3/6: @Tea Kettle @Tea\n4/6: @Twin @b\n5/6: @Twin",
        "mentions": [user(1, "a", "Tea"), user(2, "b"), user(3, "c", "Twin"), user(4, "d", "Twin")],
    }
    assert parse_recap(read(discord_export(recap))[0].text) == [
        RecapEntry(None, "Tea Kettle", 3),
        RecapEntry(1, None, 3),
        RecapEntry(None, "Twin", 4),
        RecapEntry(2, None, 4),
        RecapEntry(None, "Twin", 5),
    ]


def test_half_an_emoji_in_a_name_can_still_be_printed():
    assert read(discord_export({"author": user(1, "a\ud83d")}))[0].author.name == "a?"


WRONG_FILES = {
    "is empty": "\n",
    "not a chat export": "Dear diary\n",
    "saved or opened as ANSI": CHAT.encode("cp1252", errors="replace"),
    "lost its emoji": CHAT.encode().decode("cp1252", errors="replace"),
    "list of answers": "puzzle,date,word\n0,2021-06-19,cigar\n",
    "lacks a column": "puzzle,user_id,name\n",
    "rich text": r"{\rtf1\ansi Wordle}",
    "web page": "<!DOCTYPE html>",
    "DiscordChatExporter's plain text": "=" * 62 + "\nGuild: Ours\n",
    "JSON breaks at line 1": discord_export({})[:-9],
    "message 2, author.id is missing or wrong": discord_export({}, {"author": user("x", "a")}),
    "message 1, timestamp": discord_export({"timestamp": "0001-01-01T00:00:00+14:00"}),
    "not a DiscordChatExporter file": '[{"a": 1}]',
    "nested": '{"messages":' + "[" * 200_000,
    "damaged or cut off": zipped({"_chat.txt": CHAT})[:-30],
    "holds no chat": zipped({"a.jpg": "x"}),
    "holds 2 files": zipped({"a.txt": CHAT, "b.txt": CHAT}),
    "workbook": zipped({"[Content_Types].xml": "x"}),
    "unusual way": zipped({"_chat.txt": CHAT}, zipfile.ZIP_BZIP2),
}


@pytest.mark.parametrize("cause", WRONG_FILES)
def test_a_wrong_or_damaged_file_is_refused_with_its_cause(cause):
    with pytest.raises(FileError, match=cause):
        read(WRONG_FILES[cause])
