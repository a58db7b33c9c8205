import json

import pytest

from bot.core.errors import FileError, RequestError
from bot.core.models import WORDLE_APP_ID, Person
from bot.features.answers import store as answers_store
from bot.features.files import rules
from bot.features.privacy import store as privacy_store
from tests.features.group import ANN, BOB, CY, SERVER
from tests.reading.histories import as_csv
from tests.shares import NOW, TODAY, share

DAY = TODAY - 1


async def bring_in(group, text, server=SERVER):
    return await group.files.bring_in(server, text.encode(), "the-file")


def sheet(**scores):
    return as_csv([("puzzle", *scores), (DAY, *scores.values())])


async def stored(group, table):
    return await group.db.reader.run(f"SELECT * FROM {table}")


async def test_a_file_is_matched_by_name_and_never_outranks_the_servers_own(group):
    await group.say(ANN, f"Wordle {DAY} 5/6")
    await group.say(BOB, "hello")
    chat = "".join(f"[1/2, 9:00] {name}: {share(DAY, 2)}\n" for name in ("ann", "bob", "Cyd"))
    done = await bring_in(group, chat)
    assert (done.new, done.outranked, done.loose_names) == (2, 1, ("Cyd",))
    assert await group.scores(DAY) == {"ann": 5, "bob": 2, "Cyd": 2}
    await group.claims.link(SERVER, "Cyd", CY)
    await group.say(BOB, f"Wordle {DAY} 6/6")
    assert await group.scores(DAY) == {"ann": 5, "bob": 6, "cy": 2}


async def test_a_repeat_changes_nothing_and_a_corrected_sheet_can_be_undone(group):
    first = await bring_in(group, sheet(Di=3, Ed=4))
    before = await stored(group, "results")
    again = await bring_in(group, sheet(Di=3, Ed=4))
    assert (again.new, again.known, again.number) == (0, 2, None)
    assert await stored(group, "results") == before

    await bring_in(group, sheet(Di=5, Ed=4))
    assert await group.scores(DAY) == {"Di": 5, "Ed": 4}
    assert await group.files.undo(SERVER) == 1
    assert await group.scores(DAY) == {"Di": 3, "Ed": 4}
    with pytest.raises(RequestError):
        await group.files.undo(SERVER + 1, first.number)
    assert await group.files.undo(SERVER, first.number) == 2
    assert await stored(group, "results") == await stored(group, "players") == []
    with pytest.raises(RequestError, match="undone already"):
        await group.files.undo(SERVER, first.number)


async def test_a_removal_and_a_request_to_be_forgotten_hold(group):
    await group.say(ANN, "hello")
    await group.say(BOB, "hello")
    await bring_in(group, sheet(ann=3, bob=4, Di=5))
    await group.admin.remove(SERVER, ANN.id, DAY)
    async with group.db.write() as sql:
        await privacy_store.forget(sql, BOB.id)
    await group.files.undo(SERVER)
    done = await bring_in(group, sheet(ann=2, bob=4, Di=5))
    by_id = await bring_in(group, f"puzzle,user_id,name,guesses\n{DAY},{BOB.id},Robert,4")
    assert (done.withheld, by_id.withheld) == (1, 1)
    assert await group.scores(DAY) == {"Di": 5}
    assert {name for _, _, name, _ in await stored(group, "players")} == {"ann", "Di"}


async def test_phone_numbers_and_addresses_are_masked_and_stay_apart(group):
    senders = ["+1 (555) 010-0100", "+44 7700 900100", "+15550100199", "someone@example.com"]
    rows = [(name, share(DAY, 3)) for name in senders * 2]
    rows.append((senders[0], f"[1/9, 7:00] {senders[2]}: {share(DAY, 3)}"))
    done = await bring_in(group, as_csv([("sender", "text"), *rows]))
    names = {"Phone …0100 (1)", "Phone …0100 (2)", "Phone …0199", "Email so…"}
    assert (await group.scores(DAY)).keys() == names
    assert "555" not in repr(done.file_filter.uncounted)


async def test_an_export_gives_an_empty_server_the_same_scores(group):
    await group.say(ANN, share(DAY, 7, hard=True))
    await group.say(Person(4, "=1+1"), share(DAY, 2))
    await group.say(Person(5, "ann"), share(DAY, 3))
    await group.recap("4/6: @Tea Kettle @ann")
    export = (await group.admin.export(SERVER)).decode("utf-8-sig")
    await bring_in(group, export, SERVER + 1)
    copy = (await group.admin.export(SERVER + 1)).decode("utf-8-sig")

    def without_source(text):
        return sorted(line.rpartition(",")[0] for line in text.splitlines())

    assert len(export.splitlines()) == 6
    assert without_source(copy) == without_source(export)


