"""`/table export` and `/table import`."""

from typing import Literal

import discord
from discord import Interaction

from cogs.cards.card import Card, File, draw
from cogs.core.dispatch import play
from cogs.core.uploads import text_in
from cogs.tables import table
from data.export import is_json
from play.archive.exporting import Exported
from rules.base import limits
from rules.base.errors import Refusal
from rules.base.names import counted
from rules.table.actions import ExportTable, OfferImport


@table.command()
async def export(interaction: Interaction, format: Literal["json", "csv"] = "json") -> None:
    """Get your characters as a file; for the GM, the whole table.

    Args:
        format: json (the default) for /table import, or csv for a spreadsheet
    """
    await play(interaction, ExportTable(as_roster=format == "csv"))


@table.command(name="import")
async def import_(interaction: Interaction, file: discord.Attachment) -> None:
    """Bring in an exported table (GM). Shows what would change first.

    Args:
        file: The JSON file that /table export made
    """
    text = await text_in(interaction, file, limits.TABLE_FILE)
    if not is_json(text):
        raise Refusal("That is not the JSON file that /table export makes. For a sheet or a roster, use /char add.")
    await play(interaction, OfferImport(text))


@draw.register
def exported_card(exported: Exported) -> Card:
    characters = counted(exported.characters, "character")
    if exported.as_roster:
        file = File("roster.csv", exported.text.encode("utf-8-sig"))
        return Card(f"A roster of {characters}", ["`/char add` reads it back."], files=[file], private=True)
    file = File("table.json" if exported.whole else "characters.json", exported.text.encode())
    if not exported.whole:
        return Card(f"Your {characters}", ["`/char add` takes this file at any table."], files=[file], private=True)
    lines = [
        "`/table import` takes this file in any channel. It shows foes' MRs and secret rolls, so keep it to yourself."
    ]
    if len(file.content) > limits.TABLE_FILE.most:
        lines.append("**It is over the 8 MiB that an import takes.** Remove some portraits or notes, and export again.")
    return Card(f"The whole table, with {characters}", lines, files=[file], private=True)
