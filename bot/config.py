"""Settings, from the environment or a `.env` file in the working folder."""

import io
import logging
import os
import re
from pathlib import Path
from typing import Literal

from dotenv.parser import parse_stream
from platformdirs import user_data_path
from pydantic import Field, SecretStr, ValidationError, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict
from yarl import URL

from bot.core.errors import SettingsError
from bot.features.answers.feed import DEFAULT_URL
from bot.reading.files.text import read_text

log = logging.getLogger(__name__)

ENV_FILE = Path(".env")
_VARIABLE = re.compile(r"\$[A-Za-z_]\w*|\$\{[^}]*\}|%[A-Za-z_]\w+%")
TOKEN_HELP = "copy it from the Bot page of https://discord.com/developers/applications"


class Settings(BaseSettings):
    """What an operator can set, from the environment or from `.env`."""

    model_config = SettingsConfigDict(env_ignore_empty=True, extra="ignore", frozen=True)

    discord_token: SecretStr | None = None
    discord_api_base: str = "https://discord.com/api/v10"
    discord_gateway_url: str = "wss://gateway.discord.gg/"
    discord_cdn_base: str = "https://cdn.discordapp.com"
    wordpar_db: Path = Field(default_factory=lambda: user_data_path("wordpar") / "wordpar.db")
    wordpar_answer_url: str | None = DEFAULT_URL  # None when it is off
    wordpar_log_level: Literal["debug", "info", "warning", "error"] = "info"

    @field_validator("*", mode="before")
    @classmethod
    def _unquoted(cls, value: object) -> object:
        """Word processors and `docker --env-file` leave quotes in."""
        return value.strip().strip("\"'“”‘’") if isinstance(value, str) else value

    @field_validator("wordpar_log_level", mode="before")
    @classmethod
    def _lower_case(cls, level: str) -> str:
        return level.lower()

    @field_validator("wordpar_db")
    @classmethod
    def _expanded(cls, path: Path) -> Path:
        if not str(path).isprintable():
            raise ValueError("holds a control character; write the path without double quotes")
        expanded = os.path.expanduser(os.path.expandvars(path))  # noqa: PTH111 - pathlib's raises
        if unset := _VARIABLE.search(expanded):
            raise ValueError(f"names {unset[0]}, which is not set; write the path out in full")
        if expanded.startswith("~"):
            raise ValueError("begins with ~ and no known user; write ~/ for your own home folder")
        if _VARIABLE.search(str(path)) and path.is_file():  # going on would start an empty one
            raise ValueError(
                f"means {expanded}, but there is a database at ./{path}; move it there"
            )
        return Path(expanded)

    @field_validator("wordpar_answer_url")
    @classmethod
    def _feed(cls, url: str) -> str | None:
        if url.lower() == "off":
            return None
        if "{date}" not in url:
            raise ValueError("must have {date} in it, or be off")
        return _url(url, "https", "http")

    @field_validator("discord_api_base", "discord_cdn_base")
    @classmethod
    def _api(cls, url: str) -> str:
        return _url(url, "https", "http").rstrip("/")

    @field_validator("discord_gateway_url")
    @classmethod
    def _gateway(cls, url: str) -> str:
        return _url(url, "wss", "ws")

    def token(self) -> str:
        token = self.discord_token.get_secret_value() if self.discord_token else ""
        if not token:
            raise SettingsError(f"DISCORD_TOKEN is not set: {TOKEN_HELP} into {_where()}.")
        if not re.fullmatch(r"[!-~]+", token := token.removeprefix("Bot ")):
            raise SettingsError(f"DISCORD_TOKEN has a space or an odd character: {TOKEN_HELP}.")
        return token


def load_settings() -> Settings:
    """The environment wins over the file."""
    given = {name: value for name, value in _read_env_file().items() if not os.getenv(name.upper())}
    try:
        return Settings(**given)  # type: ignore[arg-type]
    except ValidationError as error:
        first = error.errors()[0]  # never the whole error, which quotes the input
        cause = first["msg"].removeprefix("Value error, ").removeprefix("Input ")
        raise SettingsError(f"{str(first['loc'][0]).upper()} {cause}.") from None


def _read_env_file() -> dict[str, str]:
    """pydantic would read it too, but only in one encoding, and would skip a bad line."""
    if not ENV_FILE.is_file():
        return {}
    values = {}
    for line in parse_stream(io.StringIO(read_text(ENV_FILE))):
        name, text = (line.key or "").lower(), line.original.string
        number = line.original.line + text[: len(text) - len(text.lstrip())].count("\n")
        if line.error or (name and line.value is None):
            raise SettingsError(f"Line {number} of .env is not a setting. Write it as NAME=value.")
        if name in Settings.model_fields and line.value:
            values[name] = line.value
        elif name.startswith(("wordpar", "discord")) and line.value:
            known = ", ".join(Settings.model_fields).upper()
            log.warning("Line %d of .env is ignored. The settings are %s.", number, known)
    return values


def _where() -> str:
    if not ENV_FILE.exists() and Path(".env.txt").exists():
        return ".env (rename .env.txt to that)"
    return "a file .env in this folder, or the environment"


def _url(url: str, *schemes: str) -> str:
    if URL(url).scheme not in schemes or not URL(url).host:
        raise ValueError(f"must be an address that begins with {schemes[0]}://")
    return url
