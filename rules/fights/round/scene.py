"""A round while it is being worked out. Only the steps of a round see these, and nothing here is stored."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import Final

from rules.base.attributes import Attribute
from rules.base.chance import Dice, Ledger
from rules.base.values import Value
from rules.characters.adds import protection
from rules.characters.character import Character, wounded
from rules.characters.gear.items import Weapon
from rules.consequences.reader import Reader
from rules.fights.fight import Fight, Fighter, is_met
from rules.fights.foes import OTHER, Side, Special
from rules.fights.orders import Melee, Order
from rules.fights.report import Earned, Event, MeleeRoll
from rules.saves.awards import award_for, is_long_shot
from rules.saves.saving_roll import Save, SaveResult, prospect
from rules.table.switches import Switches


class Combatant:
    """A fighter within a round. What every step asks of it is worked out once, and again only when it changes."""

    def __init__(self, fighter: Fighter, switches: Switches, stands: bool) -> None:
        sheet = fighter.sheet
        self.sheet: Final = sheet
        """Its sheet so far. Only `put` changes it, so that `stands` keeps up."""
        self._switches = switches
        self.id, self.name, self.side, self.melee = sheet.id, sheet.name, fighter.side, fighter.melee
        self.is_monster, self.traits = fighter.is_monster, fighter.traits
        self.stood = self.stands = stands
        """Whether it stood as the round began, and whether it still does."""
        self.rounds, self.stamina = fighter.rounds + stands, fighter.stamina
        """As on `Fighter`, with this round counted."""
        if stands and self.rounds == 1:
            self.stamina = sheet.value("con")
        self.fighter = fighter
        """Its state, with its sheet as the round began."""
        self.order: Order | None = None
        """None once it can do nothing more this round."""
        self.can_catch = False
        self.wielded: list[Weapon] = []
        self.spell = self.missile = self.hits = self.stopped = self.spite = self.other = self.afflicted = 0
        self._armour_used = 0
        self._began_with = sheet

    def put(self, sheet: Character) -> None:
        self.sheet = sheet  # type: ignore[misc]
        self.stands = not self.fighter.fled and sheet.condition(self._switches) == "up"

    def flee(self) -> None:
        self.fighter, self.stands = self.fighter.but(fled=True), False

    @property
    def as_it_stood(self) -> Fighter:
        """The wounded fight as they stood at the round's start, but a spell cast since does count."""
        if self.sheet is self._began_with or self.sheet.effects == self.fighter.sheet.effects:
            return self.fighter
        return self.fighter.but(sheet=self.fighter.sheet.but(effects=self.sheet.effects))

    @property
    def armour(self) -> int:
        """What is left of this round's allowance."""
        return protection(self._began_with, self._switches) - self._armour_used

    @property
    def real_damage(self) -> int:
        return self.spell + self.missile + self.hits - self.stopped + self.spite + self.other

    def absorb(self, damage: int) -> int:
        """Spend armour on damage, and say how much it stopped."""
        stopped = min(self.armour, damage) if damage else 0
        self._armour_used += stopped
        return stopped

    def past_armour(self, damage: int) -> int:
        stopped = self.absorb(damage)
        self.stopped += stopped
        return damage - stopped


class Venom(Value):
    name: str
    does: str = ""
    """A consequence. With none, the poisoning is announced for the GM."""


@dataclass(slots=True)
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
    strikers: list[Combatant] = field(default_factory=list)
    """Those who rolled to harm, whose poison is in any wound."""


class Scene:
    def __init__(self, fight: Fight, switches: Switches, ledger: Ledger, reader: Reader) -> None:
        self.fight, self.switches, self.ledger, self.reader = fight, switches, ledger, reader
        self.surprised = fight.surprised_now
        self.everyone = [who for fighter in fight.fighters if (who := self._enter(fighter))]
        self.by_id = {each.id: each for each in self.everyone}
        self.melees: dict[str, dict[Side, list[Combatant]]] = {}
        for each in self.everyone:
            if each.melee not in self.melees:
                self.melees[each.melee] = {"delvers": [], "foes": []}
            self.melees[each.melee][each.side].append(each)
        self.magic_matters = any(each.traits.only_magic for each in self.everyone)
        """Whether anyone is harmed only by magic."""
        self.tallies: defaultdict[tuple[str, Side], Tally] = defaultdict(Tally)
        self.events: list[Event] = []
        self.rolls: list[MeleeRoll] = []
        self.earned: list[Earned] = []
        self.specials: list[tuple[Combatant, Special, str, int]] = []
        """Those set off this round: by whom, under what name, and on how many sixes."""
        self.poisonings: dict[tuple[Combatant, Venom], bool] = {}
        """Who has met which poison, and whether it was in a real wound rather than only in spite."""

    def _enter(self, fighter: Fighter) -> Combatant | None:
        stands = fighter.stands(self.switches)
        if not (stands or fighter.is_present(self.switches)):
            return None
        who = Combatant(fighter, self.switches, stands)
        if stands and not (fighter.collapsed or who.side == self.surprised):
            who.order, who.can_catch = self._order_of(fighter), True
        return who

    def _order_of(self, fighter: Fighter) -> Order:
        if fighter.provisos and fighter.declared is None and not fighter.berserk:
            for proviso in fighter.provisos:
                if is_met(proviso, fighter.sheet, self.reader):
                    return proviso.order
        return fighter.order

    def standing(self) -> list[Combatant]:
        return [each for each in self.everyone if each.stands]

    def is_all_melee(self) -> bool:
        return {type(each.order) for each in self.everyone if each.order} <= {Melee}

    def members(self, melee: str, side: Side) -> list[Combatant]:
        """All of a side who began the round in a melee."""
        return self.melees[melee][side]

    def is_contested(self, melee: str) -> bool:
        return len({each.side for each in self.everyone if each.stands and each.melee == melee}) > 1

    def was_contested(self, melee: str) -> bool:
        """Whether both sides stood in it as the round began."""
        return len({each.side for each in self.everyone if each.stood and each.melee == melee}) > 1

    def target(self, id: int | None) -> Combatant | None:
        return None if id is None else self.by_id.get(id)

    def tally_against(self, target: Combatant) -> Tally:
        """Damage to someone counts for the other side of their melee, wherever it came from."""
        return self.tallies[target.melee, OTHER[target.side]]

    def dice(self, who: Combatant, purpose: str) -> Dice:
        return self.ledger.of(f"{who.id}", purpose)

    def wound(self, who: Combatant, damage: int) -> None:
        who.put(wounded(who.sheet, damage, self.switches))

    def tell(self, who: Combatant, text: str, working: str = "", *, for_gm: bool = False, name: str = "") -> None:
        self.events.append(Event(name=name or who.name, side=who.side, text=text, working=working, for_gm=for_gm))

    def leave_to_gm(
        self, who: Combatant, text: str, working: str = "", *, victim: Combatant | None, proposal: str, name: str = ""
    ) -> None:
        event = Event(name=name or who.name, side=who.side, text=text, working=working, for_gm=True)
        self.events.append(event.but(victim=victim.id, proposal=proposal) if victim else event)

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
        if not who.is_monster:
            self.earned.append(Earned(id=who.id, name=who.name, ap=ap, reason=reason, save=save, held=held))
            if not held:
                who.put(who.sheet.but(ap=who.sheet.ap + ap))
