"""An action that could not be done once the dice were down."""

from cogs.cards.card import Card, draw
from cogs.cards.text import plain, small
from play.engine.rehearsal import Skipped


@draw.register
def skipped_card(action: Skipped) -> Card:
    lines = [*map(plain, action.reason.splitlines()), small("The dice were already down, and they stand.")]
    return Card("Skipped", lines, "bad", private=action.private)
