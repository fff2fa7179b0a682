"""Taking back one character's answer to a called roll, with all that came of it, and keeping the others'."""

from data.journal import Entry, Touched
from play.calls.showing import posted
from play.engine.game import Game
from play.engine.handlers import Notice, performs
from play.engine.undo import losses, reverse
from play.saves.secrets import Secret
from rules.base.errors import Refusal
from rules.base.values import Record
from rules.calls.actions import TakeBackAnswer
from rules.calls.attempts import Attempts
from rules.calls.call import Answer, Call
from rules.characters.character import Character
from rules.characters.differences import gauges_changed
from rules.saves.awards import Award


@performs(TakeBackAnswer, gm="take back an answer")
async def take_back_answer(game: Game, tap: TakeBackAnswer) -> list[object]:
    call = await game.load(Call, tap.call)
    answer = next((each for each in call.answers if each.character == tap.character), None)
    if answer is None:
        raise Refusal("That answer has been taken back or reopened already.")
    for touched in await _consequences(game, call, answer):
        await reverse(game, touched)
    if answer.secret and (secret := await game.find(Secret, answer.secret)):
        _strike_out(game, secret, answer)
    title = f"{answer.name}'s answer is taken back"
    lines = [_difference(old, new) for old, new in game.changes(Character) if old and new] + losses(game)
    game.log(". ".join([f"{title}: {call}", *lines]))
    done = Notice("Taken back", private=True, replaces=True)
    return [done, Notice(title, lines), posted(game, game.save(call.without(answer.character)))]


async def entry_of(game: Game, call: Call, answer: Answer) -> int | None:
    """The journal entry in which an answer was given. One that came with an import has none."""
    for touched in await game.history(call.id):
        was_there = touched.before is None or answer in Call.model_validate_json(touched.before).answers
        if not was_there and await _in_force(game, touched):
            return touched.entry
    return None


async def _consequences(game: Game, call: Call, answer: Answer) -> list[Touched]:
    """What the answer changed, and what its reveal, follow-ups and choices have since, the latest first."""
    first = await entry_of(game, call, answer)
    if first is None:
        raise Refusal("That answer came with an import, so what it changed is not known. Reopen it, and use /adjust.")
    is_shared = [await entry_of(game, call, each) for each in call.answers].count(first) > 1
    found: dict[int, list[Touched]] = {}
    waiting = [entry for entry in [await game.journal.one(game.table_id, first)] if entry]
    while waiting:
        entry = waiting.pop()
        changes = [each for each in await game.journal.changes(entry) if each.id != call.id]
        found[entry.id] = [each for each in changes if not is_shared or _concerns(each, answer.character)]
        made = {each.id for each in found[entry.id] if each.before is None and each.kind != Award.KIND}
        waiting += [each for each in await _entries_touching(game, {*made, answer.secret}) if each.id not in found]
    return [touched for id in sorted(found, reverse=True) for touched in found[id]]


async def _entries_touching(game: Game, records: set[int | None]) -> list[Entry]:
    entries = [await _in_force(game, touched) for id in records if id for touched in await game.history(id)]
    return [entry for entry in entries if entry]


async def _in_force(game: Game, touched: Touched) -> Entry | None:
    entry = await game.journal.one(game.table_id, touched.entry)
    return entry if entry and not (entry.undone or entry.reverses) else None


def _concerns(touched: Touched, character: int) -> bool:
    """Of what one tap did for several characters, whether this part was for that one."""
    record = Record.parsed(touched.kind, touched.after or touched.before or "")
    if isinstance(record, Call):
        return record.called == (character,)
    return character in (record.id, getattr(record, "character", None))


def _strike_out(game: Game, secret: Secret, answer: Answer) -> None:
    attempts = secret.outcome.attempts if isinstance(secret.outcome, Attempts) else ()
    if others := tuple(each for each in attempts if each.name != answer.name):
        game.save(secret.but(outcome=Attempts(attempts=others), lines=tuple(map(str, others))))
    else:
        game.delete(secret)


def _difference(old: Character, new: Character) -> str:
    ap = [f"AP {old.ap:,} → {new.ap:,}"] if old.ap != new.ap else []
    return f"{new.name}: {', '.join([*gauges_changed(old, new), *ap]) or 'put back'}"
