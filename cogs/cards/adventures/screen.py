"""An adventure with a GM: the place as the players get it, and the GM's screen."""

from collections.abc import Iterator

from cogs.cards.adventures.prose import prose_lines
from cogs.cards.card import Button, Card, ControlRow, draw, menus_of, rows_of
from cogs.cards.text import DIVIDER, dotted, plain, small
from play.adventures.screen import AdventureScreen, PlaceShown
from rules.adventures.actions import ShowAdventure, TakeCue
from rules.adventures.book import Place
from rules.adventures.cues import Cue, outline_of
from rules.base.names import capitalised, listed

MOST_BUTTONS = 10
"""Of steps, and of exits. More go into menus."""
_INDENT = "\u2003"


@draw.register
def place_card(shown: PlaceShown) -> Card:
    place = shown.place
    rows = [[Button("Screen (GM)", ShowAdventure())]] if shown.has_button and not shown.private else []
    lines, picture = list(prose_lines(place.prose)), "".join(place.pictures[:1])
    return Card(plain(place.heading), lines, rows=rows, private=shown.private, image=picture)


@draw.register
def screen_card(screen: AdventureScreen) -> Card:
    progress = screen.run.progress
    terms = [
        f"{plain(choice.label)}: {plain(choice.terms)} · **{plain(listed(able) or 'nobody')}**"
        for choice, able in screen.open_to
    ]
    kept = dotted((*progress.flags, *(f"{name} {count:,}" for name, count in progress.counters.items())))
    blocks = [
        *(list(part(each)) for each in (screen.place, *screen.rules) for part in (_notes, _steps)),
        terms,
        [f"**{plain(screen.news)}**"] if screen.news else [],
    ]
    lines = [line for block in blocks if block for line in (DIVIDER, *block)][1:]
    lines += [small(plain(kept and f"Set so far: {kept}")), small("Only you see this. Nothing happens until you tap.")]
    deeds = _controls(screen, "A step…", [each for each in screen.cues if not each.leads_to])
    exits = _controls(screen, "Go to…", [each for each in screen.cues if each.leads_to])
    title = plain(f"Screen: {screen.place.heading}")
    return Card(title, lines, rows=[*deeds, *exits], private=True, replaces=screen.replaces)


def _notes(place: Place) -> Iterator[str]:
    return prose_lines(place.notes)


def _steps(place: Place) -> Iterator[str]:
    yield from (f"{'▸'.rjust(depth + 1, _INDENT)} {plain(text)}" for depth, text in outline_of(place.steps))


def _controls(screen: AdventureScreen, placeholder: str, cues: list[Cue]) -> list[ControlRow]:
    run, buttons = screen.run, []
    for cue in cues:
        tap, label = TakeCue(run.id, run.stamp, cue.key), capitalised(cue.label)
        if cue.leads_to:
            buttons.append(Button(label, tap, "success"))
        elif str(cue.key) in run.progress.done:
            buttons.append(Button(f"✓ {label}", tap))
        else:
            buttons.append(Button(label, tap, "primary"))
    return rows_of(buttons) if len(buttons) <= MOST_BUTTONS else menus_of(placeholder, buttons, 3)
