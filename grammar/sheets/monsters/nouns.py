"""Finds the things that a sentence speaks of, and which of them is likeliest to be a monster."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from grammar.sheets.monsters.counts import COUNT, GROUP, count_of
from grammar.sheets.monsters.words import (
    DETERMINERS,
    GENERAL,
    GRAMMAR,
    PREPOSITIONS,
    head_of,
    is_creature,
    is_plural,
    is_scenery,
)
from grammar.sheets.vocabulary import sounds_like
from grammar.text.patterns import any_of

OPENING = re.compile(
    rf"(?:(?P<determiner>{any_of(DETERMINERS)})(?: of (?:the|these))? )?"
    rf"(?:{GROUP}(?={COUNT}))?(?:(?P<count>{COUNT})(?: \(\d+\))?(?: ?[x×])? (?:more |other |remaining |surviving )?)?",
    re.IGNORECASE,
)
_WORD = re.compile(r"(?:\d+-)?[^\W\d][\w'-]*")
_NEXT_WORD = re.compile(rf"(,? )({_WORD.pattern})")
_CALLED = re.compile(r",? (?:named|called) ", re.IGNORECASE)
_MOST_WORDS = 5


@dataclass(frozen=True)
class Noun:
    """A name and what is said of its number, with the place of both in the text."""

    name: str
    start: int
    end: int
    count: str = ""
    determiner: str = ""
    horde: bool = False
    doubt: str = ""

    @property
    def is_telling(self) -> bool:
        """Whether it is counted, or is a known kind of creature."""
        return bool(self.count) or is_creature(self.name)

    @property
    def is_general(self) -> bool:
        """Whether it only points back at something, as `the creature` does."""
        return head_of(self.name) in GENERAL and (" " not in self.name or self.determiner in ("this", "these", "your"))


def opened(opening: re.Match[str], name: str, end: int) -> Noun:
    count = count_of(opening["count"]) if opening["count"] else ""
    horde = (opening["group"] or "").casefold() == "horde"
    return Noun(name, opening.start(), end, count, (opening["determiner"] or "").casefold(), horde)


def nouns_in(text: str, start: int, end: int) -> Iterator[Noun]:
    """Each run of telling words that follows a determiner, a count, a stop or a word of grammar."""
    for word in re.compile(r"[\w'-]+").finditer(text, start, end):
        if word.start() >= start and (noun := noun_at(text, word.start(), end)):
            yield noun
            start = noun.end


def noun_at(text: str, start: int, end: int) -> Noun | None:
    opening = OPENING.match(text, start, end)
    first = _WORD.match(text, opening.end(), end) if opening else None
    if not opening or not first or first[0].casefold() in GRAMMAR:
        return None
    last, name = first.end(), first[0]
    for _ in range(_MOST_WORDS - 1):
        following = _NEXT_WORD.match(text, last, end)
        if not following or _is_whole(name, opening, following):
            break
        last, name = following.end(), text[first.start() : following.end()]
    called = _CALLED.match(text, last, end)
    proper = noun_at(text, called.end(), end) if called else None
    return opened(opening, proper.name, proper.end) if proper else opened(opening, name, last)


def _is_whole(name: str, opening: re.Match[str], following: re.Match[str]) -> bool:
    is_one = (opening["determiner"] or "").casefold() in ("a", "an", "each", "every", "this") and not opening["count"]
    if (is_plural(name) and not is_one and not name.endswith("'s")) or following[2].casefold() in GRAMMAR:
        return True
    ends_at_a_comma = following[1] != " " and (is_creature(name) or is_scenery(name) or " " in name or not opening[0])
    return ends_at_a_comma or _is_a_verb(following, name, counted=bool(opening["count"]))


def _is_a_verb(word: re.Match[str], subject: str, counted: bool) -> bool:
    """`leaps` in `a wolf leaps out`: it ends as a verb does, names no creature, and no more of a name follows."""
    has_an_object = re.match(r"(?i) (?:the|an?|this) ", _after(word))
    if is_creature(word[2]) and not has_an_object:
        return False
    if not re.search(r"(?i)(?:[^su']s|..ed|[^l].ing|..ly)$", word[2]) or (counted and is_plural(word[2])):
        return False
    following = _NEXT_WORD.match(_after(word))
    if is_creature(subject) and not (following and is_creature(following[2])):
        return bool(following) or not is_plural(word[2]) or _after(word)[:1] == "."
    return bool(following and following[2].casefold() in GRAMMAR - {"have", "are", "of", "each", "has", "is", "with"})


def _after(word: re.Match[str]) -> str:
    return word.string[word.end() : word.end() + 30]


def likeliest(text: str, start: int, end: int) -> Noun | None:
    """The noun that reads most like a monster. One that touches `end` stands right beside its rating."""

    def likelihood(noun: Noun) -> tuple[object, ...]:
        before = text[max(start, noun.start - 12) : noun.start].casefold().split()
        follows_a_verb = bool(before) and before[-1].isalpha() and before[-1] not in GRAMMAR
        is_an_object = bool(before) and before[-1] in PREPOSITIONS - {"by", "of"}
        is_an_object |= follows_a_verb and noun.determiner == "the" and not is_creature(noun.name)
        beside = (
            noun.end == end and not is_an_object and not re.match(r"(?i)[.!?] +(?!m\.?r|monster)", text[end : end + 12])
        )
        introduced = bool(noun.count or noun.determiner)
        place = noun.start if is_creature(noun.name) else -noun.start
        is_new = bool(noun.count) or noun.determiner in ("a", "an")
        return (
            beside and introduced,
            is_creature(noun.name),
            not is_an_object,
            bool(noun.count),
            beside,
            is_new,
            introduced,
            is_an_object and noun.end == end,
            place,
        )

    def may_fight(noun: Noun) -> bool:
        is_a_thing = is_scenery(noun.name) or bool(sounds_like(noun.name) and not is_creature(noun.name))
        if not (noun.count or noun.determiner) and re.match(r"(?i)\w+(?:ing|s) the ", text[noun.start : noun.end + 5]):
            return is_creature(noun.name) and not re.search(
                r"(?i)\ban? \w+ $", text[max(0, noun.start - 30) : noun.start]
            )
        is_its_bearer = noun.end == end and (
            noun.determiner == "each" or re.match(r"(?i) (?:has|have) ", text[end : end + 6])
        )
        return not noun.is_general and bool(is_its_bearer or not is_a_thing)

    return max(filter(may_fight, nouns_in(text, start, end)), key=likelihood, default=None)
