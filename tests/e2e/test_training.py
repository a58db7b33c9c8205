import re


async def guess(club, drill, word):
    form = await club.click(club.ann, drill.message, "Guess")
    return await club.submit(form, {"word": word})


async def test_a_turn_is_retried_in_private_across_a_restart_and_then_drills_are_made(club):
    await club.start()
    finished = await club.play(club.ann, "crane fuzzy moist")
    review = await club.click(club.ann, finished.message, "Review")
    drill = await club.click(club.ann, review.message, "Retry guess 2")
    assert drill.ephemeral
    assert "`CRANE`" in drill.text and "MOIST" not in drill.text
    assert (await club.slash(club.ann, "train")).text == drill.text
    assert "someone else's" in (await club.click(club.bob, drill.message, "Guess")).text
    await club.restart()

    refused = await guess(club, drill, "zzzzz")
    assert refused.ephemeral and "not in the" in refused.text
    missed = await guess(club, drill, "Mummy")
    assert "You played FUZZY then" in missed.text and "comes back in 3 days" in missed.text
    shown = await club.click(club.ann, missed.message, "Show me")
    [word] = re.findall(r"Play \*\*(\w+)", shown.text)
    assert f"✅ **{word}**" in (await guess(club, shown, word)).text

    for title in ("Second guess", "A trap", "Find it"):
        made = await club.click(club.ann, shown.message, "Next")
        assert title in made.text
        shown = await club.click(club.ann, made.message, "Show me")
        [word] = re.findall(r"\*\*([A-Z]{5})\*\*", shown.text)
        assert "✅" in (await guess(club, shown, word)).text
    assert "assisted" not in (await club.click(club.ann, finished.message, "Post result")).text


async def test_a_drill_works_in_a_dm_and_leaves_a_game_in_progress_alone(club):
    await club.start()
    dm = club.dm(club.ann)
    await club.slash(club.ann, "guess", dm, word="crane", colors="BBBBB")
    drill = await club.slash(club.ann, "train", dm)
    assert "gives away" in (await guess(club, drill, "qajaq")).text
    assert "opener" in (await club.click(club.ann, drill.message, "My second guesses")).text
    game = await club.slash(club.ann, "guess", dm, word="moist", colors="GGGGG")
    assert "CRANE" in game.text and "QAJAQ" not in game.text


async def test_my_progress_leads_to_the_costliest_turn_and_to_second_guesses(club):
    await club.start()
    await club.slash(club.ann, "review", words="crane fuzzy waste")
    review = await club.slash(club.ann, "review", words="crane fuzzy moist")
    progress = await club.click(club.ann, review.message, "My progress")
    assert progress.ephemeral and "Work on your second guess" in progress.text
    drill = await club.click(club.ann, progress.message, "Practice this")
    assert "Your guess 2" in drill.text and "⬛⬛⬛⬛⬛ `CRANE`" in drill.text
    listed = await club.click(club.ann, progress.message, "My second guesses")
    assert "⬛⬛⬛⬛⬛ `SLOTH`" in listed.text and "In your 2 reviewed games" in listed.text
