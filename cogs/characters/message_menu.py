"""Apps, then Import sheet or foes: reads a message that is already in the channel."""

import re
from functools import partial

import discord
from discord import Interaction, app_commands

from cogs.core.dispatch import answers_refusals, play
from cogs.core.messages.posted import texts_in
from cogs.core.uploads import listed_items, read_aside, text_in
from play.characters.reading import characters_or_foes_in
from rules.base import limits
from rules.base.errors import Refusal
from rules.characters.actions import AddCharacters
from rules.characters.sheets import Reading
from rules.fights.actions import StartFight

FOES_TEXT = limits.Limit(20_000, "an encounter is at most {} characters of text")


@app_commands.context_menu(name="Import sheet or foes")
@answers_refusals
async def import_message(interaction: Interaction, message: discord.Message) -> None:
    text = await _text_of(message)
    found = await read_aside(partial(characters_or_foes_in, known=await listed_items(interaction)), text)
    if not isinstance(found, Reading):
        FOES_TEXT.check(len(text))
        return await play(interaction, StartFight(text))
    if all(sheet.stated == {"name"} for sheet in found.sheets):
        raise Refusal("I found no character sheet or foes in that message.")
    return await play(interaction, AddCharacters(found, author=0 if message.author.bot else message.author.id))


async def _text_of(message: discord.Message) -> str:
    """Its text files if it has any, as a long paste becomes one; otherwise its words, forwarded ones included."""
    parts: list[discord.Message | discord.MessageSnapshot] = [message, *message.message_snapshots]
    files = [file for part in parts for file in part.attachments]
    texts = [file for file in files if (file.content_type or "text").startswith(("text", "application/json"))]
    if not texts and (words := _words_of(parts)):
        return words
    if not files:
        raise Refusal("That message has no text to read.")
    limits.SHEET_FILE.check(sum(file.size for file in texts))
    return "\n\n".join([await text_in(file, limits.SHEET_FILE) for file in texts or files])


def _words_of(parts: list[discord.Message | discord.MessageSnapshot]) -> str:
    embeds = [embed for part in parts for embed in part.embeds if embed.type == "rich"]
    words = [part.content for part in parts]
    words += [text or "" for embed in embeds for text in (embed.title, embed.description)]
    words += [f"{field.name}: {field.value}" for embed in embeds for field in embed.fields]
    words += [re.sub(r"(?m)^-# ", "", text) for part in parts for text in texts_in(part.components)]
    return "\n".join(filter(None, words))
