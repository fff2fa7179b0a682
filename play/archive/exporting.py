"""Exporting a table, or a player's own characters."""

from dataclasses import dataclass

from data.archive.export import Export, write_export
from grammar.sheets import write_roster
from play.archive.exportable import exportable_records, with_belongings
from play.archive.importing import RECORDS, contents_of
from play.engine.game import Game
from play.engine.handlers import performs
from play.engine.systems import supplementary_fields
from play.saves.secrets import Secret
from rules.base import limits
from rules.base.errors import Refusal
from rules.base.values import Record
from rules.characters.character import Character
from rules.table.actions import ExportTable


@dataclass(frozen=True)
class Exported:
    text: str
    as_roster: bool
    whole: bool
    characters: int
    left_out: str = ""
    """What had to stay behind, for the file to be one that an import takes."""


@performs(ExportTable)
async def export_table(game: Game, action: ExportTable) -> Exported:
    """The GM gets the whole table, and a player their own characters and what is kept for those alone."""
    records = await exportable_records(game)
    if game.is_gm:
        export = Export(game.table, records)
    elif own := [each for each in game.characters if each.owner == game.actor.user]:
        export = Export(None, [each.without_secrets() for each in with_belongings(own, records)])
    else:
        raise Refusal("You have no character at this table to export. Only the GM can export the whole table.")
    if action.as_roster:
        return Exported(write_roster(export.characters, supplementary_fields), True, game.is_gm, len(export.characters))
    text, left_out = _fitted(game, export)
    return Exported(text, False, game.is_gm, len(export.characters), contents_of(left_out) if left_out else "")


def _fitted(game: Game, export: Export) -> tuple[str, list[Record]]:
    """A file within the limits of an import, and the records that there was no room for."""
    if len(export.records) <= RECORDS.most and _excess(text := write_export(export, game.table_id)) <= 0:
        return text, []
    spare = _most_wanted_first(game, export)
    left_out = [spare.pop() for _ in range(len(export.records) - RECORDS.most)]
    while True:
        text = write_export(Export(export.table, [*export.characters, *spare]), game.table_id, indent=False)
        if (excess := _excess(text)) <= 0:
            return text, left_out
        if not spare:
            raise Refusal("The characters alone are over the 8 MiB that an import takes. Shorten their notes.")
        while spare and excess > 0:
            left_out.append(spare.pop())
            excess -= _size(left_out[-1])


def _most_wanted_first(game: Game, export: Export) -> list[Record]:
    """All but the characters. Last come the secret rolls of those with no place at the table, the oldest last."""
    seated = {*game.table.gms, *(each.owner for each in export.characters)}

    def rank(record: Record) -> tuple[int, int]:
        if isinstance(record, Secret):
            return 1 if record.user in seated else 2, -record.id
        return 0, _size(record)

    return sorted((each for each in export.records if not isinstance(each, Character)), key=rank)


def _excess(text: str) -> int:
    return len(text.encode()) - limits.TABLE_FILE.most


def _size(record: Record) -> int:
    return len(record.model_dump_json().encode())
