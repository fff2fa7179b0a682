"""Keeping rolls, actions and random tables under a name. Using them is in `recall`."""

import re
from dataclasses import dataclass

from grammar.actions.sentences import parse_actions
from grammar.actions.verbs import verb_of
from grammar.dice.expressions import parse_amount, parse_rolls
from grammar.text.typography import lowered, normalise, tidied
from play.engine.game import Game
from play.engine.handlers import Notice, performs
from play.engine.rights import active_character, named_one, require_control, require_gm
from rules.base import limits, names
from rules.base.errors import NotationError, Refusal
from rules.characters.character import Character
from rules.saved.actions import AddSaved, DeleteSaved, ListSaved
from rules.saved.entries import SAVED, Saved, saved_tag

_FOES = re.compile(r"(?:\S+ +)?[^\W\d]{3,}[^;+]* \(?mr\b", re.IGNORECASE)


@dataclass(frozen=True)
class SavedList:
    entries: list[tuple[str, Saved]]
    """Each after whose it is."""


def owner_of(game: Game, saved: Saved) -> Character | None:
    return game.get(Character, saved.character) if saved.character else None


def usable(game: Game, candidates: list[Saved], who: str | None) -> list[Saved]:
    """Those that the user may see here, the likeliest first: the character's, the table's, their other characters'.

    The table's random tables are the GM's alone, since they hold what is yet to be met.
    """
    chosen = names.matches(who, game.characters) if who else [each for each in [active_character(game)] if each]

    def rank(saved: Saved) -> int | None:
        owner = owner_of(game, saved)
        if saved.channel not in (None, game.actor.channel):
            return None
        if owner is None:
            return 1 if saved.character is None and (game.is_gm or not saved.rows) else None
        if owner.owner != game.actor.user and not (game.is_gm and who):
            return None
        if [owner] == chosen:
            return 0
        return None if who else 2

    ranked = [(place, saved) for saved in candidates if (place := rank(saved)) is not None]
    return [saved for _, saved in sorted(ranked, key=lambda pair: pair[0])]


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
        text=table.die if table else _fit_text(action.text),
        rows=table.rows if table else (),
        character=owner.id if owner else None,
        channel=game.actor.channel if game.actor.private else None,
    )
    if table:
        parse_amount(table.die)
    namesakes = await game.tagged(Saved, saved_tag(name))
    if old := next(
        (each for each in namesakes if (each.character, each.channel) == (saved.character, saved.channel)), None
    ):
        game.save(saved.but(id=old.id))
    else:
        SAVED.check(len(await game.every(Saved)) + 1)
        game.add(saved)
    whose = owner.name if owner else "the table"
    game.log(f"Saved for {whose}: {'a random table' if table else name}")
    lines = [f"Rolls {table.die}", *map(str, table.rows), *table.remarks] if table else [saved.text]
    return Notice(
        f"{'Replaced' if old else 'Saved'} for {whose}: {name}", [*lines, f"To use it: /do {name}"], private=True
    )


def _fit_name(typed: str) -> str:
    name = " ".join(normalise(typed).split())
    limits.NAME.check(len(name))
    if not name[:1].isalpha() or re.search(r"[;:]|^d[\d%]", name, re.IGNORECASE):
        raise Refusal("A name starts with a letter, is not dice, and has no colon or semicolon in it: sneak attack.")
    return name


def _fit_text(typed: str) -> str:
    """Text that `/do` or `/roll` can read."""
    text = tidied(typed)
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
    game.log(f"No longer saved: {'a random table' if saved.rows else saved.name}")
    return Notice(f"Deleted: {saved.name}", ["/undo brings it back."], private=True)


@performs(ListSaved)
async def list_saved(game: Game, action: ListSaved) -> SavedList:
    if action.who:
        require_control(game, named_one(game, action.who))
    entries = usable(game, await game.every(Saved), action.who)
    return SavedList([(owner.name if (owner := owner_of(game, each)) else "The table", each) for each in entries])
