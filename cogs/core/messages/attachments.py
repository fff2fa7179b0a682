"""Keeps a card's files within the size that Discord takes where it is sent."""

import asyncio
import io
import zipfile
from dataclasses import replace

from cogs.cards.card import Card, File
from cogs.cards.text import plain


async def fitted(card: Card, limit: int) -> Card:
    """A file of over `limit` bytes is zipped, or left out if even that is too large. The card says which."""
    if all(len(file.content) <= limit for file in card.files):
        return card
    files, lines = [], list(card.lines)
    for file in card.files:
        if len(file.content) <= limit:
            files.append(file)
            continue
        too_large = f"**{plain(file.name)}** is over the {limit / 2**20:.3g} MiB that Discord takes here"
        zipped = await asyncio.to_thread(_zipped, file)
        if len(zipped.content) <= limit:
            files.append(zipped)
            lines.append(f"{too_large}, so it is zipped. Unzip it before use.")
        else:
            lines.append(f"{too_large}, even when zipped, so it is left out. Ask the bot's host for it.")
    return replace(card, lines=lines, files=files)


def _zipped(file: File) -> File:
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(file.name, file.content)
    return File(f"{file.name}.zip", content.getvalue(), file.alt)
