"""What can be asked of a table's lists."""

from dataclasses import dataclass

from rules.base.actions import Action, Tap
from rules.lists.lists import ListName, ListsRead


@dataclass(frozen=True)
class ShowLists(Action, stored_as="ShowLists"):
    pass


@dataclass(frozen=True)
class AddToLists(Action, stored_as="AddToLists"):
    read: ListsRead


@dataclass(frozen=True)
class KeepOnlySent(Tap, stored_as="KeepOnlySent", code="listonly"):
    """Remove from a list whatever its latest file did not hold."""

    name: ListName
    version: int
    """The journal entry that took the file in."""


@dataclass(frozen=True)
class ResetList(Tap, stored_as="ResetList", code="listreset"):
    name: ListName
