"""Putting a character's attributes, adds and weapons in place of their names."""

import re
from dataclasses import replace

from rules.base import names
from rules.base.attributes import ALIASES
from rules.base.errors import NotationError
from rules.characters.adds import missile_adds, personal_adds
from rules.characters.character import Character
from rules.characters.gear.items import BARE_HANDS
from rules.characters.ratings import mr_adds, mr_dice
from rules.dice.syntax import Chain, Comparison, Expression, Name, Node, Number, Wrapped, dice_and_adds, rewritten
from rules.table.switches import Switches

_ADDS = ("adds", "personal adds", "combat adds")


def monster(mr: int) -> Node:
    """What a monster of this rating rolls."""
    return Wrapped(dice_and_adds(mr_dice(mr), mr_adds(mr)), "name", f"MR {mr}")


def bound(expression: Expression, character: Character | None, switches: Switches) -> Expression:
    """The expression with no names left. Words left over from a name at its very end are its comment."""
    if not expression.source:
        return expression
    expression = _with_dashed_comment(expression, character, switches)
    last = expression.parts()[-1]
    comment = expression.comment

    def look_up(node: Node) -> Node:
        nonlocal comment
        if not isinstance(node, Name):
            return node
        words = node.words.split()
        for length in range(len(words), 0 if node is last else len(words) - 1, -1):
            if character and (meaning := _meaning(" ".join(words[:length]), character, switches)):
                if node is last and length == len(words) and re.match(r"\d+\b", comment):
                    raise NotationError(
                        "I expected + or - after that name.", expression.source, node.position, "sabre+4"
                    )
                comment = _joined(" ".join(words[length:]), comment)
                return meaning
        raise NotationError(_unknown(node.words, character), expression.source, node.position, "2d6+3")

    node, test = rewritten(expression.node, look_up), expression.test
    if isinstance(test, Comparison):
        test = replace(test, against=rewritten(test.against, look_up))
    return Expression(node, test, comment)


def _with_dashed_comment(expression: Expression, character: Character | None, switches: Switches) -> Expression:
    """In `2d6+3 - dodge`, what follows the dash is a comment, unless it begins as something on a sheet would."""
    node = expression.node
    if expression.test or not isinstance(node, Chain) or not isinstance(name := node.rest[-1][1], Name):
        return expression
    first = name.words.split()[0]
    meant = names.fold(first) in (*ALIASES, *_ADDS) or (character and _meaning(first, character, switches))
    if meant or not expression.source[: name.position].endswith(" - ") or node.rest[-1][0] != "-":
        return expression
    rolled = Chain(node.first, node.rest[:-1]) if node.rest[:-1] else node.first
    return replace(expression, node=rolled, comment=_joined(name.words, expression.comment))


def _joined(words: str, comment: str) -> str:
    return f"{words} {comment}".strip()


def _meaning(words: str, character: Character, switches: Switches) -> Node | None:
    name = names.fold(words)
    if attribute := ALIASES.get(name):
        return Wrapped(Number(character.value(attribute)), "name", attribute.upper())
    if name in _ADDS:
        return Wrapped(Number(personal_adds(character, switches)), "name", "adds")
    if name == "missile adds":
        return Wrapped(Number(missile_adds(character, None, switches)), "name", name)
    if name == "level":
        return Wrapped(Number(character.level), "name", name)
    if name == "mr" and character.mr:
        return monster(max(0, character.mr.current))
    weapons = list({names.fold(weapon.name): weapon for weapon in (BARE_HANDS, *character.weapons)}.values())
    if names.matches(words, weapons):
        weapon = names.find(words, weapons, "weapon")
        return Wrapped(dice_and_adds(weapon.dice, weapon.adds), "name", weapon.name)
    return None


def _unknown(words: str, character: Character | None) -> str:
    if character is None:
        return f"“{words[:40]}” is not dice, and there is no character here whose sheet could explain it."
    known = [*(weapon.name for weapon in character.weapons), "adds", *map(str.upper, character.attributes)]
    return f"“{words[:40]}” is not dice, and not on {character.name}'s sheet. {names.suggestion(words, known)}"
