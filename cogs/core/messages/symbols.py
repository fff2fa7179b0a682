"""What Discord draws only by id: the bot's dice, which are emojis of its own, and mentions of its commands."""

import asyncio
import io
import logging
import re
from dataclasses import replace
from functools import cache

import aiohttp
import discord
from discord.ext import commands

from cogs.cards.card import Card
from cogs.cards.text import DICE
from cogs.core.messages.paging import fits_one_page

FACES = {f"die{face}": face for face in range(1, 7)}
"""By the name of its emoji."""
SIDE = 128
_PIPS = {1: "4", 2: "26", 3: "246", 4: "0268", 5: "02468", 6: "023568"}
"""The squares of a grid of three by three."""
_COMMAND = re.compile(r"(?<![\\`])`/([a-z0-9 -]+)`")

log = logging.getLogger(__name__)


class Symbols:
    """Until it has loaded, and wherever that failed, dice stay digits and commands stay text."""

    def __init__(self) -> None:
        self._dice: dict[str, str] = {}
        self._commands: dict[str, str] = {}

    async def load(self, bot: commands.Bot) -> None:
        for part, loading in (("command mentions", self._load_commands), ("dice emojis", self._load_dice)):
            try:
                await loading(bot)
            except (discord.HTTPException, aiohttp.ClientError, OSError) as error:
                log.warning("Cards will do without %s until the next start: %s", part, error)

    def drawn(self, card: Card) -> Card:
        """An id is long, so a card that they would push over a page goes without."""
        lines = [_COMMAND.sub(self._mention, DICE.sub(self._faces, line)) for line in card.lines]
        drawn = replace(card, lines=lines)
        return drawn if fits_one_page(drawn) else card

    def _mention(self, command: re.Match[str]) -> str:
        return self._commands.get(command[1], command[0])

    def _faces(self, throw: re.Match[str]) -> str:
        return "".join(self._dice[face] for face in re.findall("[1-6]", throw[1])) if self._dice else throw[0]

    async def _load_commands(self, bot: commands.Bot) -> None:
        ids = {command.name: command.id for command in await bot.tree.fetch_commands()}
        for command in bot.tree.walk_commands():
            name = command.qualified_name
            if isinstance(command, discord.app_commands.Command) and (id := ids.get(name.split()[0])):
                self._commands[name] = f"</{name}:{id}>"

    async def _load_dice(self, bot: commands.Bot) -> None:
        """Discord keeps an application's emojis, so each is uploaded once."""
        emojis = {emoji.name: emoji for emoji in await bot.fetch_application_emojis()}
        for name, face in FACES.items():
            if name not in emojis:
                image = await asyncio.to_thread(die_picture, face)
                emojis[name] = await bot.create_application_emoji(name=name, image=image)
        self._dice = {str(face): str(emojis[name]) for name, face in FACES.items()}


@cache
def die_picture(face: int) -> bytes:
    """A PNG in bone, with an outline for light themes. A six, which is spite, has red pips."""
    from PIL import Image, ImageDraw

    side = 3 * SIDE  # Pillow draws jagged edges, which shrinking smooths.
    picture = Image.new("RGBA", (side, side))
    pen = ImageDraw.Draw(picture)
    margin, radius = side * 0.04, side * 0.095
    pen.rounded_rectangle((margin, margin, side - margin, side - margin), side * 0.18, "#F6F0E0", "#57503F", side // 32)
    for square in map(int, _PIPS[face]):
        x, y = (side * (0.27 + 0.23 * step) for step in (square % 3, square // 3))
        pen.ellipse((x - radius, y - radius, x + radius, y + radius), "#B3261E" if face == 6 else "#201D17")
    png = io.BytesIO()
    picture.reduce(3).save(png, "PNG")
    return png.getvalue()
