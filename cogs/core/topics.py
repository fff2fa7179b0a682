"""What `/help` is made of. The pages stand beside their commands, and are listed in `cogs.families`."""

from collections.abc import Sequence
from dataclasses import dataclass


class Example:
    """A command that works as shown. A test runs each topic's examples, in order, at the demo table."""

    def __init__(self, command: str, does: str, /, *, gm: bool = False, **options: str | int | bool) -> None:
        self.command = command
        self.does = does
        self.gm = gm
        self.options = options

    def __str__(self) -> str:
        return " ".join((f"/{self.command}", *(f"{name}: {value}" for name, value in self.options.items())))


@dataclass(frozen=True)
class Topic:
    title: str
    text: str
    """Markdown."""
    examples: Sequence[Example]
