"""Reading a file from its content, as `wordpar league` does, and what counts in it."""

import csv
import io
from itertools import groupby

from hypothesis import strategies as st

from bot.core.models import ExportRow, Post
from bot.features.files.filtering import FileFilter
from bot.reading.files.history import open_history
from tests.shares import share

NAMES = st.sampled_from(["Ann", "Bo Li", "Zoë", "山田", 'ד"ר לוי', "O'Neil, Jr.", "🦊", "Max"])
# Each player's score by puzzle, and talk that must change nothing.
GAMES = st.dictionaries(st.tuples(NAMES, st.integers(300, 320)), st.integers(1, 7), min_size=1)
TALK = st.sampled_from(
    ["", "so close", "wait, who, text", "note:\nuse 2 vowels", 'a, "b"; c', "at 9:30 - ok: yes"]
)


def filtered(data):
    """The score of each (name, puzzle), and the filter that holds the rest."""
    file = open_history(data.encode() if isinstance(data, str) else data, "the-file")
    file_filter = FileFilter(file.name)
    scores = {
        (result.plain_name or parsed.player.name, result.puzzle): result.score
        for parsed in file_filter.counted_in(file.items)
        for result in parsed.results
    }
    return scores, file_filter


def posts_and_rows(path):
    items = open_history(path, str(path)).items
    return [item for item in items if isinstance(item, Post | ExportRow)]


def scores(data):
    return filtered(data)[0]


def as_csv(rows, delimiter=","):
    csv.writer(text := io.StringIO(), delimiter=delimiter).writerows(rows)
    return text.getvalue()


def messages(games, talk=""):
    """Each sender with their run of messages."""
    for name, played in groupby(games.items(), key=lambda game: game[0][0]):
        texts = [share(puzzle, score) for (_, puzzle), score in played]
        yield name, [*texts, talk] if talk else texts
