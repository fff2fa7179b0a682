"""A round while it is being worked out. Only the steps of a round see these, and nothing here is stored."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from rules.base.attributes import Attribute
from rules.base.chance import Dice, Ledger
from rules.base.values import Value
from rules.characters.adds import protection
from rules.characters.character import Character, wounded
from rules.characters.gear.items import Weapon
from rules.consequences.reader import Reader
from rules.fights.fight import Fight, Fighter, is_met
from rules.fights.foes import OTHER, Side, Special
from rules.fights.orders import Order
from rules.fights.report import Earned, Event, MeleeRoll
from rules.saves.awards import award_for, is_long_shot
from rules.saves.saving_roll import Save, SaveResult, prospect
from rules.table.switches import Switches


@dataclass(eq=False)
class Combatant:
    """A fighter within a round."""

    fighter: Fighter
    """Its state, with its sheet as the round began."""
    sheet: Character
    """Its sheet so far."""
    order: Order | None
    """None once it can do nothing more this round."""
    armour: int
    """What is left of this round's allowance."""
    can_catch: bool
    wielded: list[Weapon] = field(default_factory=list)
    spell: int = 0
    missile: int = 0
    hits: int = 0
    stopped: int = 0
    spite: int = 0
    other: int = 0
    afflicted: int = 0

    @property
    def name(self) -> str:
        return self.sheet.name

    @property
    def side(self) -> Side:
        return self.fighter.side

    @property
    def as_it_stood(self) -> Fighter:
        """The wounded fight as they stood at the round's start, but a spell cast since does count."""
        if self.sheet.effects == self.fighter.sheet.effects:
            return self.fighter
        return self.fighter.but(sheet=self.fighter.sheet.but(effects=self.sheet.effects))

    @property
    def real_damage(self) -> int:
        return self.spell + self.missile + self.hits - self.stopped + self.spite + self.other

    def past_armour(self, damage: int) -> int:
        stopped = min(self.armour, damage)
        self.armour -= stopped
        self.stopped += stopped
        return damage - stopped


class Venom(Value):
    name: str
    does: str = ""
    """A consequence. With none, the poisoning is announced for the GM."""


@dataclass
class Tally:
    """What one side has put into one melee."""

    total: int = 0
    direct: int = 0
    defended: int = 0
    sixes: int = 0
    spite: int = 0
    magic: int = 0
    magic_spite: int = 0
    """The parts of `total` and `spite` that came from magic weapons."""
    venoms: list[tuple[Venom, int]] = field(default_factory=list)
    """Each poison, with the spite that carries it."""
    melee_venoms: list[Venom] = field(default_factory=list)


