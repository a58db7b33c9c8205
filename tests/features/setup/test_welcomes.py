from datetime import timedelta

from tests.shares import NOW


async def owed(group):
    return [welcome.server for welcome in await group.welcomes.due()]


async def test_servers_that_had_the_bot_at_its_first_start_get_no_hello(group):
    await group.welcomes.meet({1: NOW, 2: NOW}, seen_joining={2})
    await group.welcomes.meet({1: NOW, 2: NOW}, seen_joining=())
    assert await owed(group) == [2]


async def test_one_that_added_the_bot_while_it_was_down_gets_a_hello_unless_long_ago(group):
    await group.welcomes.meet({}, seen_joining=())
    await group.welcomes.meet({1: NOW, 2: NOW - timedelta(days=30)}, seen_joining=())
    assert await owed(group) == [1]


async def test_a_hello_is_dropped_once_it_is_sent_needless_or_a_week_late(group):
    await group.welcomes.meet(dict.fromkeys([1, 2, 3], NOW), seen_joining={1, 2, 3})
    await group.welcomes.end(1)
    await group.welcomes.meet({1: NOW}, seen_joining={1})
    await group.settings_changes.change_settings(2, channel=5)
    assert await owed(group) == [3]
    group.let_pass(days=7)
    assert await owed(group) == []
