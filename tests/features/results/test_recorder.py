import asyncio
import itertools
from dataclasses import replace
from datetime import timedelta

import pytest

from bot.core.errors import RequestError
from bot.core.models import Person
from bot.features.results.intake import Reason, parse_post
from bot.features.results.rules import SHORT_QUEUE
from tests.features.group import ANN, BOB, CY, SERVER
from tests.shares import NOW, TODAY, share, share_of


async def test_the_earliest_row_with_a_grid_counts_in_any_order_of_arrival(group):
    posts = [
        group.post(ANN, text) for text in ("Wordle 2006 2/6", share(TODAY, 4), share(TODAY, 3))
    ]
    for server, order in enumerate(itertools.permutations(posts), 100):
        for post in order:
            await group.recorder.record(server, post)
        assert (await group.admin.export(server)).splitlines()[1:] == [
            b"2006,1,ann,4,false,false,paste"
        ]


async def test_a_delete_cannot_overtake_its_paste(group):
    post = group.post(ANN, share(TODAY, 3))
    await asyncio.gather(
        group.recorder.record(SERVER, post), group.recorder.delete(SERVER, [post.id])
    )
    assert await group.scores() == {}


async def test_a_stale_result_is_refused_alone_but_a_contradiction_takes_the_message(group):
    mixed = parse_post(group.post(ANN, share(TODAY - 9, 3) + "\n" + share(TODAY, 4)))
    assert [result.puzzle for result in mixed.results] == [TODAY]
    assert [refusal.reason for refusal in mixed.refusals] == [Reason.OLD]
    wrong = share(TODAY - 1, 3).replace("3/6", "2/6")
    assert parse_post(group.post(ANN, wrong + "\n" + share(TODAY, 4))).results == ()
    archive = parse_post(group.post(ANN, "Archive December 15, 2026\n" + share(TODAY - 1, 3)))
    assert [refusal.reason for refusal in archive.refusals] == [Reason.ARCHIVE]


async def test_only_a_change_of_result_after_the_word_was_shown_is_late(group):
    await group.answers.set(SERVER, {TODAY - 1: "waste"})
    hers = await group.say(ANN, share(TODAY - 1, 4))
    his = await group.say(BOB, share(TODAY - 1, 5))
    assert (await group.day(TODAY - 1)).spoilers.word == "waste"
    group.let_pass(minutes=5)
    for post, text in ((hers, hers.text + "\nnice"), (his, share(TODAY - 1, 2))):
        edited = replace(post, text=text, edited_at=group.clock())
        await group.recorder.record(SERVER, edited, edit=True)
    await group.recap("3/6: <@3>")
    marks = [(line.guesses, line.late, line.crown) for line in (await group.day(TODAY - 1)).players]
    assert marks == [(2, True, False), (3, False, True), (4, False, False)]


@pytest.mark.parametrize(
    ("asked_at", "row", "assisted"),
    [(0, "BBBBB", True), (0, "YBBBB", False), (-30, "BBBBB", False), (1, "BBBBB", False)],
)
async def test_help_marks_a_result_only_before_it_while_live_and_in_that_game(
    group, asked_at, row, assisted
):
    post = group.post(ANN, share_of(TODAY, "crane moist"))
    group.let_pass(hours=asked_at)
    await group.games.guess(ANN.id, "crane", row)
    await group.hints.candidates(ANN.id)
    [result] = (await group.recorder.record(SERVER, post)).new
    assert result.assisted is assisted


async def test_a_removed_result_is_not_brought_back_by_a_recap_but_a_new_paste_counts(group):
    await group.say(ANN, share(TODAY - 1, 1))
    assert await group.admin.remove(SERVER, ANN.id, TODAY - 1) == 1
    group.let_pass(minutes=1)
    await group.recap("1/6: <@1>")
    assert await group.scores(TODAY - 1) == {}
    with pytest.raises(RequestError, match="no result"):
        await group.admin.remove(SERVER, ANN.id, TODAY - 1)
    await group.say(ANN, share(TODAY - 1, 5))
    assert await group.scores(TODAY - 1) == {"ann": 5}


async def test_a_plain_name_goes_to_its_only_bearer_and_else_waits_for_a_link(group):
    async def owners():
        return {line.player: line.guesses for line in (await group.day(TODAY - 1)).players}

    await group.recap("3/6: @cy")
    assert await group.scores(TODAY - 1) == {"cy": 3}
    await group.say(CY, "hello")
    assert await owners() == {CY.id: 3}
    await group.say(Person(9, "cy"), "hello too")
    assert not (await owners()).keys() & {CY.id, 9}
    await group.claims.link(SERVER, "@cy", CY)
    assert await owners() == {CY.id: 3}
    with pytest.raises(RequestError, match="No recap"):
        await group.claims.link(SERVER, "nobody", CY)


