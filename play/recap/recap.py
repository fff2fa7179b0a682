"""What has happened since someone last acted, what it did to their sheets, and what they owe."""

from collections import Counter
from dataclasses import dataclass
from itertools import takewhile

from data.journal import Entry
from play.engine.game import Game
from play.engine.handlers import performs
from rules.calls.call import OPEN, Call
from rules.characters.character import Character
from rules.characters.differences import values_changed
from rules.characters.gear.inventory import belongings
from rules.consequences.records import Dilemma
from rules.fights.fight import Fight
from rules.recap.actions import ShowRecap

MOST_EVENTS = 15
MOST_MOVES = 10


@dataclass(frozen=True)
class Outstanding:
    names: list[str]
    what: str
    record: int
    channel: int


@dataclass(frozen=True)
class Recap:
    since: int | None
    """When the user last acted, if they ever have."""
    events: list[Entry]
    """The latest, oldest first."""
    has_more: bool
    sheets: dict[str, list[str]]
    owed: list[Outstanding]
    is_gm: bool


@performs(ShowRecap)
async def show_recap(game: Game, _: ShowRecap) -> Recap:
    """It tells no more than the log would here."""
    user = game.actor.user
    last = game.journal.latest_by(game.table_id, user)
    since = last.id if last else 0
    page = await game.journal.page(
        game.table_id, game.actor.channel, None if game.is_gm else user, game.entry, MOST_EVENTS + 1
    )
    recent = [entry for entry in page if entry.id > since]
    own = [each for each in game.characters if each.owner == user]
    sheets = {each.name: await _changes_since(game, each, since) for each in own}
    return Recap(
        since=last.at if last else None,
        events=[entry for entry in recent[:MOST_EVENTS][::-1] if entry.lines],
        has_more=len(recent) > MOST_EVENTS,
        sheets={name: changes for name, changes in sheets.items() if changes},
        owed=[move for move in await _owed(game, own) if await _is_known_here(game, move)][-MOST_MOVES:],
        is_gm=game.is_gm,
    )


async def _changes_since(game: Game, character: Character, since: int) -> list[str]:
    touches = list(takewhile(lambda each: each.entry > since, await game.history(character.id)))
    earliest = next((each.before for each in reversed(touches) if each.before), None)
    if earliest is None:
        return []
    before = Character.model_validate_json(earliest)
    had, has = _holdings(before), _holdings(character)
    gained = [f"now {what}" + (f" × {count}" if count > 1 else "") for what, count in (has - had).items()]
    lost = [f"no longer {what}" + (f" × {count}" if count > 1 else "") for what, count in (had - has).items()]
    return [*values_changed(before, character), *gained, *lost]


def _holdings(character: Character) -> Counter[str]:
    """Gear, injuries and conditions, each as it can follow “now”."""
    held = Counter(each.name if each.is_a_state else f"has {each.name}" for each in character.effects)
    held.update(f"has {each.a_name}" for each in character.injuries)
    for item in belongings(character):
        held[f"has {item.name}"] += item.count
    return held


async def _owed(game: Game, own: list[Character]) -> list[Outstanding]:
    names = {each.id: each.name for each in own}
    moves = [
        Outstanding(
            [each.name for each in call.awaited(game.party) if each.id in names], f"roll {call}", call.id, call.channel
        )
        for call in await game.tagged(Call, OPEN)
        if not call.hidden
    ]
    for fight in game.all(Fight):
        late = [each.name for each in fight.awaited(game.switches) if each.id in names]
        moves.append(Outstanding(late, f"declare for round {fight.round}", fight.id, fight.channel))
    for choice in await game.every(Dilemma, lambda each: each.character in names):
        moves.append(Outstanding([names[choice.character]], "make a choice", choice.id, choice.channel))
    return [move for move in moves if move.names]


async def _is_known_here(game: Game, move: Outstanding) -> bool:
    """What waits in a private thread is told only there."""
    if move.channel == game.actor.channel:
        return True
    *_, first = [None, *await game.history(move.record)]
    entry = first and await game.journal.one(game.table_id, first.entry)
    return bool(entry and not entry.private)
