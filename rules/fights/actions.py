"""What can be asked for in a fight, or about one."""

from dataclasses import dataclass, field
from typing import Literal

from rules.base.actions import Action, Tap
from rules.base.attributes import Attribute
from rules.base.errors import Refusal
from rules.fights import declaring
from rules.fights.declaring import Declarer
from rules.fights.foes import Side
from rules.fights.orders import Melee, Order, shot_level

MOST_TARGETS_OFFERED = 20


Shares = tuple[tuple[str, int], ...]


@dataclass(frozen=True)
class Allot(Action, stored_as="Allot"):
    hits: Shares = ()
    spite: Shares = ()


@dataclass(frozen=True)
class Declaration(Action):
    """What a fighter will do this round. One handler serves every subclass."""

    standing: bool = field(default=False, kw_only=True)
    """Whether it is for every round in which nothing else is declared."""
    when: str = field(default="", kw_only=True)
    """The test that a standing order waits for."""

    def order_for(self, by: Declarer) -> Order:
        raise NotImplementedError


@dataclass(frozen=True)
class Engage(Declaration, stored_as="Engage"):
    """`fight`, `fight with sabre and dirk`, `defend`, `berserk`."""

    kind: Literal["fight", "berserk", "defend"] = "fight"
    weapons: tuple[str, ...] = ()
    named: tuple[str, ...] = ()
    """What was named with no “with”: the weapons, or else someone in the fight."""

    def order_for(self, by: Declarer) -> Order:
        return Melee(kind=self.kind)


@dataclass(frozen=True)
class Shoot(Declaration, stored_as="Shoot"):
    """`shoot orc 2 near english 1`."""

    target: str = ""
    weapon: str = ""
    range: str = ""
    size: str = ""
    level: int | None = None
    english: int = 0

    def order_for(self, by: Declarer) -> Order:
        """Unless told otherwise, it is point-blank at something man-sized."""
        if self == Shoot(range=self.range, who=self.who):
            require_one_enemy(by, "shoot", self.range)
        target = declaring.target_named(self.target, by.fighter, by.fight, by.switches)
        level = shot_level(self.range or "point-blank", self.size or "man-sized") if self.level is None else self.level
        return declaring.missile_at(target, by, self.weapon, level, self.english)


@dataclass(frozen=True)
class Try(Declaration, stored_as="Try"):
    """`stunt trip the ogre`, `flee level 2`."""

    kind: Literal["stunt", "flee"]
    task: str = ""
    attribute: Attribute | None = None
    level: int | None = None

    def order_for(self, by: Declarer) -> Order:
        return declaring.stunt_of(by, self.kind, self.task, self.attribute, self.level)


@dataclass(frozen=True)
class Catch(Action, stored_as="Catch"):
    """Try to catch missiles from now on, or stop."""

    catching: Literal["first", "second"] | None = "first"
    up_to: int | None = None


@dataclass(frozen=True)
class Calm(Action, stored_as="Calm"):
    berserker: str = ""


@dataclass(frozen=True)
class Repeat(Declaration, stored_as="Repeat"):
    """The last shot or spell again."""

    def order_for(self, by: Declarer) -> Order:
        return declaring.repeated(by)


ONE_TAP: dict[str, Declaration] = {
    "fight": Engage("fight"),
    "defend": Engage("defend"),
    "berserk": Engage("berserk"),
    "flee": Try("flee"),
    "repeat": Repeat(),
}
"""The declarations that a button makes outright, by the word that it carries. A fight's card or More has each."""


@dataclass(frozen=True)
class Rework(Action, stored_as="Rework"):
    fix: str = ""


@dataclass(frozen=True)
class ReworkRound(Tap, stored_as="ReworkRound", code="rework"):
    fight: int
    round: int
    """The round after the one to rework."""


@dataclass(frozen=True)
class AllotRound(Tap, stored_as="AllotRound", code="allot"):
    fight: int
    round: int


@dataclass(frozen=True)
class ForecastFight(Action, stored_as="ForecastFight"):
    foes: str = ""
    surprised: Side | None = None


@dataclass(frozen=True)
class ForecastThisFight(Tap, stored_as="ForecastThisFight", code="forecast"):
    fight: int
    round: int


