"""Exports, and the questions that come before an erasure."""

from cogs.cards.card import Button, Card, File, draw
from cogs.cards.text import plain
from play.archive.dossier import Dossier
from play.archive.exporting import Exported
from play.archive.privacy import WHAT_OUTLASTS, TableErasureOffered, UserErasureOffered
from rules.base import limits
from rules.base.names import counted
from rules.table.actions import EraseMine, EraseTable, KeepAll


@draw.register
def exported_card(exported: Exported) -> Card:
    characters = counted(exported.characters, "character")
    if exported.as_roster:
        file = File("roster.csv", exported.text.encode("utf-8-sig"))
        fits = len(file.content) <= limits.SHEET_FILE.most
        line = "`/char add` reads it back." if fits else "It is too large for `/char add`. Move them as JSON."
        return Card(f"A roster of {characters}", [line], files=[file], private=True)
    file = File("table.json" if exported.whole else "characters.json", exported.text.encode())
    if exported.whole:
        title = f"The whole table, with {characters}"
        use = (
            "`/table import` takes this file in any channel. "
            "It shows foes' MRs and secret rolls, so keep it to yourself."
        )
    elif len(file.content) <= limits.SHEET_FILE.most:
        title, use = f"Your {characters}", "`/char add` takes this file at any table."
    else:
        title, use = f"Your {characters}", "It is too large for `/char add`, but a GM's `/table import` takes it."
    warning = f"**Left out, to fit what an import takes:** {exported.left_out}." if exported.left_out else ""
    return Card(title, [use, warning], files=[file], private=True)


@draw.register
def dossier_card(dossier: Dossier) -> Card:
    held = "Your characters, rolls and log entries from every table. Other people's secrets are left out."
    line = "Nothing is held about you." if dossier.is_empty else held
    return Card("Your data", [line], files=[File(dossier.name, dossier.content)], private=True)


@draw.register
def user_erasure_card(offer: UserErasureOffered) -> Card:
    lines = [
        f"This erases {counted(len(offer.characters), 'character')} and {counted(offer.entries, 'logged command')}, "
        "on every server and in DMs. **It cannot be undone.**",
        plain(", ".join(offer.characters)),
        f"You stop being GM of {counted(offer.tables_run, 'table')}, whose games stay." if offer.tables_run else "",
        "To leave a character with its table, hand it over first with `/char give`.",
        WHAT_OUTLASTS,
    ]
    buttons = [Button("Erase for good", EraseMine(offer.user), "danger"), Button("Cancel", KeepAll())]
    return Card("Erase all your data?", lines, "bad", [buttons], private=True)


@draw.register
def table_erasure_card(offer: TableErasureOffered) -> Card:
    lines = [
        f"This erases the table of <#{offer.channel}>: {counted(offer.characters, 'character')}, its fights, saved "
        "things and whole log, with those of the threads that play at it. **It cannot be undone.**",
        "`/table export` gives you a copy first.",
    ]
    buttons = [Button("Erase for good", EraseTable(offer.table.id), "danger"), Button("Cancel", KeepAll())]
    return Card("Erase this table?", lines, "waiting", [buttons], private=True)
