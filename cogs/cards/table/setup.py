"""A table's GMs and rules."""

from cogs.cards.card import Button, Card, draw
from cogs.cards.text import mention, small
from play.table.setup import GmsChanged, TableRules, TableStarted
from play.table.vote import WITHDRAW
from rules.home.actions import FromScreen, OpenSheet
from rules.table.actions import RollEveryDie
from rules.table.switches import Switches
from rules.table.table import Table

SCREEN = Button("GM's screen", FromScreen())


@draw.register
def started_card(started: TableStarted) -> Card:
    table = started.table
    lines = [
        f"{_gms(table)} · Rules: **{table.preset}**",
        "**Players:** join, and then play from your sheet.",
        "**GM:** your screen starts encounters and shows what is waiting.",
        small("These buttons keep working, so pin this card. `/help` has the commands."),
    ]
    joins = [Button(label, tap, "primary") for label, tap in started.joins.items()]
    return Card("The table is open", lines, "good", [joins, [Button("My sheet", OpenSheet()), SCREEN]])


@draw.register
def gms_card(changed: GmsChanged) -> Card:
    return Card("The GM has changed", [_gms(changed.table)])


@draw.register
def rules_card(rules: TableRules) -> Card:
    table, usual = rules.table, rules.preset.switches
    lines = [_gms(table)]
    for name in table.switch_names:
        field, word = Switches.model_fields[name], table.switches.word(name)
        differs = f" (the preset has {usual.word(name)})" if word != usual.word(name) else ""
        lines.append(f"`{name}` **{word}**{differs}\n{small(field.description or '')}")
    withdraw = [Button(WITHDRAW, RollEveryDie())] if table.switches.shortcut_in_use else []
    return Card(f"{table.preset}: {rules.preset.about}", lines, rows=[withdraw], private=True)


def _gms(table: Table) -> str:
    return f"GM: {', '.join(map(mention, table.gms))}" if table.gms else "No GM: anyone can take over with /table start"
