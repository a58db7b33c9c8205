import re

from tests.loopback import File
from tests.pictures import screenshot
from tests.shares import TODAY, share


def picture(words, answer="moist", **options):
    return File("game.png", screenshot(words.split(), answer, **options))


async def test_screenshots_get_hints_and_reviews_and_their_letters_stay_private(club):
    await club.start()
    hint = await club.slash(club.ann, "hint", picture=picture("crane", theme="light"))
    assert hint.ephemeral
    assert "⬛⬛⬛⬛⬛ `CRANE`" in hint.text and "Try" in hint.text
    await club.restart()
    form = await club.click(club.ann, hint.message, "Correct")
    await club.submit(form, {"rows": "CRANE BBBBB\nSLOTH YBYYB"})
    assert "5 words left" in hint.message.text

    early = await club.slash(club.ann, "review", picture=picture("crane sloth"))
    assert "not finished" in early.text and "assisted" in early.text
    new = await club.slash(club.bob, "new", picture=picture("crane sloth"))
    assert "5 words left" in new.text and "MOIST" not in new.text
    refused = await club.slash(club.bob, "hint", picture=File("notes.txt", b"crane"))
    assert refused.ephemeral and "picture" in refused.text

    posted = await club.say(club.ann, "", files=[picture("crane sloth moist")])
    assert "someone else's" in (await club.context_menu(club.bob, "Review Wordle", posted)).text
    review = await club.context_menu(club.ann, "Review Wordle", posted)
    assert review.ephemeral
    assert "Review of MOIST" in review.text
    await club.click(club.ann, review.message, "Share")
    assert not re.search("crane|sloth|moist", club.public_text())

    dm = club.dm(club.bob)
    await club.say(club.bob, "", dm, files=[picture("crane moist", theme="contrast")])
    answer = await club.until_said("Review of MOIST", dm)
    form = await club.click(club.bob, answer, "Correct")
    await club.submit(form, {"rows": "SLOTH YBYYB MOIST GGGGG"})
    assert "`SLOTH`" in answer.text and "CRANE" not in answer.text
    await club.say(club.bob, "", dm, files=[File("notes.txt", b"crane")])
    await club.until_said(refused.text, dm)


async def test_a_spoiler_in_a_format_that_cannot_be_read_gets_one_reply(club):
    await club.start()
    await club.slash(club.admin, "admin settings", channel=club.channel)
    await club.say(club.bob, "", files=[File("SPOILER_game.mov", b"a video")])
    posted = await club.say(club.ann, "", files=[File("SPOILER_game.heic", b"a picture")])
    reply = await club.until_said("PNG, JPEG")
    await club.edit(posted, "my game")
    await club.wait_for(lambda: reply.edits)
    assert (club.said(), reply.reference) == ([reply], posted)


async def test_open_screenshots_count_with_one_notice_and_one_reply_for_a_slip(club):
    await club.start()
    await club.slash(club.admin, "admin settings", channel=club.channel)
    first = await club.say(club.ann, "", files=[picture("crane moist")])
    notice = await club.until_said("mark it as a spoiler")
    await club.say(club.ann, "", files=[picture("fjord", "fjord")])
    await club.until_standing((TODAY, club.ann.id, 2), (TODAY + 1, club.ann.id, 1))
    await club.wait_for(lambda: "✅" in first.reactions)

    cropped = picture("sloth moist", rows_in_view=5)
    slip = await club.say(club.bob, "", files=[cropped])
    reply = await club.until_said("cropped")
    again = await club.say(club.bob, "", files=[cropped])
    await club.wait_for(lambda: "❓" in again.reactions)
    await club.restart()  # catching up reads their text, which mends no picture
    await club.paste(club.bob, share(TODAY - 1, 3))
    assert (club.said(), list(again.reactions)) == ([notice, reply], ["❓"])
    await club.delete(slip)
    await club.wait_for(lambda: club.said() == [notice])


async def test_an_import_counts_its_pictures_across_pages(club):
    club.seed(club.ann, "", files=[picture("crane moist")])
    club.seed(club.bob, "", files=[picture("crane")])
    for _ in range(100):
        club.seed(club.bob, "hello")
    club.seed(club.bob, "", files=[picture("cigar", "cigar")])
    await club.start()
    await club.slash(club.admin, "admin import")
    await club.until_said("3 pictures skipped, 0 counted")
    await club.slash(club.admin, "admin settings", channel=club.channel)
    await club.slash(club.admin, "admin import")
    await club.until_said("2 pictures skipped, 1 counted")
