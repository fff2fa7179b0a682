"""Asking what has happened, and keeping notes."""

from dataclasses import dataclass

from rules.base.actions import Action, Tap


@dataclass(frozen=True)
class ShowRecap(Action, stored_as="ShowRecap"):
    pass


@dataclass(frozen=True)
class WriteChronicle(Tap, stored_as="WriteChronicle", code="chronicle"):
    pass


@dataclass(frozen=True)
class ShowNotes(Action, stored_as="ShowNotes"):
    pass


@dataclass(frozen=True)
class EditNotes(Tap, stored_as="EditNotes", code="notes"):
    """Opens the form, and is also its submission."""

    character: int
    version: int = 0
    """The journal entry that wrote the notes which the form was opened on."""
