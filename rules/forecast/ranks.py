"""One side of many fights at once: what it rolls, and what it suffers."""

from collections import defaultdict
from functools import partial

import numpy as np

from rules.characters.character import Character
from rules.characters.gear.wielding import melee_weapons
from rules.characters.ratings import mr_adds, mr_dice
from rules.dice.shortcuts import ALL, parse_shortcut
from rules.fights.fight import Fighter
from rules.fights.foes import Special
from rules.fights.round.sixes import spite_from, venom_of
from rules.fights.round.spite import spite_dealt_by
from rules.forecast.arrays import Array, Chance, apply, roll, scatter
from rules.forecast.fatigue_schedule import FatigueSchedule, Strength, chance_to_save, column, has_magic_armour
from rules.table.switches import Switches


class Ranks:
    """`life` and `melee` have a row for each fighter, and a column for each fight that still goes on."""

    def __init__(
        self, schedule: FatigueSchedule, melees: list[str], fights: int, switches: Switches, chance: Chance
    ) -> None:
        self.schedule, self._switches, self._chance = schedule, switches, chance
        self._shortcut = parse_shortcut(switches.dice)
        fighters = schedule.fighters
        sheets = [each.sheet for each in fighters]
        self._side = fighters[0].side
        self.life = column([each.life.current if each.life else 1 for each in sheets]).repeat(fights, axis=1)
        self.melee = column([melees.index(each.melee) for each in fighters]).astype(np.int8).repeat(fights, axis=1)
        self.dead_at = column([0 if each.mr else switches.dead_at for each in sheets])
        self._full = column([each.mr.max if each.mr else 0 for each in sheets])
        self._rated = np.flatnonzero(self._full)
        self._magic = column([has_magic_armour(each) and switches.magic_armour_spite != "none" for each in sheets])
        self._wizards_last = np.argsort([each.type == "wizard" for each in sheets], kind="stable")
        self._sort_rows(fighters)

    def _sort_rows(self, fighters: list[Fighter]) -> None:
        hordes: defaultdict[object, list[int]] = defaultdict(list)
        self._pooled: list[int] = []
        self._unshortened: list[int] = []
        self.spiteful: defaultdict[tuple[Special, ...], list[int]] = defaultdict(list)
        """The rows whose sixes are worth more than a point, which are counted for each fighter."""
        for row, each in enumerate(fighters):
            if each.horde and each.sheet.mr:
                hordes[each.horde, each.specials, each.poison].append(row)
            faces_matter = each.specials or venom_of(each, [] if each.sheet.mr else melee_weapons(each.sheet))
            if any(special.spite is not None for special in each.specials):
                self.spiteful[each.specials].append(row)
            else:
                (self._unshortened if faces_matter and self._shortcut != ALL else self._pooled).append(row)
        self._hordes = [rows for rows in hordes.values() if len(rows) > 1]

    @property
    def standing(self) -> Array:
        return self.life > 0

    def keep(self, fights: Array) -> None:
        self.life, self.melee = self.life.compress(fights, axis=1), self.melee.compress(fights, axis=1)

    def roll(self, strength: Strength, engaged: Array) -> tuple[Array, Array]:
        """The side's total and its spite."""
        dice, adds = self._attacks(strength, engaged & strength.fights)
        total, spite = adds.sum(axis=0), np.zeros(dice.shape[1], dtype=np.int64)
        for rows, shortcut in ((self._pooled, self._shortcut), (self._unshortened, ALL)):
            if rows:
                rolled, sixes = roll(dice[rows].sum(axis=0), self._chance, shortcut)
                total, spite = total + rolled, spite + sixes
        for specials, rows in self.spiteful.items():
            rolled, sixes = roll(dice[rows], self._chance)
            total += rolled.sum(axis=0)
            spite += apply(partial(spite_from, specials=specials), sixes).sum(axis=0)
        return np.maximum(0, total), apply(lambda points: spite_dealt_by(self._side, points, self._switches), spite)

    def _attacks(self, strength: Strength, rolling: Array) -> tuple[Array, Array]:
        """Dice and adds. A horde's are all in the row of its first member."""
        dice, adds, rated = strength.dice * rolling, strength.adds * rolling, self._rated
        if rated.size:
            now, full = self.life * rolling, self._full * rolling
            if strength.boost.any():
                dice += strength.boost * rolling * apply(mr_dice, now)
            for rows in self._hordes:
                for figure in (dice, adds, now, full):
                    figure[rows[0]], figure[rows[1:]] = figure[rows].sum(axis=0), 0
            now = now[rated]
            for_dice = now if self._switches.monster_dice == "shrink" else np.maximum(now, full[rated])
            dice[rated] = np.where(now > 0, np.maximum(1, dice[rated] + apply(mr_dice, for_dice)), 0)
            adds[rated] += apply(mr_adds, now)
        return dice, adds

    def suffer(self, strength: Strength, engaged: Array, hits: Array, spite: Array) -> None:
        """Hits in equal shares, less armour, and then whatever spite they did not cover."""
        share, odd = np.divmod(hits, np.maximum(1, engaged.sum(axis=0)))
        place = np.empty_like(self.life)
        place[self._wizards_last] = engaged[self._wizards_last].cumsum(axis=0)
        damage = np.maximum(0, share + (place <= odd) - strength.armour) * engaged
        self._wound(damage)
        shortfall = np.maximum(0, spite - damage.sum(axis=0))
        if shortfall.any():
            struck = scatter(shortfall, np.maximum(0, self.life) * engaged, self._chance)
            self._wound(self._past_magic_armour(strength, struck) if self._magic.any() else struck)

    def _past_magic_armour(self, strength: Strength, struck: Array) -> Array:
        if self._switches.magic_armour_spite == "half":
            left = np.where(self._magic, struck // 2, struck)
        else:
            left = np.where(self._chance.random(struck.shape) >= strength.luck, struck, 0)
        if (spared := np.flatnonzero(struck.any(axis=0) & ~left.any(axis=0))).size:
            points = struck[:, spared].cumsum(axis=0)
            left[(points > self._chance.integers(points[-1])).argmax(axis=0), spared] = 1
        return left

    def end_round(self, strength: Strength) -> None:
        if strength.bleeding.any():
            self._wound(strength.bleeding)
        for row, sheet in strength.collapsing.items() if self._switches.heart_burst else ():
            life = self.life[row]
            holds = self._chance.random(life.size) < apply(partial(self._heart_holds, sheet), life)
            life[(life > 0) & ~holds] = self.dead_at[row]

    def _heart_holds(self, sheet: Character, con: int) -> float:
        return chance_to_save(sheet.with_gauge("con", sheet.gauge("con").but(current=con)), "con", self._switches)

    def _wound(self, damage: Array) -> None:
        self.life = np.maximum(self.life - damage, self.dead_at)
