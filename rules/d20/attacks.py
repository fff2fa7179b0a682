"""Attack rolls, and the damage of criticals, sneak attacks, backstabs, inflict spells and falls."""

import re
from dataclasses import dataclass

from rules.base import names
from rules.base.chance import Dice
from rules.base.errors import Refusal
from rules.base.faces import added
from rules.characters.character import Character
from rules.characters.d20_stats import SIZES, D20Weapon, Size
from rules.characters.health import injuries
from rules.characters.health.ability import why_hindered
from rules.characters.health.injuries import Hindrance
from rules.d20 import body
from rules.d20.body import stats
from rules.d20.harm import Hit
from rules.d20.story import Story
from rules.shots.checks import Check
from rules.shots.hits import require_attached
from rules.shots.locations import Spot

FLANKING = 2
BACKSTAB_RELIEF = 4
HAMPERED = -4
TUMBLE_DC = 15
FEET_PER_DIE, MOST_FALL_DICE = 10, 20
INFLICT_SPELLS = {"minor": 0, "light": 1, "moderate": 2, "serious": 3, "critical": 4}
"""The d8s of each."""
_UNARMED = ("unarmed", "unarmed strike", "fist", "fists", "bare hands", "kick", "punch")
_HAMPERS: dict[str, Hindrance] = {"blindness": "blind", "lying down": "cannot stand"}
_HANDLESS = re.compile(r"\b(?:unarmed strike|bite|gore|sting|slam|kick|tail|horn|hoof|hooves|tentacle)s?$")
_TWO_HANDED = re.compile(
    r"(?<!hand cross)(?<!hand x)(?<!\bel)bows?\b|\b(?:two|2) handed|\bgreat ?(?:sword|axe|club)"
    r"|\b(?:arbalest|claymore|falchion|glaive|guisarme|halberd|long ?spear|maul|pike|pole ?(?:axe|arm)|quarter ?staff"
    r"|ranseur|scythe|heavy flail|spiked chain)"
)


@dataclass(frozen=True)
class Swing:
    """An attack that is ready to be rolled."""

    weapon: D20Weapon
    spot: Spot | None = None
    sneak: bool = False
    backstab: bool = False
    spell: bool = False
    flanking: bool = False
    bonus: int = 0

    @property
    def manner(self) -> str:
        """`Called shot with dagger, at the neck`."""
        kinds = {"Backstab": self.backstab, "Sneak attack": self.sneak, "Called shot": self.spot}
        manner = f"{next((kind for kind, holds in kinds.items() if holds), 'Attack')} with {self.weapon.name}"
        return f"{manner}, at the {self.spot.name}" if self.spot else manner

    @property
    def barred_by(self) -> list[Hindrance]:
        """The blind can swing at whoever is beside them, but not shoot or pick a spot."""
        barred: dict[Hindrance, object] = {
            "cannot strike": True,
            "cannot cast": self.spell,
            "blind": self.weapon.ranged or self.spot or self.sneak,
            "cannot walk": self.backstab,
        }
        return [hindrance for hindrance, holds in barred.items() if holds]

    def modifiers(self, attacker: Character) -> dict[str, int]:
        """What bears on the attack roll beyond the attacker's own bonus."""
        penalty = self.spot.location.d20 if self.spot else 0
        found = {
            self.spot.name if self.spot else "": penalty,
            "backstab": min(BACKSTAB_RELIEF, max(0, -penalty)) if self.backstab else 0,
            "flanking": FLANKING if self.flanking and not self.backstab else 0,
            **{name: HAMPERED for name, hindrance in _HAMPERS.items() if why_hindered(attacker, hindrance)},
            "circumstances": self.bonus,
        }
        return {name: amount for name, amount in found.items() if amount}


def weapon_of(attacker: Character, typed: str) -> D20Weapon:
    """The weapon that is named, or else the first on the sheet that there are hands for, or else none."""
    own = stats(attacker)
    smaller = SIZES[max(0, SIZES.index(own.size) - 2)]
    unarmed = D20Weapon(name="unarmed strike", sides=3, size=smaller, types=("bludgeoning",))
    free = len(injuries.hands(attacker.injuries))
    if not typed:
        return next((weapon for weapon in own.weapons if hands_for(weapon, own.size) <= free), unarmed)
    if names.fold(typed) in _UNARMED and not names.matches(typed, own.weapons):
        return unarmed
    weapon = names.find(typed, (*own.weapons, unarmed), f"weapon of {attacker.name}'s")
    if hands_for(weapon, own.size) <= free:
        return weapon
    if not free:
        raise Refusal(f"{attacker.name} has no hand left that can hold a weapon. Attack unarmed instead.")
    injury = next(each for each in attacker.injuries if "holds no weapon" in each.hindrances)
    raise Refusal(f"The {weapon.name} takes both hands, and {attacker.name} has {injury.a_name}. Use another weapon.")


