"""The parts of a sheet that each game system draws in its own way."""

from collections.abc import Callable
from dataclasses import dataclass

from rules.characters.character import Character
from rules.table.rulesets import System
from rules.table.table import Table


@dataclass(frozen=True)
class SheetView:
    vitals: Callable[[Character, int], list[str]]
    """What damage comes off, with bars of that length."""
    numbers: Callable[[Character, Table], list[str]]
    """What the character rolls and fights with."""
    arms: Callable[[Character, Table], list[str]]
    progress: Callable[[Character, Table], list[str]]
    """Experience and coins."""
    summary: Callable[[Character, Table], str]
    """What a GM wants at a glance, after the vitals."""


SHEET_VIEWS: dict[System, SheetView] = {}
