"""A roll of one d20 and a bonus. Called shots use it at either kind of table."""

from dataclasses import dataclass

from rules.base.chance import Dice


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
