"""Which of a player's results counts, and what they are told."""

import itertools
from dataclasses import replace

import pytest

from bot.chat.sharing import only_once
from bot.core.errors import RequestError
from bot.core.models import DELETED_USER_ID, Attachment, Person, Result, Source
from bot.core.sent import MessageKey
from bot.features.history.rules import Page
from bot.features.results.intake import Reason, parse_post
from bot.features.results.saving import StatusChange
from bot.features.results.store import results
from bot.reading.files.names import person_named
from tests.features.group import ANN, BOB, SERVER, noon_of
from tests.shares import NOW, TODAY, share, squares

GRID = ("BBBBB", "GGGGG")
DELETED = Person(DELETED_USER_ID, "Deleted User")
ID = 1_500_000_000_000_000_000  # as large as a real one


def row(source, message, score=2, grid=GRID):
    return Result(TODAY, ANN.id, score, source, message, NOW, grid=grid)


async def counting(group, *rows, server=SERVER):
    async with group.db.write() as sql:
        await results.add(sql, server, rows)
    return await group.db.reader.value("SELECT source FROM standing WHERE server = ?", (server,))


async def imported(group, *posts):
    job = await group.imports.begin_import(SERVER, 0, 0)
    job = await group.imports.import_page(job, Page(0, 0, posts, True, group.sync.ticket()))
    return job.tally


async def test_a_better_source_counts_though_it_comes_later(group):
    best_first = [
        row(Source.ADMIN, ID + 5, grid=()),
        row(Source.PASTE, ID + 4),
        row(Source.CARD, ID + 3),
        row(Source.RECAP, ID + 2),
        row(Source.FILE, -(2**40)),
    ]
    for server, (better, worse) in enumerate(itertools.combinations(best_first, 2), 100):
        assert await counting(group, better, worse, server=server) == better.source


async def test_the_recaps_text_outranks_a_card_that_it_contradicts(group):
    recap = row(Source.RECAP, ID + 1, score=3, grid=())
    assert await counting(group, row(Source.CARD, ID), recap) == "recap"


async def test_a_second_result_is_told_apart_until_the_first_is_deleted(group):
    first, second = (replace(group.post(ANN, share(TODAY, n)), channel=5) for n in (4, 2))
    assert (await group.recorder.record(SERVER, first)).counted
    outcome = await group.recorder.record(SERVER, second)
    assert (outcome.counted, [result.score for result in outcome.instead]) == ((), [4])
    assert await group.recorder.delete(SERVER, [first.id]) == [StatusChange(5, second.id, True)]


@pytest.mark.parametrize(("score", "displaced"), [(3, False), (2, True)])
async def test_a_header_loses_its_sign_only_to_a_grid_of_another_game(group, score, displaced):
    header = replace(group.post(ANN, "Wordle 2,006 3/6"), channel=5)
    await group.recorder.record(SERVER, header)
    outcome = await group.recorder.record(SERVER, group.post(ANN, share(TODAY, score)))
    assert outcome.counted
    assert outcome.status_changes == ((StatusChange(5, header.id, False),) if displaced else ())


async def test_every_refusal_in_a_message_is_named(group):
    puzzles = [*range(1990, 1996), 2010, 2011]
    why = parse_post(group.post(ANN, "\n".join(share(p, 2) for p in puzzles))).why_refused
    assert [puzzle for puzzle in puzzles if f"{puzzle:,}" not in why] == []
    flood = parse_post(group.post(ANN, "\n".join(f"Wordle {p} 2/6" for p in range(100, 360))))
    assert "and 199 more" in flood.why_refused


async def test_a_player_can_take_back_only_their_own_result(group):
    await group.recorder.submit(SERVER, post := group.post(ANN, share(TODAY, 3)), Source.SUBMIT)
    with pytest.raises(RequestError):
        await group.recorder.take_back(SERVER, BOB.id, post.id)
    await group.recorder.take_back(SERVER, ANN.id, post.id)
    assert await group.scores() == {}


