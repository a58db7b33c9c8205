from datetime import timedelta

import pytest

from tests.loopback import Permission
from tests.shares import NOW, TODAY, share


def seed_days(club, days):
    """Each day both players paste, with chat in between. Returns what should stand."""
    expected = []
    for ago in range(days, 0, -1):
        at = NOW - timedelta(days=ago)
        for user, score in ((club.ann, ago % 7 + 1), (club.bob, ago % 5 + 2)):
            club.seed(user, share(TODAY - ago, score), at=at)
            club.seed(user, "nice", at=at)
            expected.append((TODAY - ago, user.id, score))
    return expected


async def test_an_import_reads_everything_quietly_and_twice_changes_nothing(club):
    expected = seed_days(club, 60)
    old = NOW - timedelta(days=70)
    club.seed(club.ann, share(TODAY - 70, 3), club.add_thread("old", archived=True), at=old)
    club.seed(club.bob, share(TODAY - 70, 3).replace("3/6", "2/6"), at=old)
    club.seed(club.bob, share(100, 3), at=old)
    expected.append((TODAY - 70, club.ann.id, 3))
    await club.start()
    await club.slash(club.admin, "admin import")
    summary = await club.until_said("finished")
    assert "121 results recorded, 0 already known, 2 refused" in summary.text
    assert "contradicts" in summary.text
    assert club.said() == [summary]
    assert not any(message.reactions for message in club.history())
    assert club.standing() == set(expected)
    await club.wait_for(lambda: min(club.feed.asked) < TODAY - 5)

    await club.slash(club.admin, "admin remove", player=club.ann, puzzle=TODAY - 70)
    await club.slash(club.admin, "admin import")
    await club.until_said("0 results recorded, 121 already known")
    assert club.standing() == set(expected[:-1])
    assert len(await club.exported()) == 120


async def test_an_import_goes_on_after_a_kill_and_after_errors(club):
    expected = seed_days(club, 1000)
    await club.start()
    await club.slash(club.admin, "admin import", settle=False)
    await club.wait_for(lambda: len(club.standing()) >= 200)
    await club.kill()
    assert len(club.standing()) < len(expected)
    club.fail("GET /channels/*/messages", 503, times=3)
    await club.start()
    summary = await club.until_said("finished")
    assert ", 0 refused" in summary.text
    assert club.standing() == set(expected)
    assert len(club.said()) == 1


async def test_an_import_names_the_permission_that_it_lacks(club):
    closed = club.add_channel("closed", deny=Permission.HISTORY)
    await club.start()
    reply = await club.slash(club.admin, "admin import", channel=closed)
    assert "Read Message History" in reply.text


async def test_it_catches_up_on_pastes_edits_and_deletes_that_it_missed(club):
    quiet, cy = club.add_channel("never used before"), club.add_user("cy")
    await club.start()
    edited = await club.paste(club.ann, share(TODAY, 4))
    deleted = await club.paste(club.bob, share(TODAY, 4))
    club.let_pass(hours=1)
    await club.a_few_ticks()
    async with club.outage(resume=False):
        missed = await club.say(cy, share(TODAY, 2), quiet)
        await club.edit(edited, share(TODAY, 5))
        await club.delete(deleted)
        club.let_pass(hours=1)
        await club.a_few_ticks()
    standing = [(TODAY, club.ann.id, 5), (TODAY, cy.id, 2)]
    await club.until_standing(*standing)
    await club.wait_for(lambda: missed.reactions)

    await club.kill()
    club.seed(club.bob, share(TODAY, 6))
    club.let_pass(days=9)
    await club.start()
    await club.until_standing(*standing, (TODAY, club.bob.id, 6))


async def test_the_wordle_apps_recaps_and_shares_merge_with_pastes(club):
    cy, app = club.add_user("cy", display_name="Tea Kettle"), club.wordle
    before = NOW - timedelta(days=1)
    genuine = app.recap({3: [club.ann, "Tea Kettle"], "X": ["Ghost"]}, streak=7, at=before)
    app.playing(cy, at=before)
    club.seed(club.bob, genuine.content.replace("X/6: @Ghost", f"1/6: {club.bob.mention}"))
    await club.start()
    await club.slash(club.admin, "admin import")
    assert "Ghost" in (await club.until_said("finished")).text
    await club.paste(club.ann, share(TODAY - 1, 4))
    await club.announce(app.recap({4: [club.ann], 5: ["Ghost"]}, streak=8))
    await club.announce(app.share(cy, "Wordle 2006 2/6"))
    await club.wait_for(lambda: (TODAY, cy.id, 2) in club.standing())

    offered = await club.autocomplete(club.admin, "admin link", name="")
    assert offered.choices[0]["value"] == "Ghost"
    await club.slash(club.admin, "admin link", name="ghost", player=club.bob)
    rows = {(int(r["puzzle"]), r["name"], r["guesses"], r["source"]) for r in await club.exported()}
    assert rows == {
        (TODAY - 2, "ann", "3", "recap"),
        (TODAY - 2, "Tea Kettle", "3", "recap"),
        (TODAY - 2, "bob", "X", "recap"),
        (TODAY - 1, "ann", "4", "paste"),
        (TODAY - 1, "bob", "5", "recap"),
        (TODAY, "Tea Kettle", "2", "share"),
    }


async def test_an_import_asks_for_the_nicknames_that_history_leaves_out(club):
    vee = club.add_user("vee", nick="Nicky")
    club.seed(vee, share(TODAY - 2, 4), at=NOW - timedelta(days=2))
    club.wordle.recap({4: ["Nicky"]}, at=NOW - timedelta(days=1))
    await club.start()
    club.fail("PATCH /channels/*/messages/*", 400, times=99, code=50083)  # an archived thread
    await club.slash(club.admin, "admin import")
    assert "Nicky" not in (await club.until_said("finished")).text
    assert club.standing() == {(TODAY - 2, vee.id, 4)}


async def test_it_finds_a_mended_paste_and_an_archived_thread_after_downtime(club):
    quiet = club.add_channel("quiet")
    await club.start()
    club.let_pass(hours=1)
    wrong = await club.say(club.ann, share(TODAY, 4).replace("4/6", "3/6"))
    club.let_pass(minutes=30)
    await club.a_few_ticks()
    await club.kill()
    await club.edit(wrong, share(TODAY, 4))
    thread = club.add_thread("today", quiet)
    club.seed(club.bob, share(TODAY, 2), thread)
    club.let_pass(hours=3)
    await club.archive(thread)
    await club.start()
    await club.until_standing((TODAY, club.ann.id, 4), (TODAY, club.bob.id, 2))


@pytest.mark.slow
async def test_an_import_that_keeps_failing_says_so_and_frees_the_server(club):
    await club.start()
    club.fail("GET /channels/*/messages", 400, times=10)
    await club.slash(club.admin, "admin import")
    assert "keeps failing" in (await club.until_said("stopped")).text
    assert "Importing" in (await club.slash(club.admin, "admin import")).text
