"""Importing a table, whole or not at all."""

from collections import Counter
from collections.abc import Sequence

from data.archive.export import HOME, LOCAL_FIELDS, Export, read_export
from data.fields import users_in
from play.archive.exportable import exportable_records, with_belongings
from play.calls.showing import posted
from play.characters.roster import require_free_name
from play.engine.game import Game
from play.engine.handlers import Notice, performs
from play.engine.users.rights import require_gm
from play.engine.validation import require_valid
from rules.base import limits, names
from rules.base.errors import Refusal
from rules.base.values import Record
from rules.calls.call import Call
from rules.characters.character import Character
from rules.fights.fight import AnyFight
from rules.saved.entries import SAVED, Saved
from rules.saves.awards import Award
from rules.table.actions import AnswerImport, OfferImport, Undo
from rules.table.switches import Switches
from rules.table.table import PendingImport, Table

RECORDS = limits.Limit(20_000, "a table file holds at most {} records")


_CALLED = {Saved.KIND: "saved roll", Award.KIND: "unpaid award"}


@performs(OfferImport, needs_table=False)
async def offer_import(game: Game, action: OfferImport) -> Notice:
    _require_right_to_import(game)
    export = checked_export(action.text)
    for earlier in await game.every(PendingImport):
        game.delete(earlier)
    changes = _changes(game, export, await exportable_records(game))
    owners = tuple(sorted({user for record in export.records for user in users_in(record)}))
    pending = game.add(PendingImport(user=game.actor.user, text=action.text, changes=changes, owners=owners))
    return _preview(game, pending, export)


@performs(AnswerImport, needs_table=False)
async def answer_import(game: Game, tap: AnswerImport) -> list[object]:
    pending = await game.find(PendingImport, tap.pending)
    if pending is None:
        raise Refusal("That import has been done, cancelled or replaced by a later one. /table import starts another.")
    if pending.user != game.actor.user:
        raise Refusal("Only whoever sent the file can answer this.")
    if tap.answer == "cancel":
        game.delete(pending)
        game.undoable = False
        return [Notice("Nothing was imported", private=True, replaces=True)]
    _require_right_to_import(game)
    export, present = _without_what_is_over(read_export(pending.text)), await exportable_records(game)
    if (changes := _changes(game, export, present)) != pending.changes:
        return [_preview(game, game.save(pending.but(changes=changes)), export, again=True)]
    game.delete(pending)
    kept = [each for each in export.records if tap.answer == "all" or not _is_in_a_thread(each)]
    export = _imported(game, Export(None if tap.answer == "characters" else export.table, kept), present)
    contents = contents_of(export.records)
    title = f"Imported a table with {contents}" if export.table else f"Imported {contents}"
    game.log(title)
    calls = (each for each in export.records if isinstance(each, Call) and each.channel == game.actor.channel)
    return [
        Notice("The import is done", private=True, replaces=True),
        Notice(title, offers={"Undo": Undo(game.entry)}),
        *(posted(game, call) for call in calls if not call.hidden),
    ]


def checked_export(text: str) -> Export:
    """What a file holds, if all of it is within the limits."""
    export = read_export(text)
    limits.CHARACTERS.check(len(export.characters))
    RECORDS.check(len(export.records))
    for record in filter(None, (export.table, *export.records)):
        require_valid(record)
    counts = Counter(names.fold(character.name) for character in export.characters)
    if twice := next((each.name for each in export.characters if counts[names.fold(each.name)] > 1), None):
        raise Refusal(f"That file has two characters called {twice}. Rename one.")
    fights = Counter((each.KIND, each.channel) for each in export.records if isinstance(each, AnyFight) and each.tag)
    SAVED.check(sum(isinstance(each, Saved) for each in export.records))
    if max(fights.values(), default=0) > 1:
        raise Refusal("That file has two fights in one channel, which holds only one.")
    if export.table is None and not export.characters:
        raise Refusal("That file holds no table and no characters.")
    return _without_what_is_over(export)


def _without_what_is_over(export: Export) -> Export:
    return Export(export.table, [each for each in export.records if each.is_exported], export.unread)


def _is_in_a_thread(record: Record) -> bool:
    return getattr(record, "channel", None) not in (None, HOME)


