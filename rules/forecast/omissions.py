"""What plain melee leaves out of a fight, and which of that even real rounds on standing orders do."""

from collections.abc import Callable, Iterator

from rules.characters.character import SCHOOLED
from rules.characters.gear.inventory import belongings
from rules.characters.health.effects import Effect
from rules.fights.declaring import why_not_berserk
from rules.fights.fight import Fight, Fighter
from rules.fights.orders import Magic, Order, Stunt
from rules.fights.round.sixes import venom_of
from rules.table.switches import Switches

Omissions = dict[str, list[str]]
"""Each thing that could matter in a fight, with the names of those it concerns."""

_CHOICES: dict[str, Callable[[Fighter], object]] = {
    "spells": lambda who: who.sheet.spells or who.sheet.type in SCHOOLED,
    "missiles": lambda who: any(each.missile for each in who.sheet.weapons),
    "berserking": lambda who: not (who.is_monster or who.berserk or why_not_berserk(who)),
    "items": lambda who: any(each.powers and each.powers.use for each in belongings(who.sheet)),
}
"""What a fighter could do, and does only if ordered to. The names are those of `Order.unforecast`."""

_AUTOMATIC: dict[str, Callable[[Fighter], object]] = {
    "special attacks": lambda who: any(special.does for special in who.specials),
    "poison": lambda who: any(_venoms(who)),
    "standing orders with a test": lambda who: who.provisos,
    "what happens each round": lambda who: who.traits.each_round,
    "regeneration": lambda who: who.traits.regenerates,
    "only magic harming it": lambda who: who.traits.only_magic,
    "immunity to spells": lambda who: who.traits.immune_to_spells,
    "fleeing when hurt": lambda who: who.traits.flees_at,
    "coming in waves": lambda who: who.traits.at_a_time,
}
"""What a real round applies by itself."""


def needs_real_rounds(fight: Fight, switches: Switches) -> bool:
    """Whether they would play anything that plain melee does not."""
    return any(any(_beyond_melee(each)) for each in _in_it(fight, switches))


def omissions(fight: Fight, switches: Switches, *, in_real_rounds: bool = False) -> Omissions:
    concerned: Omissions = {}
    for each in _in_it(fight, switches):
        choices = [what for what, applies in _CHOICES.items() if applies(each)]
        if in_real_rounds:
            ordered = {order.unforecast for order in _standing_orders(each)}
            unplayed = [f"{what} with no standing order" for what in choices if what not in ordered]
        else:
            unplayed = [*choices, *_beyond_melee(each)]
        for what in dict.fromkeys((*unplayed, *_for_the_gm(each))):
            concerned.setdefault(what, []).append(each.name)
    if switches.hits == "choose":
        concerned["re-allotting hits"] = []
    return concerned


def is_only_a_name(effect: Effect) -> bool:
    return not (effect.does or effect.hindrances)


def _in_it(fight: Fight, switches: Switches) -> list[Fighter]:
    """With those who are down, whom poison may yet kill, and those who have yet to step in."""
    return [each for each in fight.fighters if not each.fled and each.sheet.condition(switches) != "dead"]


def _beyond_melee(who: Fighter) -> Iterator[str]:
    """Plain melee has boons, banes and helplessness, but not what recurs, nor what damage spends or ends."""
    yield from (what for what, applies in _AUTOMATIC.items() if applies(who))
    yield from filter(None, (who.order.unforecast, who.standing.unforecast))
    for effect in who.sheet.all_effects:
        if effect.recurs or effect.attributes.get("con", 0) > 0 or effect.name == "asleep":
            yield effect.name


def _for_the_gm(who: Fighter) -> Iterator[str]:
    """What has only a name or a description, so that no round can apply it."""
    yield from (f"the special {special}" for special in who.specials if special.effect and not special.does)
    if not all(_venoms(who)):
        yield "poison with no stated effect"
    yield from (effect.name for effect in who.sheet.all_effects if is_only_a_name(effect))
    for order in (who.order, *_standing_orders(who)):
        if isinstance(order, Magic) and not order.casting.spell.wording:
            yield f"what {order.casting.spell.name} does"
        elif isinstance(order, Stunt) and order.kind == "stunt" and order.patient is None:
            yield "what a stunt achieves"


def _standing_orders(who: Fighter) -> list[Order]:
    return [who.standing, *(proviso.order for proviso in who.provisos)]


def _venoms(who: Fighter) -> list[str]:
    """What each of its poisons does, whichever weapon it takes up. Empty for one that is only named."""
    venoms = (venom_of(who, who.sheet.weapons[first:]) for first in range(len(who.sheet.weapons) + 1))
    return [venom.does for venom in venoms if venom]
