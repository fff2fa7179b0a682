"""Damage, healing and rewards, as they are asked for."""

from dataclasses import dataclass

from rules.base.actions import Action
from rules.consequences.changes import Change


@dataclass(frozen=True)
class Adjust(Action, stored_as="Adjust"):
    changes: tuple[Change, ...]