async def test_the_apps_recaps_in_a_file_are_dated_by_its_pastes(group):
    def message(number, author, name, content):
        author = {"id": author, "name": name}
        return {"id": number, "timestamp": NOW.isoformat(), "content": content, "author": author}

    recap = "Here are yesterday's results:\n3/6: @ann\n5/6: @Di"
    posts = [message(1, 1, "ann", share(TODAY, 3)), message(2, WORDLE_APP_ID, "Wordle", recap)]
    group.let_pass(days=5)
    await bring_in(group, json.dumps({"messages": posts}))
    assert await group.scores(TODAY) == {"ann": 3, "Di": 5}


async def test_a_sheets_words_fill_gaps_only_and_go_with_its_undo(group):
    await group.answers.set(SERVER, {300: "shame"})
    rows = [(300, "crane", 3), (301, "cheek", 4), (TODAY, "slate", 2), (TODAY + 9, "", 1)]
    done = await bring_in(group, as_csv([("puzzle", "word", "Di"), *rows]))
    assert (done.new, dict(done.file_filter.reasons)) == (3, {"the puzzle was not out yet": 1})
    assert await answers_store.get(group.db.reader, SERVER, range(9999)) == {
        300: "shame",
        301: "cheek",
    }
    await group.files.undo(SERVER)
    assert await answers_store.get(group.db.reader, SERVER, range(9999)) == {300: "shame"}


async def test_a_file_that_fails_halfway_stores_nothing(group, monkeypatch):
    with pytest.raises(FileError, match="line 4"):
        await bring_in(group, "puzzle,Di\n300,3\n301,3\n302,9")
    monkeypatch.setattr(rules, "MAX_UPLOADED_RESULTS", 1)
    with pytest.raises(FileError, match="limit of 1 results"):
        await bring_in(group, "puzzle,Di\n300,3\n301,3")
    assert await stored(group, "results") == await stored(group, "file_imports") == []


def chat(*games):
    return as_csv([("sender", "text"), *((name, share(day, score)) for name, day, score in games)])


@pytest.mark.parametrize(
    ("one", "respelled", "other", "name"),
    [
        ("+1 (555) 010-0100", "+15550100100", "+44 7700 900100", "Phone …0100"),
        ("sofia@example.com", "Sofia@Example.com", "sol@example.com", "Email so…"),
    ],
)
async def test_contacts_that_look_alike_stay_apart_from_file_to_file(
    group, one, respelled, other, name
):
    await bring_in(group, chat((one, DAY, 3)))
    await bring_in(group, chat((other, DAY, 3), (other, DAY - 1, 5)))
    await bring_in(group, chat((respelled, DAY - 1, 2), (other, DAY - 2, 6)))
    assert await group.scores(DAY) == {name: 3, f"{name} (2)": 3}
    assert await group.scores(DAY - 1) == {name: 2, f"{name} (2)": 5}
    assert await group.scores(DAY - 2) == {f"{name} (2)": 6}
    for _ in range(3):
        await group.files.undo(SERVER)
    assert await stored(group, "file_contacts") == []


async def test_names_without_a_known_contact_are_matched_by_their_games(group):
    old = [("Phone …0100 (1)", DAY, 3), ("Phone …0100 (2)", DAY, 4), ("Email so…", DAY, 5)]
    await bring_in(group, chat(*old))
    same = [("+15550100100", DAY, 4), ("+447700900100", DAY, 3), ("sofia@example.com", DAY, 5)]
    done = await bring_in(group, chat(("sol@example.com", DAY, 6), *same))
    assert (done.new, done.known) == (1, 3)
    await bring_in(group, chat(("+15550100100", DAY - 1, 2), ("sofia@example.com", DAY - 1, 1)))
    assert await group.scores(DAY - 1) == {"Phone …0100 (2)": 2, "Email so…": 1}


async def test_the_database_alone_cannot_confirm_a_contact_and_a_lost_key_loses_no_match(group):
    text = chat(("+15550100100", DAY, 3))
    await bring_in(group, text)
    group.db.path.with_name("bot.db.key").unlink()
    assert (await bring_in(group, text)).known == 1
    assert len({digest for _, _, digest, *_ in await stored(group, "file_contacts")}) == 2
    assert not any(b"5550100100" in file.read_bytes() for file in group.db.path.parent.iterdir())


async def test_a_forgotten_contact_stays_out_and_one_like_it_comes_in(group):
    await bring_in(group, chat(("+15550100100", DAY, 3)))
    await group.claims.link(SERVER, "Phone …0100", CY)
    async with group.db.write() as sql:
        await privacy_store.forget(sql, CY.id)
    done = await bring_in(group, chat(("+447700900100", DAY, 4), ("+15550100100", DAY, 3)))
    assert done.withheld == 1
    assert await group.scores(DAY) == {"Phone …0100 (2)": 4}
