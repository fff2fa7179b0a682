"""What to set against a party: each tier with its forecast, or the MR that gives a wanted chance of winning."""

from rules.base import limits
from rules.base.errors import Refusal
from rules.characters.adds import protection
from rules.forecast.results import Advice, EqualHits, Proposal
from rules.forecast.sampling import EFFORT, FIGHTS, Forecaster
from rules.forecast.tiers import TIERS, even_mr, party_attack, rating_strength, split, strength

FAIR = 0.8
"""The party's chance of winning a fair fight."""


def advise(forecaster: Forecaster, monsters: int, wanted: float | None = None) -> Advice:
    party = [fighter.sheet for fighter in forecaster.fight.standing("delvers", forecaster.switches)]
    attack = party_attack(party, forecaster.switches)
    even = even_mr(strength(attack))
    proposals = _tiers(forecaster, even, monsters) if wanted is None else [_nearest(forecaster, even, monsters, wanted)]
    armour = {each.name: protection(each, forecaster.switches) for each in party}
    fair = _nearest(forecaster, even, monsters, FAIR) if wanted is None else None
    hits = {each.mr: _equal_hits(strength(attack), armour, each.mr, monsters) for each in (*proposals, fair) if each}
    return Advice(attack, even, tuple(proposals), hits, fair)


def _equal_hits(party_strength: float, armour: dict[str, int], mr: int, monsters: int) -> EqualHits:
    """The difference of the sides' averages, divided among the losers, less each one's armour."""
    share, odd = divmod(mr, monsters)
    margin = odd * rating_strength(share + 1) + (monsters - odd) * rating_strength(share) - party_strength
    if margin <= 0:
        return {"each foe" if monsters > 1 else "the foe": abs(margin) / monsters}
    return {name: max(0, margin / len(armour) - hits) for name, hits in armour.items()}


def _tiers(forecaster: Forecaster, even: int, monsters: int) -> list[Proposal]:
    """Those that give each monster an MR of at least 1."""
    top = even + TIERS[-1].above_even
    if top < monsters:
        raise Refusal(f"Even a {TIERS[-1].name} is only MR {top}, too little for {monsters} monsters. Ask for fewer.")
    if top > monsters * limits.MR.most:
        raise Refusal(
            f"The even MR is {even:,}, and one monster's is at most {limits.MR.most:,}. Split it among more monsters."
        )
    ratings = {tier.name: even + tier.above_even for tier in TIERS}
    return [
        Proposal(name, mr, forecaster.forecast(split(mr, monsters), effort=EFFORT // 4))
        for name, mr in ratings.items()
        if mr >= monsters
    ]


def _nearest(forecaster: Forecaster, even: int, monsters: int, wanted: float) -> Proposal:
    """Close in with small samples, then settle between the last two with full ones."""

    def is_easier(mr: int) -> bool:
        return forecaster.forecast(split(mr, monsters), FIGHTS // 4, EFFORT // 16).win >= wanted

    most = monsters * limits.MR.most
    low, high = monsters, min(most, max(even, monsters + 1))
    while high < most and is_easier(high):
        low, high = high, min(most, 2 * high)
    while high - low > 1:
        middle = (low + high) // 2
        low, high = (middle, high) if is_easier(middle) else (low, middle)
    finalists = (Proposal("", mr, forecaster.forecast(split(mr, monsters), effort=EFFORT // 2)) for mr in (low, high))
    return min(finalists, key=lambda proposal: abs(proposal.forecast.win - wanted))
