"""A character and its sheet."""

from collections.abc import Callable
from typing import Any, ClassVar, Literal, Self

from rules.base.attributes import Attribute
from rules.base.errors import Refusal
from rules.base.values import AT_HAND, Gauge, Record, UserId, Value
from rules.characters.d20_stats import D20Stats
from rules.characters.gear.items import Armour, Coins, Item, Weapon
from rules.characters.health.effects import Effect
from rules.characters.health.injuries import Injury, hindered_by, slowing
from rules.characters.ratings import rated_attribute
from rules.characters.spellbook import Spell
from rules.table.switches import Switches

CharacterType = Literal["warrior", "wizard", "rogue", "warrior-wizard", "citizen", "specialist", "paragon"]


class Talent(Value):
    name: str
    bonus: int = 0
    attribute: Attribute | None = None


class Advance(Value):
    """What was taken on reaching a level, so that losing the level can take it back."""

    level: int
    gains: dict[Attribute, int]


class Character(Record):
    KIND: ClassVar[str] = "character"

    name: str
    owner: UserId = 0
    kindred: str = ""
    type: CharacterType | None = None
    level: int = 1
    ap: int = 0
    """All AP ever earned, those since spent included."""
    ap_spent: int = 0
    attributes: dict[Attribute, Gauge] = {}
    """An attribute that the sheet lacks is absent, not 0."""
    mr: Gauge | None = None
    """The rating of a hireling or allied monster that fights by one."""
    adds_bonus: int = 0
    """By how much the adds stated on its sheet exceeded those that the rules give."""
    missile_bonus: int = 0
    """The same for its stated missile adds, over and above `adds_bonus`."""
    coins: Coins = Coins()
    talents: tuple[Talent, ...] = ()
    weapons: tuple[Weapon, ...] = ()
    armour: tuple[Armour, ...] = ()
    gear: tuple[Item, ...] = ()
    spells: tuple[str, ...] = ()
    spellbook: tuple[Spell, ...] = ()
    """Those of its spells that were learnt with figures of their own."""
    notes: str = ""
    portrait: str = ""
    effects: tuple[Effect, ...] = ()
    injuries: tuple[Injury, ...] = ()
    rested: int = 0
    """The rounds of rest that count toward its next day of healing."""
    advances: tuple[Advance, ...] = ()
    moved_st_to_pow: bool = False
    d20: D20Stats | None = None
    retired: bool = False
    chosen: int = 0
    """Rises each time a character is added or chosen: its player's highest is the active one."""
    own_rolls: int = 0
    own_rolls_since: int = 0
    """The GM's act from which `own_rolls` counts."""

    @property
    def tag(self) -> str:
        return AT_HAND

    @property
    def all_effects(self) -> tuple[Effect, ...]:
        """Its own, and then those of what it wears or holds."""
        effects = self.effects
        for item in self.weapons + self.armour + self.gear:
            if (item.powers or item.secret) and item.is_in_use:
                effects += tuple(each.effect for each in item.all_powers if each.effect)
        return effects

    @property
    def is_affected(self) -> bool:
        """Whether any effect or injury bears on it. Most have none, and their figures take no working out."""
        return bool(self.injuries or self.all_effects)

    def with_each_item(self, changed: Callable[[Any], Item]) -> Self:
        kinds = ("weapons", "armour", "gear")
        return self.but(**{kind: tuple(map(changed, getattr(self, kind))) for kind in kinds})

    def without_secrets(self) -> Self:
        return self.with_each_item(lambda item: item.but(secret=None) if item.secret else item)

    def has(self, attribute: Attribute) -> bool:
        return attribute in self.attributes or self.mr is not None

    def gauge(self, attribute: Attribute) -> Gauge:
        if attribute not in self.attributes:
            raise Refusal(f"{self.name} has no {attribute.upper()} on the sheet. Add it with /char edit.")
        return self.attributes[attribute]

    def require(self, attribute: Attribute) -> None:
        """Refuse a character who has nothing to roll on or lose there."""
        if not self.has(attribute):
            raise Refusal(f"{self.name} has no {attribute.upper()} on the sheet. Add it with /char edit.")

    def value(self, attribute: Attribute) -> int:
        """The attribute as it stands now, with timed effects and injuries."""
        if not self.is_affected:
            return self._base(attribute)
        return self._base(attribute) + sum(amount for _, amount in self.modifiers(attribute))

    def _base(self, attribute: Attribute) -> int:
        if self.mr is not None and attribute not in self.attributes:
            return rated_attribute(self.mr.current, attribute)
        return self.gauge(attribute).current

    def modifiers(self, attribute: Attribute) -> list[tuple[str, int]]:
        """Each effect and injury that bears on an attribute, by name."""
        sources = [(effect.name, effect.attributes) for effect in self.all_effects]
        sources += [(injury.name, injury.penalties) for injury in self.injuries]
        found = [(name, amounts[attribute]) for name, amounts in sources if amounts.get(attribute)]
        if attribute == "spd" and self.injuries and self.has("spd"):
            found += slowing(self.injuries, self._base("spd") + sum(amount for _, amount in found))
        return found

    def with_gauge(self, attribute: Attribute, gauge: Gauge) -> "Character":
        return self.but(attributes={**self.attributes, attribute: gauge})

    @property
    def life(self) -> Gauge | None:
        """What damage comes off: MR if it has one, otherwise CON."""
        return self.mr or self.attributes.get("con")

    @property
    def spare_con(self) -> int:
        """What timed gains add to CON. It is spent first, and does not come off when they end."""
        if self.mr or not self.effects:
            return 0
        return sum(max(0, effect.attributes.get("con", 0)) for effect in self.effects)

    @property
    def life_left(self) -> int:
        """The damage that would bring it to 0."""
        life = self.life
        return life.current + self.spare_con if life else 0

    def hurt(self, damage: int) -> "Character":
        """After damage that armour has had its chance to stop, which wakes a sleeper. A negative amount heals."""
        sheet = self
        if damage > 0 and self.effects:
            sheet, damage = self._past_effects(damage)
        if mr := sheet.mr:
            return sheet.but(mr=mr.changed(-damage))
        return sheet.with_gauge("con", sheet.gauge("con").changed(-damage))

    def _past_effects(self, damage: int) -> tuple["Character", int]:
        """Awake and with its spare CON spent, and the damage that is left."""
        effects = []
        for effect in self.effects:
            if effect.name == "asleep":
                continue
            if damage > 0 and self.mr is None and (spare := effect.attributes.get("con", 0)) > 0:
                effect = effect.but(attributes={**effect.attributes, "con": max(0, spare - damage)})
                damage = max(0, damage - spare)
            effects.append(effect)
        return self.but(effects=tuple(effects)), damage

    def condition(self, switches: Switches) -> Literal["up", "down", "dead"]:
        if self.d20 and (self.d20.dead or self.d20.unconscious):
            return "dead" if self.d20.dead else "down"
        life = self.life
        if life is None or life.current > 0:
            return "down" if self.injuries and hindered_by(self.injuries, "unconscious") else "up"
        return "dead" if self.mr is not None or life.current <= switches.dead_at else "down"

    def after_rounds(self, rounds: int) -> "Character":
        """With its effects that much older, and without those that have run out. Nothing recurs here."""
        older = (effect.after(rounds) for effect in self.effects)
        after = self.but(effects=tuple(each for each in older if each.rounds is None or each.rounds > 0))
        if not any(effect.recurs for effect in self.all_effects[len(self.effects) :]):
            return after
        return after.with_each_item(lambda item: item.after_rounds(rounds))


def wounded(sheet: Character, damage: int, switches: Switches) -> Character:
    """After damage that armour has had its chance at. Overkill is lost."""
    if damage <= 0 or (life := sheet.life) is None:
        return sheet
    dead_at = 0 if sheet.mr is not None else switches.dead_at
    return sheet.hurt(min(damage, max(0, life.current + sheet.spare_con - dead_at)))


SCHOOLED = ("wizard", "warrior-wizard", "paragon")
