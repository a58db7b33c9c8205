"""Bringing a file's results into a server, and taking them out again."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import tzinfo

from bot.core import opt_outs
from bot.core.app import App
from bot.core.errors import FileError, RequestError, StoreError
from bot.core.limits import Locks
from bot.core.models import Person, Result, Source
from bot.core.puzzles import live_puzzles, starts_at
from bot.core.sql import Sql
from bot.features.answers.rules import Answers
from bot.features.files import store
from bot.features.files.contacts import ContactKey, choose_names, contact_in, name_of
from bot.features.files.filtering import FileFilter
from bot.features.files.gathering import FileScores, Score, gather
from bot.features.results.store import erasures, people, results
from bot.features.servers import store as servers_store
from bot.reading.files.history import open_history
from bot.reading.files.text import MIB
from solver.pool import load_pool

MAX_UPLOAD_BYTES = 64 * MIB
MAX_UNPACKED_BYTES = 128 * MIB
MAX_UPLOADED_RESULTS = 500_000
BATCH = 2000  # results in one transaction, so that pastes are not kept waiting


@dataclass(frozen=True)
class Imported:
    """What an import did, for its report."""

    number: int | None  # by which to undo it; None if it changed nothing
    format: str
    players: int
    puzzles: tuple[int, int] | None  # the file's first and last
    new: int  # stored now, and counting
    outranked: int  # stored now, but another result counts, or an admin has removed that day's
    known: int  # an earlier file gave the same
    withheld: int  # of people who asked to be forgotten
    words: int
    loose_names: tuple[str, ...]  # which are tied to no member yet
    file_filter: FileFilter


class FileImports:
    """Stores the results of a chat or a score sheet, and undoes that."""

    def __init__(self, app: App) -> None:
        self._db, self._clock = app.db, app.clock
        self._answers = app.service(Answers)
        self._lane = app.workers.files
        self._locks = Locks()

    def check_size(self, name: str, size: int) -> None:
        """Refuse a file before it is downloaded."""
        if size > MAX_UPLOAD_BYTES:
            raise FileError(
                f"{name} is larger than the limit of {MAX_UPLOAD_BYTES // MIB} MiB. "
                "Export the chat without its media, or zip it."
            )

    async def bring_in(self, server: int, data: bytes, name: str) -> Imported:
        """The whole file is read before anything is stored. Doing it twice changes nothing."""
        self.check_size(name, len(data))
        newest = live_puzzles(self._clock())[-1]
        zone = (await servers_store.get(self._db.reader, server)).zone
        async with self._locks(server):
            file = await self._lane.run(_read_upload, data, name, newest, zone)
            await self._delete_hidden(server)  # or its rows would pass for an earlier file's
            try:
                return await self.save(server, file)
            finally:
                with suppress(StoreError):  # they stay hidden until `clean_up` succeeds
                    await self._delete_hidden(server)

    async def save(self, server: int, file: FileScores) -> Imported:
        """Store the scores and the words that the server lacks. The last write makes them count."""
        live = live_puzzles(self._clock())
        words = await self._unknown_words(server, file.file_filter.words, live.start)
        key_id, contacts = await self._contacts(server, file)
        file = _with_masked_names(file, contacts)
        played = {puzzle for scores in file.scores.values() for puzzle in scores}
        async with self._db.write() as sql:
            number = await store.begin(sql, server, self._clock())
        stored, withheld = await self._store(server, number, file.scores)
        async with self._db.write() as sql:
            await store.add_contacts(sql, server, key_id, contacts.values())
            added_words = await store.add_words(sql, server, number, words)
            if stored or added_words:
                await store.show(sql, server, number, played)
        new = await store.standing(self._db.scanner, server, number) if stored else 0
        loose = await people.plain_names(self._db.scanner, server)
        return Imported(
            number=number if stored or added_words else None,
            format=file.format,
            players=len(file.scores),
            puzzles=(min(played), max(played)) if played else None,
            new=new,
            outranked=stored - new,
            known=sum(map(len, file.scores.values())) - stored - withheld,
            withheld=withheld,
            words=added_words,
            loose_names=tuple(p.name for p in file.scores if p.id < 0 and loose.get(p.name)),
            file_filter=file.file_filter,
        )

    async def undo(self, server: int, number: int | None = None) -> int:
        """Take back all that one file added, by default the latest. Returns how many results."""
        async with self._locks(server):
            async with self._db.write() as sql:
                numbers = await store.numbers(sql, server)
                if number is not None and number not in numbers:
                    raise RequestError("That import has been undone already.")
                if not numbers:
                    raise RequestError(
                        "No file has been imported here, so there is nothing to undo."
                    )
                count = await store.hide(sql, server, number or numbers[-1])
            with suppress(StoreError):  # they stay hidden until `clean_up` succeeds
                await self._delete_hidden(server)
            return count

    async def clean_up(self) -> None:
        """Delete what a crash or a full disk has left of an import or of its undoing."""
        for server in await store.servers_with_hidden(self._db.reader):
            async with self._locks(server):  # so an import that is under way ends first
                await self._delete_hidden(server)

    async def _delete_hidden(self, server: int) -> None:
        for number in await store.numbers(self._db.reader, server, hidden=True):
            more = True
            while more:
                async with self._db.write() as sql:
                    if not (more := await store.delete_results(sql, server, number, BATCH)):
                        await store.delete(sql, server, number)

    async def _contacts(
        self, server: int, file: FileScores
    ) -> tuple[str, dict[str, store.Contact]]:
        """The key's id, and what is to be kept of each phone number and address in a file."""
        games = {
            person.name: {puzzle: (score.score, score.grid) for puzzle, score in own.items()}
            for person, own in file.scores.items()
            if person.id < 0 and contact_in(person.name)
        }
        if not games:
            return "", {}
        key = ContactKey(self._db.path)
        return key.digest(server), await choose_names(self._db.scanner, server, key, games)

    async def _unknown_words(
        self, server: int, words: Mapping[int, str], live: int
    ) -> dict[int, str]:
        """A sheet may have slips, so its words never replace an admin's or the feed's."""
        ended = {p: word for p, word in words.items() if p < live and word in load_pool()}
        known = await self._answers.confirmed(server, ended)
        return {puzzle: word for puzzle, word in ended.items() if puzzle not in known}

    async def _store(
        self, server: int, number: int, scores: Mapping[Person, Mapping[int, Score]]
    ) -> tuple[int, int]:
        """How many results were stored, and how many were withheld for their player's sake."""
        stored = withheld = 0
        days = {
            store.Day(puzzle, score.from_recap)
            for own in scores.values()
            for puzzle, score in own.items()
        }
        async with self._db.write() as sql:
            messages = await store.add_messages(sql, server, number, days)
        # Those with ids come first, so that the names of any who are forgotten are refused too.
        waiting = sorted(scores, key=lambda person: person.id)
        while waiting:
            async with self._db.write() as sql:
                handled = 0
                while waiting and handled < BATCH:
                    person = waiting.pop()
                    handled += len(scores[person]) + BATCH // 100
                    if await _is_forgotten(sql, server, person):
                        withheld += len(scores[person])
                        continue
                    who = person.name if person.id < 0 else person.id
                    own = await erasures.not_erased(sql, server, who, scores[person])
                    withheld += len(scores[person]) - len(own)
                    stored += await _add(sql, server, messages, person, own)
        return stored, withheld


