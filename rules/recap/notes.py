"""What only a character's player and the GM can read."""

from typing import ClassVar

from rules.base import limits
from rules.base.values import Record, RecordId, belonging_tag

PRIVATE_NOTES = limits.Limit(4_000, "a character's private notes have at most {} characters")


class PrivateNotes(Record):
    """They are kept apart from the sheet, so that nothing which shows a sheet can show them."""

    KIND: ClassVar[str] = "private note"

    character: RecordId
    text: str

    @property
    def tag(self) -> str:
        return belonging_tag(self.character)
