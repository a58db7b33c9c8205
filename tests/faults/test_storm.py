import resource

import pytest

from tests.faults.storm import open_storm


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="a full disk needs Linux's prlimit")
async def test_nothing_acknowledged_is_lost_to_kills_and_faults(tmp_path):
    async with open_storm(tmp_path, seed=1, lives=4) as storm:
        await storm.run()
    assert storm.ledger.acknowledged()
    assert storm.faults.keys() >= {
        *("SIGKILL", "SIGTERM", "locked database", "full disk"),
        *("gateway drops, resumed", "gateway drops, session lost"),
        *("Message Content withdrawn", "channel closed and reopened"),
        *("bot removed and invited again", "wrong words from the feed", "restores"),
        *("erasures killed", "file imports killed", "full disk in a file import"),
    }
    assert storm.traffic.counts.keys() >= {
        *("refused pastes mended", "threads deleted", "forwards"),
        *("settled pastes edited", "settled pastes deleted", "bulk deletes of new pastes"),
        *("daily recaps", "titles", "welcomes", "reminders"),
        *("challenges", "challenge guesses acknowledged"),
    }
