"""A character's portrait, its retirement, and its copying from another table."""

import re

from play.characters.roster import admit, shown_sheet
from play.engine.game import Game
from play.engine.handlers import Notice, performs
from play.engine.users.rights import named_one, require_control
from play.fights.current import fight_of
from rules.base import limits, names
from rules.base.errors import Refusal
from rules.base.links import require_lasting
from rules.base.values import belonging_tag
from rules.characters.actions import CopyCharacter, CopyChosen, Retire, SetPortrait
from rules.characters.character import Character
from rules.characters.portraits import Portrait
from rules.saved.entries import SAVED, Saved
from rules.table.actions import Undo

MOST_OFFERS = 20
_LINK = re.compile(r"https://[\w-]+(?:\.[\w-]+)+(?::\d+)?(?:[/?#][!-~]*)?", re.ASCII)
_NUMBERED = re.compile(r".* #(\d{1,18})")


@performs(SetPortrait)
async def set_portrait(game: Game, action: SetPortrait) -> object:
    character = require_control(game, named_one(game, action.who))
    if action.link:
        _require_lasting_link(action.link)
    for old in await game.tagged(Portrait, belonging_tag(character.id)):
        game.delete(old)
    character = game.save(character.but(portrait=action.link))
    if not (action.webp or action.link):
        game.log(f"{character.name}'s portrait is removed")
        return Notice(f"{character.name} has no portrait now", offers={"Undo": Undo(game.entry)})
    game.log(f"{character.name} has a new portrait")
    if action.webp:
        game.add(Portrait(character=character.id, webp=action.webp))
    return await shown_sheet(game, character)


def _require_lasting_link(link: str) -> None:
    limits.TEXT.check(len(link))
    if not _LINK.fullmatch(link):
        raise Refusal("A portrait's link is the address of an image, starting with https://. Or attach the picture.")
    require_lasting(link, "Attach the picture itself, and I will keep a copy.")


@performs(Retire)
async def retire(game: Game, action: Retire) -> Notice:
    character = require_control(game, named_one(game, action.who))
    if character.retired:
        raise Refusal(f"{character.name} has retired already. /char use brings them back.")
    if fight_of(game, character):
        raise Refusal(f"{character.name} is in a fight, and can retire once out of it.")
    game.save(character.but(retired=True))
    game.log(f"{character.name} retires")
    kept = "The sheet is kept, and left out of the party, called rolls and fights. /char use brings them back."
    return Notice(f"{character.name} retires", [kept], offers={"Undo": Undo(game.entry)})


async def own_elsewhere(game: Game) -> list[Character]:
    """Newest first. Nobody can see or copy from another table any character but their own."""
    found = await game.characters_elsewhere(game.actor.user)
    return sorted((character for _, character in found), key=lambda character: -character.id)


def told_apart(character: Character) -> str:
    calling = " ".join(filter(None, (f"level {character.level}", character.kindred, character.type)))
    return f"{character.name}, {calling}, {character.ap:,} AP"


@performs(CopyCharacter)
async def copy_character(game: Game, action: CopyCharacter) -> list[object]:
    own = await own_elsewhere(game)
    if not own:
        raise Refusal("You have no character at another table. Use /char copy at the table that the copy is to join.")
    numbered = _NUMBERED.fullmatch(action.source)
    found = [each for each in own if numbered and each.id == int(numbered[1])] or names.matches(action.source, own)
    if len(found) > 1:
        offers = {
            f"{place}. {told_apart(each)}": CopyChosen(each.id) for place, each in enumerate(found[:MOST_OFFERS], 1)
        }
        raise Refusal("Which of your characters do you mean?", offers)
    source = found[0] if found else names.find(action.source, own, "character of yours at another table")
    return await _copy(game, source.id, " ".join(action.name.split()))


@performs(CopyChosen)
async def copy_chosen(game: Game, tap: CopyChosen) -> list[object]:
    return await _copy(game, tap.character, "")


async def _copy(game: Game, id: int, name: str) -> list[object]:
    """The sheet, the portrait and its own saved rolls. The other table is neither changed nor named."""
    own = await game.characters_elsewhere(game.actor.user)
    table, source = next((pair for pair in own if pair[1].id == id), (0, None))
    if source is None:
        raise Refusal("That character is not yours at another table any more.")
    name = name or source.name
    if any(names.fold(each.name) == names.fold(name) for each in game.characters):
        raise Refusal(f"This table already has a {name}. Give the copy another with the name option.")
    copy = admit(
        game, source.without_secrets().but(name=name, retired=False, own_rolls=0, own_rolls_since=0), game.actor.user
    )
    portraits = [each for each in await game.every_at(table, Portrait) if each.character == id]
    saved = [each for each in await game.every_at(table, Saved) if each.character == id and each.channel is None]
    SAVED.check(len(await game.every(Saved)) + len(saved))
    for belonging in (*portraits, *saved):
        game.add(belonging.but(character=copy.id))
    game.allow_veto()
    game.log(f"{copy.name} is copied from another table")
    shown = await shown_sheet(game, copy)
    return [Notice(f"{copy.name} joins from another table", ["From here on, the two sheets are separate."]), shown]
