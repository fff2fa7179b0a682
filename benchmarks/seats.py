"""Tables to measure on, played through the same engine and cards as the bot, without Discord."""

import itertools
import tempfile
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import UTC, datetime
from pathlib import Path

import cogs
from cogs.cards.card import draw
from data.entropy import SystemDice
from data.store import Store
from grammar.saves.asks import parse_ask
from grammar.sheets import read_sheets
from play.engine.engine import Engine, modules_of
from play.engine.users.actor import Actor
from rules.base.actions import Action
from rules.characters.actions import AddCharacters
from rules.saves.actions import RollSave
from rules.table.actions import StartTable

Row = tuple[str, str, str, str, str]
"""The work, our figure, the peer's, their ratio and the goal."""

GM = 1
PLAYERS = (2, 3, 4, 5)
SHEET = "{}, human warrior level 2, ST 13 IQ 10 LK 14 CON 12 DEX 11 CHR 9 SPD 13 POW 8, sabre 3d+4, leather 6 hits"

scale = 1.0
"""How much of its full size each benchmark runs at."""


def scaled(size: int) -> int:
    return max(1, round(size * scale))


class Club:
    """One database of tables, each with a GM and four players."""

    def __init__(self, store: Store, database: Path) -> None:
        self.database = database
        self.engine = Engine(store, SystemDice())
        self._interactions = itertools.count(10**15)
        self._sheets = [read_sheets(SHEET.format(name)) for name in ("Fang", "Gorz", "Osk", "Pip")]
        modules_of(cogs)

    async def play(self, table: int, user: int, action: Action) -> list[object]:
        """From the action to the drawn cards."""
        actor = Actor(user, "player", table, next(self._interactions), datetime.now(UTC), guild=1)
        receipt = await self.engine.perform(actor, [action])
        return [draw(outcome) for outcome in receipt.outcomes]

    async def seat(self, table: int) -> None:
        await self.play(table, GM, StartTable())
        for player, sheet in zip(PLAYERS, self._sheets, strict=True):
            await self.play(table, player, AddCharacters(sheet))

    async def saving_roll(self, table: int) -> None:
        await self.play(table, PLAYERS[0], RollSave(parse_ask("lk 2")))


@asynccontextmanager
async def club(tables: int) -> AsyncIterator[Club]:
    with tempfile.TemporaryDirectory() as folder:
        database = Path(folder) / "bench.db"
        store = await Store.open(database)
        try:
            opened = Club(store, database)
            for table in range(1, tables + 1):
                await opened.seat(table)
            yield opened
        finally:
            await store.close()
