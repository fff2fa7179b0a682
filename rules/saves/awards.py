"""Adventure points: what a roll earns, and when they have to wait for the GM."""

from collections.abc import Iterable
from typing import ClassVar, Literal

from rules.base.values import Record, RecordId
from rules.characters.character import Character
from rules.saves.saving_roll import SaveResult
from rules.table.switches import MULTIPLIERS, Importance, Switches

FREE_OWN_ROLLS = 2
LONG_SHOT = 0.01
Hold = Literal["farming", "long shot"]
Status = Literal["paid", "held", "secret", "void"]


class Award(Record):
    """The AP that one character earned by one roll or spell."""

    KIND: ClassVar[str] = "award"

    character: RecordId
    name: str
    scaled: int = 0
    """The part that importance multiplies."""
    fixed: int = 0
    importance: Importance = "color"
    status: Status = "paid"
    hold: Hold | None = None
    """Why it has to wait for the GM, or will once it is revealed."""
    raisable: bool = False

    @property
    def ap(self) -> int:
        return self.fixed + self.scaled * MULTIPLIERS[self.importance]

    @property
    def tag(self) -> str:
        return "held" if self.status == "held" else ""

    @property
    def is_exported(self) -> bool:
        return self.status in ("held", "secret")

    def __str__(self) -> str:
        if self.status == "held":
            why = "a long shot" if self.hold == "long shot" else "more than two own rolls in a row"
            return f"{self.ap:,} AP wait for the GM ({why})"
        return {"paid": "+{:,} AP", "secret": "{:,} AP once revealed", "void": "{:,} AP voided"}[self.status].format(
            self.ap
        )


def award_for(character: Character, results: Iterable[SaveResult], importance: Importance, switches: Switches) -> Award:
    """Dice × level × importance, win or lose."""
    scaled = fixed = 0
    for result in results:
        if switches.importance and (result.made or switches.failed_ap == "full"):
            scaled += result.dice_total * result.level
        elif result.made or switches.failed_ap != "none":
            fixed += result.dice_total * result.level
    return Award(character=character.id, name=character.name, scaled=scaled, fixed=fixed, importance=importance)


def is_long_shot(result: SaveResult) -> bool:
    """A miss that was all but certain, which a player could ask for just to collect its AP.

    It is judged without any bonus that was typed with it, since anyone can type +600.
    """
    save, prospect = result.save, result.prospect
    unaided = prospect.but(save=save.but(level=result.level), bonus=prospect.bonus - max(0, save.modifier))
    return not result.but(prospect=unaided).made and unaided.chance < LONG_SHOT


def count_own_rolls(character: Character, gm_acted: int, rolls: int) -> tuple[Character, bool]:
    """The character after that many more own rolls or spells, and whether their AP have to wait."""
    count = rolls + (character.own_rolls if character.own_rolls_since == gm_acted else 0)
    return character.but(own_rolls=count, own_rolls_since=gm_acted), count > FREE_OWN_ROLLS
