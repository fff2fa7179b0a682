"""A called shot outside a fight, and the location table."""

from cogs.cards.card import Button, Card, File, draw
from cogs.cards.saves import award_rows, save_working
from cogs.cards.text import dotted, percent, plain, small
from play.shots.aiming import ShotTaken
from play.shots.locations import LocationsShown
from rules.characters.health.injuries import bleeding
from rules.shots.actions import ResetLocations
from rules.shots.hits import BACKSTAB_EASES, CRITICAL_MARGIN


@draw.register
def shot_card(shot: ShotTaken) -> Card:
    hit, result, award = shot.hit, shot.rolled.result, shot.rolled.award
    lines = []
    for text, figures in hit.blow.told() if hit else []:
        lines += [f"**{plain(shot.victim.name)}** {plain(text)}", "" if shot.hides_victim else small(plain(figures))]
    lines.append(dotted((plain(shot.toll), f"**{award}**" if award and award.ap else "")))
    if not shot.hides_attacker:
        lines += [f"{plain(result.save)} {result.verdict}: {save_working(result)}", plain(hit.working) if hit else ""]
    level = f"The {shot.spot.location.name} is level {shot.spot.location.level}"
    if shot.backstab:
        level += f", {BACKSTAB_EASES} lower for a backstab"
    odds = "" if shot.hides_attacker else f" The chance was {percent(result.prospect.chance)}."
    lines.append(small(plain(f"{level}; made by {CRITICAL_MARGIN}, it is critical.{odds}")))
    if hit and shot.victim.id > 0 and hit.looks != "dead" and bleeding(hit.blow.victim.injuries):
        lines.append(small(plain(f"Bleeding costs CON each combat round. To stop it: /do staunch {shot.victim.name}")))
    return Card(plain(shot.headline), lines, "good" if hit else "bad", award_rows([award] if award else []))


@draw.register
def locations_card(shown: LocationsShown) -> Card:
    each = [
        plain(f"{name} {difficulty.replace('level ', 'L')}").replace(" ", "\u00a0")
        for name, difficulty in shown.difficulties.items()
    ]
    title = "This table's own locations" if shown.custom else "The standard locations"
    rows = [[Button("Back to the standard ones (GM)", ResetLocations())] if shown.custom else []]
    if shown.changed:
        kept = "Injuries already on a sheet stay as they are."
        return Card(f"{title} are now in use", [dotted(each), small(kept)], rows=rows)
    advice = "Edit the file in any spreadsheet, save it as CSV, and send it with `/table locations file:` (GM)."
    file = File("locations.csv", shown.file.encode("utf-8" if shown.file.isascii() else "utf-8-sig"))
    return Card(title, [dotted(each), small(advice)], rows=rows, files=[file], private=True)
