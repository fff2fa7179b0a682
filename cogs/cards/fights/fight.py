"""A fight's live card, and the private cards behind its buttons."""

from collections import Counter
from collections.abc import Iterator

from cogs.cards.card import Button, Card, ControlRow, Field, Form, Live, draw, menus_of, rows_of
from cogs.cards.text import GAP, dotted, percent, plain, small
from play.fights.choices import Choices, StuntForm
from play.fights.corrections import Fixed
from play.fights.current import AllDeclared, FightCard, FightWithdrawn, OldButton
from play.fights.setup import BehindTheScreen, FoesForm
from play.table.vote import WITHDRAW
from rules.base.names import counted, listed, names_of
from rules.fights.actions import (
    ONE_TAP,
    Choose,
    CorrectFoes,
    EndThisFight,
    ForecastThisFight,
    Nudge,
    ResolveRound,
    ShowFoes,
)
from rules.fights.declaring import why_not_berserk
from rules.fights.fight import Fight, Fighter
from rules.fights.foes import SIDES
from rules.fights.orders import FIGHT
from rules.fights.solo import MOST_ROUNDS, harmless_sides
from rules.fights.wording import figures, life_in_words, order_in_words, standing_in_words, states
from rules.table.actions import RollEveryDie
from rules.table.switches import Switches

ROOM = 3_600
"""The characters that a card's lists may take before they are summed up."""
_DEEDS: list[list[str]] = [
    ["fight", "shoot", "cast", "repeat"],
    ["defend", "flee", "stunt", "catch"],
    ["weapons", "berserk"],
]
"""In rows that fit a phone. Any other one-tap declaration joins the last."""
_DEEDS[-1] += [word for word in ONE_TAP if not any(word in row for row in _DEEDS)]


@draw.register
def fight_card(shown: FightCard) -> Card:
    fight, switches = shown.fight, shown.switches
    live = Live(fight.id, fight.channel, shown.fresh)
    if fight.ended:
        return Card("", [small(f"This fight ended after {counted(fight.round - 1, 'round')}.")], live=live)
    opening = [plain(line) for line in fight.description.splitlines() if fight.round == 1]
    if opening:
        opening.append(GAP)
    status = list(_status(fight, switches))
    versions = ([*opening, *_sides(fight, switches, most), *status] for most in (200, 12, 4, 0))
    lines = next((each for each in versions if sum(len(line) + 1 for line in each) <= ROOM), status)
    awaited = fight.awaited(switches)
    return Card(
        _title(fight, switches),
        lines,
        "waiting" if awaited else "plain",
        _buttons(fight, switches),
        pings=[each.sheet.owner for each in awaited if each.sheet.owner] if shown.pings or not shown.fresh else (),
        image=fight.picture if fight.round == 1 else "",
        thumbnail=fight.picture if fight.round > 1 else "",
        live=live,
    )


def _title(fight: Fight, switches: Switches) -> str:
    if not fight.standing("foes", switches):
        return "No foe is left standing"
    return f"Round {fight.round}" if fight.standing("delvers", switches) else "No delver is standing"


def _sides(fight: Fight, switches: Switches, most: int) -> Iterator[str]:
    """Each side of each melee: a line a fighter if it has no more than `most`, and otherwise a count."""
    melees = list(dict.fromkeys(each.melee for each in fight.fighters if each.stands(switches))) or [""]
    for melee in melees:
        for side in reversed(SIDES):
            members = [each for each in fight.standing(side, switches) if each.melee == melee]
            if members:
                place = f"{plain(melee or 'Main melee')}: " if len(melees) > 1 else ""
                surprised = " (surprised)" if fight.is_surprised(members[0]) else ""
                yield f"**{place}{side.title()}**{surprised}"
                yield from (_line(each, fight, switches) for each in members if len(members) <= most)
                yield _tally(members, switches) if len(members) > most else ""
    for state in ("slain", "dead", "down", "fled", "waiting"):
        out = [each.name for each in fight.fighters if each.looks(switches) == state]
        if out:
            yield small(f"{state.title()}: {plain(listed(out, most=min(most, 12))) if most else len(out)}")


