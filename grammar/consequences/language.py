"""Reading a consequence, whole or not at all: `2d6 damage less armour, then con 2 or poisoned`."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import Any

from lark import Token, v_args

from grammar.consequences import words
from grammar.consequences.changes import ChangeBuilder
from grammar.consequences.clauses import (
    ChangeClause,
    Clause,
    RollClause,
    named_condition,
    settled,
)
from grammar.consequences.deeds import DeedBuilder
from grammar.consequences.predicates import PredicateBuilder
from grammar.consequences.rolls import RollBuilder
from grammar.text.parsing import Grammar, Misread, being_read, typed
from grammar.text.typography import lowered, tidied
from rules.base import limits
from rules.base.errors import NotationError
from rules.base.names import EVERYONE
from rules.consequences.tree import (
    COINS,
    Change,
    Choosing,
    Compared,
    Condition,
    Conditional,
    Consequence,
    FollowUp,
    Joined,
    Node,
    Predicate,
    Recurring,
    Span,
    Upon,
    within_limits,
)
from rules.consequences.wording import worded

EXAMPLE = "con -3, ap +100"
WHOM: dict[str, Any] = {
    **dict.fromkeys((*EVERYONE, "all delvers", "each delver", "all foes"), "all"),
    **dict.fromkeys(("a random delver", "random delver", "one random delver", "a random foe"), "a random delver"),
    **dict.fromkeys(("target", "the target"), "target"),
    **dict.fromkeys(("self", "caster", "the caster", "user", "the user"), "self"),
}


def parse_consequence(text: str, *, after_a_roll: bool = False) -> Consequence:
    """Amounts stay as text, to be rolled for each character. Only `after_a_roll` can they name its miss or margin."""
    text = tidied(text)
    consequence = read_wording(text.strip(",;! "))
    if not after_a_roll and _needs_a_roll(consequence):
        at = re.search("miss|margin|differ|made", lowered(text))
        message = "What a roll was missed or made by means something only in its stakes."
        raise NotationError(message, text, at.start() if at else 0, "lk 2 or miss damage")
    return consequence


@lru_cache(maxsize=512)
def read_wording(text: str) -> Consequence:
    """For text that needs no tidying, as the bot's own wording does not."""
    consequence = within_limits(GRAMMAR.parse(text))
    if boon := _untimed_boon(consequence):
        example = f"{worded((boon,))} for 3 rounds" if boon.can_be_held else f"{boon.what} +1 for 3 rounds"
        raise NotationError(f"A change to {boon.what} is a bonus or penalty for a time.", text, len(text), example)
    return consequence


def parse_predicate(text: str) -> Predicate:
    """What follows `if`."""
    test: Predicate = GRAMMAR.parse(tidied(text), "test")
    return test


def _needs_a_roll(consequence: Consequence) -> bool:
    outside = (node for node in consequence if not isinstance(node, FollowUp))
    return any(_names_the_roll(node) or any(map(_needs_a_roll, node.branches)) for node in outside)


def _names_the_roll(node: Node) -> bool:
    spans = [each for each in vars(node).values() if isinstance(each, Span | Compared)]
    amounts = [getattr(each, field, "") for each in (node, *spans) for field in ("amount", "per", "count")]
    return bool(re.search("miss|margin", " ".join(amounts)))


def _untimed_boon(consequence: Consequence) -> Change | None:
    for node in consequence:
        if isinstance(node, Change) and node.what in ("dice", "armour"):
            return node
        branches = node.branches
        if isinstance(node, Condition):
            branches = tuple(part.parts for part in node.parts if isinstance(part, Recurring))
        if found := next(filter(None, map(_untimed_boon, branches)), None):
            return found
    return None


def _with_else(parts: Consequence, branch: Consequence, at: Token) -> Consequence:
    *earlier, last = parts
    match last:
        case Upon():
            last = replace(last, parts=_with_else(last.parts, branch, at))
        case Conditional():
            last = replace(last, otherwise=_with_else(last.otherwise, branch, at) if last.otherwise else branch)
        case FollowUp(missed=()):
            last = replace(last, missed=branch)
        case FollowUp(made=()):
            last = replace(last, made=branch)
        case _:
            raise Misread("That follows a test or a saving roll.", at, "if has rope: 1 damage else 2d6 damage")
    return *earlier, last


