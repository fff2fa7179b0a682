"""Whether a test holds for a character: `has rope`, `con < 5`, `not poisoned`."""

import operator
import re
from collections.abc import Callable
from functools import lru_cache
from typing import cast

from rules.base import names
from rules.base.attributes import Attribute
from rules.base.errors import Refusal
from rules.characters.adds import personal_adds, protection
from rules.characters.character import Character
from rules.characters.gear.inventory import belongings
from rules.characters.gear.items import Armour
from rules.consequences.changes import require_affordable
from rules.consequences.tree import Change, Compared, Consequence, Fact, Gear, Predicate
from rules.table.switches import Switches

_SIGNS = {"<": operator.lt, "<=": operator.le, "=": operator.eq, ">=": operator.ge, ">": operator.gt}


def holds(test: Predicate, character: Character, switches: Switches, amount_of: Callable[[str], int]) -> bool:
    match test:
        case Fact():
            return _is_so(test, character, switches)
        case Compared(terms, sign, amount):
            measured = sum(_measure(term, character, switches) for term in terms)
            return bool(_SIGNS[sign](measured, amount_of(amount)))
    results = (holds(each, character, switches, amount_of) for each in test.tests)
    if test.how == "not":
        return not next(results)
    return all(results) if test.how == "and" else any(results)


@lru_cache(maxsize=4096)
def is_called(typed: str, name: str) -> bool:
    """Whether every word of `typed` is in the name, singular or plural: `rope` is `50 ft of silk rope`."""
    wanted, words = (set(map(names.singular, re.findall(r"\w+", names.fold(each)))) for each in (typed, name))
    return bool(wanted) and wanted <= words


def _is_so(fact: Fact, character: Character, switches: Switches) -> bool:
    if fact.verb == "is":
        states = (*(effect.name for effect in character.all_effects), character.condition(switches))
        is_type = names.fold(fact.name) in names.fold(character.type or "").split() or fact.name == character.type
        return fact.name in map(str.lower, states) or is_type or is_called(fact.name, character.kindred)
    if fact.verb == "knows":
        known = (*character.spells, *(talent.name for talent in character.talents))
        initials = ("".join(word[0] for word in names.fold(each).split()) for each in known)
        return any(is_called(fact.name, each) for each in (*known, *initials))
    items = [item for item in belongings(character) if fact.verb == "has" or item.is_in_use]
    is_any_armour = fact.name.lower() in ("armour", "armor") and any(isinstance(item, Armour) for item in items)
    return is_any_armour or any(is_called(fact.name, item.name) for item in items)


def _measure(term: str, character: Character, switches: Switches) -> int:
    if term in ("life", "mr"):
        return character.mr.current if character.mr else character.value("con")
    figures = {
        "level": character.level,
        "ap": character.ap,
        "adds": personal_adds(character, switches),
        "armour": protection(character, switches),
        "gp": character.coins.in_copper // 100,
        "sp": character.coins.in_copper // 10,
        "cp": character.coins.in_copper,
    }
    return figures[term] if term in figures else character.value(cast(Attribute, term))


def why_unpayable(consequence: Consequence, character: Character) -> str:
    """Why a character cannot give up the coins or the gear that it plainly asks for. Empty if they can."""
    for node in consequence:
        if (
            isinstance(node, Gear)
            and not node.gained
            and not any(is_called(node.item, each.name) for each in belongings(character))
        ):
            return f"{character.name} has no {node.item}."
        if isinstance(node, Change) and node.amount.replace(",", "").isdecimal():
            try:
                require_affordable(character, node, int(node.amount.replace(",", "")))
            except Refusal as refusal:
                return refusal.message
    return ""
