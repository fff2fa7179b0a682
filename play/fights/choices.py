"""Declaring by button. Each tap fills in what it can, and a private menu asks for the rest."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import combinations_with_replacement

from data.lists import spells
from grammar.actions.fights import parse_stunt
from play.engine.game import Game
from play.engine.handlers import Notice, performs
from play.engine.rights import require_control, require_gm
from play.fights.current import this_round
from play.fights.names import own_fighters
from play.fights.orders import calming, catching, give_order, order_casting, rearmed, repeated, together, willing
from play.magic.spells import known_spells
from rules.base import names
from rules.base.errors import Refusal
from rules.base.names import names_of
from rules.characters.gear import wielding
from rules.fights import declaring
from rules.fights.actions import Catch, Choose, Deed, Shoot, Try
from rules.fights.fight import Fight, Fighter
from rules.fights.orders import FIGHT, Melee
from rules.fights.round.missiles import RANGES
from rules.magic.casting import as_much_as_helps, can_pay, cost_of
from rules.magic.spells import Casting
from rules.saves.saving_roll import Save, prospect

MOST_LOADOUTS = 8
"""How many of a sheet's weapons the Weapons button pairs up."""


@dataclass(frozen=True)
class Choice:
    label: str
    tap: Choose
    chance: float | None = None


@dataclass(frozen=True)
class Choices:
    question: str
    choices: Sequence[Choice]
    hint: str = ""


@dataclass(frozen=True)
class StuntForm:
    tap: Choose
    name: str


@performs(Choose, system="tnt", instead="/attack or /shot")
@this_round
async def choose(game: Game, tap: Choose, fight: Fight) -> object:
    fighters = _candidates(game, fight, tap)
    own = not tap.fighter and fighters[0] in own_fighters(game, fight)
    if own and tap.deed == "fight":
        for fighter in [each for each in fighters if each.declared in (None, FIGHT)] or fighters:
            give_order(game, fighter, FIGHT)
        return None
    if own and tap.deed == "repeat":
        return _quietly(together([repeated(game, each) for each in fighters]))
    if len(fighters) > 1 and not (own and tap.deed in _MENUS):
        return Choices("For whom?", [Choice(each.name, replace(tap, fighter=each.id)) for each in fighters])
    if tap.deed in _MENUS and not (tap.detail or tap.target):
        return _first_menu(game, fight, tap, fighters)
    outcome = _carry_out(game, fight, replace(tap, fighter=fighters[0].id), fighters[0])
    return _quietly(outcome) if isinstance(outcome, Notice) else outcome


def _candidates(game: Game, fight: Fight, tap: Choose) -> list[Fighter]:
    """The user's own who could do it; for a GM with none, anyone who could."""
    if fighter := fight.fighter(tap.fighter):
        require_gm(game, "run monsters") if fighter.is_monster else require_control(game, fighter.sheet)
        return [fighter]
    own = own_fighters(game, fight)
    for among in (own, fight.fighters if game.is_gm else ()):
        free = [each for each in among if fight.can_choose(each, game.switches)]
        if able := [each for each in free if _can(tap.deed, each)]:
            return able
    if free := [
        each for each in (own or (fight.fighters if game.is_gm else ())) if fight.can_choose(each, game.switches)
    ]:
        raise Refusal(_CANNOT[tap.deed].format(names_of(free, most=4)))
    for fighter in own:
        declaring.check_can_choose(fight, fighter, game.switches)
    raise Refusal("You have no character in this fight. /fight add asks the GM to bring one in.")


def _can(deed: Deed, fighter: Fighter) -> bool:
    tests: dict[Deed, Callable[[], object]] = {
        "shoot": lambda: fighter.is_monster or declaring.missile_weapons(fighter),
        "cast": lambda: known_spells(fighter.sheet) or fighter.is_monster,
        "repeat": lambda: fighter.previous,
        "weapons": lambda: fighter.sheet.weapons,
        "berserk": lambda: not declaring.why_not_berserk(fighter),
    }
    return deed not in tests or bool(tests[deed]())


_CANNOT: dict[Deed, str] = {
    "shoot": "No missile weapon is on the sheet of {}. To throw another, name it: /do shoot orc with axe.",
    "cast": "No listed spell is known to {}. For any other: /do cast fireball level 3 cost 8 damage 5d6 at ogre.",
    "repeat": "There is no earlier shot or spell of {} to repeat.",
    "weapons": "No weapon is on the sheet of {}. Add one with /char edit.",
    "berserk": "Going berserk is beyond {}: it takes a warrior with IQ under 16 and ST over 5.",
}


def _first_menu(game: Game, fight: Fight, tap: Choose, fighters: list[Fighter]) -> Choices:
    """One menu serves all of a player's characters, so that having several costs no further tap."""
    question, hint, menu = _MENUS[tap.deed]
    choices = [
        replace(choice, label=f"{each.name}: {choice.label}") if len(fighters) > 1 else choice
        for each in fighters
        for choice in menu(game, fight, replace(tap, fighter=each.id), each)
    ]
    if not choices:
        raise Refusal(f"{names_of(fighters)} cannot {tap.deed} now. {hint}")
    return Choices(question, choices, hint)


