"""Tending injuries: staunching them, and the GM's setting them by hand."""

from collections.abc import Sequence
from typing import Literal

from play.engine.game import Game
from play.engine.handlers import Notice, performs
from play.engine.systems import acting_or_run, monsters, save_sheet
from play.engine.users.rights import named_one, require_alive
from play.fights.current import current_fight, fight_of, is_fighting
from play.fights.names import fighters_named
from play.fights.orders import give_order
from play.shots.locations import locations_of
from rules.base import names
from rules.base.errors import Refusal
from rules.characters.character import Character
from rules.characters.health.ability import why_helpless
from rules.characters.health.injuries import Injuries, Severity, bleeding, improved, mending, staunched
from rules.fights.orders import Stunt
from rules.saves.saving_roll import Save
from rules.shots.actions import SetInjury, Staunch
from rules.shots.hits import suffering, with_injuries
from rules.shots.locations import Location, Spot, find_spot


@performs(SetInjury, gm="set an injury by hand")
async def set_injury(game: Game, action: SetInjury) -> Notice:
    locations, lines = await locations_of(game), []
    for sheet in acting_or_run(game, action.who):
        if action.now in ("staunched", "improved", "healed"):
            injuries = _tended(sheet, action, locations)
            news = ", ".join(mending(sheet.injuries, injuries)) or f"{action.location or 'injuries'} {action.now}"
        elif not action.location:
            raise Refusal(f"Say which location is {action.now}, such as left arm.")
        else:
            injuries = _inflicted(sheet, find_spot(action.location, locations), action.now)
            news = suffering(sheet, injuries[-1], game.table.ruleset)
        after, dropped = with_injuries(sheet, injuries)
        save_sheet(game, after)
        if dropped:
            news += f". Drops the {names.listed(list(dropped))}"
        lines.append(f"{sheet.name}: {news}")
        game.log(lines[-1])
    return Notice("", lines)


def _inflicted(sheet: Character, spot: Spot, now: Severity | Literal["severed"]) -> Injuries:
    """It takes the place of any injury there, even a worse one."""
    injury = spot.injury("maimed" if now == "severed" else now, severed=now == "severed")
    return (*(each for each in sheet.injuries if each.location != spot.name), injury)


def _tended(sheet: Character, action: SetInjury, locations: Sequence[Location]) -> Injuries:
    if not sheet.injuries:
        raise Refusal(f"{sheet.name} has no injuries.")
    tended = names.matches(action.location, sheet.injuries) if action.location else list(sheet.injuries)
    if len(tended) != 1 and action.location:
        name = action.location if tended else find_spot(action.location, locations).name
        tended = [names.find(name, sheet.injuries, f"injury of {sheet.name}'s")]
    after = []
    for injury in sheet.injuries:
        if injury not in tended:
            after.append(injury)
        elif action.now == "staunched":
            after += staunched((injury,))
        elif action.now == "improved" and (better := improved(injury)):
            after.append(better)
    if tuple(after) == sheet.injuries:
        why = (
            "is not bleeding there" if action.now == "staunched" else "has lost that part, which only “healed” restores"
        )
        raise Refusal(f"{sheet.name} {why}.")
    return tuple(after)


@performs(Staunch, system="tnt", instead="/wound")
async def staunch(game: Game, action: Staunch) -> Notice:
    """In a fight it takes a round and a level 1 IQ roll. With time to spare, anyone can bind a wound."""
    if action.patient and names.fold(action.patient) not in ("me", "myself", "self"):
        patient = names.find(action.patient, [*game.characters, *monsters(game)], "character")
    else:
        patient = named_one(game, action.who)
    if not bleeding(require_alive(game, patient).injuries):
        raise Refusal(f"{patient.name} is not bleeding.")
    if is_fighting(game, action.who):
        fight = current_fight(game)
        healer = fighters_named(game, fight, action.who)[0]
        if fight.fighter(patient.id) is None:
            raise Refusal(f"{patient.name} is not in this fight.")
        save = Save(attributes=("iq",))
        healer.sheet.require("iq")
        return give_order(
            game, healer, Stunt(kind="stunt", save=save, task=f"staunch {patient.name}", patient=patient.id)
        )
    if patient.id < 0 or fight_of(game, patient):
        raise Refusal(f"{patient.name} is in a fight, so it takes someone else in it, or the GM's /injury.")
    if not game.is_gm and why_helpless(healer_sheet := named_one(game, action.who), game.switches):
        raise Refusal(
            f"{healer_sheet.name} is in no state to bind a wound. Someone else can: /do staunch {patient.name}."
        )
    game.save(patient.but(injuries=staunched(patient.injuries)))
    game.log(news := f"{patient.name}'s wounds are bound, and the bleeding stops")
    game.allow_veto()
    return Notice(news)
