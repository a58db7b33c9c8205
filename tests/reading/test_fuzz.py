"""Whatever the input, a reader gives a result or one of its own errors."""

import io
import zipfile
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.core.errors import FileError, WordparError
from bot.reading import ShareError, parse_recap, parse_shares, read_answers
from bot.reading.shares.recaps import recap_streak
from bot.reading.shares.typed import parse_rows, parse_words
from solver import SolverError
from tests.reading.histories import posts_and_rows

PIECES = [
    *"🟩🟨⬛🟪\n\r *\\|>@:,;\"'-/#²٣İ\0\u200e",
    *[
        "Wordle 1,702 ",
        "2/6",
        "X/6",
        "🟩🟩🟩🟩🟩",
        "⬛🟨⬛⬛⬛",
        ":agreen:",
        "crane ",
        "BYBBG",
        "9" * 30,
    ],
    *["Your group is on a ", "5 day streak", "Nobody got yesterday's Wordle", "\n3/6: ", "<@7>"],
]
MESSAGES = st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=30).map("".join)


def zipped(text):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        archive.writestr(zipfile.ZipInfo("_chat.txt"), text, zipfile.ZIP_DEFLATED)
    return data.getvalue()


CHATS = {
    "whatsapp": "4/17/22, 7:00 PM - A: Wordle 302 1/6\n🟩🟩🟩🟩🟩\n".encode(),
    "zip": zipped("[4/17/22, 7:00:00 PM] A: Wordle 302 1/6\n"),
    "export": b"puzzle,user_id,name,guesses,hard\n1702,9E+17,A,4,true\n1703,7,B,X,0\n",
    "discord": b'{"messages":[{"id":"9","timestamp":"2026-02-15T09:30:00Z","content":"a",'
    b'"author":{"id":"1211781489931452447","name":"a"},"mentions":[{"id":"1","name":"b"}]}]}',
}


@st.composite
def damaged(draw, data):
    for _ in range(draw(st.integers(1, 3))):
        start = draw(st.integers(0, len(data)))
        patch = draw(st.binary(max_size=3) | st.sampled_from(PIECES).map(str.encode))
        data = data[:start] + patch + data[start + draw(st.sampled_from([0, 1, len(patch)])) :]
    return data


@given(MESSAGES)
def test_a_share_that_is_accepted_agrees_with_its_grid(text):
    try:
        shares = parse_shares(text)
    except ShareError as error:
        assert len(str(error)) < 200
    else:
        assert all(len(share.rows) in (0, share.guesses or 6) for share in shares)


@given(MESSAGES)
def test_a_recap_entry_has_an_id_or_a_name(text):
    assert all((entry.user_id is None) == bool(entry.name) for entry in parse_recap(text))
    assert (recap_streak(text) or 0) >= 0


@given(MESSAGES)
def test_typed_rows_are_whole_or_refused(text):
    try:
        assert all(len(word) == len(colors) == 5 for word, colors in parse_rows(text))
    except (WordparError, SolverError) as error:
        assert len(str(error)) < 200


@given(MESSAGES)
def test_typed_words_are_whole_or_refused(text):
    try:
        assert all(len(word) == 5 for word in parse_words(text))
    except SolverError as error:
        assert len(str(error)) < 200


@pytest.mark.parametrize("kind", CHATS)
@given(st.data())
def test_a_damaged_chat_is_read_or_refused_by_name(kind, data):
    Path("the-file").write_bytes(data.draw(damaged(CHATS[kind])))
    try:
        assert len(posts_and_rows(Path("the-file"))) <= 4
    except FileError as error:
        assert "the-file" in str(error)


@given(damaged(b"puzzle,date,word\n0,2021-06-19,cigar\n,20/6/21,rebut\n,21 Jun 2021,sissy\n"))
def test_damaged_answers_are_read_or_refused_by_name(data):
    Path("the-file").write_bytes(data)
    try:
        assert all(n >= 0 and len(w) == 5 for n, w in read_answers(Path("the-file")).items())
    except FileError as error:
        assert "the-file" in str(error)
