"""A spell: a level, a cost, and a consequence for its target."""

from typing import Literal

from rules.base.values import Value

_RELEASED_EFFECTS = {
    "damage": "({}) damage",
    "healing": "heal ({})",
    "dice": "dice ×{} for 1 round",
    "rout": "if MR < {}: flee",
    "text": "",
}


class Spell(Value):
    name: str
    level: int
    cost: int
    aliases: tuple[str, ...] = ()
    does: str = ""
    """The consequence, in its own wording. Its amounts are worked out on the caster's sheet."""
    harms: bool = False
    """Whether it is cast at an enemy."""
    scales: Literal["level", "point"] | None = None
    """What a bare number after its target is: the level it is cast at, or the points that are bought."""
    text: str = ""
    """Its effect, in the words of whoever wrote it."""
    for_gm: tuple[str, ...] = ()
    """The sentences of those that sound like a consequence, but were not read whole."""
    note: str = ""
    listed: bool = True
    effect: Literal["damage", "healing", "dice", "rout", "text"] = "text"
    amount: str = ""
    """With `effect`, how release 0.1.0 stored what a declared spell does."""

    @property
    def wording(self) -> str:
        return self.does or _RELEASED_EFFECTS[self.effect].format(self.amount)

    @property
    def reading(self) -> list[str]:
        """What casting it will do, and what it leaves undone."""
        applies = [f"Applies: {self.wording}"] if self.wording else []
        return [*applies, f"For the GM: {' '.join(self.for_gm)}"] if self.for_gm else applies

    @property
    def hostile(self) -> bool:
        return self.harms or self.effect in ("damage", "rout")
