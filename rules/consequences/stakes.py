"""Someone's own words, together with what the bot read in them."""

from typing import Self

from rules.base.values import Value
from rules.consequences.reader import Reader
from rules.consequences.released import ReleasedChange
from rules.consequences.tree import Consequence, FollowUp
from rules.consequences.wording import worded
from rules.saves.saving_roll import Option


class Stakes(Value):
    text: str = ""
    applies: str = ""
    """The consequence, in its own wording."""
    for_gm: tuple[str, ...] = ()
    """The sentences that sound like a consequence, but were not read whole."""
    changes: tuple[ReleasedChange, ...] = ()
    then: tuple[Option, ...] = ()
    then_failure: "Stakes | None" = None
    """With `changes` and `then`, the reading that release 0.1.0 stored, which its cards keep."""

    @classmethod
    def of(cls, consequence: Consequence) -> Self:
        """For a follow-up roll, which has nobody's own words."""
        return cls(applies=worded(consequence))

    @property
    def wording(self) -> str:
        return self.applies or worded(self._as_released)

    @property
    def reading(self) -> list[str]:
        """What is shown under the words, before anyone rolls."""
        applies = [f"Applies: {self.wording}"] if self.wording else []
        return [*applies, f"For the GM: {' '.join(self.for_gm)}"] if self.for_gm else applies

    def consequence(self, reader: Reader) -> Consequence:
        return reader.consequence(self.applies) if self.applies else self._as_released

    @property
    def _as_released(self) -> Consequence:
        changes = tuple(node for change in self.changes for node in change.nodes)
        missed = self.then_failure._as_released if self.then_failure else ()
        return (*changes, FollowUp(self.then, missed=missed)) if self.then else changes
