"""Whose data `/privacy forget` erases, and what it keeps out afterwards."""

import pytest

from bot.core.errors import RequestError
from bot.core.models import Person
from bot.features.boards.periods import Length, Period
from bot.features.titles.store import Holder
from tests.faults.traces import traces
from tests.features.group import ANN, APP, BOB, SERVER
from tests.shares import TODAY, share

YESTERDAY = TODAY - 1
ELSEWHERE = SERVER + 1
RECAP = "**Your group is on a 1 day streak!** Here are yesterday's results:\n3/6: @ann"


async def test_a_namesake_in_another_server_keeps_their_scores(group):
    await group.say(ANN, share(TODAY, 4))
    await group.recorder.record(ELSEWHERE, group.post(APP, RECAP))
    await group.privacy.forget(ANN.id)
    board = await group.boards.show(ELSEWHERE, Period.around(YESTERDAY, Length.DAY))
    assert [(line.name, line.guesses) for line in board.players] == [("ann", 3)]


async def test_a_namesake_in_the_same_server_does_not_inherit_their_scores(group):
    namesake = Person(9, "ann")
    for player in (ANN, namesake):
        await group.say(player, share(TODAY, 4))
    await group.privacy.forget(ANN.id)
    await group.say(APP, RECAP)
    assert namesake.id not in [line.player for line in (await group.day(YESTERDAY)).players]


async def test_a_recap_that_gives_their_name_without_a_mention_is_passed_over(group):
    await group.say(ANN, share(TODAY, 4))
    await group.privacy.forget(ANN.id)
    await group.recap("3/6: @ann @bob")
    assert await group.scores(YESTERDAY) == {"bob": 3}


async def test_an_admin_cannot_link_a_name_to_them(group):
    await group.recap("3/6: @Annie")
    await group.privacy.forget(ANN.id)
    with pytest.raises(RequestError, match="forget them"):
        await group.claims.link(SERVER, "Annie", ANN)
    assert await group.scores(YESTERDAY) == {"Annie": 3}


async def test_one_person_who_rejoins_brings_nobody_else_back(group):
    for player in (ANN, BOB):
        await group.privacy.forget(player.id)
    await group.privacy.rejoin(BOB.id)
    for player in (ANN, BOB):
        await group.say(player, share(TODAY, 4))
    assert await group.scores() == {"bob": 4}


async def test_only_their_own_champion_role_is_taken_back(group):
    ann, bob = Holder(SERVER, ANN.id, 77), Holder(SERVER, BOB.id, 77)
    for holder in (ann, bob):
        await group.titles.note_role(holder, held=True)
    assert await group.privacy.forget(ANN.id) == [ann]


async def test_their_name_is_left_in_no_byte_of_the_database_or_its_log(group, tmp_path):
    def is_on_disk():
        return any(b"Zebedee" in file.read_bytes() for file in tmp_path.glob("bot.db*"))

    await group.say(Person(9, "Zebedee"), share(TODAY, 4))
    assert is_on_disk()
    await group.privacy.forget(9)
    assert not is_on_disk()


async def test_rejoining_does_not_undo_a_removal_but_a_new_paste_counts(group):
    paste = await group.say(ANN, share(TODAY, 1))
    await group.admin.remove(SERVER, ANN.id, TODAY)
    for _ in range(2):
        await group.privacy.forget(ANN.id)
        await group.privacy.rejoin(ANN.id)
        await group.recorder.record(SERVER, paste)
        assert await group.scores() == {}
    group.let_pass(days=1)
    await group.recap(f"1/6: <@{ANN.id}>")
    assert await group.scores() == {}
    await group.say(ANN, share(TODAY, 4))
    assert await group.scores() == {"ann": 4}


async def test_a_removed_score_under_a_plain_name_stays_removed_with_no_trace(group, tmp_path):
    zed = Person(900_000_000_000_000_001, "Zebedee")
    recap = await group.recap("1/6: @Zeddie\n4/6: @bob")
    await group.claims.link(SERVER, "Zeddie", zed)
    await group.admin.remove(SERVER, zed.id, YESTERDAY)
    for _ in range(2):
        await group.privacy.forget(zed.id)
        assert traces(tmp_path, [zed, Person(zed.id, "Zeddie")]) == []
        await group.privacy.rejoin(zed.id)
        await group.recorder.record(SERVER, recap)
        assert await group.scores(YESTERDAY) == {"bob": 4}
        await group.claims.link(SERVER, "Zeddie", zed)
        assert await group.scores(YESTERDAY) == {"bob": 4}
