"""The one path that every action takes: a transaction, its rights, its rule and its journal entry."""

import importlib
import pkgutil
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass
from types import ModuleType

import play
from data.store import Store
from play.engine.actor import Actor
from play.engine.consent import handle_or_ask
from play.engine.game import Game
from play.engine.handlers import WATCHERS
from rules.base import limits
from rules.base.actions import Action
from rules.base.chance import Dice
from rules.base.errors import Refusal


@dataclass(frozen=True)
class Receipt:
    """What a command came to. By the time anyone holds this, it is on the disk."""

    outcomes: Sequence[object]
    veto: int | None = None
    """Its journal entry, if the GM is to be offered a veto."""


class Engine:
    def __init__(self, store: Store, dice: Dice) -> None:
        self.store = store
        self._dice = dice
        modules_of(play)

    async def perform(self, actor: Actor, actions: Sequence[Action], said: str = "") -> Receipt:
        """Perform all of the actions, or none. `said` is the command as typed."""
        limits.ACTIONS.check(len(actions))
        async with self.transaction(actor) as game:
            if game.is_repeat:
                raise Refusal("That has already been done, and was not done again. /log shows the result.")
            outcomes = await handle_or_ask(game, actions, said)
            outcomes += [outcome for watcher in WATCHERS for outcome in watcher(game)]
            await game.write()
        if game.erased:
            await self.store.vacuum()
        return Receipt(outcomes, game.entry if game.vetoable else None)

    @asynccontextmanager
    async def transaction(self, actor: Actor) -> AsyncIterator[Game]:
        """The game as it stands. Everyone else waits meanwhile, so send nothing from inside the block."""
        async with self.store.transaction() as transaction:
            yield await Game.open(transaction, actor, self._dice)


def modules_of(package: ModuleType) -> list[ModuleType]:
    """Import all of a package, so that each module registers what it offers."""
    found = pkgutil.walk_packages(package.__path__, f"{package.__name__}.")
    return [importlib.import_module(module.name) for module in found]
