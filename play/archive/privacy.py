"""Handing a user all that is held about them, erasing it, and erasing a table."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TypeVar

from data.backups import DAYS_KEPT
from data.erasure import Archive, History
from data.tallies import luck_at
from play.archive.dossier import dossier_on
from play.archive.erasure import UserData
from play.engine.game import Game
from play.engine.handlers import Notice, performs
from play.engine.worker import Work
from rules.base.errors import Refusal
from rules.base.values import Record
from rules.characters.character import Character
from rules.table.actions import EraseMine, EraseTable, ExportMine, KeepAll, OfferTableErasure
from rules.table.table import Table

R = TypeVar("R", bound=Record)

WHAT_OUTLASTS = (
    f"Messages already posted stay in Discord. The host's automatic backups keep a copy for {DAYS_KEPT} more days."
)


@dataclass(frozen=True)
class UserErasureOffered:
    user: int
    characters: list[str]
    entries: int
    tables_run: int


@dataclass(frozen=True)
class TableErasureOffered:
    table: Table
    channel: int
    characters: int


@performs(ExportMine, needs_table=False)
async def export_mine(game: Game, _: ExportMine) -> Work:
    user, tables = game.actor.user, []
    for history in _histories(game):
        owners = {each.id: each.owner for each in _current(history, Character)}
        luck = [each for each in luck_at(game.journal, history.table, owners) if each.user == user]
        tables.append((history, luck))
    return Work(dossier_on, (user, game.actor.name, tables), private=True)


@performs(EraseMine, needs_table=False)
async def erase_mine(game: Game, tap: EraseMine) -> object:
    if tap.confirmed_by != game.actor.user:
        return _what_would_go(game)
    with game.store.writing() as writer:
        archive = Archive(writer.connection)
        for history in _histories(game):
            data = UserData(history, game.actor.user, game.actor.name)
            if data.is_their_dm:
                archive.erase_table(history.table)
            else:
                archive.rewrite(history, data.erased())
    game.erased = True
    return Notice("Your data is erased", [WHAT_OUTLASTS], private=True, replaces=True)


@performs(OfferTableErasure, needs_table=False)
async def offer_table_erasure(game: Game, _: OfferTableErasure) -> TableErasureOffered:
    return TableErasureOffered(_erasable_table(game), game.table_id, len(game.characters))


@performs(EraseTable, needs_table=False)
async def erase_table(game: Game, tap: EraseTable) -> list[Notice]:
    if _erasable_table(game).id != tap.table:
        raise Refusal("That button was for an earlier table. This one is untouched.")
    with game.store.writing() as writer:
        Archive(writer.connection).erase_table(game.table_id)
    game.erased = True
    return [
        Notice("The table is erased", [WHAT_OUTLASTS], private=True, replaces=True),
        Notice(f"{game.actor.name} has erased this table", ["/table start begins a new one."]),
    ]


@performs(KeepAll, needs_table=False)
async def keep_all(game: Game, _: KeepAll) -> Notice:
    return Notice("Nothing was erased", private=True, replaces=True)


def _erasable_table(game: Game) -> Table:
    if game.table_if_any is None:
        raise Refusal("There is no table here to erase. /privacy erases your own rolls.")
    # Manage Channels is known only for the channel that the command is used in.
    if not (game.is_gm or (game.actor.manages_channel and game.table_id == game.actor.channel)):
        raise Refusal("Only the GM, or a member with Manage Channels in the table's own channel, can erase it.")
    return game.table


def _histories(game: Game) -> Iterator[History]:
    archive = Archive(game.journal.connection)
    for table in archive.tables_knowing(game.actor.user):
        yield archive.history(table)


def _current(history: History, kind: type[R]) -> list[R]:
    return [kind.model_validate_json(row.body) for row in history.rows if row.kind == kind.KIND and row.body]


def _what_would_go(game: Game) -> UserErasureOffered:
    user, characters, entries, tables_run = game.actor.user, [], 0, 0
    for history in _histories(game):
        characters += [each.name for each in _current(history, Character) if each.owner == user]
        entries += sum(entry.user_id == user for entry in history.entries)
        tables_run += any(user in each.gms and each.guild for each in _current(history, Table))
    return UserErasureOffered(user, characters, entries, tables_run)
