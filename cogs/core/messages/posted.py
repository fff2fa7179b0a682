"""Reads back a card that is already in a channel."""

import re
from collections.abc import Iterator, Sequence
from typing import cast

import discord

from cogs.cards.card import Button, Card, ControlRow, Menu, Style
from cogs.cards.text import DIVIDER
from cogs.core import custom_ids
from cogs.core.messages.render import ACCENTS

_HEADING = re.compile(r"#{2,3} ")
_TONES = {accent: tone for tone, accent in ACCENTS.items()}


def texts_in(components: Sequence[object]) -> list[str]:
    return [part.content for part in _parts(components) if isinstance(part, discord.TextDisplay)]


def card_in(message: discord.Message) -> Card:
    """Its words and controls, without its pings or pictures. Release 0.1.0 posted them as an embed."""
    box = next((each for each in message.components if isinstance(each, discord.Container)), None)
    rows = [_row(each) for each in _parts(message.components) if isinstance(each, discord.ActionRow)]
    if box:
        colour, lines = box.accent_colour, [line for part in _parts(box.children) for line in _lines(part)]
        title = _HEADING.sub("", lines.pop(0), count=1) if lines and _HEADING.match(lines[0]) else ""
    else:
        embed = next(iter(message.embeds), discord.Embed(description=message.content))
        colour, title, lines = embed.colour, embed.title or "", (embed.description or "").splitlines()
    tone = _TONES.get(colour.value if colour else 0, "plain")
    return Card(title, lines, tone, rows, private=message.flags.ephemeral)


def _parts(components: Sequence[object]) -> Iterator[object]:
    for component in components:
        yield component
        if isinstance(component, discord.Container | discord.SectionComponent):
            yield from _parts(component.children)


def _lines(part: object) -> list[str]:
    if isinstance(part, discord.SeparatorComponent):
        return [DIVIDER]
    return part.content.splitlines() if isinstance(part, discord.TextDisplay) else []


def _row(row: discord.ActionRow) -> ControlRow:
    if isinstance(menu := row.children[0], discord.SelectMenu):
        choices = [
            Button(option.label, custom_ids.tap_of(option.value), description=option.description or "")
            for option in menu.options
        ]
        return Menu(menu.placeholder or "", choices, many=menu.max_values > 1)
    return [
        Button(each.label or "", custom_ids.tap_of(each.custom_id or ""), cast(Style, each.style.name), each.disabled)
        for each in row.children
        if isinstance(each, discord.Button)
    ]
