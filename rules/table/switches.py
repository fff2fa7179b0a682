"""The rules that a table can choose. Defaults are the house rules, and values are what the GM types."""

from typing import Literal, Self, get_args

from pydantic import Field

from rules.base.errors import Refusal
from rules.base.names import fold, listed, suggestion
from rules.base.values import Value


class Switches(Value):
    fumble: Literal[3, 4] = Field(3, description="A first roll of 1+2 always fails; at 4, so does 1+3")
    level_bonus: bool = Field(False, description="Add the character's level to a saving roll that would miss")
    importance: bool = Field(True, description="Stressful rolls pay 5 times the AP, Critical ones 20 times")
    failed_ap: Literal["full", "base", "none"] = Field(
        "full", description="What a missed saving roll pays; base leaves out importance"
    )
    speed_adds: bool = Field(False, description="SPD counts in personal adds")
    negative_adds: bool = Field(True, description="An attribute under 9 takes adds away")
    missile_adds: Literal["fired", "double_dex", "personal"] = Field(
        "fired", description="Missile adds: DEX, DEX and LK when fired; personal with DEX twice; or personal"
    )
    warrior: Literal["level_adds", "cumulative_adds", "double_armour", "adds_and_armour", "level_dice"] = Field(
        "level_adds", description="What warriors gain: adds or dice by level, doubled armour, or both adds and armour"
    )
    spite: Literal["sixes", "minus_one", "delvers_only", "off"] = Field(
        "sixes", description="Each six on a weapon die is a point of damage that armour cannot stop"
    )
    monster_dice: Literal["shrink", "keep"] = Field("shrink", description="Whether a hurt monster loses dice too")
    missiles_in_total: Literal["never", "hit", "always"] = Field(
        "hit", description="When a missile counts in its side's total"
    )
    fatigue: Literal["off", "con", "load"] = Field(
        "con", description="Fighters tire after as many rounds as their CON, or sooner under a load"
    )
    dead_at: Literal[0, -10] = Field(0, description="The CON at which a character dies; between 0 and that, down")
    magic_pool: Literal["pow", "st"] = Field("pow", description="The attribute that pays for spells")
    advancement: Literal["levels", "buy"] = Field("levels", description="AP bring levels, or buy attribute points")
    fall_level_bonus: bool = Field(True, description="A fall does 1 less damage for each character level")
    strain: bool = Field(True, description="A spell that costs half of ST or more calls for a ST saving roll")
    taro: bool = Field(True, description="Triples add and roll over when rolling up attributes")
    attribute_names: Literal["st_iq_pow", "str_int_wiz", "str_iq_wiz"] = Field(
        "st_iq_pow", description="What strength, intelligence and the magic attribute are shown as"
    )
    roll_to_cast: bool = Field(False, description="A spell takes an IQ saving roll at the level it is cast at")
    higher_spells: Literal["multiply", "double"] = Field(
        "multiply", description="Each level up adds a spell's cost again, and adds its effect again or doubles it"
    )
    resistance: bool = Field(False, description="A spell does not affect a target with more POW than its caster")
    casting_kills: bool = Field(False, description="Where spells cost ST, spending the last of it kills the caster")
    level_from: Literal["highest", "type"] = Field(
        "highest", description="Where AP buy attributes, level is a tenth of the highest of all, or of the type's four"
    )
    talent_bonus: Literal["given", "1d6", "3"] = Field("given", description="A new talent's bonus, if none is given")
    human_reroll: bool = Field(False, description="A human rolls a missed saving roll again, unless it was a fumble")
    further_types: Literal["warrior_wizard", "specialist_paragon"] = Field(
        "warrior_wizard", description="The types that can be rolled up beside warrior, wizard, rogue and citizen"
    )
    kindreds: Literal["5e", "7.5", "deluxe"] = Field("5e", description="Whose multipliers the starter kindreds have")
    rounding: Literal["down", "toward_roll"] = Field(
        "down", description="A multiplied attribute is rounded down, or up where the multiplier is under 1"
    )
    hits: Literal["equal", "choose"] = Field("equal", description="Whether the losers of a round may re-allot hits")
    dice: str = Field("all", description="Roll every die, or a shortcut that all players vote for")
    heart_burst: bool = Field(False, description="A fighter who collapses makes a CON saving roll or dies")
    magic_armour_spite: Literal["none", "luck", "half"] = Field(
        "none", description="Magic armour does nothing against spite, allows a LK roll, or halves it"
    )
    poison_spite: Literal["always", "luck"] = Field(
        "always", description="Envenomed spite always poisons, or allows a LK roll"
    )
    hide_mr: bool = Field(True, description="Players see how hurt a foe looks, but not its MR, dice or armour")
    dream: bool = Field(False, description="Dream Twisting can reverse an attack once a meeting (d20-wounds)")

    @property
    def shortcut_in_use(self) -> str:
        """Empty while every die is rolled."""
        return "" if self.dice == "all" else self.dice

    @classmethod
    def named(cls, typed: str) -> str:
        """The switch that a typed name means."""
        name = _keyword(typed).replace("armor", "armour")
        if name not in cls.model_fields:
            raise Refusal(f"There is no switch called “{typed[:80]}”. {suggestion(name, list(cls.model_fields))}")
        return name

    @classmethod
    def choices(cls, name: str) -> dict[str, object]:
        """A switch's values, by the word for each. Empty for `dice`, whose shortcuts are notation."""
        kind = cls.model_fields[name].annotation
        return {_word(value): value for value in ((True, False) if kind is bool else get_args(kind))}

    def word(self, name: str) -> str:
        return _word(getattr(self, name))

    def with_word(self, name: str, typed: str) -> Self:
        choices = {_keyword(word): value for word, value in self.choices(name).items()}
        word = _keyword(typed).replace("armor", "armour")
        word = _SYNONYMS.get(word, word)
        if word not in choices:
            raise Refusal(f"{name} can be {listed(list(self.choices(name)), 'or')}, not “{typed[:80]}”.")
        return self.but(**{name: choices[word]})


_SYNONYMS = {"true": "on", "yes": "on", "false": "off", "no": "off"}


def _keyword(typed: str) -> str:
    return fold(typed.replace("−", "-").replace("–", "-")).replace(" ", "_")


def _word(value: object) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    return str(value)


Importance = Literal["color", "stressful", "critical"]


MULTIPLIERS: dict[Importance, int] = {"color": 1, "stressful": 5, "critical": 20}
