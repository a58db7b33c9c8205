import json
from datetime import timedelta

from tests.shares import NOW, TODAY, share


def on_disk(club):
    return b"".join(path.read_bytes() for path in club.db.parent.glob("wordpar.db*"))


async def test_forgetting_leaves_no_trace_and_no_import_brings_it_back(club):
    zed = club.add_user("Zebulon Q")
    club.wordle.recap({5: ["Zebulon Q"]}, at=NOW - timedelta(days=3))
    await club.start()
    await club.paste(zed, share(TODAY, 3))
    await club.paste(club.ann, share(TODAY, 4))
    await club.play(zed, "fuzzy", "moist")
    await club.slash(zed, "hint")
    await club.slash(club.admin, "admin import")
    await club.until_said("finished")
    data = json.loads((await club.slash(zed, "privacy export", club.dm(zed))).files[0].data)
    assert sorted(result["score"] for result in data["results"]) == [3, 5]
    assert data["games"][0]["words"] == "fuzzy"
    traces = [b"Zebulon", b"fuzzy", zed.id.to_bytes(8)]
    assert all(trace in on_disk(club) for trace in traces)

    asked = await club.slash(zed, "privacy forget")
    assert "someone else's" in (await club.click(club.ann, asked.message, "Delete my data")).text
    assert len(club.standing()) == 3
    await club.click(zed, asked.message, "Delete my data")
    await club.say(zed, share(TODAY + 1, 2))
    await club.slash(club.admin, "admin import")
    await club.until_said("0 results recorded, 1 already known")
    assert club.standing() == {(TODAY, club.ann.id, 4)}
    assert not [trace for trace in traces if trace in on_disk(club)]

    await club.slash(zed, "privacy rejoin")
    await club.paste(zed, share(TODAY - 1, 2))


async def test_a_servers_data_goes_thirty_days_after_the_bot_is_removed(club):
    other = club.add_channel("other", club.add_guild())
    club.add_member(club.bob, other.guild)
    await club.start()
    await club.paste(club.ann, share(TODAY, 3))
    await club.paste(club.bob, share(TODAY, 4), other)
    await club.remove_bot(other.guild)
    await club.a_few_ticks()
    club.let_pass(days=29)
    await club.a_few_ticks()
    assert len(club.standing()) == 2
    club.let_pass(days=1)
    await club.until_standing((TODAY, club.ann.id, 3))


async def test_an_admin_erases_a_member_who_has_left_and_no_import_brings_them_back(club):
    zed = club.add_user("Zebulon Q")
    await club.start()
    await club.paste(zed, share(TODAY, 3))
    await club.paste(club.ann, share(TODAY, 4))
    club.remove_member(zed, club.guild)
    asked = await club.slash(club.admin, "admin erase", player=zed)
    assert "someone else's" in (await club.click(club.ann, asked.message, "Erase")).text
    await club.restart()
    assert len(club.standing()) == 2
    assert "is erased" in (await club.click(club.admin, asked.message, "Erase")).text
    await club.slash(club.admin, "admin import")
    await club.until_said("0 results recorded, 1 already known")
    assert club.standing() == {(TODAY, club.ann.id, 4)}
    assert not [trace for trace in (b"Zebulon", zed.id.to_bytes(8)) if trace in on_disk(club)]

    club.add_member(zed, club.guild)
    await club.paste(zed, share(TODAY, 2))
