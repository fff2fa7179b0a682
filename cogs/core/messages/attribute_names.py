"""Shows attributes by the names of the table's edition. Everything before this point writes ST, IQ and POW."""

from dataclasses import replace

from cogs.cards.card import Button, Card, ControlRow, Menu
from rules.table.rulesets import Renaming


def renamed(card: Card, renaming: Renaming) -> Card:
    """A code block stays as it is, since it quotes what a user typed."""
    if not renaming:
        return card
    return replace(
        card,
        title=renaming(card.title),
        lines=[line if line.startswith("```") else renaming(line) for line in card.lines],
        rows=[_row(row, renaming) for row in card.rows],
        terms={renaming(term): renaming(meaning) for term, meaning in card.terms.items()},
    )


def _row(row: ControlRow, renaming: Renaming) -> ControlRow:
    def button(each: Button) -> Button:
        return replace(each, label=renaming(each.label), description=renaming(each.description))

    if isinstance(row, Menu):
        return replace(row, placeholder=renaming(row.placeholder), choices=list(map(button, row.choices)))
    return list(map(button, row))