def hands_for(weapon: D20Weapon, wielder: Size) -> int:
    """As the sheet says; or else two for a bow, a great weapon, a pole or anything larger than its wielder."""
    name = names.fold(weapon.name)
    if weapon.hands:
        return weapon.hands
    if _HANDLESS.search(name):
        return 0
    return 2 if _TWO_HANDED.search(name) or SIZES.index(weapon.size or wielder) > SIZES.index(wielder) else 1


def inflict_spell(strength: str, level: int) -> D20Weapon:
    """Each d8 allows up to 5 more for the caster's level. The minor spell does 1."""
    dice = INFLICT_SPELLS[strength]
    return D20Weapon(name=f"inflict {strength} wounds", dice=dice, sides=8, bonus=min(level, 5 * dice) if dice else 1)


def require_possible(swing: Swing, attacker: Character, target: Character) -> None:
    if (swing.sneak or swing.backstab) and not stats(attacker).sneak:
        deed = "A backstab" if swing.backstab else "That"
        raise Refusal(f"{deed} takes sneak attack, which {attacker.name} lacks. /char edit adds it: sneak attack 1d6.")
    if swing.spot:
        require_attached(target, swing.spot)


def attack(story: Story, attacker: Character, target: Character, swing: Swing) -> Hit | None:
    """The attack roll, a second to confirm a threat, and then the damage. None is a miss."""
    weapon, modifiers = swing.weapon, swing.modifiers(attacker)
    bonus = body.attack_bonus(attacker, weapon.attack, ranged=weapon.ranged) + sum(modifiers.values())
    ac = body.armour_class(target, touch=swing.spell)
    roll = _attack_roll(story, attacker, target, "Attack", Check.rolled(story.dice, bonus, ac))
    if modifiers:
        story.work(attacker, "Counting " + ", ".join(f"{name} {each:+}" for name, each in modifiers.items()))
    if not roll.made:
        return None
    threatens = roll.face >= weapon.threat
    critical = threatens and _attack_roll(story, attacker, target, "Threat", Check.rolled(story.dice, bonus, ac)).made
    points = _damage(story, attacker, swing, critical)
    direct = critical or swing.sneak or swing.backstab or swing.spell
    size = None if swing.spell else weapon.size or stats(attacker).size
    return Hit(0 if direct else points, points if direct else 0, weapon.types, critical, swing.spot, size)


def weapon_damage(dice: Dice, weapon: D20Weapon, extras: dict[str, int], *, critical: bool) -> tuple[int, str]:
    """The points and their working. A critical keeps the best of its rolls, and each die that it leaves is worth 1."""
    throws = [dice.roll(weapon.dice, weapon.sides) for _ in range(weapon.multiplier if critical else 1)]
    extras = {"": weapon.bonus, "unused dice": weapon.dice * (len(throws) - 1), **extras}
    points = max(1, max(map(sum, throws)) + sum(extras.values()))
    terms = ["best of"] if critical else []
    terms += [f"({added(throw)})" for throw in throws]
    terms += [f"{'+-'[each < 0]} {abs(each)}{why and f' for {why}'}" for why, each in extras.items() if each]
    return points, f"Damage {weapon.damage}: {' '.join(terms)} = {points}"


def fall_dice(feet: float) -> int:
    return min(MOST_FALL_DICE, int(feet // FEET_PER_DIE))


def landing(story: Story, faller: Character, dice: int, dc: int | None) -> Hit:
    """A Tumble check if there is a DC for one, and then the damage."""
    outcomes = ("rolls with it", "lands hard")
    tumbles = dc is not None and story.check(faller, "Tumble", body.tumble(faller), dc, outcomes, natural=False)
    faces = story.dice.roll(dice, 6)
    direct = 0 if tumbles else sum(faces) // 2
    split = "all to VP first" if tumbles else f"{sum(faces) - direct} to VP and {direct} to WP"
    story.work(faller, f"Damage {dice}d6: ({added(faces)}) = {sum(faces)}, {split}")
    return Hit(sum(faces) - direct, direct)


def _attack_roll(story: Story, attacker: Character, target: Character, name: str, roll: Check) -> Check:
    verdict = {"Attack": ("a miss", "a hit"), "Threat": ("not confirmed", "confirmed")}[name][roll.made]
    open_text = f"{name} {roll} against AC {roll.dc}: {verdict}"
    if attacker.id < 0:
        story.work(attacker, open_text, f"{name} {roll.die}: {verdict}")
    else:
        story.work(target, open_text, f"{name} {roll}: {verdict}")
    return roll


def _damage(story: Story, attacker: Character, swing: Swing, critical: bool) -> int:
    weapon = swing.weapon
    extras = {
        "Str": 0 if weapon.ranged or swing.spell else body.shift(attacker, "st"),
        "sneak dice": stats(attacker).sneak if swing.sneak or swing.backstab else 0,
    }
    points, working = weapon_damage(story.dice, weapon, extras, critical=critical)
    if weapon.dice:
        story.work(attacker, working, "")
    return points
