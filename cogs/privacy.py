"""`/privacy` and `/table erase`."""

import discord
from discord import Interaction, app_commands

from cogs.cards.card import Button, Card, File, draw
from cogs.cards.text import mention, plain
from cogs.core.dispatch import play, show
from cogs.core.options import anywhere
from cogs.core.topics import Example, Topic
from cogs.tables import table
from data.backups import DAYS_KEPT
from data.erasure import GRACE
from play.archive.dossier import Dossier
from play.archive.privacy import WHAT_OUTLASTS, TableErasureOffered, UserErasureOffered
from rules.base.names import counted
from rules.table.actions import EraseMine, EraseTable, ExportMine, KeepAll, OfferTableErasure

HELP = Topic(
    "Privacy and erasing",
    95,
    "The bot keeps what is played through it and cannot read your chat. You can have a copy of what it holds about "
    "you, or erase it. Erasing asks first, and cannot be undone.",
    [
        Example("privacy", "The policy, with buttons to export or erase your data"),
        Example("table erase", "Erase this table with its characters and log", gm=True),
    ],
)

POLICY = (
    "**What is kept.** Your Discord id; your characters and portraits; and each command that rolled or changed "
    "something, with its time, channel, dice and words, which may hold your display name. The bot cannot read chat.",
    "**Why, and who sees it.** Only to run your games. Your table sees its log, the GM also sees secret rolls, and "
    "whoever hosts the bot can read its database. The bot sends it nowhere but Discord.",
    f"**For how long.** Until you erase it, the GM erases the table, or {GRACE.days} days after the bot is removed "
    f"from the server. Automatic backups keep a copy for {DAYS_KEPT} more days; the host may keep others.",
)


@app_commands.command()
@anywhere
async def privacy(interaction: Interaction) -> None:
    """See what the bot keeps about you, get a copy, or erase it."""
    contact = f"**Questions and problems** go to {_host(interaction.client.application)}."
    buttons = [Button("Export my data", ExportMine()), Button("Erase my data…", EraseMine())]
    await show(interaction, Card("Privacy", [*POLICY, contact], rows=[buttons], private=True))


@table.command()
async def erase(interaction: Interaction) -> None:
    """Erase this table for good, with its characters and log (GM). Asks first."""
    await play(interaction, OfferTableErasure())


def _host(application: discord.AppInfo | None) -> str:
    owner = application and (application.team.owner_id if application.team else application.owner.id)
    return f"{mention(owner)}, who hosts this bot" if owner else "whoever hosts this bot"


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
        f"You stop being GM of {counted(offer.tables_run, 'table')}, whose games stay." * bool(offer.tables_run),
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
