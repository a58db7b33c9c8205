"""A champion role that is not safe to give, or that Discord will not let the bot give."""

from datetime import UTC, datetime

from tests.loopback import Permission
from tests.shares import TODAY, share

LAST = TODAY - 16  # 30 November
STUCK = "cannot pass on the champion role"


async def settings(club, **options):
    return (await club.slash(club.admin, "admin settings", **options)).text


async def choose_a_role_that_ann_will_win(club):
    role = club.add_role("champion", permissions=Permission.ATTACH)
    club.set_time(datetime(2026, 11, 30, 15, tzinfo=UTC))
    club.feed.answers[LAST] = "crane"
    await club.start()
    await club.grant(Permission.MANAGE_ROLES)
    await settings(club, timezone="UTC", channel=club.channel, recap_time="9am", champion_role=role)
    await club.paste(club.ann, share(LAST, 3))
    await club.paste(club.bob, share(LAST, 4))
    return role


async def end_the_month(club):
    club.let_pass(days=2)
    return await club.until_said("**ann** won November 2026")


def role_requests(club):
    return [call.code for call in club.calls if "/roles/" in call.route]


async def test_a_role_with_powers_is_neither_chosen_nor_given(club):
    role = await choose_a_role_that_ann_will_win(club)
    for permission, name in [
        (Permission.MUTE_MEMBERS, "Mute Members"),
        (Permission.MENTION_EVERYONE, "Mention Everyone"),
        (Permission.VIEW_AUDIT_LOG, "View Audit Log"),
        (1 << 62, "a permission that Wordpar does not know"),
    ]:
        other = await club.create_role("other", permissions=permission)
        assert f"powers ({name})" in await settings(club, champion_role=other)
    assert club.rows("SELECT champion_role FROM servers") == {(role.id,)}

    await club.allow_role(role, club.channel, Permission.MANAGE_MESSAGES)
    assert STUCK in (await end_the_month(club)).text
    assert f"Manage Messages in <#{club.channel.id}>" in await settings(club)
    await club.a_few_ticks()
    assert role_requests(club) == []
    await club.allow_role(role, club.channel, Permission.REACT)
    await club.wait_for(lambda: role.holders == {club.ann})

    await club.edit_role(role, Permission.MUTE_MEMBERS)
    await club.slash(club.admin, "admin remove", player=club.ann, puzzle=LAST)
    await club.wait_for(lambda: club.ann not in role.holders, 60)
    await club.a_few_ticks()
    assert role.holders == set()


async def test_a_server_that_requires_two_factor_is_told_and_is_not_asked_until_it_may_work(club):
    role = await choose_a_role_that_ann_will_win(club)
    await club.require_two_factor(True)
    title = await end_the_month(club)
    await club.wait_for(lambda: STUCK in title.text, 60)
    await club.a_few_ticks()
    assert role_requests(club) == [60003]
    assert "two-factor" in await settings(club)

    club.owner.two_factor = True
    assert "⚠️" not in await settings(club)
    assert (role.holders, STUCK in title.text) == ({club.ann}, False)

    club.owner.two_factor = False
    await club.slash(club.admin, "admin remove", player=club.ann, puzzle=LAST)
    correction = await club.until_said("**bob** won November 2026")
    await club.wait_for(lambda: STUCK in correction.text, 60)
    await club.require_two_factor(False)
    await club.wait_for(lambda: role.holders == {club.bob})
    assert role_requests(club) == [60003, 60003, None, 60003, None, None]
