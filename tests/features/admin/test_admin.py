import pytest

from bot.core.errors import RequestError
from bot.core.models import Person
from tests.features.group import ANN, SERVER
from tests.shares import TODAY, share


async def test_one_bad_setting_changes_none(group):
    with pytest.raises(RequestError, match="not a time"):
        await group.settings_changes.change_settings(SERVER, timezone="UTC", recap_time="25:00")
    with pytest.raises(RequestError, match="Did you mean Europe/London"):
        await group.settings_changes.change_settings(SERVER, timezone="Europe/Londn", channel=5)
    settings = await group.settings.of(SERVER)
    assert (settings.zone, settings.channel) == (None, None)


async def test_an_answer_that_a_posted_grid_rules_out_is_questioned(group):
    await group.say(ANN, share(TODAY, 2, grid=["YYYYY", "GGGGG"]))
    assert (await group.admin.set_answer(SERVER, TODAY, "fuzzy")).misfits == 1
    assert (await group.admin.set_answer(SERVER, TODAY, "least")).misfits == 0


async def test_a_long_export_with_any_names_is_one_well_formed_file(group):
    await group.played(Person(5, "Zoë"), {1900: 3, 2000: 7})
    assert (await group.admin.export(SERVER)).decode() == (
        "\ufeffpuzzle,user_id,name,guesses,hard,assisted,source\r\n"
        "1900,5,Zoë,3,false,false,paste\r\n2000,5,Zoë,X,false,false,paste\r\n"
    )
