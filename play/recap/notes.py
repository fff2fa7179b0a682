"""Reading and writing a character's private notes."""

from dataclasses import dataclass

from play.engine.forms import giving_back
from play.engine.game import Game
from play.engine.handlers import Notice, performs
from play.engine.users.rights import controls, named_one
from play.engine.validation import require_playable
from rules.base.errors import Refusal
from rules.base.values import belonging_tag
from rules.characters.character import Character
from rules.recap.actions import EditNotes, ShowNotes
from rules.recap.notes import PRIVATE_NOTES, PrivateNotes


@dataclass(frozen=True)
class NotesForm:
    name: str
    text: str
    submit: EditNotes


@performs(ShowNotes)
async def show_notes(game: Game, action: ShowNotes) -> Notice:
    character = _readable(game, named_one(game, action.who))
    return _shown(character, await _notes_of(game, character))


@performs(EditNotes)
async def edit_notes(game: Game, tap: EditNotes) -> NotesForm | Notice:
    """Undo passes over them, since taking back a move should not lose what someone wrote down."""
    character = _readable(game, await game.load(Character, tap.character))
    notes = await _notes_of(game, character)
    version = (notes and await game.version_of(notes.id)) or 0
    if not tap.typed:
        return NotesForm(character.name, notes.text if notes else "", EditNotes(character.id, version))
    with giving_back(tap.typed):
        if tap.version != version:
            raise Refusal("Those notes were changed while you were writing, so yours were not saved over them.")
    text = tap.typed.get("notes", "").strip()
    PRIVATE_NOTES.check(len(text))
    game.undoable = False
    notes = game.save(notes.but(text=text)) if notes else game.add(PrivateNotes(character=character.id, text=text))
    game.secret = notes.id
    game.log(f"{character.name}'s private notes are changed")
    return _shown(character, notes)


def _readable(game: Game, character: Character) -> Character:
    """Nobody is asked for consent, as a tap that allowed it would show the notes to whoever tapped."""
    if not controls(game, character):
        raise Refusal(f"Only {character.name}'s player and the GM can read those notes.")
    return character


async def _notes_of(game: Game, character: Character) -> PrivateNotes | None:
    return next(iter(await game.tagged(PrivateNotes, belonging_tag(character.id))), None)


def _shown(character: Character, notes: PrivateNotes | None) -> Notice:
    lines = notes.text.splitlines() if notes and notes.text else ["None yet. Only its player and the GM can read them."]
    title = f"{character.name}'s private notes"
    return Notice(title, lines, private=True, offers={"Edit": EditNotes(character.id)}, replaces=True)


@require_playable.register
def _notes(notes: PrivateNotes) -> None:
    PRIVATE_NOTES.check(len(notes.text))
