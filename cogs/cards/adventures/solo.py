"""Solo play: what has just happened, the place, and a button for each thing that can be done."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from cogs.cards.adventures.prose import prose_lines
from cogs.cards.card import Button, Card, ControlRow, Tone, draw, menus_of, rows_of
from cogs.cards.saves import save_working
from cogs.cards.text import DIVIDER, GAP, bar, dotted, percent, plain, small
from grammar.consequences.powers import without_secrets
from play.adventures.newcomers import NEWCOMERS
from play.adventures.solo import Passage, Prompt
from rules.adventures.actions import ListAdventures, MakeMove, OpenAdventure
from rules.adventures.moves import Move
from rules.adventures.walker import DEAD, STUCK, PlaceReached
from rules.base.names import capitalised, counted
from rules.calls.attempts import Attempt
from rules.consequences.changes import Changed
from rules.fights import wording
from rules.fights.fight import Fight
from rules.fights.report import Report

FITS_A_BUTTON = 38
"""The longest label that a phone shows whole."""
MOST_STACKED = 8
MOST_FOES = 8
MOST_ASIDES = 3
"""More spells, shots and items than this go into a menu."""
_TONES: dict[str, Tone] = {DEAD: "bad", STUCK: "spent", "lost": "bad", "won": "good"}


@draw.register
def passage_card(passage: Passage) -> Card:
    told, prompt = passage.told, passage.prompt
    main = next((each for each in told if isinstance(each, PlaceReached | Attempt | Report)), None)
    if isinstance(main, Report):
        main = [each for each in told if isinstance(each, Report)][-1]
    lines = list(_story(told, main))
    pictures = [picture for each in told if isinstance(each, PlaceReached) for picture in each.place.pictures]
    if prompt is None:
        return Card(_title(main), lines, _tone(main), image="".join(pictures[:1]))
    asked = list(_asked(prompt))
    tone = _TONES.get(prompt.run.progress.ending, _tone(main))
    lines += [DIVIDER, *asked] if lines else asked
    return Card(_title(main), lines, tone, _controls(prompt), image="".join(pictures[:1]))


def _title(told: object) -> str:
    match told:
        case PlaceReached(place):
            return plain(place.heading)
        case Attempt():
            return plain(f"{told.name} {told.result.verdict if told.results else told.outright}")
        case Report():
            return wording.headline(told)
    return ""


def _tone(told: object) -> Tone:
    if isinstance(told, Attempt) and told.results:
        return "good" if told.made else "bad"
    return "plain"


def _story(told: Sequence[object], main: object) -> Iterator[str]:
    for kind, run in groupby(told, type):
        things = list(run)
        if kind is Report and len(things) > 1:
            yield small(_earlier_rounds([each for each in things[:-1] if isinstance(each, Report)]))
        for each in things[-1:] if kind is Report else things:
            if each is not main and (title := _title(each)):
                yield from (GAP, f"**{title}**")
            yield from _lines(each)


def _lines(told: object) -> Iterator[str]:
    match told:
        case PlaceReached(place):
            yield from prose_lines(place.prose)
        case Attempt():
            yield from (f"{plain(each.save.label)}: {save_working(each)}" for each in told.results)
            yield small(str(told.award)) if told.award and told.award.ap else ""
        case Report():
            yield from _round(told)
        case Changed():
            notes = dotted((told.working, told.remark))
            yield f"▸ **{plain(capitalised(told.brief))}**" + (notes and plain(f" ({notes})"))
        case _:
            yield f"▸ {plain(without_secrets(str(told)))}"


def _earlier_rounds(reports: Sequence[Report]) -> str:
    scores = [f"{c.scores['delvers'].total:,}–{c.scores['foes'].total:,}" for each in reports for c in each.clashes]
    return f"After {counted(len(reports), 'round')}: {dotted(scores[-12:])}"


def _round(report: Report) -> Iterator[str]:
    yield from map(wording.totals, report.clashes)
    yield from (
        f"**{plain(each.name)}** {plain(each.text)}" for each in (*report.events, *report.aftermath)[:MOST_FOES]
    )
    for harm in report.harms[:MOST_FOES]:
        taken, left = wording.harm_taken(harm, hidden=False), wording.harm_left(harm, hidden=False)
        yield f"**{plain(harm.name)}** {dotted((taken, left))}"
    yield small(plain(dotted(f"{each.name} {each.working} = {each.total:,}" for each in report.rolls[:3])))


def _asked(prompt: Prompt) -> Iterator[str]:
    if ending := prompt.run.progress.ending:
        said = {DEAD: f"{prompt.character.name} is dead", STUCK: "The book can go no further", "end": "The end"}
        yield f"### {plain(said.get(ending, f'The end: {ending}'))}"
    elif prompt.fight:
        yield from _foes(prompt.fight, prompt)
    elif not any(each.kind != "aside" for each in prompt.moves):
        yield "There is no way on from here. `/adventure go` turns to another place, and `/adventure end` stops."
    yield f"**{plain(capitalised(prompt.task))}**" if prompt.task else ""
    for move in prompt.moves:
        if move.chance is not None:
            yield f"**{plain(move.label)}**: {dotted((plain(move.detail), f'{percent(move.chance)} chance'))}"
        elif move.kind != "aside" and (move.detail or len(move.label) > FITS_A_BUTTON):
            detail = f" ({move.detail})" if move.detail.lower() not in move.label.lower() else ""
            yield small(plain(without_secrets(f"{move.label}{detail}")))
    yield small(_status(prompt))


def _foes(fight: Fight, prompt: Prompt) -> Iterator[str]:
    foes = fight.standing("foes", prompt.switches)
    yield f"**Round {fight.round}**"
    for each in foes[:MOST_FOES]:
        gauge = bar(life.current, life.max) if (life := each.sheet.life) else ""
        yield f"{gauge} **{plain(each.name)}** {plain(wording.figures(each, prompt.switches))}"
    if more := foes[MOST_FOES:]:
        yield f"and {len(more)} more"


def _status(prompt: Prompt) -> str:
    character, pool = prompt.character, prompt.switches.magic_pool
    life = f"{'MR' if character.mr else 'CON'} {character.life}"
    is_a_caster = pool in character.attributes and (character.spells or character.type == "wizard")
    power = f"{pool.upper()} {character.gauge(pool)}" if is_a_caster else ""
    states = (each.name for each in character.effects)
    return plain(dotted((character.name, life, power, str(character.coins), f"{character.ap:,} AP", *states)))


def _controls(prompt: Prompt) -> list[ControlRow]:
    run = prompt.run
    if run.progress.ending:
        again = [Button("Play again", OpenAdventure(prompt.book, solo=True, character=prompt.character.id), "primary")]
        fresh = [
            Button(f"Again as a new {each}", OpenAdventure(prompt.book, solo=True, newcomer=each)) for each in NEWCOMERS
        ]
        return [[*(fresh if run.progress.ending == DEAD else again), Button("Adventures", ListAdventures())]]

    def button(move: Move) -> Button:
        tap, label = MakeMove(run.id, run.stamp, move.key), without_secrets(move.label)
        return Button(label, tap, "secondary" if move.kind == "aside" else "primary", description=move.detail)

    main = [button(each) for each in prompt.moves if each.kind != "aside"]
    asides = [button(each) for each in prompt.moves if each.kind == "aside"]
    is_stacked = len(main) <= MOST_STACKED and prompt.fight is None
    rows = rows_of(main, 1) if is_stacked else rows_of(main)
    return rows + (rows_of(asides) if len(asides) <= MOST_ASIDES else menus_of("Cast, shoot or use…", asides, 1))
