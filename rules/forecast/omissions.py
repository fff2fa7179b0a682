"""What a forecast leaves out of a fight, since it has everyone fight in plain melee to the end."""

from collections.abc import Callable

from rules.characters.character import SCHOOLED
from rules.fights.declaring import why_not_berserk
from rules.fights.fight import Fight, Fighter
from rules.fights.round.sixes import venom_of
from rules.table.switches import Switches

_LEFT_OUT: dict[str, Callable[[Fighter], object]] = {
    "spells": lambda who: who.sheet.spells or who.sheet.type in SCHOOLED,
    "missiles": lambda who: any(each.missile for each in who.sheet.weapons),
    "berserking": lambda who: not (who.is_monster or why_not_berserk(who)),
    "special attacks": lambda who: any(special.effect for special in who.specials),
    "poison": lambda who: venom_of(who, who.sheet.weapons),
}


def omissions(fight: Fight, switches: Switches) -> dict[str, list[str]]:
    """Each thing that could matter in this fight, with the names of those it concerns."""
    standing = [fighter for fighter in fight.fighters if fighter.stands(switches)]
    concerned: dict[str, list[str]] = {what: [] for what in _LEFT_OUT}
    for each in standing:
        left_out = [what for what, applies in _LEFT_OUT.items() if applies(each)]
        for what in dict.fromkeys(filter(None, (*left_out, each.order.unforecast))):
            concerned.setdefault(what, []).append(each.name)
    choice: dict[str, list[str]] = {"re-allotting hits": []} if switches.hits == "choose" else {}
    return {what: names for what, names in concerned.items() if names} | choice
