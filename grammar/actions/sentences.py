"""Reading `/do`: actions joined by `;` or new lines, each perhaps led by `Name:`."""

import re
from collections.abc import Container, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

from lark import Token, Transformer

from grammar.actions.basic import without_verb
from grammar.actions.fights import TEST
from grammar.actions.verbs import verb_of, verbs
from grammar.consequences.language import is_timed, parse_consequence
from grammar.consequences.naming import is_a_condition
from grammar.text.parsing import Grammar, typed, within
from grammar.text.patterns import BRACKETED
from grammar.text.subjects import with_subject
from grammar.text.typography import lowered, normalise, tidied
from rules.base import limits
from rules.base.actions import Action
from rules.base.errors import NotationError
from rules.base.names import Named, fold
from rules.characters.health.effects import NAMED_CONDITIONS
from rules.consequences.tree import Condition, Upon
from rules.saved.actions import UseSaved

_EXAMPLE = "sr lk 2; con -3"


@dataclass(frozen=True)
class Stretch:
    """Some of a sentence, and where in it that starts."""

    text: str
    start: int


@dataclass(frozen=True)
class Phrase:
    whole: Stretch
    label: str = ""
    """What stands before its first colon outside brackets. It may be a name, or part of the action."""
    after_label: Stretch = Stretch("", 0)


def phrases_of(text: str) -> list[Phrase]:
    """The phrases of `tidied` text. A `;` or `:` inside brackets parts nothing."""
    phrases: list[Phrase] = _GRAMMAR.parse(text)
    return phrases


def parse_actions(text: str, saved: Container[str] = (), people: Sequence[Named] | None = None) -> tuple[Action, ...]:
    """A name carries on to the actions after it, until another is given. `saved` holds folded names."""
    text = tidied(text)
    actions: list[Action] = []
    who = None
    for found in phrases_of(text):
        span = found.whole
        if (
            found.label
            and not _is_part_of_a_consequence(found, people)
            and _is_name(found.label, found.after_label.text)
        ):
            who, span = found.label, found.after_label
        if phrase := normalise(span.text):
            limits.ACTIONS.check(len(actions) + 1)
            with within(text, span.start):
                subject, action = with_subject(phrase, partial(_saved_or_read, saved=saved))
            who = subject or who
            actions.append(replace(action, who=who) if who and action.who is None else action)
    if not actions:
        raise NotationError("I expected something to do.", text, len(text), _EXAMPLE)
    return tuple(actions)


def parse_action(phrase: str) -> Action:
    """One action, from normalised text with no name in front."""
    if phrase.startswith("/") and verb_of(phrase[1:]):
        with within(phrase, 1):
            return parse_action(phrase[1:])
    if verb := verb_of(phrase):
        return _without_a_test(verb.parse(phrase), phrase)
    try:
        return without_verb(phrase)
    except NotationError as error:
        if error.position > 0 or not phrase[0].isalpha():
            raise
        raise _unknown_verb(phrase) from None


def _without_a_test(action: Action, phrase: str) -> Action:
    """`flee if con < 5` would otherwise flee now."""
    test = TEST.search(lowered(phrase))
    if test and not getattr(action, "standing", True) and re.search(r"[<>=]|\d", phrase[test.end() :]):
        raise NotationError("Only a standing order has a test.", phrase, test.start() + 1, f"always {phrase}"[:80])
    return action


def _saved_or_read(phrase: str, saved: Container[str]) -> Action:
    return UseSaved(phrase) if fold(phrase) in saved else parse_action(phrase)


def _is_part_of_a_consequence(phrase: Phrase, people: Sequence[Named] | None) -> bool:
    """`if has rope:`, `choose:` and `poisoned:` name nobody. `hexed:` can be told from a name only at a table."""
    try:
        first = parse_consequence(phrase.whole.text)[0]
    except NotationError:
        return bool(re.match(r"(?:if|unless) |choose$", lowered(phrase.label)))
    if isinstance(first, Upon) and first.whom == "all":
        return False
    if isinstance(first, Upon | Condition) and first.name and first.name not in NAMED_CONDITIONS:
        is_lasting = isinstance(first, Condition) or is_timed(first.parts)
        return is_lasting and people is not None and is_a_condition(first.name, people)
    return True


def _is_name(before: str, after: str) -> bool:
    """Whether a colon follows a name, and is not part of an action such as `sr lk 2: grab the ledge`."""
    if verb_of(before) is None and not _reads(before):
        return not _reads(f"{before}: {after}") or _reads(after)
    return _reads(after) and lowered(before) not in ("sr", "roll", "adjust") and not re.search(r"\d", before)


def _reads(phrase: str) -> bool:
    try:
        return bool(phrase.strip() and parse_action(phrase))
    except NotationError:
        return False


def _unknown_verb(phrase: str) -> NotationError:
    from rapidfuzz import fuzz, process

    word = phrase.split()[0][:30]
    known = verbs()
    if nearest := process.extractOne(lowered(word), list(known), scorer=fuzz.ratio, score_cutoff=70):
        message = f"I do not know how to “{word}”. Did you mean {nearest[0]}?"
        return NotationError(message, phrase, 0, known[nearest[0]].example)
    message = f"I do not know how to “{word}”. I expected a saving roll, a change, dice or a verb from /help do."
    return NotationError(f"{message} In a fight, anything else is a stunt.", phrase, 0, f"Fang: {_EXAMPLE}")


def _span(tokens: list[Token]) -> Stretch:
    return Stretch(typed(*tokens), tokens[0].start_pos or 0) if tokens else Stretch("", 0)


class _Builder(Transformer[Token, Any]):
    def start(self, phrases: list[Phrase | None]) -> list[Phrase]:
        return [phrase for phrase in phrases if phrase]

    def unnamed(self, tokens: list[Token]) -> Phrase:
        return Phrase(_span(tokens))

    def named(self, tokens: list[Token]) -> Phrase:
        label, _colon, *rest = tokens
        return Phrase(_span(tokens), typed(label).rstrip(), _span(rest))


_GRAMMAR = Grammar(
    Path(__file__).with_suffix(".lark"), _Builder(), example=_EXAMPLE, expected={}, terminals={"BRACKETED": BRACKETED}
)
