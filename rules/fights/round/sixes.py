"""What the sixes on a fighter's weapon dice bring: spite, poison and specials."""

from collections.abc import Sequence

from rules.characters.gear.items import Weapon
from rules.fights.attacks import is_magical
from rules.fights.fight import Fighter
from rules.fights.foes import Special
from rules.fights.round.scene import Combatant, Scene, Tally, Venom


def count_sixes(scene: Scene, who: Combatant, sixes: int, tally: Tally, name: str = "") -> None:
    """`name` is that of the horde, when `who` rolled for one."""
    specials = who.fighter.specials
    spite = spite_from(sixes, specials) if specials else sixes
    tally.sixes += sixes
    tally.spite += spite
    if spite and scene.magic_matters and is_magical(who.as_it_stood, who.wielded):
        tally.magic_spite += spite
    if spite and (venom := venom_of(who.fighter, who.wielded)):
        tally.venoms.append((venom, spite))
    for special in specials:
        if (special.effect or special.does) and sixes >= special.sixes:
            scene.specials.append((who, special, name or who.name, sixes))


def spite_from(sixes: int, specials: Sequence[Special]) -> int:
    """A point a six, unless a special such as `1/2` pays otherwise for each full set of them."""
    by_special = [
        sixes // special.sixes * special.spite + sixes % special.sixes
        for special in specials
        if special.spite is not None
    ]
    return max(by_special, default=sixes)


def venom_of(fighter: Fighter, weapons: Sequence[Weapon]) -> Venom | None:
    if fighter.poison or fighter.traits.poison:
        return Venom(name=fighter.poison or "poison", does=fighter.traits.poison)
    for weapon in weapons:
        if not (weapon.poison or weapon.powers or weapon.secret):
            continue
        does = next((each.poison for each in weapon.all_powers if each.poison), "")
        if does or weapon.poison:
            return Venom(name=weapon.poison or "poison", does=does)
    return None
