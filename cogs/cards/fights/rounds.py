"""The result of a round, and its working."""

from collections import Counter
from collections.abc import Iterator, Sequence
from textwrap import shorten

from cogs.cards.card import ROW_SIZE, Button, Card, Field, Form, Tone, draw
from cogs.cards.fights.fight import ROOM
from cogs.cards.text import GAP, dotted, plain, small
from play.fights.corrections import AllotForm
from play.fights.rounds import Resolved, Working
from rules.base import limits
from rules.base.names import counted, listed
from rules.consequences.actions import Impose
from rules.fights import wording
from rules.fights.actions import AllotRound, ReworkRound, ShowWorking
from rules.fights.fight import Fight
from rules.fights.foes import SIDES
from rules.fights.report import Event, Harm, Report
from rules.fights.solo import MOST_ROUNDS
from rules.saves.actions import SettleAward
from rules.table.actions import Undo

MOST_CORRECTIONS = 6
_STOPS = {
    "decided": "One side has nobody standing.",
    "limit": "Stopped: someone's CON is down to the limit.",
    "stalemate": f"**A stalemate:** neither side has won after {MOST_ROUNDS} rounds.",
    "paused": "Paused, since that was a great many dice. Resolve again to go on.",
    None: "",
}
_TONES: dict[str | None, Tone] = {"delvers": "good", "foes": "bad"}


@draw.register
def round_card(resolved: Resolved) -> Card:
    reports, fight = resolved.rounds.reports, resolved.fight
    report, hidden, at = reports[-1], resolved.switches.hide_mr, (fight.id, fight.round)
    opening = [*_corrections(resolved), *_earlier(reports[:-1])]
    closing = [_STOPS[resolved.stop], *(small(plain(f"{each.name}: {each}")) for each in resolved.held[:5])]
    versions = ([*opening, *each, *closing] for each in _versions(report, hidden))
    lines = next((each for each in versions if sum(len(line) + 1 for line in each) <= ROOM), None)
    can_allot = resolved.switches.hits == "choose" and any(harm.hits or harm.spite for harm in report.harms)
    buttons = [Button("Working", ShowWorking(resolved.rounds.id))]
    if can_allot:
        buttons.append(Button("Re-allot", AllotRound(*at), "primary"))
    buttons += [Button("Rework", ReworkRound(*at)), Button("Undo", Undo(resolved.entry))]
    settle = [Button("Grant AP", SettleAward(0, True)), Button("Void AP", SettleAward(0, False))]
    tone = _TONES.get(report.clashes[0].winner if len(report.clashes) == 1 else None, "plain")
    lines = lines or [*_clashes(report), *closing]
    return Card(
        wording.headline(report),
        lines,
        tone,
        [_left_to_the_gm(report, fight), buttons, settle if resolved.held else []],
    )


def _left_to_the_gm(report: Report, fight: Fight) -> list[Button]:
    """A button for each announced special or poisoning, which applies the condition of that name or asks for one."""
    buttons = {}
    for event in (*report.events, *report.aftermath):
        if victim := fight.fighter(event.victim):
            fits = event.proposal.isascii() and len(event.proposal) <= 24
            tap = Impose(victim.id, event.proposal if fits else "")
            what = f": {tap.wording}" if tap.wording else "…"
            buttons[tap] = Button(f"Apply to {victim.name}{what} (GM)", tap)
    return list(buttons.values())[:ROW_SIZE]


def _corrections(resolved: Resolved) -> Iterator[str]:
    if not resolved.again:
        return
    told = list(dict.fromkeys(resolved.corrections))
    yield small(f"Worked again with the same dice, and {'these corrections:' if told else 'no corrections.'}")
    yield from (small(f"• {plain(shorten(each, 120, placeholder='…'))}") for each in told[:MOST_CORRECTIONS])
    if more := told[MOST_CORRECTIONS:]:
        yield small(f"• and {len(more)} more, which /log shows")


def _versions(report: Report, hidden: bool) -> Iterator[list[str]]:
    """From the whole round down to its totals, for the card to take the first that fits."""
    yield list(_in_full(report, hidden))
    events = [_event(each, working="") for each in (*report.events, *report.aftermath)]
    for_gm = [_event(each, working="") for each in (*report.events, *report.aftermath) if each.for_gm]
    harms = [[harm for harm in report.harms if harm.side == side] for side in SIDES]
    each = [[_harm(harm, hidden) for harm in side] for side in harms]
    summed = [[_harms_summed(side)] if side else [] for side in harms]
    more = small("Working has every roll and every fighter.")
    yield [*_clashes(report), *each[0], *each[1], *events, more]
    yield [*_clashes(report), *each[0], *summed[1], *for_gm[:8], more]
    yield [*_clashes(report), *summed[0], *summed[1], *for_gm[:4], more]


