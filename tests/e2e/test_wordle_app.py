"""Groups whose results reach the bot only as pictures."""

import sqlite3
from contextlib import closing
from datetime import timedelta

from tests.e2e.club import people_of
from tests.loopback import File
from tests.pictures import app_picture, avatar, screenshot
from tests.shares import NOW, TODAY, played


def grid(words, answer="moist"):
    return tuple(colors for _, colors in played(words, answer))


ANNS, BOBS = grid("crane hoist moist"), grid("split moist")
CYS, DEES = grid("audio joist moist"), grid("crane split hoist joist foist roost")


def grids(club):
    with closing(sqlite3.connect(club.db)) as db:
        rows = db.execute("SELECT player, grid FROM standing")
        return {player: tuple(text.split()) for player, text in rows}


async def test_a_day_of_a_group_that_uses_only_the_app(club):
    app, ann, bob = club.wordle, club.ann, club.bob
    cy = club.add_user("cy", avatar=File("cy.png", avatar("cy")))
    dee = club.add_user("dee")
    await club.start()

    card = await club.announce(app.playing(ann, picture=app_picture([ANNS[:1]], TODAY)))
    await app.redraw(card, app_picture([ANNS[:2]], TODAY))
    await club.wait_for(lambda: len(club.downloads) == 2)
    assert people_of(await club.board()) == []
    club.fail("GET /cdn/attachments/*", 500, times=2)
    await app.redraw(card, app_picture([ANNS], TODAY))
    await club.until_standing((TODAY, ann.id, 3))

    # Bob finishes while the bot is down, on a card that catching up does not reach back to.
    card = await club.announce(
        app.playing(bob, club.add_channel("games"), picture=app_picture([BOBS[:1]], TODAY))
    )
    await club.a_few_ticks()
    club.let_pass(hours=3)
    await club.a_few_ticks()
    await club.kill()
    await app.redraw(card, app_picture([BOBS], TODAY), settle=False)
    await club.start()
    await club.until_standing((TODAY, ann.id, 3), (TODAY, bob.id, 2))

    # Cy is known by her avatar. Dee has none, and waits for the recap.
    shared = app_picture([DEES, CYS], TODAY, [avatar("default"), avatar("cy")])
    await club.announce(app.playing(cy, picture=shared, others=[dee]))
    finished = [(TODAY, ann.id, 3), (TODAY, bob.id, 2), (TODAY, cy.id, 3)]
    await club.until_standing(*finished)
    assert len(people_of(await club.board())) == 3

    club.let_pass(hours=16)
    picture = app_picture([BOBS, ANNS, CYS, DEES], TODAY)
    await club.announce(app.recap({2: [bob], 3: [ann, cy], "X": [dee]}, picture=picture))
    await club.wait_for(
        lambda: grids(club) == {ann.id: ANNS, bob.id: BOBS, cy.id: CYS, dee.id: DEES}
    )
    assert club.standing() == {*finished, (TODAY, dee.id, 7)}
    assert len(await club.exported()) == 4


async def test_an_import_reads_old_cards_and_screenshots_count_only_in_the_wordle_channel(club):
    ann, bob, other = club.ann, club.bob, club.add_channel("photos")
    picture = app_picture([grid("crane cigar", "cigar")], 2003)
    club.wordle.playing(ann, picture=picture, at=NOW - timedelta(days=3))
    await club.start()
    await club.slash(club.admin, "admin settings", channel=club.channel)
    await club.slash(club.admin, "admin import")
    await club.until_standing((2003, ann.id, 2))

    won = screenshot(["crane", "hoist", "moist"], "moist")
    await club.say(ann, "", other, files=[File("SPOILER_a.png", won)])
    await club.say(ann, "", files=[File("SPOILER_cat.png", avatar("cat"))])
    in_the_open = await club.paste(ann, "", files=[File("a.png", won)])
    await club.until_said("as a spoiler")
    await club.say(ann, "", files=[File("a.png", won)])
    await club.say(bob, "", files=[File("SPOILER_a.png", won)])
    await club.until_said("Another member")
    assert club.standing() == {(2003, ann.id, 2), (TODAY, ann.id, 3)}
    assert len(club.downloads) == 5
    assert club.public_text().count("as a spoiler") == 1

    await club.delete(in_the_open)
    await club.until_standing((2003, ann.id, 2))

    own = File("b.png", screenshot(["crane", "moist"], "moist", theme="light"))
    elsewhere = await club.say(bob, "", other, files=[own])
    assert "/submit" in (await club.context_menu(bob, "Record Wordle", elsewhere)).text
    form = await club.slash(bob, "submit", other)
    await club.submit(form, {"result": "Got it!", "picture": own})
    assert club.standing() == {(2003, ann.id, 2), (TODAY, bob.id, 2)}
    assert not any(word in club.public_text() for word in ("crane", "hoist", "moist"))