def _targets(game: Game, fight: Fight, tap: Choose, fighter: Fighter) -> list[Choice]:
    enemies = declaring.enemies_of(fighter, fight, game.switches)
    return [Choice(each.name, replace(tap, target=each.id)) for each in enemies]


def _spells(game: Game, fight: Fight, tap: Choose, caster: Fighter) -> list[Choice]:
    castings = (Casting(spell=spell) for spell in known_spells(caster.sheet) or spells())
    return [
        Choice(f"{each} ({cost_of(each, caster.sheet)})", replace(tap, detail=each.spell.name))
        for each in castings
        if can_pay(each, caster.sheet, game.switches)
    ]


def _loadouts(game: Game, fight: Fight, tap: Choose, fighter: Fighter) -> list[Choice]:
    weapons = fighter.sheet.weapons
    places = [place for place, weapon in enumerate(weapons) if weapon.missile != "fired"]
    pairs = combinations_with_replacement(places[:MOST_LOADOUTS], 2)
    loadouts = [(place,) for place in places]
    usable = [*loadouts, *(pair for pair in pairs if not wielding.hindrance(fighter.sheet, [weapons[i] for i in pair]))]
    choices = [
        Choice(" and ".join(weapons[place].name for place in each), replace(tap, detail=" ".join(map(str, each))))
        for each in usable
    ]
    return [*choices, Choice("bare hands", replace(tap, detail="none"))]


_MENUS: dict[Deed, tuple[str, str, Callable[[Game, Fight, Choose, Fighter], list[Choice]]]] = {
    "shoot": ("Shoot at whom?", "For size, English or another weapon: /do shoot rat near small english 1", _targets),
    "cast": ("Cast what?", "For a higher level, or any other spell, use /cast.", _spells),
    "weapons": ("Fight with what?", "Two weapons need their ST and DEX summed.", _loadouts),
}


def _carry_out(game: Game, fight: Fight, tap: Choose, fighter: Fighter) -> object:
    match tap.deed:
        case "fight" | "defend" | "berserk" as kind:
            return give_order(game, fighter, Melee(kind=kind))
        case "flee":
            return give_order(
                game, fighter, declaring.attempt_of(Try("flee"), fighter, game.switches, by_gm=game.is_gm)
            )
        case "stunt":
            if not tap.typed:
                return StuntForm(tap, fighter.name)
            stunt = parse_stunt(tap.typed.get("task", ""), tap.typed.get("roll", ""))
            return give_order(game, fighter, declaring.attempt_of(stunt, fighter, game.switches, by_gm=game.is_gm))
        case "catch":
            return catching(game, fighter, Catch(None if fighter.catching else "first"))
        case "calm":
            return calming(game, fighter, _target(fight, tap))
        case "repeat":
            return repeated(game, fighter)
        case "shoot":
            return _shoot(game, fight, tap, fighter)
        case "cast":
            return _cast(game, fight, tap, fighter)
        case "weapons":
            places = [int(word) for word in tap.detail.split() if word.isdecimal()]
            held = [weapon.name for place in places for weapon in fighter.sheet.weapons[place : place + 1]]
            armed, remarks = rearmed(game, fighter, held)
            order = fighter.declared if isinstance(fighter.declared, Melee) else FIGHT
            return together([give_order(game, armed, order), Notice("", remarks)])


def _shoot(game: Game, fight: Fight, tap: Choose, shooter: Fighter) -> Notice | Choices:
    target = _target(fight, tap)
    shots = {each: declaring.shot_of(Shoot(range=each), shooter, target, by_gm=game.is_gm) for each in RANGES}
    if tap.detail in shots:
        return give_order(game, shooter, shots[tap.detail])
    saves = {each: Save(attributes=("dex",), level=shot.level) for each, shot in shots.items()}
    choices = [
        Choice(
            f"{each.capitalize()} L{save.level}",
            replace(tap, detail=each),
            prospect(save, shooter.sheet, game.switches).chance,
        )
        for each, save in saves.items()
    ]
    return Choices(f"How far is {target.name}?", choices)


def _cast(game: Game, fight: Fight, tap: Choose, caster: Fighter) -> Notice | Choices:
    spell = names.find(tap.detail, spells(), "listed spell")
    if spell.effect == "text":
        return order_casting(game, caster, Casting(spell=spell), None)
    friends = [each for each in fight.side(caster.side) if each.is_present(game.switches)]
    targets = declaring.enemies_of(caster, fight, game.switches) if spell.hostile else friends
    if tap.target or len(targets) == 1:
        target = _target(fight, tap) if tap.target else targets[0]
        casting = as_much_as_helps(spell, caster.sheet, target.sheet, game.switches)
        return order_casting(game, caster, casting, willing(game, caster, target))
    choices = [Choice(each.name, replace(tap, target=each.id)) for each in targets]
    return Choices(f"{spell.name} {'at' if spell.hostile else 'on'} whom?", choices)


def _target(fight: Fight, tap: Choose) -> Fighter:
    if (target := fight.fighter(tap.target)) is None or target.fled:
        raise Refusal("That target has left the fight. Choose again.")
    return target


def _quietly(notice: Notice) -> Notice:
    """The fight's card already shows it to the table."""
    return replace(notice, private=True, replaces=True)
