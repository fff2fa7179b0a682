"""Step 4. The lower side takes the difference, less the direct damage that the winner's total held."""

from collections.abc import Mapping, Sequence

from rules.characters.character import Character
from rules.fights.foes import OTHER, SIDES
from rules.fights.report import Clash, Score
from rules.fights.round.scene import Scene
from rules.fights.round.spite import spite_dealt_by


def deal_hits(scene: Scene, allotted: Mapping[int, int]) -> list[Clash]:
    """`allotted` replaces the equal shares of a melee when it adds up to the same."""
    return [clash for melee in scene.melees if (clash := _clash(scene, melee, allotted))]


def equal_shares(hits: int, takers: Sequence[Character]) -> list[int]:
    """Odd points go to non-wizards first."""
    share, odd = divmod(hits, len(takers))
    unlucky = set(sorted(range(len(takers)), key=lambda place: takers[place].type == "wizard")[:odd])
    return [share + (place in unlucky) for place in range(len(takers))]


def _clash(scene: Scene, melee: str, allotted: Mapping[int, int]) -> Clash | None:
    if not scene.was_contested(melee):
        return None
    scores = {}
    for side in SIDES:
        tally = scene.tallies[melee, side]
        scores[side] = Score(
            total=max(0, tally.total),
            sixes=tally.sixes,
            spite=spite_dealt_by(side, tally.spite, scene.switches),
            direct=tally.direct,
            defended=tally.defended,
            surprised=scene.fight.round == 1 and scene.fight.surprised == side,
        )
    clash = Clash(melee=melee, scores=scores, hits=0)
    if clash.winner is None or not scene.is_contested(melee):
        return clash
    hits = max(0, clash.margin - scores[clash.winner].direct - scores[clash.winner].defended)
    losers = [each for each in scene.members(melee, OTHER[clash.winner]) if scene.stands(each)]
    shares = [allotted.get(loser.sheet.id, 0) for loser in losers]
    if sum(shares) != hits:
        shares = equal_shares(hits, [loser.sheet for loser in losers])
    winners = scene.tallies[melee, clash.winner]
    by_magic = max(0, winners.magic - scores[OTHER[clash.winner]].total)
    for loser, share in zip(losers, shares, strict=True):
        if loser.fighter.traits.only_magic and by_magic < hits and share:
            share = share * by_magic // hits
            scene.tell(loser, "is harmed only by magic")
        loser.hits = share
        if damage := loser.past_armour(share):
            scene.wound(loser, damage)
            for venom in winners.melee_venoms:
                scene.poison(loser, venom)
    return clash.but(hits=hits)