@v_args(inline=True)
class _Builder(ChangeBuilder, DeedBuilder, RollBuilder, PredicateBuilder):
    def consequence(self, *sentences: list[Clause]) -> Consequence:
        return settled([clause for sentence in sentences for clause in sentence])

    def sentence(self, clauses: list[Clause], *others: Any) -> list[Clause]:
        if not others:
            return clauses
        if isinstance(last := clauses[-1].body, RollClause):
            self.introduced(last.at, clauses[-1:])
        parts = settled(clauses)
        for word, branch in zip(others[::2], others[1::2], strict=True):
            parts = _with_else(parts, settled(branch), word)
        return [Clause(parts)]

    def last(self, *items: Clause | list[Clause]) -> list[Clause]:
        return [clause for item in items for clause in (item if isinstance(item, list) else [item])]

    def more(self, *items: Any) -> list[Clause]:
        clauses, rest = self.last(*items[:-1]), items[-1]
        _share_duration(clauses, rest)
        return [*clauses, *rest]

    def labelled(self, label: Token, clauses: list[Clause]) -> list[Clause]:
        """A capital or quotes mark a name. `naming.resolved` puts that right once the table's names are known."""
        name, parts = typed(label).rstrip(": "), settled(clauses)
        plain = " ".join(name.lower().split())
        if plain in WHOM:
            return [Clause((Upon(WHOM[plain], parts),))]
        if re.fullmatch(words.CONDITION, plain) or (name[0].islower() and is_timed(parts)):
            return [Clause(named_condition(words.condition_called(plain), parts, label))]
        return [Clause((Upon("named", parts, name.strip('"')),))]

    def conditional(self, word: Token, test: Predicate, clauses: list[Clause]) -> list[Clause]:
        return [Clause((Conditional(Joined("not", (test,)) if word == "unless" else test, settled(clauses)),))]

    def choosing(self, *options: list[Clause]) -> list[Clause]:
        limits.ALTERNATIVES.check(len(options))
        return [Clause((Choosing(tuple(map(settled, options))),))]

    def recurring(self, every: Token, duration: Token | None, clauses: list[Clause]) -> list[Clause]:
        return [Clause(settled(clauses), [every, duration] if duration else [every])]


def is_timed(parts: Consequence) -> bool:
    return any(isinstance(part, Condition) and not part.name for part in parts)


def _share_duration(clauses: Sequence[Clause], rest: Sequence[Clause]) -> None:
    """`st -2 and dex -2 for 3 rounds` is timed throughout. After a comma, only the last change is."""
    if not clauses or clauses[-1].timings:
        return
    first, second = clauses[-1].body, rest[0].body
    if isinstance(first, ChangeClause) and isinstance(second, ChangeClause):
        between = lowered(being_read())[first.at.end_pos : second.at.start_pos]
        if re.search(r"\band\b", between) and not {"life", "con", "ap", "mr", *COINS} & set(first.whats):
            clauses[-1].timings = [token for token in rest[0].timings if token.type in ("DURATION", "FOR_GOOD")]


GRAMMAR = Grammar(
    Path(__file__).with_suffix(".lark"),
    _Builder(),
    starts=("consequence", "test"),
    example=EXAMPLE,
    terminals=words.TERMINALS,
    expected={
        "WHATS": "what to change (an attribute, AP, gp, damage…)",
        "LATER_WHATS": "what to change (an attribute, AP, gp, damage…)",
        "AMOUNT": "an amount",
        "FORMULA": "an amount",
        "CONDITION": "a condition",
        "FACT": "a test (has rope, con < 5, poisoned)",
        "COMPARISON": "a comparison (<, >=, =)",
        "_COLON": "a colon",
        "_CLOSE": "]",
    },
)