class Scene:
    def __init__(self, fight: Fight, switches: Switches, ledger: Ledger, reader: Reader) -> None:
        self.fight, self.switches, self.ledger, self.reader = fight, switches, ledger, reader
        self.everyone = [self._enter(fighter) for fighter in fight.fighters if fighter.is_present(switches)]
        self.by_id = {each.sheet.id: each for each in self.everyone}
        self.melees = list(dict.fromkeys(each.fighter.melee for each in self.everyone))
        self.tallies: defaultdict[tuple[str, Side], Tally] = defaultdict(Tally)
        self.events: list[Event] = []
        self.rolls: list[MeleeRoll] = []
        self.earned: list[Earned] = []
        self.specials: list[tuple[Combatant, Special, str, int]] = []
        """Those set off this round: by whom, under what name, and on how many sixes."""
        self.poisonings: dict[tuple[Combatant, Venom], bool] = {}
        """Who has met which poison, and whether it was in a real wound rather than only in spite."""

    def _enter(self, fighter: Fighter) -> Combatant:
        idle = fighter.collapsed or self.fight.is_surprised(fighter) or not fighter.stands(self.switches)
        if fighter.stands(self.switches):
            stamina = fighter.stamina if fighter.rounds else fighter.sheet.value("con")
            fighter = fighter.but(stamina=stamina, rounds=fighter.rounds + 1)
        armour = max(0, protection(fighter.sheet, self.switches))
        return Combatant(fighter, fighter.sheet, None if idle else self._order_of(fighter), armour, can_catch=not idle)

    def _order_of(self, fighter: Fighter) -> Order:
        if fighter.declared is None and not fighter.berserk:
            for proviso in fighter.provisos:
                if is_met(proviso, fighter.sheet, self.reader):
                    return proviso.order
        return fighter.order

    def stands(self, who: Combatant) -> bool:
        return not who.fighter.fled and who.sheet.condition(self.switches) == "up"

    def standing(self) -> list[Combatant]:
        return [each for each in self.everyone if self.stands(each)]

    def members(self, melee: str, side: Side) -> Iterator[Combatant]:
        """All of a side who began the round in a melee."""
        return (each for each in self.everyone if each.side == side and each.fighter.melee == melee)

    def is_contested(self, melee: str) -> bool:
        return all(any(map(self.stands, self.members(melee, side))) for side in OTHER)

    def was_contested(self, melee: str) -> bool:
        """Whether both sides stood in it as the round began."""
        began = (self.members(melee, side) for side in OTHER)
        return all(any(each.fighter.sheet.condition(self.switches) == "up" for each in side) for side in began)

    def target(self, id: int | None) -> Combatant | None:
        return None if id is None else self.by_id.get(id)

    def tally_against(self, target: Combatant) -> Tally:
        """Damage to someone counts for the other side of their melee, wherever it came from."""
        return self.tallies[target.fighter.melee, OTHER[target.side]]

    def dice(self, who: Combatant, purpose: str) -> Dice:
        return self.ledger.of(str(who.sheet.id), purpose)

    def wound(self, who: Combatant, damage: int) -> None:
        who.sheet = wounded(who.sheet, damage, self.switches)

    def tell(self, who: Combatant, text: str, working: str = "", *, for_gm: bool = False, name: str = "") -> None:
        self.events.append(Event(name=name or who.name, side=who.side, text=text, working=working, for_gm=for_gm))

    def leave_to_gm(
        self, who: Combatant, text: str, working: str = "", *, victim: Combatant | None, proposal: str, name: str = ""
    ) -> None:
        event = Event(name=name or who.name, side=who.side, text=text, working=working, for_gm=True)
        self.events.append(event.but(victim=victim.sheet.id, proposal=proposal) if victim else event)

    def poison(self, victim: Combatant, venom: Venom | None, *, in_a_wound: bool = True) -> None:
        if venom is not None:
            self.poisonings[victim, venom] = in_a_wound or self.poisonings.get((victim, venom), False)

    def sit_out(self, who: Combatant, why: str) -> None:
        self.tell(who, why)
        who.order, who.can_catch = None, False

    def save(self, who: Combatant, save: Save, purpose: str, *, by_player: bool = False) -> SaveResult:
        """A saving roll on the sheet as the round began."""
        result = prospect(save, who.as_it_stood.sheet, self.switches).roll(self.dice(who, purpose))
        self.reward(who, result, purpose, by_player=by_player)
        return result

    def forced_save(self, who: Combatant, attribute: Attribute, purpose: str) -> SaveResult | None:
        """A level 1 roll on the sheet as it is now. None if the sheet lacks the attribute."""
        if not who.sheet.has(attribute):
            return None
        result = prospect(Save(attributes=(attribute,)), who.sheet, self.switches).roll(self.dice(who, purpose))
        self.reward(who, result, purpose)
        return result

    def reward(self, who: Combatant, result: SaveResult, reason: str, *, by_player: bool = False) -> None:
        """Saving rolls in a fight are Stressful."""
        ap = award_for(who.sheet, [result], "stressful", self.switches).ap
        self.earn(who, ap, reason, result, held=by_player and is_long_shot(result))

    def earn(self, who: Combatant, ap: int, reason: str, save: SaveResult | None = None, *, held: bool = False) -> None:
        if not who.fighter.is_monster:
            self.earned.append(Earned(id=who.sheet.id, name=who.name, ap=ap, reason=reason, save=save, held=held))
            who.sheet = who.sheet if held else who.sheet.but(ap=who.sheet.ap + ap)
