"""A change as release 0.1.0 stored it, in cards and in requests that may still be waiting."""

from typing import Literal

from rules.base.attributes import Attribute
from rules.base.values import Value
from rules.consequences.tree import COINS, Change, Coin, Condition, Consequence, Span


class ReleasedChange(Value):
    what: Attribute | Coin | Literal["ap", "mr", "adds", "life"]
    how: Literal["+", "-", "="]
    amount: str
    lasting: bool = False
    rounds: int | None = None

    @property
    def nodes(self) -> Consequence:
        """None for a timed change that could never be applied."""
        has_maximum = self.what not in ("ap", "adds", *COINS)
        change = Change(self.what, self.how, self.amount, "moves" if self.lasting and has_maximum else "stays")
        if self.rounds is None:
            return (change,)
        return (Condition(parts=(change,), duration=Span(str(self.rounds), "round")),) if change.can_be_held else ()
