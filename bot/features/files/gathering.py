"""A file's results by player, as a server is to keep them. There is no I/O here but the reading."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import tzinfo
from typing import NamedTuple

from bot.core.models import Person, Result
from bot.features.files.filtering import MAX_RESULTS, FileFilter, Uncounted, summary
from bot.features.results.dating import date_recaps
from bot.features.results.intake import ParsedPost, Reason
from bot.features.results.store.people import placeholder_id
from bot.reading.files.history import HistoryFile
from bot.reading.files.names import clean_name, is_made_up

_PHONE = re.compile(r"(?:tel:)?[+(\s]{0,3}\d(?:[\s().\-‐-―/]{0,3}\d){6,16}(?:\.0|@\S+)?")
_EMAIL = re.compile(r"(?:mailto:)?([^\s@]{1,2})[^\s@]*@[^\s@]+\.\w+")
_IN_A_COPY = re.compile(r"\+\d[^:]{6,24}(?=:)")


class Score(NamedTuple):
    """A result without its player and puzzle, in little memory."""

    score: int
    hard: bool
    grid: str  # the rows, between spaces
    assisted: bool
    from_recap: bool = False


@dataclass(frozen=True)
class FileScores:
    """All that a file has given: each player's scores by puzzle, and what did not count."""

    format: str
    scores: dict[Person, dict[int, Score]]  # someone known only by name has a placeholder's id
    file_filter: FileFilter


def gather(
    file: HistoryFile, newest: int, zone: tzinfo | None, limit: int = MAX_RESULTS
) -> FileScores:
    """Read the whole file. `newest` is the last puzzle that anyone can have played."""
    file_filter = FileFilter(file.name, limit)
    people: dict[int, Person] = {}
    scores: dict[int, dict[int, Score]] = defaultdict(dict)
    recaps = []
    for parsed in file_filter.counted_in(file.items):
        people |= {person.id: person for person in parsed.people}
        if parsed.recap:
            recaps.append(parsed)
            continue
        for result in parsed.results:
            if result.puzzle > newest:
                file_filter.leave_out(parsed.player.name, summary(result), Reason.FUTURE)
            else:
                scores[result.player][result.puzzle] = _score(result)

    by_person = _by_person(scores, people)
    for person, puzzle, result in _dated(recaps, scores, people, zone):
        if puzzle <= newest:
            by_person[person].setdefault(puzzle, _score(result)._replace(from_recap=True))
    file_filter.uncounted = list(map(_without_contacts, file_filter.uncounted))
    return FileScores(file.format, by_person, file_filter)


def masked(name: str) -> str:
    """A name that is only a phone number or an email address, as a whole server may see it."""
    if _PHONE.fullmatch(name):
        return f"Phone …{_digits(name)[-4:]}"
    address = _EMAIL.fullmatch(name)
    return f"Email {address[1]}…" if address else name


def _without_contacts(message: Uncounted) -> Uncounted:
    """A chat that was copied into a message has its senders in the text."""
    excerpt = _IN_A_COPY.sub(lambda sender: masked(clean_name(sender[0])), message.excerpt)
    return replace(message, sender=masked(message.sender), excerpt=excerpt)


def _digits(phone: str) -> str:
    return re.sub(r"\D", "", phone.removesuffix(".0").partition("@")[0])


def _score(result: Result) -> Score:
    return Score(result.score, result.hard, " ".join(result.grid), result.assisted)


def _named(name: str) -> Person:
    return Person(placeholder_id(name), name)


def _by_person(
    scores: Mapping[int, dict[int, Score]], people: Mapping[int, Person]
) -> dict[Person, dict[int, Score]]:
    """Namesakes are numbered, so that both keep their scores and neither is guessed at."""
    found: dict[Person, dict[int, Score]] = defaultdict(dict)
    by_name = defaultdict(list)
    for player in sorted(scores):
        if player > 0 and not is_made_up(player):
            found[people[player]] = scores[player]
        else:
            by_name[masked(people[player].name)].append(player)
    for name, players in by_name.items():
        for number, player in enumerate(players, start=1):
            found[_named(f"{name} ({number})" if len(players) > 1 else name)] |= scores[player]
    return found


def _dated(
    parsed_posts: list[ParsedPost],
    scores: Mapping[int, Mapping[int, Score]],
    people: Mapping[int, Person],
    zone: tzinfo | None,
) -> list[tuple[Person, int, Result]]:
    """The results in the Wordle app's recaps, each with its player and its puzzle."""
    ids = {person.name: person.id for person in people.values()}
    agreement = Counter[tuple[int, int]]()
    results = [result for parsed in parsed_posts for result in parsed.results]
    for result in results:
        own = scores.get(ids.get(result.plain_name, result.player), {})
        for puzzle in own.keys() & range(result.puzzle - 2, result.puzzle + 3):
            agreement[result.message, puzzle] += 1 if own[puzzle].score == result.score else -1
    recaps = sorted((r.recap for r in parsed_posts if r.recap), key=lambda recap: recap.sent_at)
    puzzles = date_recaps(recaps, agreement, zone)
    return [(_player(result, people), puzzles[result.message], result) for result in results]


def _player(result: Result, people: Mapping[int, Person]) -> Person:
    if result.plain_name:
        return _named(masked(result.plain_name))
    return people.get(result.player, Person(result.player, ""))
