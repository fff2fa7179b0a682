"""Step 4. The lower side takes the difference, less the direct damage that the winner's total held."""

from collections.abc import Mapping, Sequence

from rules.base.values import unvalidated
from rules.characters.character import Character
from rules.fights.foes import OTHER, SIDES, Side
from rules.fights.report import Clash, Score
from rules.fights.round.scene import Combatant, Scene, Venom
from rules.fights.round.sixes import venom_of
from rules.fights.round.spite import spite_dealt_by

_new_score, _new_clash = unvalidated(Score), unvalidated(Clash)


def deal_hits(scene: Scene, allotted: Mapping[int, int]) -> list[Clash]:
    """`allotted` replaces the equal shares of a melee when it adds up to the same."""
    return [clash for melee in scene.melees if (clash := _clash(scene, melee, allotted))]


def equal_shares(hits: int, takers: Sequence[Character]) -> list[int]:
    """Odd points go to non-wizards first."""
    share, odd = divmod(hits, len(takers))
    shares = [share] * len(takers)
    if odd:
        wizards_last = sorted([(each.type == "wizard", place) for place, each in enumerate(takers)])
        for _, place in wizards_last[:odd]:
            shares[place] += 1
    return shares


def _clash(scene: Scene, melee: str, allotted: Mapping[int, int]) -> Clash | None:
    if not scene.was_contested(melee):
        return None
    scores = {}
    for side in SIDES:
        tally = scene.tallies[melee, side]
        scores[side] = _new_score(
            total=max(0, tally.total),
            sixes=tally.sixes,
            spite=spite_dealt_by(side, tally.spite, scene.switches),
            direct=tally.direct,
            defended=tally.defended,
            surprised=scene.surprised == side,
        )
    delvers, foes = scores["delvers"].total, scores["foes"].total
    if delvers == foes or not scene.is_contested(melee):
        return _new_clash(melee=melee, scores=scores, hits=0)
    winner: Side = "delvers" if delvers > foes else "foes"
    winners = scene.tallies[melee, winner]
    hits = max(0, abs(delvers - foes) - winners.direct - winners.defended)
    losers = [each for each in scene.members(melee, OTHER[winner]) if each.stands]
    shares = [allotted.get(loser.id, 0) for loser in losers]
    if sum(shares) != hits:
        shares = equal_shares(hits, [loser.sheet for loser in losers])
    by_magic = max(0, winners.magic - min(delvers, foes))
    venoms = [venom for each in winners.strikers if (venom := venom_of(each.fighter, each.wielded))]
    for loser, share in zip(losers, shares, strict=True):
        if loser.traits.only_magic and by_magic < hits and share:
            share = share * by_magic // hits
            scene.tell(loser, "is harmed only by magic")
        _hit(scene, loser, share, venoms)
    return _new_clash(melee=melee, scores=scores, hits=hits)


def _hit(scene: Scene, loser: Combatant, hits: int, venoms: Sequence[Venom]) -> None:
    loser.hits = hits
    if damage := loser.past_armour(hits):
        scene.wound(loser, damage)
        for venom in venoms:
            scene.poison(loser, venom)
