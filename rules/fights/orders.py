"""What a fighter can be set to do for a round. Each order holds its own facts; `round/` carries it out."""

from typing import Annotated, ClassVar, Literal

from pydantic import Field

from rules.base.names import names_of
from rules.base.values import RecordId, Value
from rules.characters.character import Character
from rules.characters.gear.items import Weapon
from rules.characters.gear.powers import usable
from rules.characters.gear.wielding import lacks_hands, melee_weapons
from rules.characters.health.ability import why_hindered
from rules.characters.health.injuries import Hindrance
from rules.feats.kinds import any_object
from rules.magic.spells import Casting
from rules.saves.saving_roll import Save
from rules.shots.locations import Spot

FighterId = RecordId
"""A character's record id, or a monster's negative number within its fight."""
RANGES = {"point-blank": 1, "near": 2, "far": 3, "extreme": 4}


SIZES = {"huge": 1, "large": 2, "man-sized": 2, "small": 3, "very small": 4, "tiny": 5}


def shot_level(range: str = "point-blank", size: str = "man-sized") -> int:
    return RANGES[range] * SIZES[size]


class BaseOrder(Value):
    BARRED_BY: ClassVar[tuple[Hindrance, ...]] = ()
    REPEATS: ClassVar[bool] = False
    """Whether the Repeat button gives it again."""

    @property
    def aimed_at(self) -> int | None:
        return None

    @property
    def is_attack(self) -> bool:
        """An attack on someone who has fallen or fled finds the next enemy."""
        return self.aimed_at is not None

    @property
    def unforecast(self) -> str:
        """What a forecast calls it when leaving it out. Empty for plain melee."""
        return "declared stunts, called shots and flight"

    def words(self, sheet: Character, target: str) -> str:
        """To follow the fighter's name: `shoots at orc 2 with longbow, L4 DEX`."""
        raise NotImplementedError

    def why_not(self, sheet: Character) -> str:
        """What rules it out for this fighter, to follow its name. Empty if nothing does."""
        return why_hindered(sheet, *self.BARRED_BY)


class Melee(BaseOrder):
    BARRED_BY = ("cannot strike",)

    kind: Literal["fight", "berserk", "defend"] = "fight"

    @property
    def unforecast(self) -> str:
        return {"fight": "", "berserk": "berserking", "defend": "defending"}[self.kind]

    def words(self, sheet: Character, target: str) -> str:
        deed = {"fight": "fights", "defend": "defends", "berserk": "fights berserk"}[self.kind]
        return deed if sheet.mr else f"{deed} with {names_of(melee_weapons(sheet))}"


class Missile(BaseOrder):
    BARRED_BY = ("blind", "cannot strike")
    REPEATS = True

    kind: Literal["shoot"] = "shoot"
    target: FighterId
    weapon: str = ""
    level: int
    """Range × size, or the GM's level, before English."""
    english: int = 0
    by_player: bool = False
    """Whether a player chose or raised the level."""
    improvised: bool = False
    """Whether `weapon` is any object, thrown, and not on the sheet."""

    @property
    def aimed_at(self) -> int:
        return self.target

    @property
    def unforecast(self) -> str:
        return "missiles"

    def weapon_on(self, sheet: Character) -> Weapon | None:
        if self.improvised:
            return any_object(self.weapon)
        return next((weapon for weapon in sheet.weapons if weapon.name == self.weapon), None)

    def words(self, sheet: Character, target: str) -> str:
        weapon = f" with {self.weapon}" if self.weapon else ""
        english = f" ({self.english} English)" if self.english else ""
        return f"shoots at {target}{weapon}, L{self.level + self.english} DEX{english}"

    def why_not(self, sheet: Character) -> str:
        """A monster needs no weapon on its sheet."""
        weapon = self.weapon_on(sheet)
        has_missile = weapon.ammo != 0 if weapon else sheet.id < 0 or sheet.mr is not None
        if not (has_missile and sheet.has("dex")):
            return "has nothing left to shoot"
        if weapon and (injury := lacks_hands(sheet, [weapon])):
            return f"cannot use the {weapon.name} with {injury}"
        return super().why_not(sheet)


class Magic(BaseOrder):
    BARRED_BY = ("cannot cast",)
    REPEATS = True

    kind: Literal["cast"] = "cast"
    casting: Casting
    target: FighterId | None = None

    @property
    def aimed_at(self) -> int | None:
        return self.target

    @property
    def is_attack(self) -> bool:
        return self.casting.spell.hostile and self.target is not None

    @property
    def unforecast(self) -> str:
        return "spells"

    def words(self, sheet: Character, target: str) -> str:
        return f"casts {self.casting.upon('' if self.target is None else target)}"


class ItemUse(BaseOrder):
    BARRED_BY = ("cannot strike",)

    kind: Literal["use"] = "use"
    item: str
    target: FighterId | None = None
    harms: bool = False

    @property
    def aimed_at(self) -> int | None:
        return self.target

    @property
    def is_attack(self) -> bool:
        return self.harms and self.target is not None

    @property
    def unforecast(self) -> str:
        return "items"

    def words(self, sheet: Character, target: str) -> str:
        return f"uses the {self.item}" if self.target in (None, sheet.id) else f"uses the {self.item} on {target}"

    def why_not(self, sheet: Character) -> str:
        return super().why_not(sheet) if usable(sheet, self.item) else f"has no {self.item} left to use"


class Stunt(BaseOrder):
    """A stunt or flight: a saving roll at the GM's level."""

    kind: Literal["stunt", "flee"]
    save: Save
    task: str = ""
    by_player: bool = False
    patient: FighterId | None = None
    """Whose bleeding the stunt stops."""

    def words(self, sheet: Character, target: str) -> str:
        deed = "tries a stunt" if self.kind == "stunt" else "tries to flee"
        return f"{deed}, {self.save.label}" + (self.task and f": {self.task}")

    def why_not(self, sheet: Character) -> str:
        return why_hindered(sheet, "cannot run") if self.kind == "flee" else ""


class Aim(BaseOrder):
    """A called shot."""

    BARRED_BY = ("blind", "cannot strike")
    REPEATS = True

    kind: Literal["aim"] = "aim"
    target: FighterId
    spot: Spot
    backstab: bool = False
    weapon: str = ""
    """Empty is whatever is in hand."""
    shoots: bool = False
    """Whether a weapon that could either strike or be thrown is thrown."""
    by_player: bool = False

    @property
    def aimed_at(self) -> int:
        return self.target

    def words(self, sheet: Character, target: str) -> str:
        deed = f"{'backstabs' if self.backstab else 'aims at'} {target}'s {self.spot.name}"
        return f"{deed} with the {self.weapon}" if self.weapon else deed


Order = Annotated[Melee | Missile | Magic | ItemUse | Stunt | Aim, Field(discriminator="kind")]
FIGHT = Melee()