def _line(fighter: Fighter, fight: Fight, switches: Switches) -> str:
    name, notes = plain(fighter.name), map(plain, states(fighter))
    if fighter.side == "foes":
        return dotted(
            (name, fighter.looks(switches) if switches.hide_mr else plain(figures(fighter, switches)), *notes)
        )
    if fight.is_decided(switches) or not fight.can_choose(fighter, switches):
        return dotted((name, life_in_words(fighter), *notes))
    order = plain(order_in_words(fighter.order, fighter, fight))
    if fighter.declared or fighter.is_monster:
        return dotted((f"✓ {name}", life_in_words(fighter), order, *notes))
    standing = plain(standing_in_words(fighter, fight))
    otherwise = f" (else {standing})" if standing else ""
    return dotted((f"… {name}", life_in_words(fighter), f"awaited{otherwise}", *notes))


def _tally(members: list[Fighter], switches: Switches) -> str:
    looks = Counter(each.looks(switches) for each in members)
    return f"{len(members)} standing: {', '.join(f'{count} {word}' for word, count in looks.items())}"


def _status(fight: Fight, switches: Switches) -> Iterator[str]:
    yield GAP
    raging = [each.name for each in fight.standing("delvers", switches) if each.berserk]
    if raging and not fight.standing("foes", switches):
        yield f"**With no foes left, {plain(listed(raging, most=4))} turns on the party.** An ally can try calming."
    if awaited := fight.awaited(switches):
        yield f"Waiting for **{plain(names_of(awaited, most=8))}**."
        if fight.round == 1:
            yield small("Anyone silent fights, or does what they set with /do always.")
    elif not fight.is_decided(switches):
        yield "Ready for the GM to resolve."
    else:
        yield "The GM can end the fight, or bring in more with /fight add."
    if switches.shortcut_in_use and not fight.is_decided(switches):
        yield small(f"The dice shortcut {plain(switches.shortcut_in_use)} is on, for as long as every player agrees.")


def _buttons(fight: Fight, switches: Switches) -> list[ControlRow]:
    at = (fight.id, fight.round)
    delvers = fight.standing("delvers", switches)
    calm = [Button(f"Calm {each.name}", Choose(*at, "calm", 0, each.id)) for each in delvers if each.berserk][:5]
    if fight.is_decided(switches):
        return [calm, [Button("End fight", EndThisFight(*at), "success"), Button("GM", ShowFoes(*at))]]
    declare = _declarations(fight, switches) if _delvers_can_choose(fight, switches) else [[]]
    if switches.shortcut_in_use:
        declare[-1].append(Button(WITHDRAW, RollEveryDie()))
    gm = [Button("Resolve", ResolveRound(*at), "success"), Button("Nudge", Nudge(*at)), Button("GM", ShowFoes(*at))]
    if fight.round == 1:
        gm.append(Button("Forecast", ForecastThisFight(*at)))
    return [*declare, calm, gm]


def _delvers_can_choose(fight: Fight, switches: Switches) -> bool:
    """When none can, as in an ambush, the buttons for declaring move behind the GM's screen."""
    return any(fight.can_choose(each, switches) for each in fight.side("delvers"))


def _declarations(fight: Fight, switches: Switches) -> list[list[Button]]:
    offered = {
        "repeat": any(each.previous for each in fight.fighters),
        "berserk": not all(map(why_not_berserk, fight.standing("delvers", switches))),
    }
    return [
        [
            Button(deed.title(), Choose(fight.id, fight.round, deed), "primary" if deed == "fight" else "secondary")
            for deed in row
            if offered.get(deed, True)
        ]
        for row in _DEEDS
    ]


