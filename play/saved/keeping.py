"""Keeping rolls, actions and random tables under a name. Using them is in `recall`."""

import re
from dataclasses import dataclass

from grammar.actions.sentences import parse_actions
from grammar.actions.verbs import verb_of
from grammar.consequences.stakes import parse_stakes
from grammar.dice.expressions import parse_rolls
from grammar.text.typography import lowered, normalise, tidied
from play.consequences.stakes import read_stakes
from play.engine.game import Game
from play.engine.handlers import Notice, performs
from play.engine.users.rights import active_character, named_one, require_control, require_gm
from rules.base import limits, names
from rules.base.actions import Tap
from rules.base.errors import NotationError, Refusal
from rules.base.names import capitalised
from rules.characters.character import Character
from rules.dice.actions import RollDice
from rules.saved.actions import AddSaved, DeleteSaved, ListSaved, UseChosen
from rules.saved.entries import SAVED, Saved, SavedCall, TableRow, saved_tag
from rules.saves.actions import RollSave

_FOES = re.compile(r"(?:\S+ +)?[^\W\d]{3,}[^;+]* \(?mr\b", re.IGNORECASE)


@dataclass(frozen=True)
class SavedList:
    entries: list[tuple[str, Saved]]
    """Each after whose it is."""


def owner_of(game: Game, saved: Saved) -> Character | None:
    return game.get(Character, saved.character) if saved.character else None


def usable(game: Game, candidates: list[Saved], who: str | None) -> list[Saved]:
    """Those that the user may see here, the likeliest first: the character's, the table's, their other characters'.

    What the GM saves is the GM's alone, unless it was shared.
    """
    chosen = names.matches(who, game.characters) if who else [each for each in [active_character(game)] if each]

    def rank(saved: Saved) -> int | None:
        owner = owner_of(game, saved)
        if saved.channel not in (None, game.actor.channel):
            return None
        if owner is None:
            return 1 if saved.character is None and (game.is_gm or _is_shared(saved)) else None
        if owner.owner != game.actor.user and not (game.is_gm and who):
            return None
        if [owner] == chosen:
            return 0
        return None if who else 2

    ranked = [(place, saved) for saved in candidates if (place := rank(saved)) is not None]
    return [saved for _, saved in sorted(ranked, key=lambda pair: pair[0])]


def _is_shared(saved: Saved) -> bool:
    """Of what release 0.1.0 kept for the table, only plain rolls: anything else could be a hoard or a trap."""
    if saved.shared is not None or saved.rows:
        return bool(saved.shared) and not (saved.call or any(row.foes for row in saved.rows))
    try:
        return all(isinstance(action, RollDice | RollSave) for action in parse_actions(saved.text))
    except NotationError:
        return True


async def everything_usable(game: Game, who: str | None) -> list[Saved]:
    """Of several with one name, the likeliest."""
    by_name: dict[str, Saved] = {}
    for saved in usable(game, await game.every(Saved), who):
        by_name.setdefault(names.fold(saved.name), saved)
    return list(by_name.values())


async def saved_called(game: Game, typed: str, who: str | None) -> Saved:
    if not (known := await everything_usable(game, who)):
        raise Refusal("You have nothing saved here. Keep a roll, an action or a random table with /saved add.")
    return names.find(typed, known, "saved roll, action or table")


