"""The card that ends a fight."""

from cogs.cards.card import Button, Card, Field, Form, Live, draw
from cogs.cards.text import plain, small
from play.fights.spoils import SpoilsCard, SpoilsForm
from rules.base.names import counted, listed
from rules.fights.actions import BookSpoils, ChangeSpoils


@draw.register
def spoils_card(shown: SpoilsCard) -> Card:
    spoils = shown.spoils
    live = Live(spoils.id, spoils.channel, shown.fresh)
    if shown.withdrawn:
        return Card("", [small("The end of the fight was undone.")], "spent", live=live)
    title = f"The fight is over after {counted(spoils.rounds, 'round')}"
    lines = [f"Slain: {plain(listed(list(spoils.slain)))}" if spoils.slain else "No foe was slain."]
    if not spoils.sharers:
        return Card(title, [*lines, "Nobody who fought is alive to gain by it."], "bad", live=live)
    lines.append(f"**{spoils.ap_each:,} AP each** for {plain(listed(list(spoils.names)))}")
    lines.append(small(f"{spoils.ap:,} AP shared among {len(spoils.sharers)}"))
    if spoils.loot.in_copper:
        odd = ", and the odd coppers to the first" if spoils.purses[0] != spoils.purses[-1] else ""
        lines += [f"**{spoils.purses[-1]} each**", small(f"Loot of {spoils.loot}{odd}")]
    if spoils.booked:
        return Card(title, [*lines, "Booked."], "good", live=live)
    buttons = [Button("Book AP", BookSpoils(spoils.id), "success"), Button("Loot and AP…", ChangeSpoils(spoils.id))]
    return Card(title, [*lines, "Waiting for the GM to book it."], "waiting", [buttons], live=live)


@draw.register
def spoils_form(form: SpoilsForm) -> Form:
    spoils = form.spoils
    loot = Field(
        "loot", "Loot to share", str(spoils.loot) if spoils.loot.in_copper else "", "300 gp, 4d6 sp", required=False
    )
    return Form("Loot and AP", ChangeSpoils(spoils.id), [loot, Field("ap", "AP to share", str(spoils.ap))])
