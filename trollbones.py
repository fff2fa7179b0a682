"""Trollbones, a Discord bot for Tunnels & Trolls. These are its only public Python names."""

from pathlib import Path
from typing import TYPE_CHECKING

from data.entropy import SystemDice
from grammar.dice.expressions import parse_rolls
from rules.base.chance import Dice
from rules.base.errors import Refusal
from rules.dice.evaluation import roll_all
from rules.dice.results import RollResult

if TYPE_CHECKING:
    from discord import Client

__all__ = ["Dice", "Refusal", "create_bot", "roll"]

_SYSTEM_DICE = SystemDice()


def roll(text: str, dice: Dice | None = None) -> RollResult:
    """Roll dice as `/roll` would. The result has a `total`, and its `str()` is the working.

    Text that cannot be rolled raises `Refusal`, a `ValueError` that says why.
    """
    return roll_all(parse_rolls(text), _SYSTEM_DICE if dice is None else dice)


def create_bot(database: Path, dice: Dice | None = None) -> "Client":
    """The Discord client, not yet started, keeping its games in the SQLite file `database`."""
    from bot import client

    return client.create_bot(database, dice)
