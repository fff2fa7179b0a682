"""The parts of a sheet that each game system draws in its own way."""

from collections.abc import Callable
from dataclasses import dataclass

from rules.characters.character import Character
from rules.table.rulesets import System
from rules.table.table import Table


@dataclass(frozen=True)
class SheetView:
    numbers: Callable[[Character, Table], list[str]]
    """The lines between who the character is and what they carry."""
    summary: Callable[[Character, Table], str]


SHEET_VIEWS: dict[System, SheetView] = {}
