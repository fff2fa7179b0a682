"""A table's lists: the files to edit, and what was read from one."""

from collections.abc import Iterator
from functools import singledispatch

from cogs.cards.card import Button, Card, File, draw, rows_of
from cogs.cards.text import dotted, plain, small
from grammar.lists.writing import powers_of
from play.table.lists import ListChanged, ListsChanged, ListsShown
from rules.base.names import names_of
from rules.characters.gear.items import Armour, Item, Weapon
from rules.characters.growth.kindreds import Kindred
from rules.characters.ratings import CombatDice
from rules.characters.spellbook import Spell
from rules.fights.foes import FoeSpec
from rules.lists.actions import KeepOnlySent, ResetList
from rules.lists.lists import Entry
from rules.table.actions import Undo

IN_FULL = 25
"""How many of a list's new rows are shown with their figures."""


@draw.register
def lists_card(shown: ListsShown) -> Card:
    lines = [
        dotted((f"**{each.name.title()}** {each.size:,}", f"{each.own:,} of this table's own" if each.own else ""))
        for each in shown.lists
    ]
    advice = "Edit a file in any spreadsheet and send it with `/table lists` (GM). A row replaces the one of its name."
    # Excel takes a file for UTF-8 only if it is marked.
    files = [
        File(f"{each.name}.csv", each.file.encode("utf-8" if each.file.isascii() else "utf-8-sig"))
        for each in shown.lists
    ]
    resets = [Button(f"Reset the {each.name}", ResetList(each.name)) for each in shown.lists if each.can_be_reset]
    return Card("This table's lists", [*lines, small(advice)], rows=rows_of(resets, 3), files=files, private=True)


@draw.register
def lists_changed_card(changed: ListsChanged) -> Card:
    entries = [entry for each in changed.changes for entry in (*each.added, *each.replaced)]
    lines = [line for each in changed.changes for line in _change(each)]
    buttons = [Button("Undo", Undo(changed.entry))] if entries else []
    buttons += [
        Button(f"Remove the other {each.others:,} from the {each.name}", KeepOnlySent(each.name, changed.entry))
        for each in changed.changes
        if each.others
    ]
    return Card(
        "The lists have changed" if entries else "The lists already had all that",
        [*lines, *(small(plain(remark)) for remark in changed.remarks)],
        "good",
        rows_of(buttons, 2),
        private=any(each.name == "monsters" for each in changed.changes) or any(map(_has_a_secret, entries)),
    )


def _has_a_secret(entry: Entry) -> bool:
    return isinstance(entry, Item) and entry.secret is not None


def _change(change: ListChanged) -> Iterator[str]:
    """A spell that leaves something to the GM comes first, as the one to check."""
    yield f"**{change}**"
    entries = sorted([*change.replaced, *change.added], key=lambda each: not (isinstance(each, Spell) and each.for_gm))
    for entry in entries[:IN_FULL]:
        figures, *reading = as_read(entry)
        yield f"**{plain(entry.name)}**: {plain(figures)}"
        yield from (small(plain(line)) for line in reading)
    if rest := entries[IN_FULL:]:
        yield plain(f"And {names_of(rest, most=IN_FULL)}.")


@singledispatch
def as_read(entry: object) -> list[str]:
    """Its figures, and then any lines on what it does."""
    raise NotImplementedError(f"no list holds a {type(entry).__name__}")


@as_read.register
def _spell(spell: Spell) -> list[str]:
    figures = f"level {spell.level}, cost {spell.cost}{' a point' if spell.scales == 'point' else ''}"
    return [figures, *(spell.reading or [spell.text and f"For the GM: {spell.text}"])]


@as_read.register
def _item(item: Item) -> list[str]:
    figures: list[object] = []
    if isinstance(item, Weapon):
        figures = [CombatDice(dice=item.dice, adds=item.adds), f"ST {item.st}", f"DEX {item.dex}", item.missile]
        figures += ["two-handed" if item.two_handed else "", "magic" if item.magic else ""]
    elif isinstance(item, Armour):
        figures = [f"{item.hits} hits", f"ST {item.st}", "magic" if item.magic else ""]
    figures += [f"{item.price_of(item.per)}{f' for {item.per}' if item.per > 1 else ''}", f"weight {item.weight}"]
    applies = "; ".join(powers_of(item))
    reading = (applies and f"Applies: {applies}", item.note and f"For the GM: {item.note}")
    return [", ".join(str(each) for each in figures if each), *reading]


@as_read.register
def _kindred(kindred: Kindred) -> list[str]:
    return [", ".join(kindred.differences) or "as a human"]


@as_read.register
def _monster(foe: FoeSpec) -> list[str]:
    number = "" if foe.count == "1" or foe.per_delver else f", {foe.count} of them"
    return [str(foe).partition(f"{foe.name}: ")[2] + number, foe.notes and f"For the GM: {foe.notes}"]
