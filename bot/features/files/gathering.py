"""A file's results by player, as a server is to keep them. There is no I/O here but the reading."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import timedelta, tzinfo
from typing import NamedTuple

from bot.core.models import AppRecap, Person, Result
from bot.features.files.contacts import contact_in, masked
from bot.features.files.filtering import MAX_RESULTS, FileFilter, FileReason, Uncounted, summary
from bot.features.results.dating import date_recaps
from bot.features.results.intake import UNDATED, ParsedPost, Reason
from bot.features.results.store.people import placeholder_id
from bot.reading.files.history import HistoryFile
from bot.reading.files.names import clean_name, is_made_up

_IN_A_COPY = re.compile(r"\+\d[^:]{6,24}(?=:)")
_REPEAT_WITHIN = timedelta(hours=12)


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
    # Someone known only by name has a placeholder's id. The name may be a contact, not yet masked.
    scores: dict[Person, dict[int, Score]]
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
    recaps = _without_repeats(recaps, file_filter)
    for person, puzzle, result in _dated(recaps, scores, people, zone):
        if puzzle <= newest:
            by_person[person].setdefault(puzzle, _score(result)._replace(from_recap=True))
    file_filter.uncounted = list(map(_without_contacts, file_filter.uncounted))
    return FileScores(file.format, _one_for_each_contact(by_person), file_filter)


def _without_contacts(message: Uncounted) -> Uncounted:
    """A chat that was copied into a message has its senders in the text."""
    excerpt = _IN_A_COPY.sub(lambda sender: masked(clean_name(sender[0])), message.excerpt)
    return replace(message, sender=masked(message.sender), excerpt=excerpt)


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
            name = people[player].name  # a member's own may be all digits
            shown = name if name.isdigit() else masked(name)
            found[replace(people[player], name=shown)] = scores[player]
        elif contact_in(people[player].name):
            found[_named(people[player].name)] |= scores[player]
        else:
            by_name[people[player].name].append(player)
    for name, players in by_name.items():
        for number, player in enumerate(players, start=1):
            found[_named(f"{name} ({number})" if len(players) > 1 else name)] |= scores[player]
    return found


def _one_for_each_contact(
    scores: Mapping[Person, dict[int, Score]],
) -> dict[Person, dict[int, Score]]:
    """+1 (555) 010-0100 and +15550100100 are one player."""
    first_spelling: dict[str, Person] = {}
    found: dict[Person, dict[int, Score]] = {}
    for person, own in scores.items():
        contact = contact_in(person.name) if person.id < 0 else None
        player = first_spelling.setdefault(contact, person) if contact else person
        found[player] = own | found[player] if player in found else own
    return found


def _without_repeats(posts: list[ParsedPost], file_filter: FileFilter) -> list[ParsedPost]:
    """A recap that was copied twice would be taken for the next day's. The fuller copy is kept."""
    kept: list[ParsedPost] = []
    latest: dict[object, tuple[AppRecap, int]] = {}  # each with its place in `kept`
    for parsed in sorted(posts, key=lambda parsed: parsed.post.sent_at or UNDATED):
        if recap := parsed.recap:
            scores = frozenset((result.player, result.score) for result in parsed.results)
            key = recap.channel, recap.streak or scores
            earlier, place = latest.get(key, (None, 0))
            if earlier and recap.sent_at - earlier.sent_at < _REPEAT_WITHIN:
                kept[place] = max(kept[place], parsed, key=lambda copy: len(copy.results))
                day = f"{recap.sent_at:%Y-%m-%d}"
                file_filter.leave_out(parsed.post.author.name, day, FileReason.REPEATED)
            else:
                latest[key] = recap, len(kept)
                kept.append(parsed)
    return kept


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
        return _named(result.plain_name)
    return people.get(result.player, Person(result.player, ""))
