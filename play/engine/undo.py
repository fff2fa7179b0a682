"""Taking things back: undo, step by step, and the GM's veto."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from data.journal import Entry, Touched
from play.engine.game import Game
from play.engine.handlers import performs
from rules.base.errors import Refusal
from rules.base.values import Record
from rules.characters.character import Character
from rules.characters.differences import gauges_changed, values_changed
from rules.characters.growth.advancement import within_its_means
from rules.table.actions import Undo, Veto


@dataclass(frozen=True)
class TakenBack:
    word: str
    lines: Sequence[str]
    restored: Sequence[tuple[str, Sequence[str]]]
    """Each character whose sheet has changed back, and how."""
    interaction: int
    """The one that did what is taken back."""
    private: bool


@performs(Undo)
async def undo(game: Game, action: Undo) -> TakenBack:
    reader = None if game.is_gm else game.actor.user
    entry = await game.journal.latest_standing(game.table_id, game.actor.channel, reader)
    if entry is None:
        raise Refusal("There is nothing to undo in this channel.")
    if action.entry not in (0, entry.id):
        raise Refusal("That is no longer the latest change here, so this button cannot undo it. See /log.")
    if not game.is_gm:
        if entry.user_id != game.actor.user or entry.by_gm:
            raise Refusal("The latest change here is not yours. Only the GM can undo it.")
        if entry.faces:
            raise Refusal("That rolled dice, so only the GM can undo it.")
    await take_back(game, entry)
    game.reverses, game.undoable = entry.id, False
    return _announce(game, "Undone", entry)


async def take_back(game: Game, entry: Entry) -> None:
    """Put back every record that an entry touched, unless something later has touched one too."""
    for touched in await game.journal.changes(entry):
        if await game.version_of(touched.id) != entry.id:
            raise Refusal(
                f"A later change in another channel or thread touched the same {touched.kind}. Undo that there first."
            )
        game.restore(touched)
    if game.table_if_any is None and any(game.all(kind) for kind in Record.KINDS.values()):
        raise Refusal("The table is in use in one of this channel's threads, so starting it cannot be undone.")
    game.taken_back.append(entry.id)


@performs(Veto, gm="veto")
async def veto(game: Game, tap: Veto) -> TakenBack:
    """Reverse a player's gain and keep whatever has happened since."""
    entry = await game.journal.one(game.table_id, tap.entry)
    if entry is None or await game.journal.reversal_of(entry.id):
        raise Refusal("That has already been taken back.")
    changes = await game.journal.changes(entry)
    for touched in changes:
        if touched.before and touched.after and await game.find(Record.KINDS[touched.kind], touched.id) is None:
            raise Refusal(f"That {touched.kind} has since been deleted, or replaced by an import. Use /adjust.")
    for touched in changes:
        await reverse(game, touched)
    game.reverses = entry.id
    return _announce(game, "Vetoed", entry, *losses(game))


def _announce(game: Game, word: str, entry: Entry, *results: str) -> TakenBack:
    """Taking back a secret is as secret as it was."""
    game.secret = entry.secret
    lines = ["a secret roll"] if entry.secret else [*entry.lines, *results]
    for line in lines or ["a change"]:
        game.log(f"{word}: {line}")
    return TakenBack(word, lines, list(_restored(game)), entry.interaction_id, private=entry.secret is not None)


def _restored(game: Game) -> Iterator[tuple[str, list[str]]]:
    for before, after in game.changes(Character):
        if before and after and (values := values_changed(before, after)):
            yield after.name, values


def losses(game: Game) -> list[str]:
    """The levels and points that characters have lost along with their AP."""
    return [
        f"{after.name} loses what the AP bought: {', '.join(_lost(before, after))}"
        for before, after in game.changes(Character)
        if before and after and after.ap < before.ap
        if after.advances != before.advances or after.ap_spent < before.ap_spent
    ]


def _lost(before: Character, after: Character) -> list[str]:
    level = [f"level {before.level} → {after.level}"] if after.level != before.level else []
    return [*level, *gauges_changed(before, after)]


async def reverse(game: Game, touched: Touched) -> None:
    """Take one change out of a record, and keep those made since."""
    kind = Record.KINDS[touched.kind]
    now = await game.find(kind, touched.id)
    if touched.before is None:
        if now is not None:
            game.delete(now)
    elif touched.after is None:
        game.save(kind.model_validate_json(touched.before))
    elif now is not None:
        states = (kind.model_validate_json(touched.before), kind.model_validate_json(touched.after), now)
        left = kind.model_validate(_without(*(state.model_dump(mode="json") for state in states)))
        if isinstance(left, Character) and isinstance(then := states[1], Character):
            left = within_its_means(left, then, game.switches)
        game.save(left)


def _without(before: Any, after: Any, now: Any) -> Any:
    """`now`, less the step from `before` to `after`."""
    if before == after:
        return now
    if now == after:
        return before
    if all(type(value) is int for value in (before, after, now)) and now - (after - before) >= min(0, before, now):
        return now - (after - before)
    if all(isinstance(value, dict) for value in (before, after, now)):
        merged = {key: _without(before.get(key), after.get(key), now.get(key)) for key in now | before}
        return {key: value for key, value in merged.items() if value is not None}
    raise Refusal("The sheet has changed too much since to take that back. Put it right with /adjust or /char edit.")
