"""What happened in a round, with its working."""

from rules.base.values import Value
from rules.fights.foes import Side
from rules.fights.orders import FighterId
from rules.saves.saving_roll import SaveResult

FLEES = "flees"
"""The text of the event of getting away."""


class Event(Value):
    """Something that one fighter did or suffered, told without a figure from a foe's sheet."""

    name: str
    side: Side
    text: str
    working: str = ""
    """The figures, which for a foe may be hidden."""
    for_gm: bool = False
    """Whether the GM has something to apply."""
    victim: FighterId | None = None
    proposal: str = ""
    """Whom that is likely to fall on, and as what consequence."""


class MeleeRoll(Value):
    """One fighter's melee roll, or that of a horde or a pool."""

    name: str
    side: Side
    total: int
    sixes: int
    working: str


class Score(Value):
    """One side's part in one melee."""

    total: int = 0
    sixes: int = 0
    spite: int = 0
    direct: int = 0
    """The spell and missile damage that `total` holds."""
    defended: int = 0
    """The defenders' rolls that `total` holds."""
    surprised: bool = False


class Clash(Value):
    """How one melee came out."""

    melee: str
    scores: dict[Side, Score]
    hits: int
    """What the losers shared."""

    @property
    def margin(self) -> int:
        return abs(self.scores["delvers"].total - self.scores["foes"].total)

    @property
    def is_blank(self) -> bool:
        """Whether neither side struck a blow, as when one has fled."""
        return not any(score.total or score.spite for score in self.scores.values())

    @property
    def winner(self) -> Side | None:
        return max(self.scores, key=lambda side: self.scores[side].total) if self.margin else None


class Harm(Value):
    """All that one fighter took."""

    id: FighterId
    name: str
    side: Side
    melee: str
    spell: int
    missile: int
    hits: int
    stopped: int
    """What armour stopped of `missile` and `hits`."""
    spite: int
    other: int
    """Called shots and bleeding."""
    afflicted: int = 0
    """Conditions and foes' traits."""
    life: str
    """`CON` or `MR`."""
    before: int
    after: int
    looks: str

    @property
    def dealt(self) -> int:
        """Before armour."""
        return self.spell + self.missile + self.hits + self.spite + self.other + self.afflicted

    @property
    def damage(self) -> int:
        return self.dealt - self.stopped


class Earned(Value):
    """AP for a saving roll or a spell."""

    id: FighterId
    name: str
    ap: int
    reason: str
    save: SaveResult | None = None
    held: bool = False
    """Whether they wait for the GM; if not, they are on the sheet already."""


class Report(Value):
    round: int
    clashes: tuple[Clash, ...]
    events: tuple[Event, ...]
    """Spells, shots, stunts and flight."""
    rolls: tuple[MeleeRoll, ...]
    harms: tuple[Harm, ...]
    aftermath: tuple[Event, ...]
    earned: tuple[Earned, ...]
    exposed: tuple[FighterId, ...]
    """Those who stood when hits were shared."""
