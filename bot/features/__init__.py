"""Wordpar's features, a folder each. docs/architecture.md says what is in one."""

from importlib import import_module

from bot.core.feature import CORE, Feature, Table

# Each may import only from those before it.
FEATURES = (
    "servers",
    "answers",
    "strategies",
    "results",
    "deduction",
    "pictures",
    "history",
    "boards",
    "games",
    "coach",
    "training",
    "submit",
    "challenges",
    "stats",
    "replays",
    "titles",
    "recaps",
    "files",
    "claims",
    "setup",
    "reminders",
    "privacy",
    "admin",
    "backups",
    "help",
)


def declarations() -> list[Feature]:
    """What the core and each feature declare about themselves."""
    return [CORE, *(import_module(f"{__name__}.{name}").FEATURE for name in FEATURES)]


def all_tables() -> list[Table]:
    return [table for feature in declarations() for table in feature.tables]
