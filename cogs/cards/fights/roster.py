"""The body of a fight's card: what was done, and then each melee with a line and a bar for each fighter."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property

from cogs.cards.fights.rounds import earned_in_words, event_in_words, rolls_in_words
from cogs.cards.text import DIVIDER, bar, dotted, plain, small
from rules.base.names import counted, listed
from rules.fights import wording
from rules.fights.fight import LOOKS, Fight, Fighter
from rules.fights.foes import SIDES
from rules.fights.report import Clash, Event, Harm, Report
from rules.table.switches import Switches

FEW_EVENTS = 4
"""How many lines a brief account gives to what was done."""


class Detail(IntEnum):
    """How much is told, from the most. Each leaves out something more."""

    ROLLS = 6
    """Every roll, and what each fighter took."""
    DAMAGE = 5
    EVENTS = 4
    """What was done, and how each fighter is left."""
    BRIEF = 3
    """Only the first few things that were done."""
    FOES_COUNTED = 2
    ALL_COUNTED = 1


@dataclass(frozen=True)
class FightRoster:
    fight: Fight
    switches: Switches
    report: Report | None = None
    is_past: bool = False
    """Whether it is only a record of the report, which names none but those who were hurt."""

    def lines(self, detail: Detail) -> list[str]:
        """Causes come before their effects."""
        report, hidden = self.report, self.switches.hide_mr
        if report is None:
            return [*self._melees(detail), *self._out(detail)]
        lines = list(self._events(report.events, detail))
        if detail is Detail.ROLLS:
            lines += rolls_in_words(report, hidden)
        lines += [*self._melees(detail), *self._events(report.aftermath, detail), *self._out(detail)]
        return [*lines, *earned_in_words(report)] if detail >= Detail.DAMAGE else lines

    @cached_property
    def _harms(self) -> dict[int, Harm]:
        return {harm.id: harm for harm in self.report.harms} if self.report else {}

    @cached_property
    def _listed(self) -> list[Fighter]:
        """Those who stand, and those who have just fallen."""
        fighters = self.fight.fighters
        return [
            each for each in fighters if each.id in self._harms or (each.stands(self.switches) and not self.is_past)
        ]

    def _events(self, events: Sequence[Event], detail: Detail) -> Iterator[str]:
        if detail >= Detail.DAMAGE:
            for event in events:
                working = wording.working(event, hidden=self.switches.hide_mr) if detail is Detail.ROLLS else ""
                yield from (event_in_words(event), small(plain(working)))
            return
        told = list(events)
        if detail < Detail.EVENTS and len(events) > FEW_EVENTS:
            told = _foremost(events)
        yield from (small(event_in_words(each)) for each in told)
        if len(told) < len(events):
            yield small(f"And {len(events) - len(told):,} more, in the working")

    def _melees(self, detail: Detail) -> Iterator[str]:
        clashes = {clash.melee: clash for clash in self.report.clashes} if self.report else {}
        melees = sorted({*clashes, *(each.melee for each in self._listed)})
        for melee in melees:
            clash = clashes.get(melee)
            if len(melees) > 1:
                yield DIVIDER
                yield f"**{plain(melee or 'Main melee')}" + (f": {wording.verdict(clash)}**" if clash else "**")
            yield from _totals(clash, detail) if clash else ()
            for side in reversed(SIDES):
                if members := [each for each in self._listed if (each.melee, each.side) == (melee, side)]:
                    yield from self._side(members, detail, is_alone=len(melees) == 1)

    def _side(self, members: list[Fighter], detail: Detail, *, is_alone: bool) -> Iterator[str]:
        side = members[0].side
        if self.report is None:
            yield f"**{side.title()}**" + (" (surprised)" if self.fight.is_surprised(members[0]) else "")
        elif is_alone:
            yield DIVIDER
        if len(members) > 4 and detail <= (Detail.FOES_COUNTED if side == "foes" else Detail.ALL_COUNTED):
            yield self._counted(members)
            return
        for fighter in members:
            harm = self._harms.get(fighter.id)
            yield self._row(fighter, harm, detail)
            if harm and detail >= Detail.DAMAGE:
                yield small(wording.harm_taken(harm, hidden=self.switches.hide_mr))

    def _row(self, fighter: Fighter, harm: Harm | None, detail: Detail) -> str:
        name, life, switches = plain(fighter.name), fighter.sheet.life, self.switches
        notes = [plain(each) for each in wording.states(fighter) if fighter.stands(switches) and not self.is_past]
        if fighter.side == "foes" and switches.hide_mr:
            looks = harm.looks if harm and self.is_past else fighter.looks(switches)
            takes = f" takes {harm.dealt:,}" if harm and harm.dealt and detail < Detail.DAMAGE else ""
            return dotted((f"{_looks_bar(looks)} **{name}**{takes}", looks, *notes))
        now, most = (life.current, life.max) if life else (0, 0)
        if harm and self.is_past:
            now = harm.after
        lead = f"{bar(now, most)} **{name}**"
        if harm is None:
            figures = wording.figures(fighter, switches) if fighter.side == "foes" else wording.life_in_words(fighter)
            return dotted((f"{lead} {plain(figures)}", *notes))
        since = f"now {now:,}" if now != harm.after else ""
        return dotted(
            (f"{lead} {wording.harm_left(harm, hidden=False)}", since, "fled" if fighter.fled else "", *notes)
        )

    def _counted(self, members: list[Fighter]) -> str:
        looks = ", ".join(f"{count} {word}" for word, count in Counter(e.looks(self.switches) for e in members).items())
        harms = [self._harms[each.id] for each in members if each.id in self._harms]
        if not harms:
            return f"{len(members)} standing: {looks}"
        hits, spite = sum(harm.hits for harm in harms), sum(harm.spite for harm in harms)
        taken = [counted(hits, "hit"), f"{spite:,} spite"]
        if direct := sum(harm.dealt for harm in harms) - hits - spite:
            taken.append(f"{direct:,} direct damage")
        return f"**{len(members)} {members[0].side}** take {listed(taken)}: {looks}"

    def _out(self, detail: Detail) -> Iterator[str]:
        others = [each for each in self.fight.fighters if each.id not in self._harms and not self.is_past]
        for state in ("slain", "dead", "down", "fled", "waiting"):
            if out := [each.name for each in others if each.looks(self.switches) == state]:
                yield small(f"{state.title()}: {plain(listed(out, most=12 if detail >= Detail.EVENTS else 4))}")


def _foremost(events: Sequence[Event]) -> list[Event]:
    """What the GM has to apply, and then the first thing that each fighter did, in the order that they happened."""
    firsts = {event.name: event for event in reversed(events)}
    ranked = sorted(enumerate(events), key=lambda pair: (not pair[1].for_gm, firsts[pair[1].name] is not pair[1]))
    return [event for _, event in sorted(ranked[: FEW_EVENTS - 1], key=lambda pair: pair[0])]


def _totals(clash: Clash, detail: Detail) -> list[str]:
    if clash.is_blank:
        return []
    if detail >= Detail.DAMAGE:
        return [wording.totals(clash), small(wording.hits_in_words(clash))]
    spite = sum(score.spite for score in clash.scores.values())
    totals = f"{clash.scores['delvers'].total:,} against {clash.scores['foes'].total:,}"
    return [dotted((totals, f"{spite:,} spite" if spite else ""))]


def _looks_bar(looks: str) -> str:
    """It tells no more than the word does."""
    return bar(len(LOOKS) - LOOKS.index(looks) if looks in LOOKS else 0, len(LOOKS))
