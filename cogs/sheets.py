"""`/char add`, `/char edit` and the message menu: a sheet as the player already has it."""

import discord
from discord import Interaction, app_commands

from cogs.characters import char, person
from cogs.core.dispatch import play
from cogs.core.options import Name
from cogs.core.topics import Example, Topic
from cogs.core.uploads import read_aside, text_in
from play.characters.reading import characters_in, characters_or_foes_in
from rules.base import limits
from rules.base.errors import Refusal
from rules.characters.actions import AddByForm, AddCharacters, EditByForm, EditCharacter
from rules.characters.sheets import Reading
from rules.fights.actions import StartFight

FOES_TEXT = limits.Limit(20_000, "an encounter is at most {} characters of text")

HELP = Topic(
    "Sheets and files",
    32,
    "`/char add` reads a sheet as you already have it, or a whole party. With no options it opens a form, which keeps "
    "a paste's line breaks; `file` takes text, markdown, CSV or an export. For one already posted, open the message's "
    "menu and choose Apps, then Import sheet or foes. `/table import` takes the file that `/table export` makes.",
    [
        Example("char edit", "Change only what you name", who="Fang", changes="CON 9/12, level 3, dirk 2d+1"),
        Example("table export", "Your characters as a file; for the GM, the whole table"),
        Example("table export", "The party for a spreadsheet", gm=True, format="csv"),
    ],
)


@char.command()
async def add(
    interaction: Interaction,
    sheet: str | None = None,
    file: discord.Attachment | None = None,
    player: discord.User | None = None,
) -> None:
    """Add characters from their sheets. With no text or file, opens a form to paste into.

    Args:
        sheet: Fang, human warrior level 2, ST 13 LK 14 CON 12, sabre 3d+4, leather 6 hits
        file: Text, markdown, a CSV or TSV roster, or an export
        player: Who plays them, if not you (GM)
    """
    owner = person(player) if player else 0
    if sheet and file:
        raise Refusal("Give either a sheet or a file. To add both, use the command twice.")
    if not (text := await text_in(interaction, file, limits.SHEET_FILE) if file else sheet):
        return await play(interaction, AddByForm(owner))
    reading = await read_aside(interaction, lambda: characters_in(text, typed=file is None))
    return await play(interaction, AddCharacters(reading, owner))


@char.command()
async def edit(interaction: Interaction, changes: str | None = None, who: Name | None = None) -> None:
    """Change a character's sheet. With no changes, opens all of it in a form.

    Args:
        changes: CON 9/12, level 3, dirk 2d+1, name: Fang the Bold
        who: The character; by default your active one
    """
    await play(interaction, EditCharacter(changes, who=who) if changes else EditByForm(who=who))


@app_commands.context_menu(name="Import sheet or foes")
async def import_message(interaction: Interaction, message: discord.Message) -> None:
    text = await _text_of(interaction, message)
    found = await read_aside(interaction, lambda: characters_or_foes_in(text))
    if not isinstance(found, Reading):
        FOES_TEXT.check(len(text))
        return await play(interaction, StartFight(text))
    if all(sheet.stated == {"name"} for sheet in found.sheets):
        raise Refusal("I found no character sheet or foes in that message.")
    return await play(interaction, AddCharacters(found, author=0 if message.author.bot else message.author.id))


async def _text_of(interaction: Interaction, message: discord.Message) -> str:
    """Its text files if it has any, as a long paste becomes one; otherwise its words, forwarded ones included."""
    parts: list[discord.Message | discord.MessageSnapshot] = [message, *message.message_snapshots]
    files = [file for part in parts for file in part.attachments]
    embeds = [embed for part in parts for embed in part.embeds if embed.type == "rich"]
    words = [part.content for part in parts] + [
        text or "" for embed in embeds for text in (embed.title, embed.description)
    ]
    words += [f"{field.name}: {field.value}" for embed in embeds for field in embed.fields]
    texts = [file for file in files if (file.content_type or "text").startswith(("text", "application/json"))]
    if not texts and any(words):
        return "\n".join(filter(None, words))
    if not files:
        raise Refusal("That message has no text to read.")
    limits.SHEET_FILE.check(sum(file.size for file in texts))
    return "\n\n".join([await text_in(interaction, file, limits.SHEET_FILE) for file in texts or files])
