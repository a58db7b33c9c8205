"""From the invite to a league: the hello, the set-up, mentions, claims, roles and reminders."""

from datetime import timedelta

from tests.loopback import Permission
from tests.shares import NOW, TODAY, share


async def test_one_button_and_one_form_lead_from_the_invite_to_a_ranked_history(club):
    guild = club.add_guild(bot=False)
    lobby = club.add_channel("lobby", guild, deny=Permission.SEND)
    general, wordle = club.add_channel("general", guild), club.add_channel("daily-wordle", guild)
    club.guilds[guild].system_channel = lobby
    for user in (club.ann, club.bob, club.admin):
        club.add_member(user, guild, nick="bob the bold" if user is club.bob else None)
    for days in (3, 2, 1):
        club.seed(club.ann, share(TODAY - days, 5), wordle, at=NOW - timedelta(days=days))
        club.seed(club.bob, share(TODAY - days, 3), wordle, at=NOW - timedelta(days=days))
    await club.start()

    await club.add_bot(guild)
    hello = await club.until_said("Hello", wordle)
    await club.kill()  # as if it had gone out just before, and that had not been stored
    club.rows(f"UPDATE welcomes SET due_at = {NOW.timestamp()} WHERE server = {guild}")
    club.rows("DELETE FROM sent_messages")
    await club.start()
    await club.wait_for(lambda: not club.rows("SELECT 1 FROM welcomes WHERE due_at NOT NULL"))
    assert "Manage Server" in (await club.click(club.ann, hello, "Set up")).text
    form = await club.click(club.admin, hello, "Set up")
    saved = await club.submit(form, {"Time zone": "new york"})
    assert saved.ephemeral
    assert all(part in saved.text for part in (f"<#{wordle.id}>", "America/New_York", "at 09:00"))
    board = await club.until_said("bob the bold", wordle)
    assert board.text.index("bob") < board.text.index("ann")
    await club.wait_for(lambda: "optimal" in board.text, 60)

    await club.kill()  # as if the board had gone out just before, and that had not been stored
    club.rows("UPDATE sent_messages SET message = NULL WHERE kind = 'first board'")
    await club.start()
    await club.wait_for(lambda: not club.rows("SELECT 1 FROM sent_messages WHERE message IS NULL"))
    again = await club.submit(await club.slash(club.admin, "admin setup", general), {})
    assert "America/New_York" in again.text
    assert "imported before" in again.text
    await club.a_few_ticks()
    _, report, _ = said = club.said(wordle)
    assert said == [hello, report, board]
    assert "6 results" in report.text
    assert club.said(club.channel) == club.said(general) == club.said(lobby) == []


async def test_a_set_up_that_goes_wrong_says_why_and_keeps_what_was_chosen(club):
    shut = club.add_channel("scores", deny=Permission.HISTORY | Permission.ATTACH)
    role = club.add_role("champion", position=15)
    moderator = club.add_role("mod", permissions=Permission.MANAGE_THREADS)
    await club.start()
    empty = await club.slash(club.ann, "leaderboard")
    form = await club.click(club.admin, empty.message, "Set up")
    chosen = {"Channel": shut, "Recap time": "07:00", "A missed day": "fail"}
    refused = await club.submit(form, chosen | {"Time zone": "Lodnon"})
    assert "Did you mean Europe/London" in refused.text
    form = await club.click(club.admin, refused.message, "Back to the form")
    saved = await club.submit(form, {"Time zone": "London"})
    assert all(part in saved.text for part in ("at 07:00", "X/6", "Attach Files"))
    assert "lacks Read Message History" in saved.text
    await club.deny(shut, Permission(0))
    assert "⚠️" not in (await club.click(club.admin, saved.message, "Try again")).text
    await club.until_said("no Wordle results here yet", shut)

    async def settings(**options):
        return (await club.slash(club.admin, "admin settings", **options)).text

    assert "Manage Roles" not in await settings(missed="par+1")
    assert "moderator's powers" in await settings(champion_role=moderator)
    asked = await settings(champion_role=role)
    assert f"permissions={274878024768 | Permission.MANAGE_ROLES}" in asked
    assert "drag Wordpar's role above it" in asked
    club.guilds[club.guild].bot_role.position = 16
    await club.grant(Permission.MANAGE_ROLES)
    assert "⚠️" not in await settings()
    cleared = await settings(no_champion_role=True)
    assert "par+1" in cleared
    assert "Champion role" not in cleared


async def test_a_mention_gets_a_pointer_and_a_claim_needs_an_admin(club):
    await club.start()
    await club.paste(club.bob, f"{club.bot.mention}\n{share(TODAY, 4)}")
    for _ in range(2):
        await club.say(club.ann, f"{club.bot.mention} how does this work?")
    pointer = await club.until_said("/leaderboard")
    assert (club.said(), pointer.buttons) == ([pointer], ["Set up"])

    await club.announce(club.wordle.recap({3: ["Annie *B*"], 5: ["Zed"]}))
    await club.wait_for(lambda: len(club.standing()) == 3)
    board = await club.slash(club.ann, "leaderboard", period="yesterday")
    names = (await club.click(club.ann, board.message, "That's me")).message
    likeliest = names.components[0]["components"][0]["options"][0]["value"]
    claim = (await club.click(club.ann, names, "Choose your name", [likeliest])).message
    assert not claim.ephemeral
    for button in ("Confirm", "Decline"):
        assert "Manage Server" in (await club.click(club.bob, claim, button)).text
    assert (TODAY - 1, club.ann.id, 3) not in club.standing()
    await club.click(club.admin, claim, "Confirm")
    assert (TODAY - 1, club.ann.id, 3) in club.standing()
    assert claim.buttons == []


async def test_a_reminder_goes_once_to_whoever_has_not_played_and_ends_with_closed_dms(club):
    shy = club.add_user("shy", dms_closed=True)
    await club.start()
    for user in (club.ann, club.bob, shy):
        assert (await club.slash(user, "remind", time="4pm")).ephemeral
    await club.kill()
    club.let_pass(minutes=30)
    club.seed(club.bob, share(TODAY, 4))
    club.let_pass(minutes=45)
    await club.start()
    nudge = await club.until_said(f"Wordle {TODAY:,}", club.dm(club.ann))
    await club.wait_for(lambda: club.rows("SELECT 1 FROM reminders WHERE ended = 'closed'"))
    await club.kill()  # as if it had gone out just before, and that had not been stored
    today_at_four = NOW.replace(hour=16).timestamp()
    club.rows(f"UPDATE reminders SET due_at = {today_at_four}")
    await club.start()
    waiting = f"SELECT 1 FROM reminders WHERE ended IS NULL AND due_at = {today_at_four}"
    await club.wait_for(lambda: not club.rows(waiting))
    assert (club.said(club.dm(club.ann)), club.said(club.dm(club.bob))) == ([nudge], [])
    assert "could not DM you" in (await club.slash(shy, "remind")).text
    assert "is off" in (await club.click(club.ann, nudge, "Stop reminders")).text
    club.let_pass(days=1)
    await club.until_said(f"Wordle {TODAY + 1:,}", club.dm(club.bob))
    await club.a_few_ticks()
    assert club.said(club.dm(club.ann)) == [nudge]
    assert sum(call.code == 50007 for call in club.calls) == 1
