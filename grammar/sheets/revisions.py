"""A post that shows attributes as rolled, and then again as they end up, is one character's."""

import re
from collections.abc import Iterable

from grammar.sheets.facts import Fact, Statement
from rules.base.attributes import ATTRIBUTES

_REVISED = re.compile(
    r"\b(?:(?:new|final|adjusted|modified|updated) (?:stats|attributes|scores)"
    r"|after (?:\w+ ){0,3}(?:modifiers|multipliers|adjustments?|mods))\b|^(?:final|adjusted|modified):",
    re.IGNORECASE,
)


def as_revised(statements: Iterable[Statement]) -> list[Statement]:
    """With the attributes that a later set replaces left unread."""
    read: list[Statement] = []
    latest: dict[str, Statement] = {}
    replaced: dict[str, Statement] = {}
    for statement in statements:
        if statement.facts and _REVISED.search(statement.facts[0].line):
            replaced, statement.title = replaced | latest, ""
            latest = {}
        elif statement.opens_sheet or "name" in statement.keys or (statement.title and statement.after_gap):
            latest, replaced = {}, {}
        for key in statement.keys & {*ATTRIBUTES}:
            if (earlier := replaced.pop(key, None)) is not None:
                earlier.facts = [_unread(fact) if fact.kind == key else fact for fact in earlier.facts]
            latest[key] = statement
        read.append(statement)
    return read


def _unread(fact: Fact) -> Fact:
    return Fact("unread", fact.text, line=fact.line)
