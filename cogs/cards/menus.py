"""More choices than a menu holds, a page at a time; and the field of a form that picks characters."""

from collections.abc import Callable, Mapping, Sequence

from cogs.cards.card import MENU_SIZE, Button, ControlRow, Field, FieldOption, Menu
from cogs.cards.text import clipped
from rules.base.actions import Tap
from rules.base.names import EVERYONE

MENUS_A_PAGE = 5
ACROSS = 3
"""As many short buttons as fit across a phone."""


def paged_menus(shelves: Mapping[str, Sequence[Button]], page: int, turn_to: Callable[[int], Tap]) -> list[ControlRow]:
    """A menu for each shelf, or several for a long one. Pages count from 1, and one more menu leads to the others."""
    menus = [menu for heading, choices in shelves.items() for menu in _menus(heading, choices)]
    pages = [menus[start : start + MENUS_A_PAGE] for start in range(0, len(menus), MENUS_A_PAGE)]
    if len(pages) <= 1:
        return list(menus)
    page = min(max(page, 1), len(pages))
    # With more pages than a menu holds, those around this one are offered.
    first = max(0, min(page - MENU_SIZE // 2, len(pages) - MENU_SIZE))
    turns = [
        Button(f"Page {number}", turn_to(number), description=_span(each[0].choices[0], each[-1].choices[-1]))
        for number, each in list(enumerate(pages, 1))[first : first + MENU_SIZE]
    ]
    return [*pages[page - 1], Menu(f"Page {page} of {len(pages)}: turn to…", turns)]


def who_field(label: str, names: Sequence[str], placeholder: str = "Everyone") -> Field:
    """A menu of names or, where there are too many for one, a box."""
    options = [FieldOption("Everyone", EVERYONE[0]), *(FieldOption(name, name) for name in dict.fromkeys(names))]
    if len(options) > MENU_SIZE:
        return Field("who", label, placeholder="Names with commas between, or all", required=False)
    return Field("who", label, placeholder=placeholder, required=False, options=options, many=True)


def _menus(heading: str, choices: Sequence[Button]) -> list[Menu]:
    parts = [choices[start : start + MENU_SIZE] for start in range(0, len(choices), MENU_SIZE)]
    return [Menu(f"{heading} ({_span(part[0], part[-1])})" if len(parts) > 1 else heading, part) for part in parts]


def _span(first: Button, last: Button) -> str:
    return f"{clipped(first.label, 20)} to {clipped(last.label, 20)}"
