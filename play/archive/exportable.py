"""Which of a table's records travel in its file."""

from collections.abc import Sequence

from data.renumbering import ids_in
from play.engine.consent import Request
from play.engine.game import Game
from play.fights.rounds import Rounds
from play.fights.spoils import Spoils
from play.saves.secrets import Secret
from play.table.vote import Vote
from rules.base.values import Record
from rules.calls.call import Call
from rules.characters.character import Character
from rules.feats.offers import Offer
from rules.fights.fight import Fight
from rules.fights.rework import LastRound
from rules.saves.awards import Award
from rules.table.table import PendingImport, Table

_STAYING = (Table, PendingImport, Request, Offer, Vote, Spoils, Rounds, LastRound)
"""Kinds that only a posted button can reach, and the table's own record, which a file holds apart."""


def is_exportable(record: Record) -> bool:
    """What is over and done with stays behind, as the log does."""
    match record:
        case Award():
            return record.status in ("held", "secret")
        case Secret():
            return not record.revealed
        case Call() | Fight():
            return bool(record.tag)
    return not isinstance(record, _STAYING)


async def exportable_records(game: Game) -> list[Record]:
    kinds = (kind for kind in Record.KINDS.values() if kind not in _STAYING)
    return [record for kind in kinds for record in await game.every(kind) if is_exportable(record)]


def with_belongings(characters: Sequence[Character], records: Sequence[Record]) -> list[Record]:
    """A belonging, such as a portrait or a saved roll, names one `character`, no other record and no private thread."""
    ids = {character.id for character in characters}
    kept = (each for each in records if getattr(each, "character", None) in ids and not isinstance(each, Award))
    return [
        *characters,
        *(each for each in kept if ids_in(each) - {each.id} <= ids and not getattr(each, "channel", None)),
    ]
