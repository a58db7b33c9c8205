"""Making the stored results match what some messages say, inside one transaction."""

from collections import defaultdict
from collections.abc import Collection, Container, Iterable, Sequence
from dataclasses import dataclass, replace

from bot.core import opt_outs
from bot.core.errors import RequestError
from bot.core.models import DELETED_USER_ID, Person, Post, Result, Source
from bot.core.puzzles import SETTLES_AFTER, recent_puzzles
from bot.core.sql import Sql, in_one_trip
from bot.features.results.assisted import mark_overlooked, marked_if_assisted
from bot.features.results.dating import date_new
from bot.features.results.erased import without_erased
from bot.features.results.intake import UNDATED, ParsedPost, Reason, Refusal
from bot.features.results.store import app_recaps, assists, people, refusals, results

PASTED = (
    Source.PASTE,
    Source.SHARE,
    Source.SCREENSHOT,
)  # the sources whose messages get a reaction
BY_PLAYER = (*PASTED, Source.SUBMIT, Source.GAME)


@dataclass(frozen=True)
class StatusChange:
    """A message's result for one puzzle has come to count, or has ceased to."""

    channel: int
    message: int
    counts: bool


class CompetingResults:
    """All the rows that compete with some results, each player's and puzzle's best first."""

    def __init__(self, rows: Iterable[Result]) -> None:
        self._rows: dict[tuple[int, int], list[Result]] = defaultdict(list)
        for row in rows:
            self._rows[row.puzzle, row.player].append(row)

    @classmethod
    async def around(cls, sql: Sql, server: int, some: Collection[Result]) -> "CompetingResults":
        return cls(await results.competing_with(sql, server, some) if some else ())

    def without(self, messages: Container[int]) -> "CompetingResults":
        rows = (row for rows in self._rows.values() for row in rows)
        return CompetingResults(row for row in rows if row.message not in messages)

    def counts(self, result: Result) -> bool:
        """Whether it is on the board, or is the same game as the row that is."""
        rows = self._rows[result.puzzle, result.player]
        if not any(row.message == result.message for row in rows):
            return False  # an admin has removed it
        best = rows[0]
        if best.message == result.message:
            return True
        repeats = best.source in BY_PLAYER and best.message < result.message
        return best.score == result.score and not repeats

    def in_place_of(self, some: Iterable[Result]) -> tuple[Result, ...]:
        """The rows that count instead of those of these that do not."""
        beaten = (result for result in some if not self.counts(result))
        return tuple(best for r in beaten for best in self._rows[r.puzzle, r.player][:1])

    def changes_from(self, before: "CompetingResults") -> list[StatusChange]:
        """The reactions that are now wrong, on messages that have not changed themselves."""
        return [
            StatusChange(row.channel, row.message, self.counts(row))
            for key, rows in self._rows.items()
            for row in rows
            if row.source in PASTED and row.channel and row in before._rows[key]
            if self.counts(row) != before.counts(row)
        ]


@dataclass(frozen=True)
class Outcome:
    """What became of one message."""

    parsed: ParsedPost
    new: tuple[Result, ...] = ()  # stored now, or changed
    known: tuple[Result, ...] = ()  # stored already, just as they are
    dropped: int = 0  # stored before, and no longer in the message
    forgotten: bool = False  # its author asked not to be recorded
    # The rest is filled in by `save_and_date` alone.
    beaten: tuple[Result, ...] = ()  # recorded, but they do not count
    instead: tuple[Result, ...] = ()  # the results that count in their place
    status_changes: tuple[StatusChange, ...] = ()  # for other messages, which this one has affected

    @property
    def recorded(self) -> tuple[Result, ...]:
        return self.new + self.known

    @property
    def counted(self) -> tuple[Result, ...]:
        return tuple(result for result in self.recorded if result not in self.beaten)

    @property
    def is_one_new_counted_result(self) -> bool:
        return len(self.new) == 1 and not self.known and not self.beaten


@in_one_trip
async def save(
    sql: Sql, server: int, parsed_posts: Sequence[ParsedPost], *, live: bool
) -> list[Outcome]:
    """Store what posts say. Doing it twice changes nothing, and their order does not matter."""
    earlier = await results.of_messages(sql, server, [parsed.post.id for parsed in parsed_posts])
    return await _save(sql, server, parsed_posts, earlier, live)


@in_one_trip
async def save_names(sql: Sql, server: int, parsed: ParsedPost) -> Outcome:
    """Store the names on a new message that holds no result."""
    [outcome] = await _save(sql, server, [parsed], (), live=True)
    return outcome


