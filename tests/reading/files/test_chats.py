import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.core.errors import FileError
from bot.core.models import WORDLE_APP_ID
from bot.features.files.filtering import FileReason
from bot.reading.files import text as text_files
from tests.reading.files.test_history import zipped
from tests.reading.histories import NAMES, TALK, as_csv, filtered, messages, scores
from tests.shares import share

THREE, FOUR = share(300, 3), share(300, 4)
# The puzzles that count on 15 April 2022, which is the date in these chats.
DAYS_GAMES = st.dictionaries(st.tuples(NAMES, st.integers(297, 301)), st.integers(1, 7), min_size=1)


def each(runs):
    return [(name, text) for name, texts in runs for text in texts]


def whatsapp(stamp, space=" "):
    return lambda runs: "".join(f"{stamp}{name}:{space}{text}\n" for name, text in each(runs))


def discord(stamp):
    return lambda runs: "".join(f"{name}{stamp}\n" + "\n".join(ts) + "\n" for name, ts in runs)


def apple(gap):
    return lambda runs: gap.join(f"{name}:\n\t" + "\n\t".join(texts) for name, texts in runs)


def table(runs):
    return as_csv([("", "Text", "Sender"), *((1, text, name) for name, text in each(runs))])


def telegram_message(name, text, **more):
    return {"type": "message", "date": "2022-04-15", "from": name, "text": text} | more


def telegram(runs):
    return json.dumps({"messages": [telegram_message(*message) for message in each(runs)]})


WRITERS = {
    "WhatsApp copied on a phone": whatsapp("[15/4, 7:09 am] "),
    "WhatsApp copied, time first": whatsapp("[07:09, 15/4] "),
    "WhatsApp without a space": whatsapp("[2022/4/15 07:20:00] ", space=""),
    "Discord": discord(" — 04/15/2022 7:01 AM"),
    "Discord today": discord(" — 07:01"),
    "Discord in German": discord(" — gestern um 19:01 Uhr"),
    "Discord with a role": discord("\nRole icon, Mods\n — Yesterday at 7:01 AM"),
    "Discord with a tag": discord("\n[WRDL], \nWRDL\n — 4/15/22, 7:01\u202fAM"),
    "Discord with the date in full": discord(
        " — 4/15/22, 7:01 AMFriday, April 15, 2022 at 7:01 AM"
    ),
    "Discord with a line for the dash": discord("\n — \nToday at 7:01 AM"),
    "Discord's compact view without a space": whatsapp("[7:01 AM]"),
    "Discord's compact view": whatsapp("[7:01 AM] "),
    "Messages": apple("\n\n"),
    "Messages without gaps": apple("\n"),
    "table": table,
    "Telegram": telegram,
}


@pytest.mark.parametrize("kind", WRITERS)
@given(DAYS_GAMES, TALK, st.sampled_from(["\n", "\r\r\n"]))
def test_any_chat_is_read_back(kind, games, talk, line_end):
    assert scores(WRITERS[kind](messages(games, talk)).replace("\n", line_end)) == games


@pytest.mark.parametrize("kind", WRITERS)
@given(st.data())
def test_a_damaged_chat_is_read_or_refused_by_name(kind, data):
    text = WRITERS[kind]([("Ann", [THREE]), ("Bo", [FOUR])])
    start = data.draw(st.integers(0, len(text)))
    patch = data.draw(st.text('\n\t ,:"[]{}—1a', max_size=3))
    try:
        assert len(scores(text[:start] + patch + text[start + data.draw(st.integers(0, 9)) :])) <= 2
    except FileError as error:
        assert "the-file" in str(error)


@pytest.mark.parametrize("kind", ["Discord", "Messages", "table", "Telegram"])
def test_a_reaction_and_a_copied_chat_are_listed_and_not_counted(kind):
    copied = f"look:\n[15/4, 5:40 am] Cy: {THREE}\n[15/4, 5:41 am] Di: {THREE}"
    found, file_filter = filtered(
        WRITERS[kind]([("Ann", [FOUR]), ("Bo", [f"Loved “{FOUR}”", copied])])
    )
    assert found == {("Ann", 300): 4}
    assert file_filter.reasons == {FileReason.QUOTED: 1, FileReason.RELAYED: 1}


