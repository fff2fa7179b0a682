"""A round in words, its working, and what it leaves to the GM."""

from collections import Counter
from collections.abc import Iterator, Sequence
from textwrap import shorten

from cogs.cards.card import ROW_SIZE, Button, Card, Field, Form, Tone, draw
from cogs.cards.text import DIVIDER, dice, dotted, plain, small
from play.fights.corrections import AllotForm
from play.fights.results import Rounds
from play.fights.rounds import Resolved, Working
from rules.base import limits
from rules.base.names import counted, listed
from rules.consequences.actions import Impose
from rules.fights import wording
from rules.fights.actions import ShowWorking
from rules.fights.fight import Fight
from rules.fights.report import Event, Harm, Report
from rules.fights.solo import MOST_ROUNDS
from rules.saves.actions import SettleAward

ROOM = 3_000
"""The characters that a card's lists may take before they are summed up or paged."""
MOST_CORRECTIONS = 6
MOST_EARLIER = 12
_STOPS = {
    "limit": "Stopped: someone's CON is down to the limit.",
    "stalemate": f"**A stalemate:** neither side has won after {MOST_ROUNDS} rounds.",
    "paused": "Paused, since that was a great many dice. Resolve again to go on.",
}
_TONES: dict[str | None, Tone] = {"delvers": "good", "foes": "bad"}


@draw.register
def left_to_the_gm_card(resolved: Resolved) -> Card | None:
    """The result itself is on the fight's card."""
    report = resolved.rounds.reports[-1]
    applying = _applying(report, resolved.fight)
    if not (applying or resolved.held):
        return None
    lines = [plain(f"{each.name} {each.text}") for each in (*report.events, *report.aftermath) if each.victim]
    lines = [*lines[:ROW_SIZE], *(plain(f"{each.name}: {each}") for each in resolved.held[:ROW_SIZE])]
    settle = [Button("Grant AP", SettleAward(0, True)), Button("Void AP", SettleAward(0, False))]
    rows = [applying, settle if resolved.held else []]
    return Card("", [f"**For the GM:** round {report.round}", *map(small, lines)], "waiting", rows)


def _applying(report: Report, fight: Fight) -> list[Button]:
    """A button for each announced special or poisoning, which applies the condition of that name or asks for one."""
    buttons = {}
    for event in (*report.events, *report.aftermath):
        if victim := fight.fighter(event.victim):
            fits = event.proposal.isascii() and len(event.proposal) <= 24
            tap = Impose(victim.id, event.proposal if fits else "")
            what = f": {tap.wording}" if tap.wording else "…"
            buttons[tap] = Button(f"Apply to {victim.name}{what} (GM)", tap)
    return list(buttons.values())[:ROW_SIZE]


def tone_of(report: Report) -> Tone:
    return _TONES.get(report.clashes[0].winner if len(report.clashes) == 1 else None, "plain")


def stop_in_words(result: Rounds) -> str:
    return _STOPS.get(result.stop or "", "")


def preamble(result: Rounds) -> Iterator[str]:
    """What led up to the last round: any corrections, or the rounds that were played through."""
    if result.corrections is not None:
        told = list(dict.fromkeys(result.corrections))
        yield small(f"Worked again with the same dice, and {'these corrections:' if told else 'no corrections.'}")
        yield from (small(f"• {plain(shorten(each, 120, placeholder='…'))}") for each in told[:MOST_CORRECTIONS])
        if more := told[MOST_CORRECTIONS:]:
            yield small(f"• and {len(more)} more, which `/log` shows")
    if earlier := result.reports[:-1]:
        yield small(f"After {counted(len(earlier), 'earlier round')}.")
        yield from _fallen(earlier)
        yield DIVIDER


def _fallen(reports: Sequence[Report]) -> list[str]:
    """Who fell in which round."""
    lines = []
    for report in reports:
        fell = [
            f"{plain(listed(names, most=4))} {state}"
            for state in ("slain", "dead", "down")
            if (names := [harm.name for harm in report.harms if harm.looks == state])
        ]
        if fell:
            lines.append(f"Round {report.round}: {', '.join(fell)}")
    if later := lines[MOST_EARLIER:]:
        return [*lines[:MOST_EARLIER], small(f"More fell in {counted(len(later), 'later round')}: see the working.")]
    return lines


def event_in_words(event: Event) -> str:
    return f"**{plain(event.name)}** {plain(event.text)}" + (" (GM to apply)" if event.for_gm else "")


def rolls_in_words(report: Report, hidden: bool) -> list[str]:
    rolls = (roll for roll in report.rolls if not (hidden and roll.side == "foes"))
    return [small(f"{plain(roll.name)} {dice(plain(roll.working))} = {roll.total:,}") for roll in rolls]


def earned_in_words(report: Report) -> list[str]:
    earned: Counter[str] = Counter()
    for each in report.earned:
        earned[each.name] += 0 if each.held else each.ap
    return [small(f"{plain(name)} +{ap:,} AP") for name, ap in earned.items() if ap]


def _in_full(report: Report, hidden: bool) -> Iterator[str]:
    """In the order that it happened, with the damage of each melee under that melee."""
    yield from _events(report.events, hidden)
    yield from rolls_in_words(report, hidden)
    clashes = {clash.melee: clash for clash in report.clashes}
    for melee in dict.fromkeys([*clashes, *(harm.melee for harm in report.harms)]):
        clash = clashes.get(melee)
        if len(clashes) > 1 or clash is None:
            yield f"**{plain(melee or 'Main melee')}" + (f": {wording.verdict(clash)}**" if clash else "**")
        if clash and not clash.is_blank:
            yield from (wording.totals(clash), small(wording.hits_in_words(clash)))
        yield from (_harm(harm, hidden) for harm in report.harms if harm.melee == melee)
    yield from _events(report.aftermath, hidden)
    yield from earned_in_words(report)


def _events(events: Sequence[Event], hidden: bool) -> Iterator[str]:
    for event in events:
        yield from (event_in_words(event), small(plain(wording.working(event, hidden=hidden))))


def _harm(harm: Harm, hidden: bool) -> str:
    taken, left = wording.harm_taken(harm, hidden=hidden), wording.harm_left(harm, hidden=hidden)
    return f"**{plain(harm.name)}** {dotted((taken, left))}"


@draw.register
def working_card(working: Working) -> Card:
    pages: list[list[str]] = [[]]
    room = ROOM
    for report in working.rounds.reports:
        for line in (DIVIDER, f"**{wording.headline(report)}**", *_in_full(report, working.hidden)):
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
