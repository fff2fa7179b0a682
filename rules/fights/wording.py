"""Orders, foes and rounds in plain words. With `hidden`, no figure from a foe's sheet is given."""

from rules.base.names import counted, listed
from rules.characters.adds import protection
from rules.characters.health.injuries import LOST_ROUND, bleeding, hindered_by
from rules.fights.attacks import melee_attack
from rules.fights.fight import Fight, Fighter
from rules.fights.orders import FIGHT, Order
from rules.fights.report import FLEES, Clash, Event, Harm, MeleeRoll, Report, Score
from rules.table.switches import Switches

_NO_BLOWS = "no blows are struck"


def order_in_words(order: Order, fighter: Fighter, fight: Fight) -> str:
    target = fight.fighter(order.aimed_at)
    return order.words(fighter.sheet, target.name if target else "the nearest enemy")


def standing_in_words(fighter: Fighter, fight: Fight) -> str:
    """What it does when silent, if that is anything but to fight."""
    orders = [f"{order_in_words(each.order, fighter, fight)} if {each.test}" for each in fighter.provisos]
    if fighter.standing != FIGHT:
        orders.append(order_in_words(fighter.standing, fighter, fight))
    return "; ".join(orders)


def life_in_words(fighter: Fighter) -> str:
    """`MR 13/20`."""
    if fighter.sheet.life is None:
        return ""
    return f"{'MR' if fighter.sheet.mr else 'CON'} {fighter.sheet.life}"


def figures(fighter: Fighter, switches: Switches) -> str:
    """All that `hide_mr` hides: `MR 60, 7d6+30, armour 4, 3/stun`."""
    sheet, armour = fighter.sheet, protection(fighter.sheet, switches)
    attributes = (f"{key.upper()} {gauge}" for key, gauge in sheet.attributes.items() if gauge is not sheet.life)
    facts = (life_in_words(fighter), str(melee_attack(fighter, switches)), f"armour {armour}" if armour else "")
    return ", ".join(
        filter(None, (*facts, *map(str, fighter.specials), fighter.poison, *fighter.traits.written(), *attributes))
    )


def states(fighter: Fighter) -> list[str]:
    """Whatever is the matter with it, or in its favour, that anyone can see."""
    sheet, bleeds = fighter.sheet, bleeding(fighter.sheet.injuries)
    is_delver = fighter.side == "delvers"
    found = [
        "berserk" if fighter.berserk else "",
        f"collapsed for {counted(fighter.collapsed, 'round')}" if fighter.collapsed else "",
        "catching" if fighter.catching and is_delver else "",
        *(injury.name for injury in sheet.injuries),
        f"bleeding {bleeds}" if bleeds else "",
        "loses this round" if hindered_by(sheet.injuries, LOST_ROUND) else "",
        *(effect.in_brief for effect in sheet.effects if is_delver or effect.named),
    ]
    return [state for state in found if state]


def verdict(clash: Clash) -> str:
    if clash.is_blank:
        return _NO_BLOWS
    return f"the {clash.winner} win by {clash.margin:,}" if clash.winner else "a tie"


def headline(report: Report) -> str:
    if all(clash.is_blank for clash in report.clashes):
        fled = list(dict.fromkeys(event.side for event in report.events if event.text == FLEES))
        return f"Round {report.round}: " + (f"the {listed([*fled])} get away" if fled else _NO_BLOWS)
    if len(report.clashes) == 1:
        return f"Round {report.round}: {verdict(report.clashes[0])}"
    return f"Round {report.round}: {len(report.clashes)} melees"


def totals(clash: Clash) -> str:
    """`Delvers 47 (2 sixes) against foes 30 (1 six)`."""
    return f"Delvers {_score(clash.scores['delvers'])} against foes {_score(clash.scores['foes'])}"


def hits_in_words(clash: Clash) -> str:
    """Why the hits are fewer than the margin; empty if they are not."""
    if clash.winner is None or clash.hits == clash.margin:
        return ""
    won = clash.scores[clash.winner]
    less = [
        f"{amount:,} {why}" for amount, why in ((won.direct, "already dealt"), (won.defended, "in defence")) if amount
    ]
    return f"{clash.margin:,} less {listed(less)} leaves {counted(clash.hits, 'hit')}" if less else ""


def harm_taken(harm: Harm, *, hidden: bool) -> str:
    """`9 hits, 2 stopped by armour, 1 spite`."""
    stopped = 0 if hidden and harm.side == "foes" else harm.stopped
    parts = (
        harm.spell and f"{harm.spell:,} by spell",
        harm.missile and f"{harm.missile:,} by missile",
        harm.hits and counted(harm.hits, "hit"),
        stopped and f"{'all' if stopped == harm.hits + harm.missile else f'{stopped:,}'} stopped by armour",
        harm.other and f"{harm.other:,} by called shot or bleeding",
        harm.afflicted and f"{harm.afflicted:,} by conditions or traits",
        harm.spite and f"{harm.spite:,} spite",
    )
    return ", ".join(part for part in parts if part) or ("healed" if harm.after > harm.before else "")


def harm_left(harm: Harm, *, hidden: bool) -> str:
    """`MR 20 → 13`, or only how it looks."""
    if hidden and harm.side == "foes":
        return harm.looks
    if harm.looks in ("slain", "dead"):
        return f"{harm.life} {harm.before:,} → {harm.looks}"
    if harm.before == harm.after:
        return f"{harm.life} stays {harm.after:,}"
    return f"{harm.life} {harm.before:,} → {harm.after:,}" + (", down" if harm.looks == "down" else "")


def working(entry: Event | MeleeRoll, *, hidden: bool) -> str:
    return "" if hidden and entry.side == "foes" else entry.working


def summary(report: Report, *, hidden: bool) -> str:
    """One line for the log."""
    clashes = [f"{clash.melee and f'{clash.melee}: '}{totals(clash)}" for clash in report.clashes if not clash.is_blank]
    harms = [f"{harm.name} {harm_left(harm, hidden=hidden)}" for harm in report.harms]
    return ". ".join(filter(None, (headline(report), *clashes[:3], listed(harms, most=8))))


def _score(score: Score) -> str:
    notes = (
        "surprised" if score.surprised else "",
        counted(score.sixes, "six", "sixes") if score.sixes else "",
        f"{score.spite:,} spite" if score.spite else "",
    )
    aside = ", ".join(filter(None, notes))
    return f"{score.total:,} ({aside})" if aside else f"{score.total:,}"
