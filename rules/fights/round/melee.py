"""Step 3. Each fighter rolls weapon dice and adds, and each side's rolls are summed."""

from dataclasses import dataclass

from rules.base.faces import added
from rules.base.values import unvalidated
from rules.characters.adds import personal_adds
from rules.characters.gear.wielding import melee_weapons
from rules.characters.ratings import CombatDice
from rules.dice.berserk import roll_berserk
from rules.dice.shortcuts import ALL, Shortcut, in_halves, parse_shortcut
from rules.fights.attacks import is_magical, melee_attack, rated_attack, working_of
from rules.fights.orders import Melee
from rules.fights.report import MeleeRoll
from rules.fights.round.fatigue import is_spent
from rules.fights.round.scene import Combatant, Scene
from rules.fights.round.sixes import count_sixes, venom_of

_new_roll = unvalidated(MeleeRoll)


@dataclass(slots=True)
class _Throw:
    """Those who roll together: one fighter, a horde, or under a shortcut all of a side's plain fighters."""

    name: str
    members: list[Combatant]
    attack: CombatDice
    stance: str


def roll_melee(scene: Scene) -> None:
    shortcut = parse_shortcut(scene.switches.dice)
    throws = _throws(scene)
    is_shortened = shortcut != ALL
    for throw in _pooled(scene, throws) if is_shortened else throws:
        if throw.stance == "berserk":
            _roll_berserk(scene, throw)
        elif is_shortened and not _faces_matter(throw):
            _roll_shortened(scene, throw, shortcut)
        else:
            _roll(scene, throw)


def _throws(scene: Scene) -> list[_Throw]:
    contested = set(filter(scene.is_contested, scene.melees))
    groups: dict[tuple[str, object], list[Combatant]] = {}
    for who in scene.standing():
        if isinstance(who.order, Melee) and who.melee in contested:
            fighter = who.fighter
            is_rated = fighter.sheet.mr is not None
            who.wielded = [] if is_rated else melee_weapons(fighter.sheet)
            rolls_with: object = who
            if is_rated and fighter.horde:
                rolls_with = (who.side, who.melee, fighter.horde, fighter.specials, fighter.poison, fighter.traits)
            groups.setdefault((_stance(who, who.order), rolls_with), []).append(who)
    return [_throw(scene, members, stance) for (stance, _), members in groups.items()]


def _stance(who: Combatant, order: Melee) -> str:
    """A standing order to go berserk lapses once the warrior is spent."""
    kind = order.kind
    return "fight" if kind == "berserk" and not who.fighter.berserk and is_spent(who.sheet) else kind


def _throw(scene: Scene, members: list[Combatant], stance: str) -> _Throw:
    first = members[0]
    if len(members) == 1:
        return _Throw(first.name, members, melee_attack(first.as_it_stood, scene.switches, first.wielded), stance)
    attack = rated_attack([member.as_it_stood for member in members], scene.switches)
    return _Throw(f"horde of {len(members)} {first.fighter.horde}", members, attack, stance)


def _faces_matter(throw: _Throw) -> bool:
    first = throw.members[0]
    return bool(first.fighter.specials or venom_of(first.fighter, first.wielded))


def _pooled(scene: Scene, throws: list[_Throw]) -> list[_Throw]:
    """A side's plain dice become one pool, and its defenders' another. Magic weapons pool apart where that matters."""
    pools: dict[object, _Throw] = {}
    for throw in throws:
        first = throw.members[0]
        apart = throw.stance == "berserk" or _faces_matter(throw)
        by_magic = scene.magic_matters and is_magical(first.as_it_stood, first.wielded)
        key = first if apart else (first.side, first.melee, throw.stance, by_magic)
        if pool := pools.get(key):
            attack = CombatDice(dice=pool.attack.dice + throw.attack.dice, adds=pool.attack.adds + throw.attack.adds)
            members = pool.members + throw.members
            throw = _Throw(f"{len(members)} {first.side} together", members, attack, throw.stance)
        pools[key] = throw
    return list(pools.values())


def _roll(scene: Scene, throw: _Throw) -> None:
    attack = throw.attack
    faces = scene.dice(throw.members[0], "melee").roll(attack.dice, 6)
    working = working_of(attack, f"({added(faces)})" if faces else "0")
    _score(scene, throw, sum(faces) + attack.adds, faces.count(6), working)


def _roll_shortened(scene: Scene, throw: _Throw, shortcut: Shortcut) -> None:
    attack = throw.attack
    roll = shortcut.roll(attack.dice, scene.dice(throw.members[0], "melee"))
    working = working_of(attack, roll.working)
    if shortcut.kind == "halve":
        working = f"{in_halves(attack.dice, attack.adds)}, doubled to {working}"
    _score(scene, throw, roll.total + attack.adds, roll.spite, working)


def _roll_berserk(scene: Scene, throw: _Throw) -> None:
    """It starts when two dice match, and from then on there are no personal adds."""
    first, attack = throw.members[0], throw.attack
    roll = roll_berserk(attack.dice, scene.dice(first, "melee"), force_match=first.fighter.berserk)
    if roll.matched and not first.fighter.berserk:
        scene.tell(first, "goes berserk", name=throw.name)
        for member in throw.members:
            member.fighter = member.fighter.but(berserk=True, calmers=())
    if first.fighter.berserk and first.sheet.mr is None:
        attack = attack.but(adds=attack.adds - personal_adds(first.as_it_stood.sheet, scene.switches))
    _score(scene, throw, roll.total + attack.adds, roll.spite, working_of(attack, roll.working))


def _score(scene: Scene, throw: _Throw, total: int, sixes: int, working: str) -> None:
    first = throw.members[0]
    tally = scene.tallies[first.melee, first.side]
    tally.total += total
    if throw.stance == "defend":
        tally.defended += max(0, total)
    else:
        if scene.magic_matters and is_magical(first.as_it_stood, first.wielded):
            tally.magic += total
        tally.strikers.append(first)
    if sixes:
        count_sixes(scene, first, sixes, tally, throw.name)
    scene.rolls.append(_new_roll(name=throw.name, side=first.side, total=total, sixes=sixes, working=working))