def _in_full(report: Report, hidden: bool) -> Iterator[str]:
    yield from _clashes(report)
    yield from (_harm(harm, hidden) for harm in report.harms)
    yield from (_event(each, wording.working(each, hidden=hidden)) for each in report.aftermath)
    rolls = [roll for roll in report.rolls if not (hidden and roll.side == "foes")]
    yield GAP if report.events or rolls else ""
    yield from (_event(each, wording.working(each, hidden=hidden)) for each in report.events)
    yield from (small(plain(f"{roll.name} {roll.working} = {roll.total:,}")) for roll in rolls)
    earned: Counter[str] = Counter()
    for each in report.earned:
        earned[each.name] += 0 if each.held else each.ap
    yield from (small(f"{plain(name)} +{ap:,} AP") for name, ap in earned.items() if ap)


def _clashes(report: Report) -> Iterator[str]:
    for clash in report.clashes:
        if len(report.clashes) > 1:
            yield f"**{plain(clash.melee or 'Main melee')}: {wording.verdict(clash)}**"
        yield wording.totals(clash)
        yield small(wording.hits_in_words(clash))


def _harm(harm: Harm, hidden: bool) -> str:
    taken, left = wording.harm_taken(harm, hidden=hidden), wording.harm_left(harm, hidden=hidden)
    return f"**{plain(harm.name)}** {dotted((taken, left))}"


def _harms_summed(harms: Sequence[Harm]) -> str:
    hits, spite = sum(harm.hits for harm in harms), sum(harm.spite for harm in harms)
    direct = sum(harm.spell + harm.missile + harm.other + harm.afflicted for harm in harms)
    taken = [counted(hits, "hit"), f"{spite:,} spite"]
    if direct:
        taken.append(f"{direct:,} direct damage")
    looks = ", ".join(f"{count} {word}" for word, count in Counter(harm.looks for harm in harms).items())
    return f"**{len(harms)} {harms[0].side}** take {listed(taken)}: {looks}"


def _event(event: Event, working: str) -> str:
    told = f"**{plain(event.name)}** {plain(event.text)}"
    if event.for_gm:
        told += " (GM to apply)"
    return f"{told}\n{small(plain(working))}" if working else told


def _earlier(reports: Sequence[Report]) -> list[str]:
    if not reports:
        return []
    scores = [
        f"{report.round}: "
        + ", ".join(f"{c.scores['delvers'].total:,}–{c.scores['foes'].total:,}" for c in report.clashes[:2])
        for report in reports[-12:]
    ]
    skipped = "… " if len(reports) > len(scores) else ""
    return [small(f"After {counted(len(reports), 'earlier round')}. {skipped}{dotted(scores)}")]


@draw.register
def working_card(working: Working) -> Card:
    pages: list[list[str]] = [[]]
    room = ROOM
    for report in working.rounds.reports:
        for line in (f"**{wording.headline(report)}**", *_in_full(report, working.hidden)):
            if len(line) >= room and pages[-1]:
                pages, room = [*pages, []], ROOM
            pages[-1].append(line)
            room -= len(line) + 1
    page = min(max(working.page, 0), len(pages) - 1)
    turn = [
        Button("Previous", ShowWorking(working.rounds.id, page - 1), disabled=page == 0),
        Button("Next", ShowWorking(working.rounds.id, page + 1), disabled=page == len(pages) - 1),
    ]
    if len(pages) == 1:
        return Card("The working", pages[0], private=True)
    return Card(f"The working, {page + 1} of {len(pages)}", pages[page], rows=[turn], private=True, replaces=True)


@draw.register
def allot_form(form: AllotForm) -> Form:
    harms = [harm for harm in form.report.harms if harm.side in form.sides]
    hits = "\n".join(f"{harm.name} {harm.hits}" for harm in harms if harm.hits)
    spite = ", ".join(f"{harm.name} {harm.spite}" for harm in harms if harm.spite)
    asked = f"Who takes the {counted(sum(harm.hits for harm in harms), 'hit')}?"
    fields = [
        Field("hits", asked, hits if len(hits) <= limits.TEXT.most else "", "Fang 10", long=True, required=False),
        Field("spite", "Who takes any spite?", placeholder=spite or "Fang 2", required=False),
    ]
    return Form(f"Re-allot round {form.report.round}", form.tap, fields)
