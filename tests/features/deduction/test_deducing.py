import asyncio
import threading

from bot.core.models import Person
from bot.features.deduction import store as deduction_store
from bot.features.deduction.rules import KnownAnswer
from tests.features.group import SERVER, noon_of
from tests.shares import TODAY, share, share_of

OPENERS = ["crane", "slate", "audio", "stare", "irate"]
PLAYERS = [Person(number, opener) for number, opener in enumerate(OPENERS, 1)]
EARLIER = "cigar rebut humph awake blush focal evade naval serve heath dwarf model"
GAMES = ["hoist", "foist", "point", "joist", "twist"]


async def play(group, puzzle, word, middles=None):
    posts = []
    for player, middle in zip(PLAYERS, middles or [""] * 5, strict=True):
        text = share_of(puzzle, f"{player.name} {middle} {word}")
        posts.append(await group.say(player, text, noon_of(puzzle)))
    return posts


async def learn_habits(group):
    for puzzle, word in enumerate(EARLIER.split(), TODAY - 12):
        await group.answers.set(SERVER, {puzzle: word})
        await play(group, puzzle, word)


async def word_of(group, server=SERVER):
    await group.known_answers.deduce_all(server, [TODAY], lambda _: None)
    return (await group.known_answers.of(server, [TODAY])).get(TODAY)


async def test_the_grids_give_the_word_to_their_own_server_until_they_are_deleted(group):
    await learn_habits(group)
    posts = await play(group, TODAY, "candy", ["canal", "manic", "handy", "panic", "bacon"])
    assert await word_of(group) == KnownAnswer("candy", confirmed=False, deduced=True)
    assert await word_of(group, SERVER + 1) is None
    await group.recorder.delete(SERVER, [post.id for post in posts[1:]])
    assert await word_of(group) is None


async def test_a_deduced_word_is_kept_from_view_while_its_puzzle_is_live(group):
    await learn_habits(group)
    await play(group, TODAY, "candy", ["canal", "manic", "handy", "panic", "bacon"])
    await word_of(group)
    board = await group.day()
    assert board.par is not None
    assert board.spoilers is None
    group.let_pass(days=1)
    assert (await group.day()).spoilers.word == "candy"


async def test_grids_that_say_little_name_no_word(group):
    for player in PLAYERS:
        await group.say(player, share(TODAY, 2))
    assert await word_of(group) is None


async def test_an_admins_word_outranks_the_grids_but_draws_a_warning_if_it_does_not_fit(group):
    await play(group, TODAY, "moist", GAMES)
    await group.answers.set(SERVER, {TODAY: "fuzzy"})
    assert await word_of(group) == KnownAnswer("fuzzy")
    assert await group.known_answers.misfits(SERVER, [TODAY]) == [TODAY]
    await group.answers.set(SERVER, {TODAY: "moist"})
    assert await group.known_answers.misfits(SERVER, [TODAY]) == []


async def test_an_early_days_word_has_its_own_habits_whichever_day_is_asked_for_first(group):
    early = TODAY - 30
    for puzzle, word in enumerate(EARLIER.split(), early - 12):
        await group.answers.set(SERVER, {puzzle: word})
        await play(group, puzzle, word)
    await play(group, early, "candy", ["canal", "manic", "handy", "panic", "bacon"])
    await play(group, TODAY, "moist", GAMES)
    await word_of(group)
    after_today = await deduction_store.likely(group.db.reader, SERVER, early)
    async with group.db.write() as sql:
        await sql.run("DELETE FROM deductions")
    await group.known_answers.deduce_all(SERVER, [early], lambda _: None)
    assert after_today == await deduction_store.likely(group.db.reader, SERVER, early)


async def test_a_slow_check_of_the_word_is_not_waited_for_but_is_there_next_time(group):
    await play(group, TODAY, "moist", GAMES)
    await group.answers.set(SERVER, {TODAY: "fuzzy"})
    gate = threading.Event()
    busy = asyncio.create_task(group.workers.bulk.run(gate.wait, 60))
    assert await group.known_answers.misfits(SERVER, [TODAY], patience=0) == []
    gate.set()
    await busy
    await group.workers.bulk.run(int)  # the check was in line before this
    await asyncio.sleep(0)
    assert await group.known_answers.misfits(SERVER, [TODAY], patience=0) == [TODAY]