@pytest.mark.parametrize("own", ["15/04/2022, 06:00 - ", "[15.04.22, 06:00:00] "])
@pytest.mark.parametrize(
    "copied",
    [
        "\n[15/4, 5:40 am] Cy: ",
        " [15/4, 5:40 am] Cy: ",
        "\n[5:40 am, 15/04/2022] Cy: ",
        "\nCy — Today at 5:40 AM\n",
        "\nCy, [15.04.2022 05:40]\n",
    ],
)
def test_a_chat_copied_into_whatsapp_is_nobodys_result(own, copied):
    assert scores(f"{own}Ann: see{copied}{THREE}\n{own}Ann: {FOUR}") == {("Ann", 300): 4}


@pytest.mark.parametrize("name", ['Ann "Ace', "Bo 6'2\"", "Cy “C” Lee", "A:B"])
def test_no_name_makes_a_whatsapp_sender_vanish(name):
    assert scores(f"4/15/22, 7:00 PM - {name}: {THREE}") == {(name, 300): 3}


def test_a_known_sender_without_a_space_may_write_a_colon():
    stamp = "4/15/22, 7:00 PM - "
    assert scores(f"{stamp}Ann:hi\n{stamp}Ann:got it: phew\n{THREE}") == {("Ann", 300): 3}


@pytest.mark.parametrize(
    ("own", "other"),
    [("[15/4/22, 7:09 am] ", "[15/4, 7:09 am] "), ("4/15/22, 7:09 - ", "[4/15/22, 7:09:00] ")],
)
def test_stamps_that_change_for_good_are_the_chats_own_but_not_those_in_between(own, other):
    text = f"{own}Ann: see\n{other}Cy: {THREE}\n{own}Ann: {FOUR}\n{other}Bo: {THREE}"
    assert scores(text) == {("Ann", 300): 4, ("Bo", 300): 3}


@pytest.mark.parametrize("kind", ["Discord", "WhatsApp copied on a phone"])
@pytest.mark.parametrize(
    "talk", ["ok — see you at 7:30", "ok — 7:30 works", "so far\nname,puzzle,score\nCy,299,4"]
)
def test_talk_is_not_taken_for_a_sender_or_for_a_sheet(kind, talk):
    assert scores(WRITERS[kind]([("Ann", [f"{talk}\n{THREE}"])])) == {("Ann", 300): 3}


def test_the_result_that_a_discord_reply_quotes_is_not_the_last_senders():
    quoted = f"@Ann\n{' '.join(FOUR.split())}"
    runs = [("Ann", [FOUR]), ("Bo", ["hi", quoted]), ("Cy", ["nice"])]
    assert scores(WRITERS["Discord"](runs)) == {("Ann", 300): 4}


def test_a_telegram_export_may_begin_with_an_unsupported_message():
    export = {"messages": [{"id": 1, "type": "unsupported"}, telegram_message("Ann", THREE)]}
    assert scores(json.dumps(export)) == {("Ann", 300): 3}


def test_a_groups_name_is_not_every_messages_sender():
    people = ["+15550100", "+15550101", "cy@example.com"]
    rows = [("name", "id", "text"), *(("Family", person, THREE) for person in people)]
    assert scores(as_csv(rows)) == {(person, 300): 3 for person in people}


def test_a_date_typed_above_a_result_is_no_copied_chat():
    assert scores(telegram([("Ann", [f"15/4/22 7:00 - {THREE}\nnote: hard"])])) == {("Ann", 300): 3}


def test_the_apps_recaps_in_copied_text_are_dated_and_other_bots_are_not_players():
    def recap(when, streak, score):
        heading = f"Your group is on a {streak} day streak! Here are yesterday's results:"
        return f"Wordle\nAPP\n — {when}\n{heading}\n{score}/6: @Bo Li\n"

    text = f"{FOUR}\n{recap('4/16/22, 9:00 AM', 5, 2)}Echo\nAPP\n — 9:00 AM\n{THREE}\n"
    found, file_filter = filtered(text + recap("9:00 AM", 6, 5) + recap("9:00 AM", 1, 6))
    assert found == {("Bo Li", 300): 2, ("Bo Li", 301): 5}
    assert file_filter.reasons == {
        FileReason.NO_SENDER: 1,
        FileReason.BOT: 1,
        FileReason.UNDATED: 1,
    }


