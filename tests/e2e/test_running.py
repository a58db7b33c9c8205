import asyncio
import os
import sqlite3
from contextlib import closing

from bot.core.puzzles import live_puzzles, utc_now
from tests.e2e.club import COMMAND, READY
from tests.loopback import Intent
from tests.shares import TODAY, share


async def wordpar(club, *arguments, **settings):
    """The exit code and the output of a command that ends by itself."""
    urls = {"DISCORD_API_BASE": club.api_base, "DISCORD_GATEWAY_URL": club.gateway_url}
    env = {**os.environ, **club.env, **urls, "DISCORD_TOKEN": club.token, **settings}
    pipes = {"stdout": asyncio.subprocess.PIPE, "stderr": asyncio.subprocess.STDOUT}
    process = await asyncio.create_subprocess_exec(*COMMAND, *arguments, env=env, **pipes)
    output, _ = await asyncio.wait_for(process.communicate(), 120)
    return process.returncode, output.decode()


async def test_the_real_command_logs_its_invite_syncs_once_and_stops_cleanly(club):
    club.now = None
    for _ in range(2):
        process = await club.launch([*COMMAND, "bot"], env=club.env, ready=READY, timeout=120)
        await club.paste(club.ann, share(live_puzzles(utc_now())[-1], 3))
        assert await process.stop() == 0
        assert "permissions=274878024768" in process.log()
        assert "WARNING" not in process.log()
    assert len([call for call in club.calls if call.route.endswith("/commands")]) == 1
    assert not club.db.with_name("wordpar.db-wal").exists()


async def test_the_first_connection_goes_to_the_gateway_that_is_set_not_to_discords(club):
    club.named_gateway = club.gateway_url + "-that-is-not-served"
    await club.start()
    assert club.handshakes == ["IDENTIFY"]


async def test_a_missing_or_wrong_token_ends_in_one_sentence(club):
    code, output = await wordpar(club, "bot", DISCORD_TOKEN="")
    assert (code, output.count("\n")) == (2, 1)
    assert output.startswith("DISCORD_TOKEN is not set")
    code, output = await wordpar(club, "bot", DISCORD_TOKEN="not-the-token")
    assert code == 2
    assert output.splitlines()[-1].startswith("Discord refused DISCORD_TOKEN")
    assert "Traceback" not in output
    assert "not-the-token" not in output


async def test_a_backup_taken_while_it_runs_can_be_restored_once_it_has_stopped(club, tmp_path):
    copy = str(tmp_path / "backups" / "copy.db")
    await club.start()
    await club.paste(club.ann, share(TODAY, 3))
    assert (await wordpar(club, "backup", copy))[0] == 0
    later = await club.paste(club.bob, share(TODAY, 4))
    for arguments in (["bot"], ["restore", copy]):
        code, output = await wordpar(club, *arguments)
        assert code == 2
        assert "in use by another Wordpar process" in output
    await club.kill()
    assert (await wordpar(club, "restore", copy))[0] == 0
    assert club.standing() == {(TODAY, club.ann.id, 3)}
    await club.start()  # and what was pasted since the backup is read again
    await club.until_standing((TODAY, club.ann.id, 3), (TODAY, later.author.id, 4))


async def test_a_failed_write_is_not_acknowledged_and_a_paste_is_picked_up_later(club):
    await club.start()
    await club.a_few_ticks()
    with closing(sqlite3.connect(club.db, timeout=10)) as other:
        other.execute("BEGIN IMMEDIATE")
        message = await club.say(club.ann, share(TODAY, 3))
        reply = await club.slash(club.bob, "guess", word="crane", colors="BBBBB")
        assert "nothing was saved" in reply.text
        assert not message.reactions
    await club.wait_for(lambda: message.reactions, 30)
    assert club.standing() == {(TODAY, club.ann.id, 3)}
    assert "no guess" in (await club.slash(club.bob, "undo")).text


async def test_doctor_passes_a_sound_set_up_and_says_how_to_mend_each_fault(club):
    club.feed.answers[live_puzzles(utc_now()).start - 1] = "crane"
    code, output = await wordpar(club, "doctor")
    assert (code, [line.split()[0] for line in output.splitlines()[-6:]]) == (0, ["ok"] * 6)

    club.privileged = Intent.MEMBERS
    club.feed.fail("html")
    club.db.write_bytes(b"not a database" * 100)
    code, output = await wordpar(club, "doctor")
    assert code == 1
    for remedy in ("wordpar restore", "WORDPAR_ANSWER_URL", "Privileged Gateway Intents"):
        assert remedy in output
    assert club.handshakes == []