async def test_an_admins_result_counts_until_it_is_replaced_or_removed(group):
    async def add(score):
        return await group.admin.add(SERVER, group.post(ANN, ""), TODAY, score)

    await group.say(ANN, share(TODAY, 1))
    assert (await add("4/6")).replaced.score == 1
    await add("x")
    assert await group.scores() == {"ann": 7}
    await group.admin.remove(SERVER, ANN.id, TODAY)
    assert await group.scores() == {}
    assert (await add(" 5* ")).result.hard
    assert await group.scores() == {"ann": 5}


@pytest.mark.parametrize(
    ("player", "puzzle", "score", "cause"),
    [
        (ANN, TODAY, "0", "not a score"),
        (ANN, TODAY, "33", "not a score"),
        (ANN, TODAY + 5, "3", "no Wordle 2,011"),
        (BOB, TODAY, "3", "forget them"),
        (DELETED, TODAY, "3", "deleted"),
    ],
)
async def test_an_admin_is_told_why_a_result_cannot_be_added(group, player, puzzle, score, cause):
    await group.privacy.forget(BOB.id)
    with pytest.raises(RequestError, match=cause):
        await group.admin.add(SERVER, group.post(player, ""), puzzle, score)


async def test_deleted_accounts_are_on_no_board_and_an_import_counts_them(group):
    once_bobs = await group.say(BOB, share(TODAY, 1))
    await group.recap(f"2/6: <@{DELETED_USER_ID}>\n3/6: <@1>")
    tally = await imported(
        group, replace(once_bobs, author=DELETED), group.post(DELETED, share(TODAY, 2))
    )
    assert tally.refused == {Reason.DELETED: 2}
    assert await group.db.reader.column("SELECT player FROM results") == [ANN.id]


async def test_so_are_those_known_by_name_alone_but_not_a_member_who_took_that_name(group):
    await group.recap("2/6: @Deleted User @Deleted User\n3/6: @Quentin")
    copied = group.post(person_named("Deleted User"), share(TODAY - 1, 1))
    await imported(group, copied)
    await group.say(Person(ID, "Deleted User"), share(TODAY - 1, 5))
    assert await group.scores(TODAY - 1) == {"Quentin": 3, "Deleted User": 5}


async def test_talk_before_that_days_puzzle_is_not_taken_for_a_clones_name(group):
    await group.say(ANN, f"Crikey {share(302, 3)}", noon_of(302))
    await group.say(BOB, f"Crikey {share(302, 3)}")
    assert await group.db.reader.column("SELECT player FROM results") == [ANN.id]


async def test_a_blank_message_is_no_evidence_but_erased_text_is(group):
    post = await group.say(ANN, share(TODAY, 3))
    tally = await imported(group, replace(post, text="", blank=True))
    await group.recorder.record(SERVER, replace(post, text="", blank=True), edit=True)
    assert (await group.scores(), tally.refused) == ({"ann": 3}, {Reason.BLANK: 1})
    only_a_file = replace(post, text="", attachments=(Attachment(1, "", 1),))
    await group.recorder.record(SERVER, only_a_file, edit=True)
    assert await group.scores() == {}


async def test_adding_the_words_to_a_paste_does_not_make_it_later(group):
    post = await group.say(ANN, share(TODAY, 2))
    group.let_pass(hours=1)
    text = f"Wordle 2,006 2/6\n{squares('BBBBB')} ||crane||\n{squares('GGGGG')} ||moist||"
    edited = replace(post, text=text, edited_at=group.clock())
    await group.recorder.record(SERVER, edited, edit=True)
    [stored] = await results.of_messages(group.db.reader, SERVER, [post.id])
    assert (stored.pasted_words, stored.posted_at) == (("crane", "moist"), NOW)


async def test_a_share_that_failed_can_be_pressed_again_and_one_that_worked_cannot(group):
    async def press(fails=False):
        async with only_once(group.app, MessageKey("share", 0, ANN.id, 5, "share-stats:1:1")):
            if fails:
                raise OSError

    with pytest.raises(OSError):
        await press(fails=True)
    await press()
    with pytest.raises(RequestError, match="already"):
        await press()
