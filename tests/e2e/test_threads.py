"""Results in a forum's posts and in private threads."""

from tests.shares import TODAY, share


async def test_a_forums_posts_are_imported_recorded_and_caught_up(club):
    forum = club.add_channel("puzzles", forum=True)
    old, new = club.add_thread("old", forum, archived=True), club.add_thread("new", forum)
    club.seed(club.ann, share(TODAY - 1, 3), old, at=club.now.replace(hour=1))
    await club.start()
    await club.paste(club.ann, share(TODAY, 4), new)
    await club.slash(club.admin, "admin import", channel=forum)
    await club.until_said("finished")
    await club.kill()
    club.let_pass(minutes=5)
    club.seed(club.bob, share(TODAY, 5), club.add_thread("newer", forum))
    await club.start()
    await club.until_standing(
        (TODAY - 1, club.ann.id, 3), (TODAY, club.ann.id, 4), (TODAY, club.bob.id, 5)
    )


async def test_a_private_thread_counts_only_if_the_bot_was_added_to_it(club):
    secret, shared = (club.add_thread(name, private=True) for name in ("secret", "shared"))
    old = club.add_thread("old", private=True, has_bot=True, archived=True)
    club.seed(club.ann, share(TODAY - 1, 3), old, at=club.now.replace(hour=1))
    await club.start()
    await club.say(club.bob, share(TODAY, 5), secret)
    await club.add_bot_to_thread(shared)
    await club.paste(club.ann, share(TODAY, 4), shared)
    await club.slash(club.admin, "admin import")
    await club.until_said("finished")
    assert club.standing() == {(TODAY - 1, club.ann.id, 3), (TODAY, club.ann.id, 4)}
    assert [call for call in club.calls if call.status == 403] == []


async def test_what_was_pasted_in_a_private_thread_is_read_once_the_bot_is_added(club):
    await club.start()
    await club.hours_pass()
    thread = await club.create_thread("secret", private=True)
    await club.say(club.bob, share(TODAY, 5), thread)
    await club.hours_pass()
    assert club.standing() == set()
    await club.add_bot_to_thread(thread)
    await club.until_standing((TODAY, club.bob.id, 5))


async def test_a_threads_empty_starter_does_not_stop_an_import(club):
    paste = club.seed(club.ann, share(TODAY - 1, 3), at=club.now.replace(hour=1))
    club.seed_starter(paste, club.add_thread("quiet", archived=True))
    await club.start()
    await club.slash(club.admin, "admin import")
    report = await club.until_said("finished")
    assert "intent" not in (report.text + club.process.log()).lower()
    assert club.standing() == {(TODAY - 1, club.ann.id, 3)}
