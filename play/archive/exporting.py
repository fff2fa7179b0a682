"""Exporting a table, or a player's own characters."""

from dataclasses import dataclass

from data.export import Export, write_export
from grammar.sheets import write_roster
from play.archive.exportable import exportable_records, with_belongings
from play.engine.game import Game
from play.engine.handlers import performs
from play.engine.systems import supplementary_fields
from rules.base.errors import Refusal
from rules.table.actions import ExportTable


@dataclass(frozen=True)
class Exported:
    text: str
    as_roster: bool
    whole: bool
    characters: int


@performs(ExportTable)
async def export_table(game: Game, action: ExportTable) -> Exported:
    """The GM gets the whole table, and a player their own characters and what is kept for those alone."""
    records = await exportable_records(game)
    if game.is_gm:
        export = Export(game.table, records)
    elif own := [each for each in game.characters if each.owner == game.actor.user]:
        export = Export(None, with_belongings(own, records))
    else:
        raise Refusal("You have no character at this table to export. Only the GM can export the whole table.")
    if action.as_roster:
        text = write_roster(export.characters, supplementary_fields)
    else:
        text = write_export(export, game.table_id)
    return Exported(text, action.as_roster, game.is_gm, len(export.characters))
