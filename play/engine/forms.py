"""What the handlers of forms share."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from rules.base.errors import Refusal
from rules.base.names import EVERYONE


@contextmanager
def giving_back(typed: Mapping[str, str]) -> Iterator[None]:
    """Discord closes a form for good, so a refusal carries what was typed in it."""
    try:
        yield
    except Refusal as refusal:
        if written := [text for text in typed.values() if text]:
            refusal.message = "\n".join((refusal.message, "You wrote:", *written))
        raise


def who_in(typed: Mapping[str, str]) -> str | None:
    """A form's `who`, as a command takes it. From a menu, it has a name on each line."""
    names = typed.get("who", "").strip().splitlines()
    return EVERYONE[0] if EVERYONE[0] in names else ", ".join(names) or None
