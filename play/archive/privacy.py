"""Handing a user all that is held about them, erasing it, and erasing a table."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial

from data.archive import erasure
from data.archive.erasure import Register
from data.backups import DAYS_KEPT
from play.archive.dossier import dossier_on
from play.archive.erasure import erase_user
from play.engine.engine import Engine, Errand
from play.engine.game import Game
from play.engine.handlers import Notice, performs
from play.engine.users.actor import Actor
from rules.base.errors import Refusal
from rules.characters.character import Character
from rules.table.actions import EraseMine, EraseTable, ExportMine, KeepAll, OfferTableErasure
from rules.table.table import Table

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
async def export_mine(game: Game, _: ExportMine) -> Errand:
    actor = game.actor
    return Errand(lambda engine: engine.store.run(dossier_on, engine.store, actor.user, actor.name))


@performs(EraseMine, needs_table=False)
async def erase_mine(game: Game, tap: EraseMine) -> UserErasureOffered | Errand:
    if tap.confirmed_by != game.actor.user:
        return await _what_would_go(game)
    return Errand(partial(_erase_mine, game.actor))


async def _erase_mine(actor: Actor, engine: Engine) -> Notice:
    begun = await engine.store.run(Register(engine.store).begin, "user", actor.user)
    with _to_be_finished():
        await erase_user(engine, begun, actor.user, actor.name)
        await engine.store.run(Register(engine.store).clear_scraps)
    return Notice("Your data is erased", [WHAT_OUTLASTS], private=True, replaces=True)


@performs(OfferTableErasure, needs_table=False)
async def offer_table_erasure(game: Game, _: OfferTableErasure) -> TableErasureOffered:
    return TableErasureOffered(_erasable_table(game), game.table_id, len(game.characters))


@performs(EraseTable, needs_table=False)
async def erase_table(game: Game, tap: EraseTable) -> list[Notice]:
    if _erasable_table(game).id != tap.table:
        raise Refusal("That button was for an earlier table. This one is untouched.")
    begun = Register(game.store).begin("table", game.table_id)
    with _to_be_finished():
        erasure.erase_table(game.store, game.table_id, begun)
        Register(game.store).clear_scraps()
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


@contextmanager
def _to_be_finished() -> Iterator[None]:
    try:
        yield
    except Refusal:
        raise Refusal("The erasure has begun but was interrupted. The bot will finish it as soon as it can.") from None


async def _what_would_go(game: Game) -> UserErasureOffered:
    user = game.actor.user
    characters, entries, tables_run = [], 0, 0
    for table in game.journal.tables_knowing(user):
        characters += [each.name for each in await game.every_at(table, Character) if each.owner == user]
        entries += game.journal.count_by(table, user)
        tables_run += any(user in each.gms and each.guild for each in await game.every_at(table, Table))
    return UserErasureOffered(user, characters, entries, tables_run)
