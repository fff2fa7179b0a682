"""Which of a table's records travel in its file."""

from collections.abc import Sequence

from data.fields import ids_in
from play.engine.game import Game
from rules.base.values import Record
from rules.characters.character import Character
from rules.saves.awards import Award
from rules.table.table import Table


async def exportable_records(game: Game) -> list[Record]:
    """A file holds the table's own record apart."""
    kinds = (kind for kind in Record.KINDS.values() if kind is not Table and not kind.DISPOSABLE)
    return [record for kind in kinds for record in await game.every(kind, lambda each: each.is_exported)]


def with_belongings(characters: Sequence[Character], records: Sequence[Record]) -> list[Record]:
    """A belonging, such as a portrait or a saved roll, names one `character`, no other record and no private thread."""
    ids = {character.id for character in characters}
    kept = (each for each in records if getattr(each, "character", None) in ids and not isinstance(each, Award))
    return [
        *characters,
        *(each for each in kept if ids_in(each) - {each.id} <= ids and not getattr(each, "channel", None)),
    ]
