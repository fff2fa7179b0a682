"""The recap, the chronicle and the form for private notes."""

from cogs.cards.card import Button, Card, Field, File, Form, draw
from cogs.cards.links import card_link
from cogs.cards.table.log import in_brief
from cogs.cards.text import DIVIDER, clipped, dotted, plain, small
from play.recap.chronicle import Chronicle
from play.recap.notes import NotesForm
from play.recap.recap import Outstanding, Recap
from rules.base.names import counted, listed
from rules.home.actions import FromScreen
from rules.recap.actions import WriteChronicle
from rules.table.actions import ShowLog


@draw.register
def recap_card(recap: Recap) -> Card:
    """What is owed comes last, where a phone shows it."""
    events = [
        line for entry in recap.events for line in in_brief(clipped(entry.lines[0], 300), struck=entry.undone)[:2]
    ]
    lines = [small(f"You last acted <t:{recap.since}:R>.")] if recap.since else []
    lines += [small("Earlier events are in the log.")] if recap.has_more else []
    lines += events or ["Nothing has happened since."]
    if recap.sheets:
        lines += [DIVIDER, *(f"**{plain(name)}** {plain(dotted(changes))}" for name, changes in recap.sheets.items())]
    lines += [DIVIDER, *(map(_owed, recap.owed) if recap.owed else [small("Your characters owe no move.")])]
    buttons = [Button("The log", ShowLog())]
    if recap.is_gm:
        buttons += [Button("What is waiting", FromScreen()), Button("Chronicle", WriteChronicle())]
    return Card("While you were away", lines, "waiting" if recap.owed else "plain", [buttons], private=True)


def _owed(move: Outstanding) -> str:
    link = card_link("Go to the card", move.record, move.channel)
    return f"**{plain(listed(move.names, most=4))}** to {plain(clipped(move.what, 100))}. {link}"


@draw.register
def chronicle_card(chronicle: Chronicle) -> Card:
    line = "It leaves out secrets, private threads and whatever was undone, so your players can read it."
    file = File("chronicle.md", chronicle.text.encode())
    return Card(f"The chronicle of {counted(chronicle.days, 'day')} of play", [line], files=[file], private=True)


@draw.register
def notes_form(form: NotesForm) -> Form:
    field = Field("notes", "Only its player and the GM read these", form.text, long=True, required=False)
    return Form(f"{form.name}'s private notes", form.submit, [field])
