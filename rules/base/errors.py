"""The ways in which the bot says no. Messages are plain text, name the cause and say what to do next."""

from collections.abc import Mapping

from rules.base.actions import Tap

UNKNOWN_BUTTON = "This release of the bot does not know that button. Use the command again."


class Refusal(ValueError):
    """Something asked for cannot be done, and nothing has changed. `offers` are labelled ways forward."""

    def __init__(self, message: str, offers: Mapping[str, Tap] | None = None) -> None:
        super().__init__(message)
        self.message = message
        self.offers = offers or {}


class NotationError(Refusal):
    """Text that could not be read, with the place where reading stopped and an example that works."""

    def __init__(self, message: str, text: str, position: int, example: str) -> None:
        super().__init__(message)
        self.text = text
        self.position = position
        self.example = example

    @property
    def pointer(self) -> str:
        """Two lines no wider than a phone: the text around the fault, and a caret under it."""
        start = max(0, self.position - 20)
        lead = "…" if start else ""
        excerpt = "".join(char if char.isprintable() else " " for char in self.text[start : start + 30])
        tail = "…" if len(self.text) > start + 30 else ""
        return f"{lead}{excerpt}{tail}\n{' ' * (len(lead) + self.position - start)}^"

    def __str__(self) -> str:
        return f"{self.message}\n{self.pointer}\nTry: {self.example}"
