"""The list of adventures, and what came of adding one."""

from cogs.cards.card import Button, Card, ControlRow, draw, menus_of, rows_of
from cogs.cards.text import plain, small
from play.adventures.library import AdventureAdded, Catalogue
from rules.adventures.actions import OpenAdventure, ShowAdventure
from rules.base.names import counted

MOST_BUTTONS = 4


@draw.register
def added_card(added: AdventureAdded) -> Card:
    errors = [f"**Line {each.line}:** {plain(each.message)}" for each in added.errors]
    warnings = [small(plain(f"Line {each.line}, warning: {each.message}")) for each in added.warnings]
    if (volume := added.volume) is None:
        return Card(f"{counted(len(errors), 'fault')}: nothing was kept", [*errors, *warnings], "bad", private=True)
    read = counted(added.places, "place")
    if added.is_plain:
        read += ", read as a plain book: its rolls and fights are offered, and nothing is applied unasked"
    start = [
        Button("Play it solo", OpenAdventure(volume.key, True)),
        Button("Run it", OpenAdventure(volume.key, False)),
    ]
    lines = [f"{read}. `/adventure playtest` shows how it ends.", *warnings]
    return Card(plain(f"{'Replaced' if added.replaced else 'Added'}: {volume.name}"), lines, "good", [start], True)


@draw.register
def catalogue_card(catalogue: Catalogue) -> Card:
    volumes = catalogue.volumes
    lines = [line for each in volumes for line in (f"**{plain(each.name)}**", small(plain(each.blurb)))]
    lines.append("`/adventure add` brings in another, for the GM or in a DM.")
    rows: list[ControlRow] = []
    if catalogue.playing:
        lines.insert(0, f"Being played here: {plain(catalogue.playing)}")
        rows.append([Button("Show where we are", ShowAdventure(), "primary")])
    else:
        plays = [
            Button(f"Play {each.name}", OpenAdventure(each.key, solo=True), "primary")
            for each in volumes
            if each.suits_one
        ]
        runs = [Button(f"Run {each.name}", OpenAdventure(each.key, solo=False)) for each in volumes]
        rows += _offered("Play solo…", plays) + _offered("Run for the table…", runs if catalogue.for_gm else [])
    return Card("Adventures", lines, rows=rows, private=True)


def _offered(placeholder: str, buttons: list[Button]) -> list[ControlRow]:
    return rows_of(buttons) if len(buttons) <= MOST_BUTTONS else menus_of(placeholder, buttons, 3)