async def test_a_newcomer_with_the_same_name_leaves_old_recaps_alone(group):
    await group.say(ANN, share(TODAY - 1, 3))
    await group.recap("3/6: @ann")
    group.let_pass(days=8)
    await group.say(Person(9, "ann"), "hello")
    assert [line.player for line in (await group.day(TODAY - 1)).players] == [ANN.id]


async def test_a_username_matches_unless_someone_goes_by_it_here(group):
    await group.recap("3/6: @marlow")
    await group.recorder.note_names(SERVER, Person(8, "Captain", ("marlow",)), group.clock())
    assert await group.scores(TODAY - 1) == {"Captain": 3}
    await group.say(Person(9, "marlow"), "hello")
    assert [line.player for line in (await group.day(TODAY - 1)).players] == [9]


async def test_a_removal_follows_its_result_through_an_edit_and_a_new_date(group):
    await group.recap("2/6: <@1>", 1, NOW - timedelta(days=1))
    await group.recap("3/6: <@1>", 2)
    post = await group.say(BOB, share(TODAY - 2, 1))
    await group.admin.remove(SERVER, ANN.id, TODAY - 1)
    await group.admin.remove(SERVER, BOB.id, TODAY - 2)
    group.let_pass(minutes=1)
    edited = replace(post, text=share(TODAY - 2, 1, hard=True), edited_at=group.clock())
    await group.recorder.record(SERVER, edited, edit=True)
    await group.settings_changes.change_settings(SERVER, timezone="Auckland")
    days = [await group.scores(puzzle) for puzzle in (TODAY - 2, TODAY - 1, TODAY)]
    assert [list(scores.values()) for scores in days] == [[], [2], []]


async def test_a_grid_for_a_score_that_was_in_time_is_not_late(group):
    await group.answers.set(SERVER, {TODAY - 1: "waste"})
    await group.say(ANN, "Wordle 2005 2/6")
    await group.day(TODAY - 1)
    group.let_pass(minutes=5)
    await group.say(ANN, share(TODAY - 1, 2))
    assert (await group.day(TODAY - 1)).players[0].crown


async def test_help_in_one_game_does_not_mark_the_next_days_like_start(group):
    await group.games.guess(ANN.id, "crane", "BBBBB")
    await group.hints.candidates(ANN.id)
    for puzzle, assisted in ((TODAY, 1), (TODAY + 1, 0)):
        await group.say(ANN, share(puzzle, 3))
        assert (await group.day(puzzle)).players[0].assisted == assisted


async def test_namesakes_in_one_recap_keep_a_score_each(group):
    await group.say(ANN, "hello")
    await group.recap("2/6: <@1>\n3/6: @ann @Al\n5/6: @Al")
    players = (await group.day(TODAY - 1)).players
    assert [(line.name, line.guesses) for line in players if line.player == ANN.id] == [("ann", 2)]
    assert sorted(line.guesses for line in players) == [2, 3, 3, 5]


async def test_forgetting_one_person_costs_nobody_else_a_score(group):
    await group.say(ANN, "hello")
    await group.say(Person(9, "ann"), "hello")
    await group.privacy.forget(9)
    await group.recap("3/6: @ann\n4/6: @Carol\n5/6: <@9999999999999999999>")
    await group.say(Person(9, "Carol"), "hello")
    players = (await group.day(TODAY - 1)).players
    assert [(line.name, line.player > 0) for line in players] == [("ann", False), ("Carol", False)]
    await group.claims.link(SERVER, "ann", ANN)
    assert (await group.day(TODAY - 1)).players[0].player == ANN.id


async def test_behind_a_long_queue_a_name_in_plain_chat_waits_for_the_next_message(group):
    pastes = [group.post(ANN, share(TODAY, 3)) for _ in range(SHORT_QUEUE + 1)]
    posts = [*pastes, group.post(BOB, "Morning"), group.post(CY, share(TODAY, 4))]
    await asyncio.gather(*(group.recorder.record(SERVER, post) for post in posts))
    names = "SELECT name FROM players ORDER BY name"
    assert await group.db.reader.column(names) == [ANN.name, CY.name]
    await group.recorder.record(SERVER, group.post(BOB, "Anyone?"))
    assert await group.db.reader.column(names) == [ANN.name, BOB.name, CY.name]


async def test_a_name_that_was_asked_for_is_stored_behind_a_long_queue(group):
    pastes = [group.post(ANN, share(TODAY, 3)) for _ in range(SHORT_QUEUE + 1)]
    await asyncio.gather(
        *(group.recorder.record(SERVER, post) for post in pastes),
        group.recorder.note_names(SERVER, BOB, NOW),
    )
    assert BOB.name in await group.db.reader.column("SELECT name FROM players")
