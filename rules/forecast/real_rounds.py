"""Fights played one by one through the round resolver itself, for whatever goes beyond plain melee."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from rules.base import limits
from rules.base.chance import Dice, Ledger
from rules.consequences.reader import Reader
from rules.fights.fight import Fight
from rules.fights.report import Report
from rules.fights.round.resolution import resolve
from rules.fights.solo import reason_to_stop
from rules.forecast.omissions import is_only_a_name
from rules.forecast.resolver import Endings
from rules.table.switches import Switches

# Effort is counted in what one fighter costs for one round. These are rough weights in that unit.
_PER_EVENT = 3
_DICE_FOR_ONE = 100


class _Ending(NamedTuple):
    rounds: int
    won: bool
    lost: bool
    escaped: bool
    conditions: Sequence[str]


class RealRounds:
    def __init__(self, switches: Switches, reader: Reader, dice: Dice, has_time: Callable[[], bool]) -> None:
        self._switches, self._reader, self._dice = switches, reader, dice
        self._has_time, self._effort = has_time, 0
        self.unplayed: set[str] = set()
        """What came up and had no effect: consequences that wait for the GM, and conditions that are only a name."""

    def play_out(self, lineup: Callable[[], Fight], delvers: list[int], fights: int, effort: int) -> Endings:
        """So many fights, or as many as effort and time allow. One that has begun is played to its end."""
        endings = [self._play(lineup(), delvers)]
        while len(endings) < fights and self._effort < effort and self._has_time():
            endings.append(self._play(lineup(), delvers))
        rounds, won, lost, escaped, conditions = (np.array(column) for column in zip(*endings, strict=True))
        return Endings(rounds, won, lost, escaped, conditions.T == "dead", conditions.T == "down", self._effort)

    def _play(self, fight: Fight, delvers: list[int]) -> _Ending:
        switches, played = self._switches, 0
        self._effort += len(fight.fighters)
        while not reason_to_stop(fight, switches, played, None):
            ledger = Ledger(self._dice, limits.ROUND_DICE)
            fight, report = resolve(fight, switches, ledger, self._reader)
            self._note(fight, report, ledger)
            played += 1
        party = {each.id: each for each in fight.side("delvers")}
        stands = bool(fight.standing("delvers", switches))
        escaped = not stands and any(party[id].fled and party[id].sheet.condition(switches) == "up" for id in delvers)
        won = stands and not fight.standing("foes", switches)
        conditions = [party[id].sheet.condition(switches) for id in delvers]
        return _Ending(played, won, not (stands or escaped), escaped, conditions)

    def _note(self, fight: Fight, report: Report, ledger: Ledger) -> None:
        events, dice = report.events + report.aftermath, sum(map(len, ledger.faces.values()))
        self._effort += len(fight.fighters) + _PER_EVENT * len(events) + dice // _DICE_FOR_ONE
        self.unplayed.update(event.proposal for event in events if event.proposal)
        effects = (effect for each in fight.fighters for effect in each.sheet.effects)
        self.unplayed.update(effect.name for effect in effects if is_only_a_name(effect))
