"""Working the last round again with the same dice: after a correction, or with its hits re-allotted."""

from collections.abc import Sequence
from dataclasses import dataclass

from grammar.actions.fights import parse_shares
from grammar.fights.foes import parse_traits
from play.engine.game import Game
from play.engine.handlers import performs
from play.engine.users.rights import require_consent
from play.fights.current import current_fight, this_round
from play.fights.names import fighters_named
from play.fights.results import Rounds
from play.fights.rounds import Resolved, concluded, round_dice
from rules.base.errors import Refusal
from rules.base.names import names_of
from rules.fights import allotting
from rules.fights.actions import Allot, AllotRound, Rework, ReworkRound
from rules.fights.fight import Fight, Fighter
from rules.fights.foes import SIDES, Side
from rules.fights.muster import described
from rules.fights.report import Report
from rules.fights.rework import Correction, LastRound, corrected, reworked
from rules.fights.round.resolution import Allotment
from rules.table.switches import Switches


@dataclass(frozen=True)
class AllotForm:
    tap: AllotRound
    report: Report
    sides: Sequence[Side]


@dataclass(frozen=True)
class Fixed:
    """Privately, since anyone can read the options behind a public reply."""

    monsters: list[Fighter]
    switches: Switches


@performs(ReworkRound, gm="have a round worked again", system="tnt", instead="/undo")
@this_round
async def rework_round(game: Game, _: ReworkRound, fight: Fight) -> object:
    return await rework(game, Rework())


@performs(Rework, gm="have a round worked again", system="tnt", instead="/undo")
async def rework(game: Game, action: Rework) -> list[object]:
    fight = current_fight(game)
    last = await _last_round(game, fight)
    for correction in await game.tagged(Correction, last.correction_tag):
        last = corrected(last, correction)
        game.delete(correction)
    if not (action.fix or action.who):
        return [_worked_again(game, last, fight)]
    fixed = [_fixed(game, last, each, action.fix) for each in fighters_named(game, last.before, action.who)]
    told = (*last.corrections, f"The GM puts right {names_of(fixed)}")
    last = last.but(before=last.before.with_fighters(fixed), corrections=told)
    return [Fixed(fixed, game.switches), _worked_again(game, last, fight)]


@performs(AllotRound, system="tnt")
@this_round
async def allot_round(game: Game, tap: AllotRound, fight: Fight) -> object:
    if not tap.typed:
        return AllotForm(tap, (await _last_round(game, fight)).report, SIDES if game.is_gm else ["delvers"])
    hits, spite = (parse_shares(tap.typed.get(kind, ""), kind) for kind in ("hits", "spite"))
    return await allot(game, Allot(hits.hits + spite.hits, hits.spite + spite.spite))


@performs(Allot, system="tnt")
async def allot(game: Game, action: Allot) -> Resolved:
    """Anyone may take more on their own characters. More for someone else's takes a tap from them or the GM."""
    fight = current_fight(game)
    if game.switches.hits != "choose":
        raise Refusal("Hits are shared equally at this table. The GM can allow a choice: /table set hits choose.")
    if not (action.hits or action.spite):
        raise Refusal("Say who takes how many: allot Fang 10, Lyra 7.")
    last = await _last_round(game, fight)
    spite = allotting.points_by_id(last, action.spite)
    allotment = Allotment(hits=allotting.hits_allotted(last, action.hits), spite=spite or last.allotment.spite)
    resolved = _worked_again(game, last.but(allotment=allotment), fight)
    [report] = resolved.rounds.reports
    allotting.require_spite_dealt(last.but(report=report), spite)
    for fighter, more in allotting.shifts(last.report, report, fight):
        if fighter.is_monster or more:
            owner = None if fighter.is_monster else fighter.sheet.owner
            require_consent(game, owner, f"{'give more' if more else 'change the'} hits to {fighter.name}")
    return resolved


async def _last_round(game: Game, fight: Fight) -> LastRound:
    last = await game.find(LastRound, fight.last_round) if fight.last_round else None
    if last is None:
        raise Refusal("There is no round to work again: none has been resolved at this table yet.")
    return last


def _fixed(game: Game, last: LastRound, monster: Fighter, fix: str) -> Fighter:
    if not monster.is_monster or not fix:
        raise Refusal(
            "A fix is for a monster: who: orc 1, fix: MR 30 armour 2. "
            "Put a character right with /char edit or /do equip, and then use /fight rework alone."
        )
    traits = parse_traits(fix)
    mr = None if traits.mr is None else game.reader.total(traits.mr, monster.sheet, game.dice.of("foes", "rating"))
    return described(monster, traits, mr, game.switches)


def _worked_again(game: Game, last: LastRound, fight: Fight) -> Resolved:
    ledger = round_dice(game)
    switches = (last.switches or game.switches).but(hits=game.switches.hits)
    fight, redone = reworked(last, fight, switches, ledger, game.reader)
    game.save(redone)
    waiting = {each.id for each in last.report.earned if each.held}
    game.log("Worked again with the same dice:")
    rounds = Rounds(channel=fight.channel, reports=(redone.report,), corrections=last.corrections)
    return concluded(game, fight, rounds, waiting)