@in_one_trip
async def save_and_date(
    sql: Sql, server: int, parsed_posts: Sequence[ParsedPost], *, live: bool
) -> list[Outcome]:
    """Save posts, date the app's recaps, and say which results count."""
    pastes = [parsed for parsed in parsed_posts if not parsed.recap]
    earlier = await results.of_messages(sql, server, [parsed.post.id for parsed in parsed_posts])
    pasted = {parsed.post.id for parsed in pastes}
    touched = [result for result in earlier if result.message in pasted] + _results(pastes)
    # Most messages are new. They only add rows, so one query does for before and after.
    only_adds = not earlier and len(pastes) == len(parsed_posts)
    before = None if only_adds else await CompetingResults.around(sql, server, touched)
    outcomes = await _save(sql, server, parsed_posts, earlier, live)
    if recaps := [parsed.recap for parsed in parsed_posts if parsed.recap]:
        await date_new(sql, server, recaps)
        await mark_overlooked(sql, recaps[0].sent_at, server)
    competing = await CompetingResults.around(sql, server, touched)
    outcomes = [_judged(outcome, competing) for outcome in outcomes]
    if status_changes := tuple(competing.changes_from(before or competing.without(pasted))):
        outcomes[-1] = replace(outcomes[-1], status_changes=status_changes)
    return outcomes


@in_one_trip
async def delete_results(
    sql: Sql, server: int, messages: Collection[int], *, for_good: bool = False
) -> list[StatusChange]:
    """Delete what some messages held. `for_good` hides it even if a restore brings it back."""
    if not (gone := await results.of_messages(sql, server, messages)):
        return []
    before = await CompetingResults.around(sql, server, gone)
    await results.delete_messages(sql, server, messages)
    if for_good:  # afterwards, so that a title which was decided on them keeps their scores
        await results.strike(sql, server, gone)
    return (await CompetingResults.around(sql, server, gone)).changes_from(before)


async def require_recordable(sql: Sql, player: Person) -> None:
    """Refuse an admin's request to give results to someone who can have none."""
    if player.id == DELETED_USER_ID:
        raise RequestError("That account has been deleted, so it goes on no board.")
    if await opt_outs.stopped(sql, [player.id]):
        raise RequestError("That player asked Wordpar to forget them, so nothing changed.")


async def _save(
    sql: Sql, server: int, parsed_posts: Sequence[ParsedPost], earlier: Iterable[Result], live: bool
) -> list[Outcome]:
    """`earlier` is what is stored of these messages."""
    parsed_posts = [_without_deleted_accounts(parsed) for parsed in parsed_posts]
    parsed_posts = await without_erased(sql, server, parsed_posts)
    ids = {person.id for parsed in parsed_posts for person in parsed.people}
    gone = await opt_outs.stopped(sql, ids | {r.player for r in _results(parsed_posts)})
    parsed_posts = await _without_forgotten(sql, server, parsed_posts, gone)
    in_doubt = await people.note_names(sql, server, _sightings(parsed_posts, live))
    stored = defaultdict(list)
    for result in earlier:
        stored[result.message].append(result)

    said = _results(parsed_posts)
    helped = await assists.helped(sql, {result.player for result in said})
    outcomes: list[Outcome] = []
    outdated: list[Result] = []
    reworded: list[Result] = []
    for parsed in parsed_posts:
        if parsed.recap:
            puzzle = await app_recaps.add(sql, server, parsed.recap)
            dated = tuple(replace(result, puzzle=puzzle) for result in parsed.results)
            parsed = replace(parsed, results=dated)
        had = {_content(r): r for r in stored[parsed.post.id] if _speaks_for(parsed, r, live)}
        if _may_have_lost_its_screenshot(parsed, stored[parsed.post.id]):
            await results.make_words_private(sql, server, [parsed.post.id])
        if _is_edit_after_settling(parsed.post):
            parsed = await _as_settled(sql, server, parsed, had.values(), live)
        new = [
            await marked_if_assisted(sql, server, r, said) if r.player in helped else r
            for r in parsed.results
            if _content(r) not in had
        ]
        same = [(had.pop(_content(r)), r) for r in parsed.results if _content(r) in had]
        # Only an edit takes words away, since a screenshot may have added them.
        known = tuple(
            replace(old, pasted_words=now.pasted_words)
            if now.pasted_words or parsed.post.edited_at
            else old
            for old, now in same
        )
        reworded += [row for row, (old, _) in zip(known, same, strict=True) if row != old]
        new = [_with_score_in_time(result, had.values()) for result in new]
        outcomes.append(Outcome(parsed, tuple(new), known, len(had), parsed.player.id in gone))
        outdated += had.values()

    await results.drop(sql, server, outdated)
    await results.add(sql, server, [*reworded, *(r for outcome in outcomes for r in outcome.new)])
    await people.resolve(sql, server, in_doubt | _plain_names(parsed_posts))
    return outcomes


def _with_score_in_time(result: Result, edited: Iterable[Result]) -> Result:
    """An edit may turn out to be late. A title then goes by the score from before it."""
    for old in edited:
        if (old.puzzle, old.player) == (result.puzzle, result.player):
            return replace(result, score_in_time=old.score_in_time if old.late else old.score)
    return result


def _may_have_lost_its_screenshot(parsed: ParsedPost, stored: Iterable[Result]) -> bool:
    """An edit can take one file off a message and leave another, and the result then stays."""
    edited = bool(parsed.post.edited_at) and not parsed.from_picture
    return edited and any(result.source is Source.SCREENSHOT for result in stored)


