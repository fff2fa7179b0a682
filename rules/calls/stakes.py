"""What success or failure at a called roll brings."""

from rules.base.values import Value
from rules.consequences.changes import Change
from rules.saves.saving_roll import Option


class Stakes(Value):
    """The GM's words, and whatever in them the bot acts on."""

    text: str = ""
    changes: tuple[Change, ...] = ()
    then: tuple[Option, ...] = ()
    """The alternatives of a follow-up roll."""
    then_failure: "Stakes | None" = None
    """What missing the follow-up brings: `then con 2 or 1d6 damage`."""
