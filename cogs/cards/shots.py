"""A called shot outside a fight, and the location table."""

from cogs.cards.card import Button, Card, File, draw
from cogs.cards.rolls import award_rows, save_working
from cogs.cards.text import dotted, percent, plain, small
from play.shots.aiming import ShotTaken
from play.shots.locations import LocationsShown
from rules.characters.injuries import bleeding
from rules.shots.actions import ResetLocations
from rules.shots.hits import BACKSTAB_EASES, CRITICAL_MARGIN


@draw.register
def shot_card(shot: ShotTaken) -> Card:
    hit, result, award = shot.hit, shot.rolled.result, shot.rolled.award
    lines = []
    for text, figures in hit.blow.told() if hit else []:
        lines += [f"**{plain(shot.victim.name)}** {plain(text)}", small(plain(figures * (not shot.hides_victim)))]
    lines.append(dotted((plain(shot.toll), f"**{award}**" if award and award.ap else "")))
    if not shot.hides_attacker:
        lines += [f"{plain(result.save)} {result.verdict}: {save_working(result)}", plain(hit.working) if hit else ""]
    level = f"The {shot.spot.location.name} is level {shot.spot.location.level}"
    level += f", {BACKSTAB_EASES} lower for a backstab" * shot.backstab
    odds = f" The chance was {percent(result.prospect.chance)}." * (not shot.hides_attacker)
    lines.append(small(plain(f"{level}; made by {CRITICAL_MARGIN}, it is critical.{odds}")))
    if hit and shot.victim.id > 0 and hit.looks != "dead" and bleeding(hit.blow.victim.injuries):
        lines.append(small(plain(f"Bleeding costs CON each combat round. To stop it: /do staunch {shot.victim.name}")))
    return Card(plain(shot.headline), lines, "good" if hit else "bad", award_rows([award] if award else []))


@draw.register
def locations_card(shown: LocationsShown) -> Card:
    each = [
        plain(f"{row.name} {row.d20:+}" if shown.d20 else f"{row.name} L{row.level}").replace(" ", "\u00a0")
        for row in shown.locations
    ]
    advice = "Edit the file in any spreadsheet, save it as CSV, and send it with `/table locations file:` (GM)."
    kept = "Injuries already on a sheet stay as they are." * shown.changed
    title = "This table's own locations" if shown.custom else "The standard locations"
    return Card(
        f"{title} are now in use" if shown.changed else title,
        [dotted(each), small(kept or advice)],
        rows=[[Button("Back to the standard ones (GM)", ResetLocations())] * shown.custom],
        files=[]
        if shown.changed
        else [File("locations.csv", shown.file.encode("utf-8" if shown.file.isascii() else "utf-8-sig"))],
        private=not shown.changed,
    )