@dataclass(frozen=True)
class SuggestFoes(Action, stored_as="SuggestFoes"):
    monsters: int = 1
    chance: int | None = None
    """The party's wanted chance of winning, in percent."""
    name: str = ""
    killing_attack: bool = False
    victim: str | None = None


@dataclass(frozen=True)
class PostSuggested(Tap, stored_as="PostSuggested", code="suggested"):
    mr: int
    monsters: int
    name: str = ""
    party: str = ""
    """The ids of the characters, with dots between; empty for everyone."""


@dataclass(frozen=True)
class SaveEncounter(Action, stored_as="SaveEncounter"):
    name: str
    foes: str
    description: str = ""
    picture: str = ""
    surprised: Side | None = None


@dataclass(frozen=True)
class ForgetEncounter(Action, stored_as="ForgetEncounter"):
    name: str


@dataclass(frozen=True)
class PostEncounter(Tap, stored_as="PostEncounter", code="encounter"):
    encounter: int


@dataclass(frozen=True)
class Resolve(Action, stored_as="Resolve"):
    rounds: int | None = None
    until_con: int | None = None


@dataclass(frozen=True)
class ResolveRound(Tap, stored_as="ResolveRound", code="resolve"):
    fight: int
    round: int
    rounds: int = 1

    def spends(self, other: Tap) -> bool:
        """The round is over, and with it every button that was for that round."""
        return (getattr(other, "fight", None), getattr(other, "round", None)) == (self.fight, self.round)


@dataclass(frozen=True)
class ShowWorking(Tap, stored_as="ShowWorking", code="working"):
    rounds: int
    page: int = 0


@dataclass(frozen=True)
class StartFight(Action, stored_as="StartFight"):
    foes: str
    description: str = ""
    picture: str = ""
    surprised: Side | None = None


@dataclass(frozen=True)
class AddToFight(Action, stored_as="AddToFight"):
    foes: str = ""
    allies: str = ""
    melee: str = ""


@dataclass(frozen=True)
class RemoveFromFight(Action, stored_as="RemoveFromFight"):
    pass


@dataclass(frozen=True)
class SplitFight(Action, stored_as="SplitFight"):
    melee: str = ""


@dataclass(frozen=True)
class ShowFight(Action, stored_as="ShowFight"):
    pass


@dataclass(frozen=True)
class Nudge(Tap, stored_as="Nudge", code="nudge"):
    fight: int
    round: int


@dataclass(frozen=True)
class CorrectFoes(Tap, stored_as="CorrectFoes", code="refoe"):
    """Opens the form for foes that were misread, and is also its submission."""

    fight: int
    round: int


@dataclass(frozen=True)
class ShowFoes(Tap, stored_as="ShowFoes", code="foes"):
    fight: int
    round: int


@dataclass(frozen=True)
class EndFight(Action, stored_as="EndFight"):
    loot: str = ""
    ap: int | None = None


@dataclass(frozen=True)
class EndThisFight(Tap, stored_as="EndThisFight", code="end"):
    fight: int
    round: int


@dataclass(frozen=True)
class BookSpoils(Tap, stored_as="BookSpoils", code="book"):
    spoils: int


@dataclass(frozen=True)
class ChangeSpoils(Tap, stored_as="ChangeSpoils", code="spoils"):
    spoils: int


@dataclass(frozen=True)
class Choose(Tap, stored_as="Choose", code="choose"):
    fight: int
    round: int
    deed: str
    fighter: int = 0
    target: int = 0
    detail: str = ""
    """A range, a spell, or the places of weapons on the sheet."""


def require_one_enemy(by: Declarer, deed: str, detail: str) -> None:
    """Where there is a choice of enemies and none was named, offer each as a button that finishes the declaration."""
    fight, enemies = by.fight, declaring.enemies_of(by.fighter, by.fight, by.switches)
    if 1 < len(enemies) <= MOST_TARGETS_OFFERED:
        offers = {each.name: Choose(fight.id, fight.round, deed, by.fighter.id, each.id, detail) for each in enemies}
        raise Refusal(f"At whom does {by.fighter.name} {deed}?", offers)
