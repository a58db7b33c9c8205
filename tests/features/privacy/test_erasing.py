"""What `/admin erase` takes from a server, and what it keeps out afterwards."""

import json

from bot.core.models import Person
from bot.features.titles.store import Holder
from tests.faults.traces import traces
from tests.features.group import ANN, BOB, SERVER
from tests.shares import TODAY, share

ZED = Person(900_000_000_000_000_001, "Zebedee")
ELSEWHERE = SERVER + 1


async def erase(group, person=ZED):
    return await group.privacy.erase(SERVER, person, group.post(BOB, "").id)


async def test_their_other_servers_roles_and_games_stay(group):
    for server in (SERVER, ELSEWHERE):
        await group.recorder.record(server, group.post(ZED, share(TODAY, 4)))
        await group.titles.note_role(Holder(server, ZED.id, 77), held=True)
    await group.games.guess(ZED.id, "crane", "BYYGG")
    assert await erase(group) == [Holder(SERVER, ZED.id, 77)]
    stored = json.loads(await group.privacy.export(ZED.id))
    for table in ("results", "players", "aliases", "role_holders"):
        assert [row["server"] for row in stored[table]] == [ELSEWHERE]
    assert len(stored["games"]) == 1


async def test_no_old_message_file_or_next_recap_brings_them_back(group, tmp_path):
    posts = [
        await group.say(ZED, share(TODAY, 3)),
        await group.say(ZED, "hello"),
        await group.recap("3/6: @Zeddie\n4/6: @bob"),
    ]
    await group.claims.link(SERVER, "Zeddie", ZED)
    await erase(group)
    for post in posts:
        await group.recorder.record(SERVER, post)
    sheet = b"puzzle,Zebedee,bob\n300,3,5\n301,3,5"
    assert (await group.files.bring_in(SERVER, sheet, "scores.csv")).withheld == 2
    group.let_pass(days=1)
    await group.recap(f"3/6: <@{ZED.id}>\n6/6: @bob", streak=2)
    scores = [await group.scores(puzzle) for puzzle in (300, TODAY - 1, TODAY)]
    assert scores == [{"bob": 5}, {"bob": 4}, {"bob": 6}]
    assert traces(tmp_path, [ZED, Person(ZED.id, "Zeddie")]) == []


async def test_someone_known_only_by_a_plain_name_is_erased(group):
    await group.recap("3/6: @Zebedee\n4/6: @bob")
    await erase(group)
    assert await group.scores(TODAY - 1) == {"bob": 4}


async def test_a_namesake_keeps_their_scores(group):
    await group.say(ANN, "hello")
    await group.recap("3/6: @ann")
    await erase(group, Person(9, "ann"))
    assert await group.scores(TODAY - 1) == {"ann": 3}


async def test_a_new_paste_counts_and_a_rejoin_brings_back_no_old_one(group):
    old = await group.say(ZED, share(TODAY, 2))
    await group.privacy.forget(ZED.id)
    await erase(group)
    await group.privacy.rejoin(ZED.id)
    await group.recorder.record(SERVER, old)
    await group.say(ZED, share(TODAY, 5))
    assert await group.scores() == {"Zebedee": 5}
