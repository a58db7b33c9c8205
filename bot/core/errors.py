"""Errors whose message is meant for a person, and names the cause and the fix."""


class WordparError(Exception):
    """Anything that a player or an operator can put right. Everything else is a bug."""


class FileError(WordparError):
    """A file that someone named cannot be read or written."""


class SettingsError(WordparError):
    """A setting is missing or wrong."""


class StoreError(WordparError):
    """The database cannot be opened, read or written."""


class LimitError(WordparError):
    """A rate or a queue is at its limit, so the request should come again later."""


class RequestError(WordparError):
    """What someone asked for cannot be done as things stand."""


class OptedOutError(RequestError):
    """Nothing was stored, because the person has asked to be forgotten."""
