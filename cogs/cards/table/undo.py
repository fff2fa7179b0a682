"""What an undo or a veto took back, and how things now stand."""

from cogs.cards.card import Card, Reversal, draw
from cogs.cards.table.log import in_brief
from cogs.cards.text import DIVIDER, dotted, plain, small
from play.engine.undo import TakenBack

MOST_LISTED = 12


@draw.register
def taken_back_card(taken: TakenBack) -> Card:
    restored = [f"**{plain(name)}** {dotted(map(plain, values))}" for name, values in taken.restored[:MOST_LISTED]]
    if more := len(taken.restored[MOST_LISTED:]):
        restored.append(small(f"And {more:,} more, as they were."))
    lines = [*(each for line in taken.lines for each in in_brief(line, struck=True))]
    if restored:
        lines += [DIVIDER, small("Restored"), *restored]
    return Card(taken.word, lines, private=taken.private, reverses=Reversal(taken.word, taken.interaction))