def _read_upload(data: bytes, name: str, newest: int, zone: tzinfo | None) -> FileScores:
    file = gather(open_history(data, name, MAX_UNPACKED_BYTES), newest, zone, MAX_UPLOADED_RESULTS)
    if not file.scores and not file.file_filter.reasons:
        raise FileError(f"{name} is {file.format}, but holds no Wordle result.")
    return file


def _with_masked_names(file: FileScores, contacts: Mapping[str, store.Contact]) -> FileScores:
    scores: dict[Person, dict[int, Score]] = {}
    for person, own in file.scores.items():
        shown = person
        if person.id < 0 and person.name in contacts:
            name = name_of(person.name, contacts[person.name])
            shown = Person(people.placeholder_id(name), name)
        scores[shown] = own | scores[shown] if shown in scores else own
    return replace(file, scores=scores)


async def _is_forgotten(sql: Sql, server: int, person: Person) -> bool:
    if person.id < 0:
        return bool(await people.forgotten_names(sql, server, [person.name]))
    if gone := bool(await opt_outs.stopped(sql, [person.id])):
        await people.refuse_name(sql, server, person.name, person.id)
    return gone


async def _add(
    sql: Sql,
    server: int,
    messages: Mapping[store.Day, int],
    person: Person,
    scores: Mapping[int, Score],
) -> int:
    plain_name = person.name if person.id < 0 else ""
    had = await store.scores_of(sql, server, person.id, plain_name)
    new = [
        Result(
            puzzle=puzzle,
            player=person.id,
            score=score.score,
            source=Source.FILE,
            message=messages[store.Day(puzzle, score.from_recap)],
            posted_at=starts_at(puzzle),
            hard=score.hard,
            grid=tuple(score.grid.split()),
            plain_name=plain_name,
            assisted=score.assisted,
        )
        for puzzle, score in scores.items()
        if not _adds_nothing(score, had.get(puzzle))
    ]
    if new:
        if person.name:
            seen = people.Sighting(person, min(result.posted_at for result in new), freshness=0)
            await people.note_names(sql, server, [seen])
        await results.add(sql, server, new)
        await people.resolve(sql, server, [person.name])
    return len(new)


def _adds_nothing(score: Score, had: tuple[int, bool, str] | None) -> bool:
    """An earlier file said the same, or has a grid, which a bare score does not replace."""
    return had is not None and (had == score[:3] or (bool(had[2]) and not score.grid))
