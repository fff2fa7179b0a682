"""Turns cards into what discord.py sends, within Discord's limits."""

import io
from dataclasses import replace
from types import SimpleNamespace
from typing import Any

import discord
from discord import ui

from cogs.cards.card import Button, Card, File, Form, Menu, Tone
from cogs.cards.text import clipped, mention, small
from cogs.core import custom_ids

TITLE = 256
DESCRIPTION = 4000
MOST_PAGES = 3
MOST_PINGS = 80
_COLOURS: dict[Tone, int] = {"plain": 0x8A8F98, "good": 0x3BA55D, "bad": 0xD9534F, "waiting": 0xE0A526}


def pages(card: Card) -> list[Card]:
    """The card as one message or a few. What is too long even for those goes whole into a file."""
    lines = [line for line in card.lines if line]
    if len(card.title) > TITLE:
        card, lines = replace(card, title=""), [f"**{card.title}**", *lines]
    texts = _packed(lines)
    if len(texts) > (1 if card.live or card.replaces else MOST_PAGES):
        whole = File("in-full.md", "\n".join([card.title, *lines]).encode(), "The whole of this card")
        return [replace(card, lines=[texts[0], small("Continued in the attached file.")], files=[*card.files, whole])]
    *earlier, last = texts
    if not earlier:
        return [replace(card, lines=texts)]
    titles = [card.title, *[""] * len(earlier)]
    leading = [
        Card(title, [text], card.tone, private=card.private) for title, text in zip(titles, earlier, strict=False)
    ]
    return [*leading, replace(card, title="", lines=[last])]


def for_sending(page: Card) -> dict[str, Any]:
    message: dict[str, Any] = {"embed": _embed(page), "files": _files(page), **_mentions(page)}
    if view := _view(page):
        message["view"] = view
    return message


def for_editing(page: Card) -> dict[str, Any]:
    """Discord works out a message's mentions afresh at each edit, and notifies nobody of them."""
    return {"content": None, "embed": _embed(page), "view": _view(page), "attachments": _files(page), **_mentions(page)}


def modal(form: Form) -> ui.Modal:
    shown = ui.Modal(title=clipped(form.title, 45), custom_id=custom_ids.id_of(form.submit))
    for field in form.fields:
        box: ui.TextInput[Any] = ui.TextInput(
            custom_id=field.key,
            style=discord.TextStyle.paragraph if field.long else discord.TextStyle.short,
            default=field.default or None,
            placeholder=clipped(field.placeholder, 100) or None,
            required=field.required,
        )
        shown.add_item(ui.Label(text=clipped(field.label, 45), component=box))
    shown.stop()
    return shown


def _mentions(page: Card) -> dict[str, Any]:
    pings = list(dict.fromkeys(page.pings))[:MOST_PINGS]
    if not pings:
        return {}
    # Discord's API describes ids as strings, and discord.py sends these just as it gets them.
    users: list[Any] = [SimpleNamespace(id=str(user)) for user in pings]
    return {"content": " ".join(map(mention, pings)), "allowed_mentions": discord.AllowedMentions(users=users)}


def _packed(lines: list[str]) -> list[str]:
    texts = [""]
    for line in lines:
        for piece in _pieces(line):
            if len(texts[-1]) + len(piece) >= DESCRIPTION:
                texts.append("")
            texts[-1] += f"\n{piece}" if texts[-1] else piece
    return texts


def _pieces(line: str) -> list[str]:
    """An overlong line in parts, never parting a backslash from what it escapes."""
    pieces = []
    while len(line) >= DESCRIPTION:
        head = line[: DESCRIPTION - 1]
        cut = len(head) - (len(head) - len(head.rstrip("\\"))) % 2
        pieces.append(line[:cut])
        line = line[cut:]
    return [*pieces, line]


def _embed(page: Card) -> discord.Embed:
    embed = discord.Embed(title=page.title or None, description="\n".join(page.lines) or None)
    embed.colour = _COLOURS[page.tone]
    return embed.set_image(url=page.image or None).set_thumbnail(url=page.thumbnail or None)


def _files(page: Card) -> list[discord.File]:
    return [
        discord.File(io.BytesIO(file.content), file.name, description=clipped(file.alt, 1024) or None)
        for file in page.files
    ]


def _view(page: Card) -> ui.View | None:
    """Presses are routed by id, so the view is stopped: discord.py then keeps no state for it."""
    rows = [row for row in page.rows if (row.choices if isinstance(row, Menu) else row)]
    if not rows:
        return None
    view = ui.View(timeout=None)
    taken: set[str] = set()
    for number, row in enumerate(rows):
        if isinstance(row, Menu):
            view.add_item(_select(row, number))
        else:
            for button in row:
                view.add_item(_button(button, number, _unique(custom_ids.id_of(button.tap), taken)))
    view.stop()
    return view


def _button(button: Button, row: int, custom_id: str) -> ui.Button[Any]:
    style = discord.ButtonStyle[button.style]
    label = clipped(button.label, 80)
    return ui.Button(label=label, style=style, disabled=button.disabled, custom_id=custom_id, row=row)


def _select(menu: Menu, row: int) -> ui.Select[Any]:
    taken: set[str] = set()
    options = [
        discord.SelectOption(
            label=clipped(choice.label, 100),
            value=_unique(custom_ids.id_of(choice.tap), taken),
            description=clipped(choice.description, 100) or None,
        )
        for choice in menu.choices
    ]
    return ui.Select(
        custom_id=f"{custom_ids.PREFIX}:{custom_ids.MENU}:{row}",
        placeholder=clipped(menu.placeholder, 150),
        options=options,
        max_values=len(options) if menu.many else 1,
        row=row,
    )


def _unique(custom_id: str, taken: set[str]) -> str:
    unique = f"{custom_id}{custom_ids.TWIN}{len(taken)}" if custom_id in taken else custom_id
    taken.add(unique)
    return unique