def test_discordchatexporters_csv_keeps_ids_and_reads_the_apps_recaps():
    recap = "Here are yesterday's results:\n2/6: @Bo"
    rows = [
        ("AuthorID", "Author", "Date", "Content", "Attachments", "Reactions"),
        (900000000000000001, "ann", "2022-04-15T07:55:00.1230000+00:00", THREE, "", ""),
        (900000000000000001, "anne", "2022-04-15T07:56:00.1230000+00:00", FOUR, "", ""),
        (WORDLE_APP_ID, "Wordle#2092", "2022-04-16T07:55:00.1230000+00:00", recap, "", ""),
    ]
    assert scores(as_csv(rows)) == {("ann", 300): 3, ("Bo", 300): 2}


@pytest.mark.parametrize(
    "rows",
    [
        [("text", "is_from_me", "handle"), (THREE, 1, "Bo"), (FOUR, 0, "Bo")],
        [("body", "type", "address"), (THREE, 2, "Bo"), (FOUR, 1, "Bo")],
        [
            ("Type", "Sender ID", "Sender Name", "Text"),
            ("Outgoing", "", "", THREE),
            ("", 1, "Bo", FOUR),
        ],
    ],
)
def test_a_dumps_own_messages_are_not_given_to_the_other_person(rows):
    assert scores(as_csv(rows)) == {("Me", 300): 3, ("Bo", 300): 4}


@pytest.mark.parametrize("titles", [("Timestamp", "Name", "Result"), ("name", "sender", "body")])
def test_the_sender_and_the_text_are_found_in_a_forms_answers_and_beside_a_chats_name(titles):
    rows = [titles, ("2022-04-15", "Ann", THREE), ("2022-04-15", "Bo", FOUR)]
    assert scores(as_csv(rows)) == {("Ann", 300): 3, ("Bo", 300): 4}


def test_a_whole_telegram_account_without_forwards_quotes_or_contacts():
    header, grid = THREE.split("\n", 1)
    formatted = [{"type": "bold", "text": header}, "\n", {"type": "spoiler", "text": grid}]
    first = [
        telegram_message("Bo", THREE, forwarded_from=None),
        telegram_message("Bo", [{"type": "blockquote", "text": THREE}, "wow"]),
        telegram_message("Ann", formatted),
    ]
    account = {
        "contacts": {"list": [{"first_name": "Cy", "date": "2022-04-15"}]},
        "chats": {"list": [{"name": "None", "messages": []}, {"name": "Ours", "messages": first}]},
        "left_chats": {"list": [{"name": "Old", "messages": [telegram_message("Bo", FOUR)]}]},
    }
    found, file_filter = filtered(zipped({"result.json": json.dumps(account), "files/a.txt": "x"}))
    assert found == {("Ann", 300): 3, ("Bo", 300): 4}
    assert "2 chats" in file_filter.remarks[0]


@pytest.mark.parametrize("kind", ["WhatsApp copied on a phone", "table", "Telegram"])
def test_a_message_past_the_limit_is_refused(kind):
    endless = "a\n" * text_files.MAX_LINE
    with pytest.raises(FileError, match=r"longer than the limit|far too long"):
        scores(WRITERS[kind]([("Ann", [THREE, endless])]))


@pytest.mark.parametrize(
    ("content", "name"),
    [
        ('{"participants": [], "messages": [{"sender_name": "A", "content": "x"}]}', "Messenger"),
        (zipped({"inbox/ours_1/message_1.json": "{}"}), "Messenger"),
        ('[{"type": "message", "user": "U1", "ts": "1.2", "text": "x"}]', "Slack"),
        (zipped({"users.json": "[]", "channels.json": "[]"}), "Slack"),
        ('<!DOCTYPE html>\n<div class="page_wrap">', "Telegram's HTML.*JSON"),
        (f"Ann, [15.04.2022 05:40]\n{THREE}", "copied from Telegram"),
        ('<?xml version="1.0"?>\n<smses count="1">', "SMS Backup"),
        (zipped({"mimetype": "x"}), r"OpenDocument.*\.xlsx"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", r"old Excel.*\.xlsx"),
        (THREE, "cannot tell who"),
    ],
    ids=lambda value: value[:12] if isinstance(value, str) else "binary",
)
def test_any_other_file_is_named_for_what_it_is(content, name):
    with pytest.raises(FileError, match=name):
        scores(content)
