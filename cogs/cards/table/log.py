"""A page of the log."""

from cogs.cards.card import MENU_SIZE, Button, Card, Menu, draw
from cogs.cards.text import DIVIDER, dotted, mention, plain, small
from data.journal import Entry
from play.table.log import LogPage
from rules.saves.actions import Reveal
from rules.table.actions import ShowLog


@draw.register
def log_card(page: LogPage) -> Card:
    lines = [line for entry in page.entries for line in _entry(entry, page)]
    hidden = page.hidden[-MENU_SIZE:]
    reveal = Menu("Reveal a secret roll", [Button(secret.lines[0], Reveal(secret.id)) for secret in hidden])
    turns = [Button("Older", ShowLog(page.entries[0].id))] if page.has_older else []
    turns += [] if page.is_newest else [Button("Newest", ShowLog())]
    return Card(
        "The log", lines or ["Nothing has happened here yet."], rows=[reveal, turns], private=True, replaces=True
    )


def _entry(entry: Entry, page: LogPage) -> list[str]:
    where = f"<#{entry.channel_id}>" if entry.channel_id != page.channel else ""
    marks = ("secret" if entry.secret else "", "undone" if entry.undone else "")
    who = mention(entry.user_id) if entry.user_id else ""
    told = [each for line in entry.lines for each in in_brief(line, struck=entry.undone)]
    return [DIVIDER, small(dotted((f"<t:{entry.at}:R>", who, where, *marks))), *told]


def in_brief(line: str, *, struck: bool = False) -> list[str]:
    """A line of the log as what happened, and under it each detail in small print."""
    parts = [f"~~{plain(each)}~~" if struck else plain(each) for each in line.split(". ") if each.strip()]
    return [*parts[:1], *map(small, parts[1:])]
