"""The loop of `rules.fights.round` over again, for plain melee in many fights at once. Tests hold the two together."""

from dataclasses import dataclass

import numpy as np

from rules.fights.solo import MOST_ROUNDS
from rules.forecast.arrays import Array, Chance
from rules.forecast.fatigue_schedule import FatigueSchedule, Strength
from rules.forecast.ranks import Ranks
from rules.table.switches import Switches

# Effort is counted in what one fighter costs for one round of one fight. These are rough weights in that unit.
_PER_CLASH = 12_000
_PER_POOL = 20
_PER_FORM = 1_500


@dataclass(frozen=True)
class Endings:
    """How each fight ended. `dead` and `down` have a row for each of the delvers."""

    rounds: Array
    won: Array
    lost: Array
    escaped: Array
    dead: Array
    down: Array
    effort: int


def play_out(
    party: FatigueSchedule, enemy: FatigueSchedule, fights: int, switches: Switches, chance: Chance
) -> Endings:
    """Play until one side has nobody standing, or it is a stalemate."""
    melees = list(dict.fromkeys(each.melee for each in (*party.fighters, *enemy.fighters)))
    delvers, foes = (Ranks(schedule, melees, fights, switches, chance) for schedule in (party, enemy))
    rounds, foes_stand, life = np.zeros(fights, dtype=int), np.zeros(fights, dtype=bool), delvers.life.copy()
    going_on, effort = np.arange(fights), 0
    for played in range(MOST_ROUNDS):
        effort += sum(_effort(side, played, len(melees)) for side in (delvers, foes))
        _round(delvers, foes, (party.strength(played), enemy.strength(played)), len(melees))
        opposed = np.asarray(foes.standing.any(axis=0))
        over = ~(opposed & delvers.standing.any(axis=0)) | (played + 1 == MOST_ROUNDS)
        if over.any():
            ended = going_on[over]
            rounds[ended], foes_stand[ended], life[:, ended] = played + 1, opposed[over], delvers.life[:, over]
            going_on = going_on[~over]
            delvers.keep(~over)
            foes.keep(~over)
        if not going_on.size:
            break
    lost, dead = np.asarray((life <= 0).all(axis=0)), life <= delvers.dead_at
    return Endings(rounds, ~lost & ~foes_stand, lost, np.zeros_like(lost), dead, (life <= 0) & ~dead, effort)


def _round(delvers: Ranks, foes: Ranks, forms: tuple[Strength, Strength], melees: int) -> None:
    fought = _contested(delvers, foes, melees)
    for melee in np.flatnonzero(fought.any(axis=1)):
        ours, theirs = (side.standing & (side.melee == melee) & fought[melee] for side in (delvers, foes))
        our_total, our_spite = delvers.roll(forms[0], ours)
        their_total, their_spite = foes.roll(forms[1], theirs)
        delvers.suffer(forms[0], ours, np.maximum(0, their_total - our_total), their_spite)
        foes.suffer(forms[1], theirs, np.maximum(0, our_total - their_total), our_spite)
    delvers.end_round(forms[0])
    foes.end_round(forms[1])
    if melees > 1:
        _regroup(delvers, foes, fought)


def _contested(delvers: Ranks, foes: Ranks, melees: int) -> Array:
    """For each melee of each fight, whether both sides stand in it."""
    ours, theirs = (
        np.array([(standing & (side.melee == melee)).any(axis=0) for melee in range(melees)])
        for side, standing in ((delvers, delvers.standing), (foes, foes.standing))
    )
    both: Array = ours & theirs
    return both


def _regroup(delvers: Ranks, foes: Ranks, fought: Array) -> None:
    """Those who have won their melee join the first that goes on. If none does, all meet in one."""
    contested, fights = _contested(delvers, foes, len(fought)), np.arange(fought.shape[1])
    first = (delvers.standing & contested[delvers.melee, fights]).argmax(axis=0)
    joined = delvers.melee[first, fights]
    free = (fought & ~contested) | ~contested.any(axis=0)
    for side in (delvers, foes):
        side.melee = np.where(free[side.melee, fights], joined, side.melee)


def _effort(side: Ranks, played: int, melees: int) -> int:
    fighters, fights = side.life.shape
    pools = 1 + sum(map(len, side.spiteful.values()))
    unrehearsed = played >= len(side.schedule.strengths)
    clash = _PER_CLASH * (1 + len(side.spiteful)) + fights * (fighters + _PER_POOL * pools)
    return int(melees * clash + unrehearsed * fighters * _PER_FORM)
