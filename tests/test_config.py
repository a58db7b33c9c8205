from pathlib import Path

import pytest

from bot.config import Settings, load_settings
from bot.core.errors import SettingsError

EXAMPLE = Path(__file__).parent.parent / ".env.example"


@pytest.mark.parametrize(
    "content",
    [
        b"DISCORD_TOKEN=abc.def\n",
        "\ufeffDISCORD_TOKEN=abc.def\r\n".encode(),
        "DISCORD_TOKEN=abc.def\r\n".encode("utf-16"),
        "# café\rDISCORD_TOKEN = “abc.def” \r".encode("cp1252"),
        b"export discord_token='Bot abc.def'  # mine",
    ],
)
def test_an_env_file_reads_the_same_however_it_was_saved(content):
    Path(".env").write_bytes(content)
    assert load_settings().token() == "abc.def"


def test_the_environment_wins_over_the_file(monkeypatch):
    Path(".env").write_text("DISCORD_TOKEN=file")
    monkeypatch.setenv("DISCORD_TOKEN", "environment")
    assert load_settings().token() == "environment"


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("\n\nDISCORD_TOKEN: secret", "Line 3 of .env"),
        ("secret", "Line 1 of .env"),
        ("WORDPAR_ANSWER_URL=http://127.0.0.1/today", "WORDPAR_ANSWER_URL must have {date}"),
        ("WORDPAR_LOG_LEVEL=loud", "WORDPAR_LOG_LEVEL should be"),
        ("DISCORD_TOKEN=two secret words", "has a space"),
        (EXAMPLE.read_text(), "DISCORD_TOKEN is not set"),
    ],
)
def test_a_bad_setting_is_named_and_its_value_is_not(monkeypatch, content, message):
    monkeypatch.delenv("WORDPAR_ANSWER_URL")
    Path(".env").write_text(content)
    with pytest.raises(SettingsError, match=message) as error:
        load_settings().token()
    assert "secret" not in str(error.value)


def test_the_example_names_every_setting():
    assert all(f"{name.upper()}=" in EXAMPLE.read_text() for name in Settings.model_fields)


@pytest.mark.parametrize("written", ["$HOME/w.db", "${HOME}/w.db", "~/w.db"])
def test_the_home_folder_may_be_written_as_in_a_shell(monkeypatch, tmp_path, written):
    monkeypatch.delenv("WORDPAR_DB")
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    Path(".env").write_text(f"WORDPAR_DB={written}")
    assert load_settings().wordpar_db == tmp_path / "home" / "w.db"


@pytest.mark.parametrize(
    ("written", "cause"),
    [("~no-such-user/w.db", "no known user"), ("$NO_SUCH/w.db", "NO_SUCH, which is not set")],
)
def test_a_path_that_cannot_be_expanded_is_refused(monkeypatch, written, cause):
    monkeypatch.setenv("WORDPAR_DB", written)
    with pytest.raises(SettingsError, match=cause):
        load_settings()


def test_a_database_in_a_folder_named_for_a_variable_is_not_left_behind(monkeypatch):
    Path("$HOME").mkdir()
    Path("$HOME/w.db").touch()
    monkeypatch.setenv("WORDPAR_DB", "$HOME/w.db")
    with pytest.raises(SettingsError, match="move it there"):
        load_settings()
