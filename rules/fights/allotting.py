"""Where `hits` is set to choose, the losers of a round may share its hits and spite as they like."""

from collections.abc import Mapping

from rules.base import names
from rules.base.errors import Refusal
from rules.base.names import names_of
from rules.fights.actions import Shares
from rules.fights.fight import Fight, Fighter
from rules.fights.foes import OTHER
from rules.fights.report import Report
from rules.fights.rework import LastRound
from rules.fights.round.hits import equal_shares


def hits_allotted(last: LastRound, shares: Shares) -> dict[int, int]:
    """Everyone's hits. Whatever the named do not take is shared equally by the rest of their side."""
    wanted = points_by_id(last, shares)
    allotted = dict(last.allotment.hits)
    for group in _groups(last, wanted):
        hits = sum(harm.hits for harm in last.report.harms if harm.id in {each.id for each in group})
        rest = [each for each in group if each.id not in wanted]
        left = hits - sum(wanted.get(each.id, 0) for each in group)
        if left < 0 or (left and not rest):
            raise Refusal(f"There are {hits:,} hits to share among {names_of(group)}, and that makes {hits - left:,}.")
        others = equal_shares(left, [each.sheet for each in rest]) if rest else []
        allotted |= {each.id: share for each, share in zip(rest, others, strict=True)}
    return allotted | wanted


def require_spite_dealt(last: LastRound, wanted: Mapping[int, int]) -> None:
    """No more can be allotted than the round, as it now stands, deals."""
    for group in _groups(last, wanted):
        due = _shortfall(last.report, group[0])
        if (asked := sum(wanted.get(each.id, 0) for each in group)) > due:
            raise Refusal(f"There is {due:,} spite to share among {names_of(group)}, and that makes {asked:,}.")


def points_by_id(last: LastRound, shares: Shares) -> dict[int, int]:
    takers = [each for each in last.before.fighters if each.id in last.report.exposed]
    points = {names.find(name, takers, "fighter who could take hits").id: share for name, share in shares}
    if len(points) < len(shares):
        raise Refusal("That names someone twice. Give each one share: Fang 10, Lyra 7.")
    return points


def shifts(old: Report, new: Report, fight: Fight) -> list[tuple[Fighter, bool]]:
    """Those whose hits or spite differ between two workings of a round, and whether they now take more."""
    was, now = ({harm.id: (harm.hits, harm.spite) for harm in report.harms} for report in (old, new))
    pairs = [(each, was.get(each.id, (0, 0)), now.get(each.id, (0, 0))) for each in fight.fighters]
    return [(each, b[0] > a[0] or b[1] > a[1]) for each, a, b in pairs if a != b]


def _groups(last: LastRound, wanted: Mapping[int, int]) -> list[list[Fighter]]:
    """Each side of a melee that has someone named in it."""
    groups: dict[tuple[str, str], list[Fighter]] = {}
    for fighter in last.before.fighters:
        if fighter.id in last.report.exposed:
            groups.setdefault((fighter.melee, fighter.side), []).append(fighter)
    return [group for group in groups.values() if any(each.id in wanted for each in group)]


def _shortfall(report: Report, one: Fighter) -> int:
    spite = sum(clash.scores[OTHER[one.side]].spite for clash in report.clashes if clash.melee == one.melee)
    harms = [harm for harm in report.harms if (harm.melee, harm.side) == (one.melee, one.side)]
    return max(0, spite - sum(harm.damage - harm.spite for harm in harms))
