"""Telling a name from a condition before a colon, which takes knowing who is at the table."""

from collections.abc import Sequence
from dataclasses import replace
from difflib import get_close_matches

from lark import Token

from grammar.consequences.clauses import named_condition
from grammar.consequences.language import is_timed
from grammar.text.parsing import Misread
from rules.base import names
from rules.base.errors import Refusal
from rules.base.names import Named
from rules.characters.health.effects import NAMED_CONDITIONS
from rules.consequences.tree import Choosing, Condition, Conditional, Consequence, FollowUp, Node, Upon


def resolved(consequence: Consequence, people: Sequence[Named]) -> Consequence:
    """`Fang: …` is for Fang, and `hexed: …` is a condition, whichever of them was typed with a capital."""
    return tuple(part for node in consequence for part in _resolved(node, people))


def _resolved(node: Node, people: Sequence[Named]) -> Consequence:
    match node:
        case Upon(whom="named"):
            return _labelled(node.name, resolved(node.parts, people), people)
        case Upon():
            node = replace(node, parts=resolved(node.parts, people))
        case Condition() if node.parts and node.name not in NAMED_CONDITIONS and names.matches(node.name, people):
            return _labelled(node.name, (replace(node, name=""),), people)
        case Condition(parts=()) if " " in node.name and any(
            names.fold(each.name) == node.name.split()[0] for each in people
        ):
            who, _, name = node.name.partition(" ")
            return _labelled(who, (replace(node, name=name),), people)
        case Conditional():
            node = replace(node, then=resolved(node.then, people), otherwise=resolved(node.otherwise, people))
        case FollowUp():
            node = replace(node, made=resolved(node.made, people), missed=resolved(node.missed, people))
        case Choosing():
            node = replace(node, options=tuple(resolved(each, people) for each in node.options))
    return (node,)


def _labelled(label: str, parts: Consequence, people: Sequence[Named]) -> Consequence:
    if is_a_condition(label, people) and is_timed(parts):
        try:
            return named_condition(label.lower(), parts, Token("LABEL", label))
        except Misread as fault:
            raise Refusal(f"{fault.message} Try: {fault.example}") from None
    several = [label] if names.matches(label, people) else names.apart(label)
    return tuple(Upon("named", parts, names.find(each.strip(), people, "character").name) for each in several)


def is_a_condition(label: str, people: Sequence[Named]) -> bool:
    """Whether a label is not, and is not even close to, the name of anyone here or of a kind of them."""
    known = [names.fold(each.name) for each in people]
    for part in map(names.fold, names.apart(label)):
        is_a_name = names.matches(part, people) or names.matches(names.singular(part), people)
        if is_a_name or part in (*names.EVERYONE, "foes") or get_close_matches(part, known, cutoff=0.74):
            return False
    return True


def subject_of(consequence: Consequence, people: Sequence[Named]) -> tuple[str | None, Consequence]:
    """For a command: a name in front says whom all of it is for, as its `who` would."""
    first, *rest = consequence
    if any(isinstance(node, Upon) for node in rest):
        return None, resolved(consequence, people)
    match first:
        case Upon(whom="all"):
            return "all", resolved((*first.parts, *rest), people)
        case Upon(whom="named") if not (is_a_condition(first.name, people) and is_timed(first.parts)):
            return first.name, resolved((*first.parts, *rest), people)
        case Condition() if first.parts and first.name and _is_a_name(first.name, people):
            return first.name, resolved((replace(first, name=""), *rest), people)
    return None, resolved(consequence, people)


def _is_a_name(label: str, people: Sequence[Named]) -> bool:
    return label not in NAMED_CONDITIONS and not is_a_condition(label, people)
