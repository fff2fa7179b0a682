"""The page of `/help` on playing by post. Its commands belong to `/table`."""

from cogs.core.topics import Example, Topic

HELP = Topic(
    "Playing by post",
    "A deadline shows on every called roll and round, and those who owe a move can get one reminder. With auto, the "
    "bot resolves rounds on standing orders and rolls for the silent, but never a Critical roll. `/undo` takes back "
    "what it did. Nudge, behind a card's GM button, pings those who are awaited.",
    [
        Example("table pace", "A day for each move", gm=True, deadline="24h", remind="6h", auto=True),
        Example("table away", "Not pinged or waited for", until="10 days"),
        Example("table away", "Return sooner", until="back"),
    ],
)
