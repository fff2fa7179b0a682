"""Talents, spells learned and notes."""

import re
from dataclasses import dataclass

from grammar.magic.cast import parse_cast
from play.characters.rolling_up import BY_HAND
from play.engine.game import Game
from play.engine.handlers import Notice, performs
from play.engine.users.rights import acting_one
from play.magic.spells import spell_described, spell_meant
from rules.base import limits, names
from rules.base.errors import Refusal
from rules.characters.actions import AddNote, Forget, LearnSpell, LearnTalent
from rules.characters.character import Character, Talent
from rules.characters.sheets import require_within_limits
from rules.characters.spellbook import Spell


@dataclass(frozen=True)
class _Known:
    name: str


@performs(LearnTalent, system="tnt", instead=BY_HAND)
async def learn_talent(game: Game, action: LearnTalent) -> Notice:
    character = acting_one(game, action.who)
    talent = action.talent.but(name=_a_name(action.talent.name))
    limits.ATTRIBUTE.check(talent.bonus)
    working = ""
    if not action.has_bonus:
        talent, working = _with_usual_bonus(game, character, talent)
    others = tuple(each for each in character.talents if names.fold(each.name) != names.fold(talent.name))
    game.allow_veto()
    use = f"To use it: /sr {talent.attribute or 'dex'} 2 with {talent.name}"
    title = f"{character.name} has the talent {talent.name} {talent.bonus:+}"
    return _written(game, character.but(talents=(*others, talent)), title, *filter(None, (working, use)))


def _with_usual_bonus(game: Game, character: Character, talent: Talent) -> tuple[Talent, str]:
    """One that the character has already keeps its bonus, so the die is rolled only once."""
    if held := next((each for each in character.talents if names.fold(each.name) == names.fold(talent.name)), None):
        return talent.but(bonus=held.bonus, attribute=talent.attribute or held.attribute), ""
    if game.switches.talent_bonus == "given":
        raise Refusal(f"Give the talent's bonus too: /char talent name: {talent.name} bonus: 3")
    if game.switches.talent_bonus == "3":
        return talent.but(bonus=3), ""
    [face] = game.dice.roll(1, 6)
    return talent.but(bonus=face), f"1d6: {face}"


@performs(LearnSpell, system="tnt", instead=BY_HAND)
async def learn_spell(game: Game, action: LearnSpell) -> Notice:
    character = acting_one(game, action.who)
    if re.search(r"\b(?:level|lvl|cost|costs|l)[ :=]*\d", action.spell, re.IGNORECASE):
        return _learn_own(game, character, spell_described(game.lists, parse_cast(action.spell)).but(listed=True))
    spell = spell_meant(game.lists, action.spell)
    name = spell.name if spell else _a_name(action.spell)
    if any(
        names.fold(each) == names.fold(name) or (spell and game.lists.spell_called(each) == spell)
        for each in character.spells
    ):
        raise Refusal(f"{name} is on {character.name}'s sheet already.")
    game.allow_veto()
    unlisted = f"It is not listed. Learn it with its figures to keep them: {name} level 3 cost 8: 5d6 damage."
    about = _about(spell) if spell else [unlisted]
    return _written(game, character.but(spells=(*character.spells, name)), f"{character.name} learns {name}", *about)


def _learn_own(game: Game, character: Character, spell: Spell) -> Notice:
    """It takes the place of any of that name."""
    spells = (*(each for each in character.spells if names.fold(each) != names.fold(spell.name)), spell.name)
    book = (*(each for each in character.spellbook if each.name in spells[:-1]), spell)
    game.allow_veto()
    title = f"{character.name} learns {spell.name}"
    return _written(game, character.but(spells=spells, spellbook=book), title, *_about(spell))


def _about(spell: Spell) -> list[str]:
    return [f"Level {spell.level}, cost {spell.cost}. {spell.note}".strip(), *(spell.reading or [spell.text])]


@performs(Forget, system="tnt", instead=BY_HAND)
async def forget(game: Game, action: Forget) -> Notice:
    character = acting_one(game, action.who)
    known = dict.fromkeys((*(talent.name for talent in character.talents), *character.spells))
    spell = game.lists.spell_called(action.name)
    name = next((each for each in character.spells if spell and game.lists.spell_called(each) == spell), None)
    name = name or names.find(action.name, map(_Known, known), f"talent or spell of {character.name}'s").name
    after = character.but(
        talents=tuple(talent for talent in character.talents if talent.name != name),
        spells=tuple(each for each in character.spells if each != name),
        spellbook=tuple(each for each in character.spellbook if each.name != name),
    )
    return _written(game, after, f"{character.name} forgets {name}")


@performs(AddNote)
async def add_note(game: Game, action: AddNote) -> Notice:
    character = acting_one(game, action.who)
    if not (text := action.text.strip()):
        raise Refusal("That note is empty. To change or remove notes, use /char edit.")
    after = character.but(notes="\n".join(filter(None, (character.notes, text))))
    return _written(game, after, f"{character.name} has a new note", *text.splitlines())


def _a_name(typed: str) -> str:
    if not names.fold(typed):
        raise Refusal("That needs a name.")
    return " ".join(typed.split())


def _written(game: Game, character: Character, title: str, *lines: str) -> Notice:
    require_within_limits(character)
    game.save(character)
    game.log(title)
    return Notice(title, lines)
