"""One combat round, from everyone's orders to the next round's fight."""

from rules.base.chance import Ledger
from rules.base.values import Value, unvalidated
from rules.consequences.reader import Reader
from rules.fights.fight import Fight, Fighter
from rules.fights.foes import OTHER
from rules.fights.orders import FighterId
from rules.fights.report import Harm, Report
from rules.fights.round.aftermath import pass_a_round, take_hold
from rules.fights.round.called_shots import bleed
from rules.fights.round.deeds import do_deeds
from rules.fights.round.fatigue import tire
from rules.fights.round.hits import deal_hits
from rules.fights.round.magic import cast_spells
from rules.fights.round.melee import roll_melee
from rules.fights.round.readiness import find_targets, heed_hindrances
from rules.fights.round.scene import Combatant, Scene
from rules.fights.round.spite import deal_spite
from rules.table.switches import Switches


class Allotment(Value):
    """Who takes how much, where the table lets the losers choose."""

    hits: dict[FighterId, int] = {}
    spite: dict[FighterId, int] = {}


_EQUALLY = Allotment()
_new_harm, _new_report = unvalidated(Harm), unvalidated(Report)


def resolve(
    fight: Fight, switches: Switches, ledger: Ledger, reader: Reader, allotment: Allotment | None = None
) -> tuple[Fight, Report]:
    """Work a round out. Dice are drawn step by step, and within a step in the order of `fight.fighters`."""
    scene = Scene(regrouped(fight, switches), switches, ledger, reader)
    allotment = allotment or _EQUALLY
    heed_hindrances(scene)
    if not scene.is_all_melee():
        find_targets(scene)
        cast_spells(scene)
        do_deeds(scene)
    before_melee = len(scene.events)
    roll_melee(scene)
    exposed = [each.id for each in scene.everyone if each.stands]
    clashes = deal_hits(scene, allotment.hits)
    deal_spite(scene, allotment.spite)
    tire(scene)
    bleed(scene)
    pass_a_round(scene)
    take_hold(scene)

    ready = {each.id: ready_for_next_round(each) for each in scene.everyone}
    harms = [_harm(each, ready[each.id], switches) for each in scene.everyone]
    fighters = [ready.get(each.sheet.id, each) for each in scene.fight.fighters]
    after = scene.fight.but(fighters=tuple(fighters), round=fight.round + 1).reinforced(switches)
    return regrouped(after, switches, won=[clash.melee for clash in clashes]), _new_report(
        round=fight.round,
        clashes=tuple(clashes),
        events=tuple(scene.events[:before_melee]),
        rolls=tuple(scene.rolls),
        harms=tuple(filter(None, harms)),
        aftermath=tuple(scene.events[before_melee:]),
        earned=tuple(scene.earned),
        exposed=tuple(exposed),
    )


def regrouped(fight: Fight, switches: Switches, won: list[str] | None = None) -> Fight:
    """Those who have won their melee join one that goes on. If none does, all who stand meet in one."""
    if len({fighter.melee for fighter in fight.fighters}) == 1 or fight.is_decided(switches):
        return fight
    standing = [fighter for fighter in fight.fighters if fighter.stands(switches)]
    present = {(fighter.melee, fighter.side) for fighter in standing}
    contested = [each.melee for each in standing if (each.melee, OTHER[each.side]) in present]
    if not contested:
        return fight.with_fighters(fighter.but(melee="") for fighter in standing)
    free = [fighter for fighter in standing if fighter.melee in (won or ()) and fighter.melee not in contested]
    return fight.with_fighters(fighter.but(melee=contested[0]) for fighter in free) if free else fight


def ready_for_next_round(who: Combatant) -> Fighter:
    fighter = who.fighter
    if declared := fighter.declared:
        fighter = fighter.but(declared=None, previous=declared if declared.REPEATS else fighter.previous)
    return fighter.but(sheet=who.sheet, rounds=who.rounds, stamina=who.stamina)


def _harm(who: Combatant, fighter: Fighter, switches: Switches) -> Harm | None:
    was_struck = who.stopped or who.real_damage or who.afflicted
    if not was_struck and who.sheet is who.fighter.sheet:
        return None
    before, after = who.fighter.sheet.life, who.sheet.life
    if before is None or after is None or not (was_struck or before != after):
        return None
    return _new_harm(
        id=who.id,
        name=who.name,
        side=who.side,
        melee=who.melee,
        spell=who.spell,
        missile=who.missile,
        hits=who.hits,
        stopped=who.stopped,
        spite=who.spite,
        other=who.other,
        afflicted=who.afflicted,
        life="CON" if who.sheet.mr is None else "MR",
        before=before.current,
        after=after.current,
        looks=fighter.looks(switches),
    )
