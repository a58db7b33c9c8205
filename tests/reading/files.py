"""Reading a file from its content, as `wordpar league` does, and what counts in it."""

import csv
import io
from itertools import groupby

from hypothesis import strategies as st

from bot.features.files.filtering import FileFilter
from bot.reading.chats import open_history
from tests.shares import share

NAMES = st.sampled_from(["Ann", "Bo Li", "Zoë", "山田", 'ד"ר לוי', "O'Neil, Jr.", "🦊", "Max"])
# Each player's score by puzzle, and talk that must change nothing.
GAMES = st.dictionaries(st.tuples(NAMES, st.integers(300, 320)), st.integers(1, 7), min_size=1)
TALK = st.sampled_from(
    ["", "so close", "wait, who, text", "note:\nuse 2 vowels", 'a, "b"; c', "at 9:30 - ok: yes"]
)


def sifted(data):
    """The score of each (name, puzzle), and the sifter that holds the rest."""
    file = open_history(data.encode() if isinstance(data, str) else data, "the-file")
    sifter = FileFilter(file.name)
    scores = {
        (result.plain_name or reading.player.name, result.puzzle): result.score
        for reading in sifter.sift(file.items)
        for result in reading.results
    }
    return scores, sifter


def scores(data):
    return sifted(data)[0]


def as_csv(rows, delimiter=","):
    csv.writer(text := io.StringIO(), delimiter=delimiter).writerows(rows)
    return text.getvalue()


def messages(games, talk=""):
    """Each sender with their run of messages."""
    for name, played in groupby(games.items(), key=lambda game: game[0][0]):
        texts = [share(puzzle, score) for (_, puzzle), score in played]
        yield name, [*texts, talk] if talk else texts
