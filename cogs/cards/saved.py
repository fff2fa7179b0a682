"""What a user has saved."""

from itertools import groupby

from cogs.cards.card import Button, Card, draw, menus_of
from cogs.cards.text import plain
from play.saved.keeping import SavedList
from rules.base.names import counted
from rules.saved.actions import UseChosen
from rules.saved.entries import Saved

NOTHING = "Nothing yet. Try `/saved add name: sneak text: sr dex 2`."


def gist(saved: Saved) -> str:
    if saved.call:
        return f"call {saved.text}"
    return f"{counted(len(saved.rows), 'row')} on {saved.text}" if saved.rows else saved.text


@draw.register
def saved_card(listing: SavedList) -> Card:
    lines = []
    for whose, entries in groupby(listing.entries, key=lambda entry: entry[0]):
        lines += [f"__{plain(whose)}__", *(f"**{plain(saved.name)}**: {plain(gist(saved))}" for _, saved in entries)]
    choices = [Button(saved.name, UseChosen(saved.id), description=gist(saved)) for _, saved in listing.entries]
    return Card("Saved", lines or [NOTHING], rows=menus_of("Use one…", choices, rows=4), private=True)
