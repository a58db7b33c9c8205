"""Whatever people are called and however many play, a message fits, and names stay text."""

import re
from dataclasses import replace

from hypothesis import given
from hypothesis import strategies as st
from rich.cells import cell_len

from bot.chat.reply import EMBED_LENGTH
from bot.core.names import escaped, fitted
from bot.features.boards.matrix import PuzzleFacts
from bot.features.boards.periods import Length, Period
from bot.features.boards.ranking import Entry, Record
from bot.features.boards.rules import Board, Spoilers
from bot.features.boards.text import board_text
from bot.features.deduction.rules import KnownAnswer
from bot.features.recaps.highlights import Notable, NotableKind
from bot.features.recaps.rules import Mover, Recap, Week
from bot.features.recaps.text import recap_text
from bot.features.strategies.rules import Yardstick
from solver import Run

names = st.text(
    st.sampled_from("`*_|<@>[]()\\#-: \n\x1b\u202e\u0301aم李👑") | st.characters(), max_size=40
)
KEYS = ("optimal", "entropy", "rank-one", "seed-words", "letter-chain", "spectral-q", "frequency")


def board_of(length, people, games):
    record = Record(games, games, games)
    marked = {"crown": True, "hard": True, "assisted": 1, "late": True}
    players = [
        Entry(name, games, (1 + n % 7) * games, 4 * games, n, n * 40, record=record, **marked)
        for n, name in enumerate(people, 1)
    ]
    players = [replace(line, crown=False) for line in players] if length is Length.DAY else players
    strategies = [Entry(key, games, 3 * games, 4 * games) for key in KEYS]
    runs = dict.fromkeys(KEYS, Run(7, ("waste",) * 10))
    period, spoilers = Period.around(2006, length), Spoilers("waste", runs)
    board = Board(1, period, True, [2006], players, strategies, 1, 4.0, 0, None, 0, 1, spoilers)
    return replace(
        board, facts=PuzzleFacts({2006: KnownAnswer("waste")}, {2006: Yardstick(4, runs)})
    )


def fullest_recap(people):
    day = replace(board_of(Length.DAY, people, 1), misfits=[2006])
    top = [Mover(replace(line, rank=1 + n % 3), -100) for n, line in enumerate(day.players)]
    top.sort(key=lambda mover: mover.entry.rank)
    notable = [Notable(NotableKind.ACE, people), Notable(NotableKind.STREAK, people, 365)]
    return Recap(day, 0, notable, top, Week(Period.around(2006, Length.WEEK), people, -1, True))


@given(names)
def test_a_name_has_no_live_markdown_mention_or_control_character(name):
    bare = re.sub(r"\\.", "", escaped(name))
    assert not re.search(r"[*_~`|<>\[\]\x00-\x1f\u202a-\u202e]|@\w", bare)
    assert cell_len(fitted(name, 12)) <= 12


@given(st.lists(names, min_size=1, max_size=35), st.sampled_from([1, 30, 2000]))
def test_boards_and_recaps_fit_a_message_and_a_phone(people, games):
    day, season = board_of(Length.DAY, people, 1), board_of(Length.MONTH, people, games)
    assert len(recap_text(fullest_recap(people))) <= EMBED_LENGTH
    for text in [board_text(board, 0, len(people)) for board in (day, season)]:
        assert len(text) <= EMBED_LENGTH
        _, table, _ = text.split("```")
        assert max(map(cell_len, table.split("\n"))) <= 32
        assert all(key in text for key in KEYS)


def test_the_fullest_recap_names_thirty_people_in_twenty_lines_and_counts_the_rest():
    people = [f"p{n}" for n in range(37)]
    text = recap_text(fullest_recap(people))
    scores = "\n".join(line for line in text.split("\n") if "/6**" in line)
    assert len(text.split("\n")) <= 20
    assert set(re.findall(r"p\d+", scores)) == set(people[:30])
    assert sum(map(int, re.findall(r"and (\d+) more", scores))) == 7


def test_strategies_take_no_place_on_a_page_from_a_person():
    board = board_of(Length.MONTH, [f"p{n}" for n in range(40)], 30)
    with_them, without = (board_text(b, 0, 0) for b in (board, replace(board, strategies=[])))
    assert re.findall(r"p\d+", with_them) == re.findall(r"p\d+", without) != []
