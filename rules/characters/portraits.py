"""A character's picture."""

from typing import ClassVar

from rules.base.values import Record, RecordId, belonging_tag


class Portrait(Record):
    """A small copy of an uploaded picture, kept because Discord's own links to uploads expire."""

    KIND: ClassVar[str] = "portrait"

    character: RecordId
    webp: str
    """The picture, in base 64."""

    @property
    def tag(self) -> str:
        return belonging_tag(self.character)