@performs(AddSaved)
async def add_saved(game: Game, action: AddSaved) -> Notice:
    name, table = _fit_name(action.name), action.table
    if action.shared and action.who:
        raise Refusal("It is either a character's or the table's. Give who or shared, not both.")
    shared = game.is_gm and not action.who if action.shared is None else action.shared
    if shared:
        require_gm(game, "save something for the whole table")
    owner = None if shared else require_control(game, named_one(game, action.who))
    saved = Saved(
        name=name,
        text=table.die if table else _fit_text(action),
        rows=tuple(_with_stakes(game, row) for row in table.rows) if table else (),
        shared=bool(action.shared),
        call=action.call,
        character=owner.id if owner else None,
        channel=game.actor.channel if game.actor.private else None,
    )
    namesakes = await game.tagged(Saved, saved_tag(name))
    if old := next(
        (each for each in namesakes if (each.character, each.channel) == (saved.character, saved.channel)), None
    ):
        saved = game.save(saved.but(id=old.id))
    else:
        SAVED.check(len(await game.every(Saved)) + 1)
        saved = game.add(saved)
    what = "a random table" if table else name
    game.log(f"Saved for {_whose(game, saved)}: {what}" if owner or _is_shared(saved) else "The GM saves something")
    return _confirmation(game, action, saved, "Replaced" if old else "Saved")


def _confirmation(game: Game, action: AddSaved, saved: Saved, verb: str) -> Notice:
    name, table = saved.name, action.table
    lines = [f"Rolls {table.die}", *_rows_in_words(saved), *table.remarks] if table else [saved.text]
    lines += _call_in_words(game, action.call) if action.call else []
    use = f"To post it: /call rolls: {name}" if action.call else f"To use it: /do {name}"
    offers: dict[str, Tap] = {"Post it now": UseChosen(saved.id)} if action.call else {}
    return Notice(f"{verb} for {_whose(game, saved)}: {name}", [*lines, use], private=True, offers=offers)


def _whose(game: Game, saved: Saved) -> str:
    if owner := owner_of(game, saved):
        return owner.name
    return "the table" if _is_shared(saved) else "the GM"


def _rows_in_words(saved: Saved) -> list[str]:
    return [line for row in saved.rows for line in (str(row), *row.stakes.reading)]


def _call_in_words(game: Game, call: SavedCall) -> list[str]:
    lines = []
    for heading, text, made in (("Success", call.success, True), ("Failure", call.failure, False)):
        if text:
            lines += [f"{heading}: {text}", *read_stakes(game, text, made=made).reading]
    return lines


def _fit_name(typed: str) -> str:
    name = " ".join(normalise(typed).split())
    limits.NAME.check(len(name))
    if not name[:1].isalpha() or re.search(r"[;:]|^d[\d%]", name, re.IGNORECASE):
        raise Refusal("A name starts with a letter, is not dice, and has no colon or semicolon in it: sneak attack.")
    return name


def _with_stakes(game: Game, row: TableRow) -> TableRow:
    return row if row.foes else row.but(stakes=parse_stakes(row.text, game.characters).but(text=""))


def _fit_text(action: AddSaved) -> str:
    """Text that `/do` or `/roll` can read."""
    text = tidied(action.text)
    if action.call:
        return text
    if _FOES.match(text) and verb_of(lowered(text)) is None:
        raise Refusal("Those are foes. The GM keeps them with /fight save, or numbers them as a table: 1-2 rats MR 6.")
    try:
        parse_actions(text)
    except NotationError as error:
        try:
            first = parse_rolls(text).expressions[0]
        except NotationError:
            raise error from None
        if not first.has_dice:
            raise
    return text


@performs(DeleteSaved)
async def delete_saved(game: Game, action: DeleteSaved) -> Notice:
    saved = await saved_called(game, action.name, action.who)
    if saved.character is None:
        require_gm(game, "delete what is saved for the whole table")
    game.delete(saved)
    is_open = not saved.rows and (saved.character is not None or _is_shared(saved))
    game.log(f"No longer saved: {saved.name}" if is_open else "Something saved is deleted")
    return Notice(f"Deleted: {saved.name}", ["/undo brings it back."], private=True)


@performs(ListSaved)
async def list_saved(game: Game, action: ListSaved) -> SavedList:
    if action.who:
        require_control(game, named_one(game, action.who))
    entries = usable(game, await game.every(Saved), action.who)
    return SavedList([(capitalised(_whose(game, each)), each) for each in entries])
