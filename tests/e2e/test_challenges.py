import asyncio
import re

from tests.loopback.model import Permission


async def start(club, word="moist"):
    """The admin's own word. Returns the public message."""
    form = await club.slash(club.admin, "challenge", my_word=True)
    return (await club.submit(form, {"Word": word})).message


async def guess(club, player, game, *words):
    for word in words:
        await club.submit(await club.click(player, game, "Guess"), {"Word": word})


async def play(club, player, public, *words):
    """Returns the player's own message."""
    game = (await club.click(player, public, "Play")).message
    await guess(club, player, game, *words)
    return game


async def test_three_play_across_a_kill_and_no_letter_is_public_before_the_end(club):
    ann, bob, cy = club.ann, club.bob, club.add_user("@everyone")
    await club.start()
    form = await club.slash(club.admin, "challenge", my_word=True)
    refused = await club.submit(form, {"Word": "zzzzz"})
    assert refused.ephemeral
    form = await club.click(club.admin, refused.message, "Another word")
    public = (await club.submit(form, {"Word": "moist"})).message
    hers, his, third = await asyncio.gather(
        play(club, ann, public, "crane", "sloth"),
        play(club, bob, public, "fuzzy"),
        play(club, cy, public, "audio"),
    )
    assert hers.ephemeral
    assert hers.buttons == ["Guess"]
    await guess(club, bob, his, "moist")
    await club.restart()

    await guess(club, ann, hers, "moisr")
    assert "Did you mean MOIST" in hers.text
    await guess(club, ann, hers, "moist")
    assert "Solved in 3" in hers.text
    assert "luck" in (await club.click(ann, hers, "Review")).text.lower()
    third = await play(club, cy, public, "crane", "sloth", "fjord", "blitz", "vixen")
    assert "The word was **MOIST**" in third.text
    await club.until_said("**X/6**")
    assert "Only whoever started" in (await club.click(ann, public, "End")).text
    assert not re.search("moist|crane|sloth|fuzzy|audio|fjord|blitz|vixen", club.public_text())
    assert "moist" not in str(public.components).lower()

    await club.click(club.admin, public, "End")
    await club.until_said("Best played, luck aside: **ann**")
    assert "Quickest: **bob**, in 2" in public.text
    assert "||MOIST||" in public.text
    assert club.said() == [public]
    assert not club.standing()

    presses = await asyncio.gather(*(club.click(who, public, "Rematch") for who in (ann, bob)))
    assert sorted(press.ephemeral for press in presses) == [False, True]
    assert all("Play" in press.message.buttons for press in presses)
    assert "**ann** 0, **bob** 1" in (await club.slash(ann, "versus", player=bob)).text


async def test_games_outlast_a_lost_permission_and_a_deleted_message(club):
    await club.start()
    public, doomed = await start(club), await start(club, "fjord")
    await club.wait_for(lambda: not club.rows("SELECT 1 FROM challenges WHERE message IS NULL"))
    club.rows("UPDATE challenges SET message = NULL")  # as a kill just after posting leaves it
    hers, his = await play(club, club.ann, public), await play(club, club.bob, doomed)
    await club.wait_for(lambda: "ann" in public.text and "bob" in doomed.text)
    await club.delete(doomed)
    await club.deny(club.channel, Permission.VIEW)
    await guess(club, club.ann, hers, "moist")
    await guess(club, club.bob, his, "fjord")
    assert "**1/6** ann" in (await club.click(club.ann, hers, "Standings")).text
    club.let_pass(days=1)
    await club.a_few_ticks()

    await club.deny(club.channel, Permission(0))
    await club.until_said("||MOIST||")
    assert "Quickest: **bob**" in (await club.click(club.bob, his, "Standings")).text
    await club.wait_for(lambda: club.rows("SELECT 1 FROM challenges WHERE message IS NULL"))
    assert club.said() == [public]
    assert not [call for call in club.calls if call.status == 403]


async def test_practice_has_the_same_button_and_updates_in_place(club):
    await club.start()
    game = (await club.slash(club.ann, "play")).message
    club.rows("UPDATE games SET secret = 'moist'")
    await guess(club, club.ann, game, "stomp", "stomp")
    assert "You have tried STOMP already" in game.text
    await guess(club, club.ann, game, "joist")
    letters = ["🟩 · O I S T", "🟨 M", "Unused: A B C D E F G H K L N Q R U V W X Y Z"]
    assert "\n".join(letters) in game.text
    assert "tried" not in game.text
    form = await club.click(club.ann, game, "Guess")
    assert form.modal["title"] == "Guess 3 of 6"
    assert "  ".join(letters) in str(form.modal)

    await club.slash(club.ann, "guess", word="hoist")
    await club.submit(form, {"Word": "moist"})
    assert "Solved in 4" in game.text
    assert game.buttons == ["Review"]


async def test_a_review_can_be_shared_only_once_nobody_is_playing(club):
    await club.start()
    public = await start(club)
    hers = await play(club, club.ann, public, "crane", "moist")
    assert (await club.click(club.ann, hers, "Review")).message.buttons == ["Turn by turn"]
    await club.click(club.admin, public, "End")
    review = (await club.click(club.ann, hers, "Review")).message
    assert "**ann** · Challenge · 2/6" in (await club.click(club.ann, review, "Share")).text


async def test_a_rematch_has_one_message_wherever_a_kill_cuts_in(club):
    await club.start()
    public = await start(club)
    await club.click(club.admin, public, "End")
    club.rows(  # stored, and never posted
        "INSERT INTO challenges (server, channel, word, own_word, hard, rematch_of, ends_at) "
        "SELECT server, channel, 'fjord', 0, 0, id, ends_at FROM challenges"
    )
    rematch = (await club.click(club.ann, public, "Rematch")).message
    assert "Solved in 1" in (await play(club, club.bob, rematch, "fjord")).text
    club.rows("UPDATE challenges SET message = NULL WHERE rematch_of")  # posted, and never noted
    assert "begun already" in (await club.click(club.bob, public, "Rematch")).text
    assert club.said() == [public, rematch]


async def test_deleting_a_challenge_that_nobody_plays_makes_room_for_another(club):
    await club.start()
    first, *_ = [await start(club) for _ in range(5)]
    club.let_pass(minutes=2)
    assert "You have 5 challenges open" in (await start(club)).text
    await club.delete(first)
    await club.wait_for(lambda: club.rows("SELECT 1 FROM challenges WHERE message IS NULL"))
    assert "Play" in (await start(club)).buttons
