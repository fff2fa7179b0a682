"""Rounds that run unattended, on standing orders."""

from typing import Literal

from rules.characters.adds import protection
from rules.fights.attacks import melee_attack
from rules.fights.fight import Fight
from rules.fights.foes import OTHER, SIDES, Side
from rules.fights.round.spite import spite_dealt_by
from rules.table.switches import Switches

MOST_ROUNDS = 100
Stop = Literal["decided", "limit", "stalemate", "paused"]


def reason_to_stop(fight: Fight, switches: Switches, played: int, con: int | None) -> Stop | None:
    """Why to play no further round: one side is out, a character's CON is down to `con`, or it leads nowhere."""
    if fight.is_decided(switches):
        return "decided"
    if con is not None:
        characters = (each for each in fight.side("delvers") if not each.is_monster and each.rounds and not each.fled)
        if any(each.sheet.life is not None and each.sheet.life.current <= con for each in characters):
            return "limit"
    return "stalemate" if played >= MOST_ROUNDS else None


def harmless_sides(fight: Fight, switches: Switches) -> list[Side]:
    """Sides with no spite whose best melee roll, against the other's worst, is all stopped by armour."""
    return [] if fight.is_decided(switches) else [side for side in SIDES if _is_harmless(side, fight, switches)]


def _is_harmless(side: Side, fight: Fight, switches: Switches) -> bool:
    attacks = [melee_attack(each, switches) for each in fight.standing(side, switches)]
    if spite_dealt_by(side, sum(attack.dice for attack in attacks), switches):
        return False
    others = fight.standing(OTHER[side], switches)
    best = sum(6 * attack.dice + attack.adds for attack in attacks)
    worst = sum(attack.dice + attack.adds for attack in (melee_attack(each, switches) for each in others))
    return best - max(0, worst) <= len(others) * min(protection(each.sheet, switches) for each in others)
