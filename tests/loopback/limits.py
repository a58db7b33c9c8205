"""Discord's limits on what a bot sends, and on how fast."""

import time
from collections import deque

from tests.loopback.errors import ApiError, need, valid
from tests.loopback.model import COMPONENTS_V2, Component, embed_texts, walk

MAX_FILE = 10 * 2**20


class GlobalLimit:
    """So many requests in any one second, or any number if `per_second` is None."""

    def __init__(self, per_second):
        self.per_second, self.breaches, self._recent = per_second, 0, deque()

    def admit(self):
        if self.per_second is None:
            return
        now = time.monotonic()
        while self._recent and self._recent[0] <= now - 1:
            self._recent.popleft()
        if len(self._recent) >= self.per_second:
            self.breaches += 1
            wait = {"retry_after": self._recent[0] + 1 - now, "global": True}
            raise ApiError(429, 0, "You are being rate limited.", **wait)
        self._recent.append(now)


def check_size(name, value, most, least=0):
    valid(least <= len(value or ()) <= most, f"{name} must be {least} to {most} in length")


def check_message(message):
    new_style = message.flags & COMPONENTS_V2
    check_size("content", message.content, 0 if new_style else 2000)
    check_size("embeds", message.embeds, 0 if new_style else 10)
    check_size("rows", message.components, 40 if new_style else 5)
    _check_embeds(message.embeds)
    _check_components(message.components)
    _check_files(message.files)
    parts = message.content, message.embeds, message.components, message.files
    need(any(parts), 400, 50006, "Cannot send an empty message")


def check_modal(modal):
    for key, most in (("title", 45), ("custom_id", 100), ("components", 5)):
        check_size(key, modal[key], most, 1)
    _check_components(modal["components"])


def check_choices(choices):
    check_size("choices", choices, 25)
    for choice in choices:
        check_size("choices.name", choice["name"], 100, 1)
        check_size("choices.value", str(choice["value"]), 100)


def check_command(command):
    """Check a command, a subcommand or an option, and all that is under it."""
    check_size("name", command["name"], 32, 1)
    check_size("description", command.get("description"), 100)
    check_size("options", options := command.get("options", []), 25)
    check_choices(command.get("choices", []))
    required = [bool(option.get("required")) for option in options]
    valid(required == sorted(required, reverse=True), "required options must come first")
    for option in options:
        check_command(option)


def _check_embeds(embeds):
    texts = [text for embed in embeds for text in embed_texts(embed)]
    for name, text, most in texts:
        check_size(name, text, most)
    for embed in embeds:
        check_size("fields", embed.get("fields"), 25)
    check_size("embed texts", "".join(text for _, text, _ in texts), 6000)


def _check_files(files):
    check_size("attachments", files, 10)
    for file in files:
        check_size("attachments.description", file.description, 1024)
        need(len(file.data) <= MAX_FILE, 413, 40005, "Request entity too large")


def _check_components(rows):
    tree = list(walk(rows))
    check_size("components", tree, 40)
    check_size("text components", "".join(node.get("content", "") for node in tree), 4000)
    ids = [node["custom_id"] for node in tree if "custom_id" in node]
    valid(len(ids) == len(set(ids)), "custom_id cannot be duplicated")
    for node in tree:
        lengths = {
            "custom_id": 100,
            "label": 80 if node["type"] == Component.BUTTON else 45,
            "description": 100,
            "options": 25,
            "value": 4000,
            "placeholder": 100 if node["type"] == Component.TEXT_INPUT else 150,
            "components": {Component.ROW: 5, Component.SECTION: 3}.get(node["type"], 40),
        }
        for key, most in lengths.items():
            check_size(f"components.{key}", node.get(key), most)
