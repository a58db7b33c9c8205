"""What a form can ask for, and reading what was given."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any

import discord
from discord import ui


@dataclass(frozen=True)
class Option:
    """One of the things to choose from, in a form or under a message."""

    value: str
    label: str
    note: str | None = None
    chosen: bool = False

    def in_list(self) -> discord.SelectOption:
        return discord.SelectOption(
            label=self.label, value=self.value, description=self.note, default=self.chosen
        )

    def as_radio_button(self) -> discord.RadioGroupOption:
        return discord.RadioGroupOption(
            label=self.label, value=self.value, description=self.note, default=self.chosen
        )


@dataclass(frozen=True)
class _Labelled:
    """What every field of a form has."""

    name: str
    label: str
    _: KW_ONLY
    note: str | None = None  # small print under the label
    required: bool = True


@dataclass(frozen=True)
class Field(_Labelled):
    """A box to type in."""

    example: str
    length: int = 100
    tall: bool = False
    value: str | None = None  # what it holds when the form opens

    def component(self) -> ui.Item[Any]:
        return ui.TextInput(
            custom_id=self.name,
            placeholder=self.example,
            default=self.value,
            required=self.required,
            max_length=self.length,
            style=discord.TextStyle.paragraph if self.tall else discord.TextStyle.short,
        )


@dataclass(frozen=True)
class ChoiceField(_Labelled):
    """One of up to 25 options in a list that drops down, or of 2 to 10 radio buttons."""

    options: Sequence[Option]
    radio: bool = False

    def component(self) -> ui.Item[Any]:
        if self.radio:
            buttons = [option.as_radio_button() for option in self.options]
            return ui.RadioGroup(custom_id=self.name, options=buttons, required=self.required)
        options = [option.in_list() for option in self.options]
        return ui.Select(custom_id=self.name, options=options, required=self.required)


@dataclass(frozen=True)
class ChannelField(_Labelled):
    """One of the server's text channels."""

    value: int | None = None  # the one that is chosen when the form opens

    def component(self) -> ui.Item[Any]:
        return ui.ChannelSelect(
            custom_id=self.name,
            channel_types=[discord.ChannelType.text, discord.ChannelType.news],
            default_values=[discord.Object(self.value)] if self.value else [],
            required=self.required,
        )


@dataclass(frozen=True)
class FileField(_Labelled):
    """One file, which `uploaded` gives."""

    def component(self) -> ui.Item[Any]:
        return ui.FileUpload(custom_id=self.name, required=self.required)


AnyField = Field | ChoiceField | ChannelField | FileField


def filled_in(interaction: discord.Interaction) -> dict[str, str]:
    """What a form was given, by field: text, an option's value, or a channel's or a file's id.

    A field that was left empty gives "". For a button there are no fields.
    """
    data: Any = interaction.data
    boxes = [row["component"] for row in data.get("components", []) if "component" in row]
    return {
        box["custom_id"]: box.get("value") or next(iter(box.get("values") or ()), "")
        for box in boxes
    }


def uploaded(interaction: discord.Interaction, name: str) -> discord.Attachment | None:
    """The file in a form's field. Nothing is downloaded until it is read."""
    if not (file := filled_in(interaction).get(name)):
        return None
    data: Any = interaction.data
    # discord.py builds these only for a modal that it keeps in memory, which ours outlive.
    return discord.Attachment(data=data["resolved"]["attachments"][file], state=interaction._state)


def picked(interaction: discord.Interaction) -> str:
    """The value of the option that was chosen in a list under a message."""
    data: Any = interaction.data
    return str(data["values"][0])