def _is_edit_after_settling(post: Post) -> bool:
    return bool(post.edited_at and post.sent_at and post.edited_at - post.sent_at >= SETTLES_AFTER)


async def _as_settled(
    sql: Sql, server: int, parsed: ParsedPost, settled: Collection[Result], live: bool
) -> ParsedPost:
    """What a message says once it is settled. An edit may then add a result, but replaces none."""
    words_left = {result.words or result.pasted_words for result in parsed.results}
    if any((result.words or result.pasted_words) not in words_left for result in settled):
        await results.make_words_private(sql, server, [parsed.post.id])
    was_refused = bool(await refusals.among(sql, server, [parsed.post.id]))
    if settled and not was_refused:
        return replace(parsed, results=tuple(settled), refusals=())
    puzzles = {result.puzzle for result in settled}
    added = [result for result in parsed.results if result.puzzle not in puzzles]
    if not parsed.post.from_bot:
        if live and not was_refused:  # old chat is no way round the deadline for a paste
            added = [r for r in added if r.puzzle in recent_puzzles(r.posted_at)]
        others = await results.competing_with(sql, server, added)
        added = [result for result in added if not _contradicts(result, others)]
    return replace(parsed, results=(*settled, *added))


def _contradicts(result: Result, stored: Iterable[Result]) -> bool:
    """Whether the server has seen another score for that game. A file's is only hearsay."""
    return any(
        (row.puzzle, row.player) == (result.puzzle, result.player)
        and row.score != result.score
        and row.source is not Source.FILE
        for row in stored
    )


def _judged(outcome: Outcome, competing: CompetingResults) -> Outcome:
    if outcome.parsed.recap:
        return outcome  # it repeats what players have posted, as it should
    beaten = tuple(result for result in outcome.recorded if not competing.counts(result))
    return replace(outcome, beaten=beaten, instead=competing.in_place_of(beaten))


def _results(parsed_posts: Iterable[ParsedPost]) -> list[Result]:
    return [result for parsed in parsed_posts for result in parsed.results]


def _plain_names(parsed_posts: Iterable[ParsedPost]) -> set[str]:
    return {result.plain_name for result in _results(parsed_posts) if result.plain_name}


def _content(result: Result) -> object:
    """All that the message itself says. An edit that leaves this alone makes nothing late."""
    grid = () if result.source is Source.RECAP else result.grid  # a recap's is from its picture
    return result.puzzle, result.plain_name or result.player, result.score, result.hard, grid


def _speaks_for(parsed: ParsedPost, stored: Result, live: bool) -> bool:
    """Whether a reading is evidence for or against a row that came from its message."""
    post = parsed.post
    if parsed.from_picture:
        return stored.source.pictured
    if stored.source is Source.SCREENSHOT:
        return bool(post.text) and not post.attachments  # the picture was taken off the message
    if stored.source is Source.CARD:
        return False
    # Discord withholds text without saying so. Only an edit that leaves a file can have erased it.
    return bool(post.text or parsed.results or (live and post.attachments))


def _without_deleted_accounts(parsed: ParsedPost) -> ParsedPost:
    """Their results would make up one player."""
    gone = {DELETED_USER_ID, *(r.player for r in parsed.results if parsed.is_of_deleted_account(r))}
    kept = tuple(result for result in parsed.results if result.player not in gone)
    named = tuple(person for person in parsed.people if person.id not in gone)
    if (kept, named) == (parsed.results, parsed.people):
        return parsed
    refusal = Refusal(Reason.DELETED, "A deleted account's result goes on no board.")
    refused = (refusal,) * (len(parsed.results) - len(kept))
    return replace(parsed, people=named, results=kept, refusals=parsed.refusals + refused)


def _sightings(parsed_posts: Iterable[ParsedPost], live: bool) -> list[people.Sighting]:
    """Each person once: when they were first seen, and how fresh their name is."""
    found: dict[Person, people.Sighting] = {}
    for parsed in parsed_posts:
        for person in parsed.people:
            at = found[person].at if person in found else parsed.post.sent_at or UNDATED
            freshness = people.LIVE if live and person.as_member else parsed.post.id
            found[person] = people.Sighting(person, at, freshness)
    unknown = (Person(people.placeholder_id(name), name) for name in _plain_names(parsed_posts))
    return [*found.values(), *(people.Sighting(person, UNDATED, 0) for person in unknown)]


async def _without_forgotten(
    sql: Sql, server: int, parsed_posts: Sequence[ParsedPost], gone: set[int]
) -> list[ParsedPost]:
    for person in {person for parsed in parsed_posts for person in parsed.people}:
        for name in person.names if person.id in gone else ():
            await people.refuse_name(sql, server, name, person.id)
    names = await people.forgotten_names(sql, server, _plain_names(parsed_posts))
    if not gone and not names:
        return list(parsed_posts)
    return [
        replace(
            parsed,
            people=tuple(person for person in parsed.people if person.id not in gone),
            results=tuple(
                result
                for result in parsed.results
                if result.player not in gone and result.plain_name not in names
            ),
            refusals=() if parsed.player.id in gone else parsed.refusals,
        )
        for parsed in parsed_posts
    ]
