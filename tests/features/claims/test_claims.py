import pytest

from bot.core.errors import RequestError
from tests.features.group import ANN, BOB, SERVER
from tests.shares import TODAY


async def test_the_likeliest_name_comes_first_and_goes_to_one_claimant_only(group):
    await group.recap("3/6: @Aardvark\n4/6: @Bobby T")
    first, second = await group.claims.open_to(SERVER, BOB)
    assert (first.name, first.games, second.name) == ("Bobby T", 1, "Aardvark")
    await group.claims.confirm(SERVER, first.placeholder, BOB)
    with pytest.raises(RequestError, match="no longer free"):
        await group.claims.confirm(SERVER, first.placeholder, ANN)
    assert await group.scores(TODAY - 1) == {"Aardvark": 3, "bob": 4}


async def test_someone_who_asked_to_be_forgotten_is_told_how_to_come_back(group):
    await group.recap("3/6: @Aardvark")
    await group.privacy.forget(ANN.id)
    with pytest.raises(RequestError, match="rejoin"):
        await group.claims.open_to(SERVER, ANN)