@draw.register
def screen_card(screen: BehindTheScreen) -> Card:
    fight, switches, at = screen.fight, screen.switches, (screen.fight.id, screen.fight.round)
    alike: dict[str, list[str]] = {}
    for each in fight.fighters:
        if each.is_monster and each.stands(switches):
            order = "" if each.order == FIGHT else order_in_words(each.order, each, fight)
            ally = "ally" if each.side == "delvers" else ""
            facts = (figures(each, switches), each.horde and "in a horde", ally, order)
            alike.setdefault(dotted((*facts, *states(each), each.sheet.notes[:200])), []).append(each.name)
    lines = [f"**{plain(listed(names, most=3))}**: {plain(facts)}" for facts, names in alike.items()]
    lines += map(plain, screen.remarks)
    lines += [
        f"**Stalemate?** With no spite, the {side} cannot get through the other side's armour."
        for side in harmless_sides(fight, switches)
    ]
    if fight.is_decided(switches):
        return Card("Behind the screen", lines or ["No monster is left standing."], private=True)
    lines.append(small("Declare for anyone, or set a level: /do orc 1: shoot Fang near; Fang: flee level 2"))
    buttons = [
        Button("Forecast", ForecastThisFight(*at)),
        Button("Play to the end", ResolveRound(*at, MOST_ROUNDS)),
        Button("End fight", EndThisFight(*at)),
    ]
    if screen.remarks and fight.round == 1:
        buttons.insert(0, Button("Put the foes right", CorrectFoes(*at), "primary"))
    for_foes = [] if _delvers_can_choose(fight, switches) else _declarations(fight, switches)
    return Card("Behind the screen", lines, rows=[*for_foes, buttons], private=True)


@draw.register
def foes_form(form: FoesForm) -> Form:
    field = Field("foes", "All the foes, as they should be", placeholder="3 orcs MR 20; ogre MR 60 armour 4", long=True)
    return Form("Put the foes right", form.submit, [field])


@draw.register
def fixed_card(fixed: Fixed) -> Card:
    lines = [f"**{plain(each.name)}**: {plain(figures(each, fixed.switches))}" for each in fixed.monsters]
    return Card("As the round now begins", lines, private=True)


@draw.register
def choices_card(asked: Choices) -> Card:
    buttons = [
        Button(each.label + ("" if each.chance is None else f" ({percent(each.chance)})"), each.tap)
        for each in asked.choices
    ]
    rows = rows_of(buttons) if len(buttons) <= 10 else menus_of(asked.question, buttons, rows=5)
    more = "For any that are not listed, use /do." if len(buttons) > 125 else ""
    return Card(plain(asked.question), [small(plain(asked.hint)), small(more)], rows=rows, private=True, replaces=True)


@draw.register
def stunt_form(form: StuntForm) -> Form:
    task = Field("task", "What do they try?", placeholder="trip the ogre")
    roll = Field("roll", "The roll, which the GM can change", placeholder="dex 1", required=False)
    return Form(f"A stunt by {form.name}", form.tap, [task, roll])


@draw.register
def all_declared_card(ready: AllDeclared) -> Card:
    resolve = Button("Resolve", ResolveRound(ready.fight.id, ready.fight.round), "success")
    return Card("", [f"Everyone has declared for round {ready.fight.round}."], rows=[[resolve]], pings=ready.gms)


@draw.register
def old_button_card(old: OldButton) -> Card:
    fight = old.fight
    if fight and old.same_fight:
        when = "an earlier round" if old.round < fight.round else "a round that was undone"
        why = f"That button is from {when}. It is now round {fight.round}."
    else:
        why = "That button is from a fight that is over."
    link = Live(fight.id, fight.channel) if fight else None
    return Card("", [f"{why} Nothing has changed."], private=True, link=link)


@draw.register
def withdrawn_card(withdrawn: FightWithdrawn) -> Card:
    return Card("", [small("This fight was undone.")], live=Live(withdrawn.fight.id, withdrawn.fight.channel))
