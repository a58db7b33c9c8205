"""What the bot can show in answer to an interaction: a message, or a form.

A button or a form carries its whole meaning in its id, as `action:owner:number:...`. Nothing is
kept in memory for it, so it works for ever, and across restarts.
"""

import asyncio
import io
import re
import zipfile
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import discord
from discord import ui

from bot.charts import Chart, Drawing
from bot.chat.fields import AnyField, Option
from bot.core.errors import LimitError
from bot.core.names import escaped
from bot.core.text import lines, small
from bot.core.workers import Workers

ANYONE = 0
MESSAGE_LENGTH = 2000
EMBED_LENGTH = 4096

NO_CHART = "Too busy to draw just now. Ask again for the chart."

# By each command's full name, the id that makes it one to tap. `command_list` fills this in.
COMMAND_IDS: dict[str, int] = {}
_COMMAND_OR_BLOCK = re.compile(r"```.*?```|(?<!\\)`/([^`\\\n]+)`", re.DOTALL)


@dataclass(frozen=True)
class Route:
    """What a button or a form leads to: its handler, and the numbers that the handler is given."""

    action: str
    owner: int  # the one person who may use it, or ANYONE
    numbers: tuple[int, ...] = ()

    def __str__(self) -> str:
        return ":".join([self.action, *(str(int(n)) for n in (self.owner, *self.numbers))])

    @classmethod
    def parse(cls, custom_id: str) -> "Route | None":
        try:
            action, owner, *numbers = custom_id.split(":")
            return cls(action, int(owner), tuple(map(int, numbers)))
        except ValueError:
            return None


@dataclass(frozen=True)
class Button:
    """A button under a message."""

    label: str
    route: Route
    style: discord.ButtonStyle = discord.ButtonStyle.secondary
    disabled: bool = False
    row: int | None = None  # 0 to 4; by default, the first that has room

    def component(self) -> ui.Item[Any]:
        return ui.Button(
            label=self.label,
            style=self.style,
            custom_id=str(self.route),
            disabled=self.disabled,
            row=self.row,
        )


@dataclass(frozen=True)
class Select:
    """A list of up to 25 options, which takes a whole row. Its handler calls `picked`."""

    label: str  # shown until an option is chosen
    route: Route
    options: Sequence[Option]
    row: int | None = None

    def component(self) -> ui.Item[Any]:
        options = [option.in_list() for option in self.options]
        return ui.Select(
            custom_id=str(self.route), placeholder=self.label, options=options, row=self.row
        )


@dataclass(frozen=True)
class Upload:
    """A file that goes with a message."""

    name: str
    content: bytes
    description: str | None = None


async def upload_within(name: str, content: bytes, limit: int) -> Upload:
    """A file, zipped if it would not fit otherwise."""
    if len(content) > limit:
        name, content = f"{name}.zip", await asyncio.to_thread(_zipped, name, content)
    if len(content) > limit:
        raise LimitError("That file is too large for Discord. Ask whoever runs Wordpar for it.")
    return Upload(name, content)


@dataclass(frozen=True)
class Reply:
    """A message from the bot: its text, its buttons and its files."""

    text: str
    buttons: Sequence[Button | Select] = ()
    attachments: Sequence[Upload] = ()
    public: bool = False

    @property
    def shown_text(self) -> str:
        """The text, with each command that it names in backticks as one that can be tapped."""
        return _COMMAND_OR_BLOCK.sub(_tappable, self.text)

    def with_charts(self, charts: Sequence[Chart]) -> "Reply":
        """Names that a chart could not draw are spelled out below the text."""
        key = dict(pair for chart in charts for pair in chart.key)
        note = ", ".join(f"{fallback} is {escaped(name)}" for fallback, name in key.items())
        files = [Upload(f"chart-{n}.png", c.png, c.alt) for n, c in enumerate(charts, 1)]
        text = lines(self.text, small(f"In the chart, {note}.") if key else None)
        return replace(self, text=text, attachments=files)

    def body(self) -> dict[str, Any]:
        """discord.py's arguments for the text and the buttons. Long text goes in an embed."""
        view = ui.View(timeout=None)
        for button in self.buttons:
            view.add_item(button.component())
        view.stop()  # or discord.py would keep it
        text = self.shown_text
        if len(text.encode("utf-16-le", "replace")) <= 2 * MESSAGE_LENGTH:
            return {"content": text, "embeds": [], "view": view}
        embed = discord.Embed(description=text[:EMBED_LENGTH])
        return {"content": None, "embeds": [embed], "view": view}

    def files(self) -> list[discord.File]:
        return [
            discord.File(io.BytesIO(file.content), file.name, description=file.description)
            for file in self.attachments
        ]


@dataclass(frozen=True)
class Form:
    """A window of fields, which Discord calls a modal."""

    title: str
    route: Route
    fields: Sequence[AnyField]  # up to five

    def modal(self) -> ui.Modal:
        modal = ui.Modal(title=self.title, custom_id=str(self.route))
        for field in self.fields:
            box = field.component()
            modal.add_item(ui.Label(text=field.label, description=field.note, component=box))
        modal.stop()  # or discord.py would keep it
        return modal


async def with_drawings(reply: Reply, drawings: Sequence[Drawing], workers: Workers) -> Reply:
    """The figures matter more than the picture, so they go without it if the lane is full."""
    try:
        return await once_drawn(reply, drawings, workers)
    except LimitError:
        return replace(reply, text=lines(reply.text, small(NO_CHART)))


async def once_drawn(reply: Reply, drawings: Sequence[Drawing], workers: Workers) -> Reply:
    """For a message that is no use without its charts. A full lane raises LimitError."""
    return reply.with_charts([await workers.drawing.run(each) for each in drawings])


def _zipped(name: str, content: bytes) -> bytes:
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(name, content)
    return packed.getvalue()


def _tappable(found: re.Match[str]) -> str:
    """A command's mention cannot hold options, so any follow it as they were written."""
    words = (found[1] or "").split(" ")
    for length in (2, 1):
        name, options = " ".join(words[:length]), " ".join(words[length:])
        if name in COMMAND_IDS:
            return f"</{name}:{COMMAND_IDS[name]}>" + (f" `{options}`" if options else "")
    return found[0]
