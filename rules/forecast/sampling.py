"""Forecasts: as many whole fights as a bounded effort allows, and what they add up to."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from rules.base.chance import Ledger
from rules.consequences.reader import Reader
from rules.fights.fight import Fight
from rules.fights.foes import FoeSpec, Side
from rules.fights.muster import mustered
from rules.fights.round.resolution import regrouped
from rules.fights.solo import harmless_sides
from rules.forecast.arrays import ChanceDice
from rules.forecast.fatigue_schedule import FatigueSchedule
from rules.forecast.real_rounds import RealRounds
from rules.forecast.resolver import Endings, play_out
from rules.forecast.results import Fate, Forecast
from rules.table.switches import Switches

FIGHTS = 20_000
EFFORT = 80_000_000
"""In the resolver's units. A forecast stops at this or at `FIGHTS`, whichever comes first."""
REAL_FIGHTS = 2_000
REAL_EFFORT = 100_000
"""The same for real rounds, in their own units."""
_TRIAL = 200
"""The fights that are played whatever they cost, and that show how many more can be afforded."""
_PER_LINEUP = 20
_MOST_CELLS = 100_000
"""Fighters × fights in one batch, which bounds the memory."""


class Forecaster:
    """Forecasts for the delvers of one fight. It has dice of its own, so the same question gets the same answer."""

    def __init__(self, fight: Fight, switches: Switches, reader: Reader, seed: int = 0) -> None:
        self.fight, self.switches, self._reader = regrouped(fight, switches), switches, reader
        self._chance = np.random.default_rng(seed)
        self._party = self._schedule(self.fight, "delvers")

    def forecast(self, foes: Sequence[FoeSpec] = (), fights: int = FIGHTS, effort: int = EFFORT) -> Forecast:
        """Against the fight's foes and these. If dice decide how many or how strong, they are rolled many times."""
        fight, varies = self.lineup(foes)
        enemy, harmless = self._schedule(fight, "foes"), harmless_sides(fight, self.switches)
        batches: list[Endings] = []
        batch, played, spent = min(fights, _PER_LINEUP if varies else _TRIAL), 0, 0
        while batch > 0:
            batches.append(play_out(self._party, enemy, batch, self.switches, self._chance))
            played, spent = played + batch, spent + batches[-1].effort
            most = _PER_LINEUP if varies else _MOST_CELLS // len(fight.fighters)
            batch = min(most, fights - played, (effort - spent) * batch // batches[-1].effort)
            if varies and batch > 0:
                fight, _ = self.lineup(foes)
                enemy = self._schedule(fight, "foes")
                harmless = [side for side in harmless if side in harmless_sides(fight, self.switches)]
        return self._summed(batches, len(batches) * varies, harmless)

    def in_real_rounds(
        self,
        foes: Sequence[FoeSpec] = (),
        fights: int = REAL_FIGHTS,
        effort: int = REAL_EFFORT,
        has_time: Callable[[], bool] = lambda: True,
    ) -> Forecast:
        """The same by the round resolver: this round on what has been declared, and then on standing orders."""
        first, varies = self.lineup(foes)
        rounds = RealRounds(self.switches, self._reader, ChanceDice(self._chance), has_time)
        delvers = [each.id for each in self._party.fighters]
        endings = rounds.play_out(lambda: self.lineup(foes)[0] if varies else first, delvers, fights, effort)
        forecast = self._summed([endings], endings.rounds.size if varies else 0, harmless=[])
        return replace(forecast, in_real_rounds=True, unplayed=tuple(sorted(rounds.unplayed)))

    def lineup(self, foes: Sequence[FoeSpec]) -> tuple[Fight, bool]:
        """The fight with these foes in it, and whether dice had a say."""
        ledger = Ledger(ChanceDice(self._chance))
        fight = mustered(self.fight, foes, "foes", self.switches, ledger, self._reader) if foes else self.fight
        return fight, bool(ledger.faces)

    def _schedule(self, fight: Fight, side: Side) -> FatigueSchedule:
        return FatigueSchedule(fight, side, self.switches, Ledger(ChanceDice(self._chance)), self._reader)

    def _summed(self, batches: list[Endings], lineups: int, harmless: list[Side]) -> Forecast:
        rounds, won, lost, escaped, dead, down = (
            np.concatenate([getattr(batch, field) for batch in batches], axis=-1)
            for field in ("rounds", "won", "lost", "escaped", "dead", "down")
        )
        names = (fighter.name for fighter in self._party.fighters)
        few, usual, many = np.quantile(rounds, (0.1, 0.5, 0.9), method="inverted_cdf").tolist()
        return Forecast(
            fights=rounds.size,
            lineups=lineups,
            win=float(won.mean()),
            loss=float(lost.mean()),
            escape=float(escaped.mean()),
            stalemate=float((~(won | lost | escaped)).mean()),
            any_death=float(dead.any(axis=0).mean()),
            fates=tuple(map(Fate, names, dead.mean(axis=1).tolist(), down.mean(axis=1).tolist())),
            mean_rounds=float(rounds.mean()),
            rounds=(few, usual, many),
            harmless=tuple(harmless),
        )
