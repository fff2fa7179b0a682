"""What a forecast leaves out of a fight, since it has everyone fight in plain melee to the end."""

from collections.abc import Callable

from rules.characters.character import SCHOOLED
from rules.characters.effects import Effect
from rules.characters.gear.inventory import belongings
from rules.fights.declaring import why_not_berserk
from rules.fights.fight import Fight, Fighter
from rules.fights.round.sixes import venom_of
from rules.table.switches import Switches

_LEFT_OUT: dict[str, Callable[[Fighter], object]] = {
    "spells": lambda who: who.sheet.spells or who.sheet.type in SCHOOLED,
    "missiles": lambda who: any(each.missile for each in who.sheet.weapons),
    "berserking": lambda who: not (who.is_monster or why_not_berserk(who)),
    "special attacks": lambda who: any(special.effect or special.does for special in who.specials),
    "poison": lambda who: venom_of(who, who.sheet.weapons),
    "items": lambda who: any(each.powers and each.powers.use for each in belongings(who.sheet)),
    "standing orders with a test": lambda who: who.provisos,
    "what happens each round": lambda who: who.traits.each_round,
    "regeneration": lambda who: who.traits.regenerates,
    "only magic harming it": lambda who: who.traits.only_magic,
    "immunity to spells": lambda who: who.traits.immune_to_spells,
    "fleeing when hurt": lambda who: who.traits.flees_at,
    "coming in waves": lambda who: who.traits.at_a_time,
}


def _is_left_out(effect: Effect) -> bool:
    """Boons, banes and helplessness are played. What recurs, what damage spends or ends, and a bare name are not."""
    is_only_a_name = not (effect.does or effect.hindrances)
    return bool(effect.recurs) or effect.attributes.get("con", 0) > 0 or effect.name == "asleep" or is_only_a_name


def omissions(fight: Fight, switches: Switches) -> dict[str, list[str]]:
    """Each thing that could matter in this fight, with the names of those it concerns."""
    standing = [fighter for fighter in fight.fighters if fighter.stands(switches)]
    concerned: dict[str, list[str]] = {what: [] for what in _LEFT_OUT}
    for each in standing:
        left_out = [what for what, applies in _LEFT_OUT.items() if applies(each)]
        left_out += [effect.name for effect in each.sheet.all_effects if _is_left_out(effect)]
        for what in dict.fromkeys(filter(None, (*left_out, each.order.unforecast))):
            concerned.setdefault(what, []).append(each.name)
    choice: dict[str, list[str]] = {"re-allotting hits": []} if switches.hits == "choose" else {}
    return {what: names for what, names in concerned.items() if names} | choice