def _require_right_to_import(game: Game) -> None:
    if game.table_if_any is not None:
        require_gm(game, "import into a table. To bring in your own characters, use /char add with the file")


def _imported(game: Game, export: Export, present: Sequence[Record]) -> Export:
    """A whole table takes the place of this one. Characters alone join it, each replacing any of its name."""
    table = game.table_if_any or game.start_table(Table(gms=(game.actor.user,)))
    if export.table is None:
        export = Export(None, with_belongings(export.characters, export.records))
        return _merged(game, export, present)
    game.save(export.table.but(**{field: getattr(table, field) for field in LOCAL_FIELDS}))
    for record in present:
        game.delete(record)
    return _placed(game, export, {})


def _merged(game: Game, export: Export, present: Sequence[Record]) -> Export:
    here = {names.fold(character.name): character for character in game.characters}
    namesakes = {each.id: here[name] for each in export.characters if (name := names.fold(each.name)) in here}
    for belonging in with_belongings(list(namesakes.values()), present)[len(namesakes) :]:
        game.delete(belonging)
    return _placed(game, export, {id: character.id for id, character in namesakes.items()})


def _placed(game: Game, export: Export, kept_ids: dict[int, int]) -> Export:
    export = export.moved([kept_ids.get(id) or game.new_id() for id in export.ids], HOME, game.table_id)
    for record in export.records:
        game.place(record.but(owner=record.owner or game.actor.user) if isinstance(record, Character) else record)
    limits.CHARACTERS.check(len(game.characters))
    for character in export.characters:
        require_free_name(game, character)
    return export


def _preview(game: Game, pending: PendingImport, export: Export, *, again: bool = False) -> Notice:
    game.undoable = False
    offers = {"Import": AnswerImport(pending.id, "all")}
    if any(map(_is_in_a_thread, export.records)):
        offers["Import without threads"] = AnswerImport(pending.id, "channel")
    if export.table is not None and export.characters and game.table_if_any is not None:
        offers["Only the characters"] = AnswerImport(pending.id, "characters")
    title = "The table has changed since. This import would now:" if again else "This import would:"
    offers["Cancel"] = AnswerImport(pending.id, "cancel")
    return Notice(title, [f"• {change}" for change in pending.changes], private=True, offers=offers, replaces=again)


def _changes(game: Game, export: Export, present: Sequence[Record]) -> tuple[str, ...]:
    here, coming = (
        {names.fold(each.name): each.name for each in side} for side in (game.characters, export.characters)
    )
    whole = export.table is not None
    old, new = ([each for each in side if not isinstance(each, Character)] for side in (present, export.records))
    threads = list(filter(_is_in_a_thread, new))
    changes = {
        "Start a table here, with you as its GM": game.table_if_any is None,
        f"Add {_listed([coming[name] for name in coming if name not in here])}": coming.keys() - here.keys(),
        f"Replace {_listed([here[name] for name in here if name in coming])}": here.keys() & coming.keys(),
        f"Delete {_listed([here[name] for name in here if name not in coming])}": whole and here.keys() - coming.keys(),
        f"Delete what else is here: {contents_of(old)}": whole and old,
        f"Bring {contents_of(new)}": new,
        f"Keep {contents_of(threads)} in threads, which another channel cannot reach": threads,
        f"Pass over {_listed(list(export.unread))}": export.unread,
    }
    rules = _rule_changes(game.table_if_any or Table(), export.table) if export.table else []
    return (*(change for change, applies in changes.items() if applies), *rules) or ("Change nothing",)


def _rule_changes(old: Table, new: Table) -> list[str]:
    words = [("preset", old.preset, new.preset)]
    words += [(name, old.switches.word(name), new.switches.word(name)) for name in Switches.model_fields]
    return [f"Change {name} from {before} to {after}" for name, before, after in words if before != after]


def contents_of(records: Sequence[Record]) -> str:
    counts = Counter(record.KIND for record in records)
    return (
        names.listed([names.counted(count, _CALLED.get(kind, kind)) for kind, count in counts.items()])
        or "nothing else"
    )


def _listed(things: list[str]) -> str:
    return names.listed(things, most=limits.CHARACTERS.most)
