"""All that happens to a side whatever the dice show: tiring, collapsing, and effects wearing off.

It is the same in every fight for as long as a fighter stands, so the real rules play it once, with nobody hurt.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from rules.base.attributes import Attribute
from rules.base.chance import Ledger
from rules.base.values import Gauge
from rules.characters.character import Character
from rules.characters.gear.wielding import melee_weapons
from rules.characters.health.injuries import bleeding
from rules.characters.ratings import mr_adds, mr_dice
from rules.consequences.reader import Reader
from rules.fights.attacks import melee_attack
from rules.fights.fight import Fight, Fighter
from rules.fights.foes import Side
from rules.fights.round.fatigue import tire
from rules.fights.round.readiness import heed_hindrances
from rules.fights.round.resolution import ready_for_next_round
from rules.fights.round.scene import Combatant, Scene
from rules.forecast.arrays import Array
from rules.saves.saving_roll import Save, prospect
from rules.table.switches import Switches

_VAST = 10**9
"""An MR at which no penalty runs into the rule that a monster keeps one die."""


@dataclass(frozen=True)
class Strength:
    """How each fighter of a side stands in one round. Arrays have one column, which serves for every fight."""

    fights: Array
    """Whether it rolls: it is not surprised, collapsed or reeling."""
    dice: Array
    adds: Array
    """Both, for a rated monster, are over and above what its MR gives."""
    boost: Array
    """How many more times a spell has a rated monster roll its dice."""
    armour: Array
    luck: Array
    """Its chance of turning spite with magic armour."""
    bleeding: Array
    collapsing: dict[int, Character]
    """The rows of those who collapse as the round ends, and their sheets."""


class FatigueSchedule:
    def __init__(self, fight: Fight, side: Side, switches: Switches, ledger: Ledger, reader: Reader) -> None:
        self.fighters = present(fight, side, switches)
        self.strengths: list[Strength] = []
        self._switches, self._ledger, self._reader = switches.but(heart_burst=False), ledger, reader
        self._fight = fight.but(fighters=tuple(each.but(berserk=False, provisos=()) for each in self.fighters))

    def strength(self, played: int) -> Strength:
        """After that many more rounds."""
        while len(self.strengths) <= played:
            self.strengths.append(self._play_round())
        return self.strengths[played]

    def _play_round(self) -> Strength:
        scene = Scene(self._fight, self._switches, self._ledger, self._reader)
        heed_hindrances(scene)
        everyone = scene.everyone
        for who in everyone:
            who.wielded = melee_weapons(who.sheet) if who.order and who.sheet.mr is None else []
        dice, adds, boost = zip(*(self._attack(who.fighter) for who in everyone), strict=True)
        luck = column([self._luck(who) for who in everyone])
        upright = [not who.fighter.collapsed for who in everyone]
        tire(scene)
        for who in everyone:
            who.put(who.sheet.after_rounds(1))
        self._fight = scene.fight.but(fighters=tuple(map(ready_for_next_round, everyone)), round=scene.fight.round + 1)
        return Strength(
            fights=column([who.order is not None for who in everyone]),
            dice=column(dice),
            adds=column(adds),
            boost=column(boost),
            armour=column([who.armour for who in everyone]),
            luck=luck,
            bleeding=column([bleeding(who.sheet.injuries) for who in everyone]),
            collapsing={row: who.sheet for row, who in enumerate(everyone) if upright[row] and who.fighter.collapsed},
        )

    def _attack(self, fighter: Fighter) -> tuple[int, int, int]:
        sheet = fighter.sheet
        if sheet.mr is None:
            attack = melee_attack(fighter, self._switches)
            return attack.dice, attack.adds, 0
        vast = sheet.but(mr=Gauge.full(_VAST), effects=tuple(effect.but(dice_factor=1) for effect in sheet.effects))
        attack = melee_attack(fighter.but(sheet=vast), self._switches)
        boost = sum(effect.dice_factor - 1 for effect in sheet.effects)
        return attack.dice - mr_dice(_VAST), attack.adds - mr_adds(_VAST), boost

    def _luck(self, who: Combatant) -> float:
        may_roll = self._switches.magic_armour_spite == "luck" and has_magic_armour(who.sheet) and who.sheet.has("lk")
        return chance_to_save(who.sheet, "lk", self._switches) if may_roll else 0.0


def present(fight: Fight, side: Side, switches: Switches) -> list[Fighter]:
    """Those who come in waves are all there at once."""
    fighters = (fighter.but(waiting=False) for fighter in fight.side(side))
    return [fighter for fighter in fighters if fighter.is_present(switches)]


def has_magic_armour(sheet: Character) -> bool:
    return any(piece.magic and piece.worn for piece in sheet.armour)


def chance_to_save(sheet: Character, attribute: Attribute, switches: Switches) -> float:
    return prospect(Save(attributes=(attribute,)), sheet, switches).chance


def column(values: Sequence[object]) -> Array:
    return np.array(values)[:, np.newaxis]
