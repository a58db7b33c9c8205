"""What a file of a group's history can hold."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime

from bot.core.models import ExportRow, Post


@dataclass(frozen=True)
class ChatPost(Post):
    """A message of a chat whose date may be read in several ways, or in none."""

    possible_times: tuple[datetime, ...] = ()


@dataclass(frozen=True)
class DayWord:
    """A puzzle's answer, from a score sheet's column of words."""

    puzzle: int
    word: str


@dataclass(frozen=True)
class Remark:
    """A sentence on how the file was read, such as what was passed over. It may quote the file."""

    text: str


Item = Post | ExportRow | DayWord | Remark
Items = Iterator[Item]
