"""Checks on a d20, and the account of what one deed did, step by step."""

from dataclasses import dataclass, field
from typing import Literal

from rules.base.chance import Dice
from rules.characters.character import Character


@dataclass(frozen=True)
class Check:
    face: int
    bonus: int
    dc: int | None = None
    natural: bool = True
    """Whether a 20 or a 1 settles it, as it does an attack or a save but not a skill check."""

    @classmethod
    def rolled(cls, dice: Dice, bonus: int, dc: int | None = None, *, natural: bool = True) -> "Check":
        return cls(dice.roll(1, 20)[0], bonus, dc, natural)

    @property
    def total(self) -> int:
        return self.face + self.bonus

    @property
    def is_settled(self) -> bool:
        return self.natural and self.face in (1, 20)

    @property
    def made(self) -> bool:
        return self.face == 20 if self.is_settled else self.total >= (self.dc or 0)

    @property
    def die(self) -> str:
        return f"(natural {self.face})" if self.is_settled else f"({self.face})"

    def __str__(self) -> str:
        return f"{self.die} {'-' if self.bonus < 0 else '+'} {abs(self.bonus)} = {self.total}"


@dataclass(frozen=True)
class Step:
    text: str
    about: int
    """The id of the character whose numbers `text` gives away."""
    veiled: str | None = None
    """The same without them, for a foe whose numbers are hidden. None is `text`, and empty is silence."""
    kind: Literal["result", "working"] = "result"


@dataclass
class Story:
    """Rules roll through it and tell it what happened."""

    dice: Dice
    steps: list[Step] = field(default_factory=list)

    def tell(self, who: Character, text: str, veiled: str | None = None) -> None:
        self.steps.append(Step(text, who.id, veiled))

    def work(self, who: Character, text: str, veiled: str | None = None) -> None:
        self.steps.append(Step(text, who.id, veiled, "working"))

    def check(
        self, who: Character, name: str, bonus: int, dc: int, outcomes: tuple[str, str], *, natural: bool = True
    ) -> bool:
        """Roll against a DC, and tell the first outcome if it is made or the second if not."""
        check = Check.rolled(self.dice, bonus, dc, natural=natural)
        outcome = outcomes[not check.made]
        self.tell(who, f"{who.name}, {name} {dc}: {check}, {outcome}", f"{who.name}, {name} {dc}: {outcome}")
        return check.made
