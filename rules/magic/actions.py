"""A spell, as it is asked for."""

from dataclasses import dataclass, field

from rules.base.actions import Action


@dataclass(frozen=True)
class Cast(Action, stored_as="Cast"):
    """`cast ttyf at orc 2`, or unlisted: `cast fireball level 3 cost 8 damage 5d6 at ogre`."""

    spell: str
    target: str = ""
    """As typed, so it may end in the points of a spell that scales: `Fang 4`."""
    level: int | None = None
    cost: int | None = None
    damage: str = ""
    healing: str = ""
    factor: int | None = None
    text: str = ""
    points: int | None = None
    standing: bool = field(default=False, kw_only=True)
    """In a fight, whether it is for every round in which nothing else is declared."""
    when: str = field(default="", kw_only=True)
    """The test that a standing order waits for."""
