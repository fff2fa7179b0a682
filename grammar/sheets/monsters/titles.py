"""A monster's name where it stands by itself: on a line above its figures, after a label, or ahead of its MR."""

import re
from dataclasses import replace

from grammar.sheets.facts import quoted
from grammar.sheets.monsters.counts import COUNT, count_of
from grammar.sheets.monsters.nouns import OPENING, Noun, noun_at, opened
from grammar.sheets.monsters.words import (
    GRAMMAR,
    KINDS,
    PRONOUNS,
    VERBS,
    head_of,
    is_creature,
    is_plural,
    is_scenery,
)
from grammar.sheets.vocabulary import sounds_like
from rules.base import limits

FIELD = re.compile(
    r"(?<![\w'])(?:(?:monster |creature )?type|kin(?:dred)?|class|size|level|stats|statistics|combat(?: dice)?|dice"
    r"|adds|attacks?|special(?: \w+)?|abilities|description|appearance|notes?|habitat|move(?:ment)?|armou?r|treasure"
    r"|weapons?|(?:number|no\.?|#) ?(?:app\w*|enc\w*)?\.?|count|qty|tactics|frequency|spells) ?[:=]",
    re.IGNORECASE,
)
"""The label of anything in a monster's block but its name and its MR."""
_NAME_LABEL = re.compile(
    r"(?:^|(?<=[|.] ))(?:(?:monster |creature )?name|monster|creature|foe|enemy) ?: ?", re.I | re.M
)
_NUMBERING = re.compile(r"(?:(?:room |area |#)?\d{1,3}[a-z]?(?:[.):]| ?--?(?! ?\d)) ?(?!\d+ ?mr)|[a-z][.)] |\W)*", re.I)
_TIMES = re.compile(
    rf" ?[(\[](?:[x×] ?)?({COUNT})(?: ?[x×]| of them| appearing)?[)\]]|,? [x×] ?({COUNT})|×({COUNT})", re.IGNORECASE
)
_DESCRIPTION = re.compile(
    r" ?[(\[]|: | -+ |--| ?[|/\t]|  |, (?=(?:an?|his|her|its|their) |\w+ing |\w+ \w+ \w+ \w+|(?:\w+ ){1,3}\d)", re.I
)
_EQUIPPED = re.compile(r",? (?:with|in|armed|wielding|wearing|carrying) ", re.IGNORECASE)
_VERB_AND_OBJECT = re.compile(
    rf"\b(?:the|an?|this) (?:[\w'-]+ ){{1,3}}\w+[^\Wsu]s (?:the|an?|{COUNT}) \w", re.IGNORECASE
)
"""`The camp holds eight brigands` is a sentence, though it is short."""
_LONGEST_TITLE = 8
_LINES_ABOVE = 14


def title_at(text: str, start: int, end: int) -> Noun | None:
    """The name that opens some words, unless they are a sentence: `3 Orcs`, `Wasp, Giant (x2)`, `Grak - a big orc`."""
    numbering = _NUMBERING.match(text, start, end)
    opening = OPENING.match(text, numbering.end() if numbering else start, end)
    assert opening
    first = opening.end()
    times = _TIMES.search(text, first, end)
    equipped = _EQUIPPED.search(text, first, end)
    cuts = (times, _DESCRIPTION.search(text, first, end), FIELD.search(text, first, end))
    last = min((cut.start() for cut in cuts if cut), default=end)
    if equipped and equipped.start() < last and sounds_like(text[equipped.end() : last]):
        last = equipped.start()
    name = text[first:last].rstrip(" .,:;!-")
    if not _is_a_title(name, noun_at(text, opening.start(), first + len(name)), first + len(name)):
        return None
    if _VERB_AND_OBJECT.search(text, opening.start(), first + len(name)):
        return None
    if (opening["determiner"] or "").casefold() in ("his", "her", "its", "their") and ", " in name:
        first, name = first + name.index(", ") + 2, name.partition(", ")[2]
    noun = replace(opened(opening, name, first + len(name)), start=start)
    return _counted(noun, times, is_beside=times.start() == last) if times and not noun.count else noun


def _counted(noun: Noun, times: re.Match[str], is_beside: bool) -> Noun:
    if not is_beside and not re.search("(?i)[x×]", times[0]):
        return noun
    written = next(filter(None, times.groups()))
    is_sure = is_plural(noun.name) or written == "1" or not times[0].strip(" ()").isdigit()
    doubt = "" if is_sure else f"I took the {written} after {quoted(noun.name)} as how many there are. Is it?"
    return replace(noun, count=count_of(written), end=times.end() if is_beside else noun.end, doubt=doubt)


def _is_a_title(name: str, noun: Noun | None, end: int) -> bool:
    """Its first noun is all of it, or goes on as names do: `Priest of Set`, `Grak the Red`, `Thing in the Well`."""
    words = name.casefold().split()
    if not re.search(r"[^\W\d]", name) or len(name) > limits.NAME.most or len(words) > _LONGEST_TITLE:
        return False
    if words[0] in GRAMMAR - {"will", "may"} or {*words[1:]} & (VERBS | PRONOUNS) - {"one", "who", "that", "i"}:
        return False
    if re.search(r"[a-z]{4}[.!?] |^\d+ |(?<!level)(?<!lvl) \d+ [a-z]", name, re.IGNORECASE):
        return False
    rest = name[len(name) - (end - noun.end) :].casefold().split() if noun and noun.end < end else []
    return not rest or rest[0] in GRAMMAR or not rest[0].isalpha() or not (noun and _has_a_predicate(noun, rest))


def _has_a_predicate(noun: Noun, rest: list[str]) -> bool:
    return bool({*rest} & GRAMMAR - {"of"}) or bool(noun.count) or noun.determiner in ("a", "an")


def labelled_name(text: str, start: int, end: int) -> Noun | None:
    labels = list(_NAME_LABEL.finditer(text, start, end))
    if not labels:
        return None
    line_end = text.find("\n", labels[-1].end(), end)
    noun = title_at(text, labels[-1].end(), end if line_end < 0 else line_end)
    return noun and replace(noun, start=labels[-1].start())


def title_above(text: str, start: int, end: int, is_just_above: bool = False) -> Noun | None:
    """The likeliest of the short lines in the nearest paragraph that has any.

    A name such as `Living Wall` is taken for a place, unless it `is_just_above` the figures and there is no other.
    """
    lines = list(re.compile(r"^.+$", re.MULTILINE).finditer(text, start, end))[-_LINES_ABOVE:]
    titles: list[Noun] = []
    for line in reversed(lines):
        if (noun := _title_line(line)) is not None:
            titles.append(noun)
        if titles and opens_a_paragraph(text, line.start()):
            break
    if not titles:
        return _title_line(lines[-1], may_be_a_place=True) if lines and is_just_above else None
    nearest, first = titles[0], titles[-1]
    if len(titles) == 1 or is_creature(nearest.name) or not opens_a_paragraph(text, first.start):
        return nearest if nearest.determiner not in ("a", "an") or len(titles) == 1 else titles[1]
    if is_creature(first.name) or nearest.determiner:
        return first
    return replace(nearest, doubt=f"I took {quoted(nearest.name)} as the name. Is it {quoted(titles[1].name)}?")


def opens_a_paragraph(text: str, place: int) -> bool:
    return not text[max(0, place - 2) : place].strip("\n")


def _title_line(line: re.Match[str], may_be_a_place: bool = False) -> Noun | None:
    noun = title_at(line.string, *line.span())
    if noun is None or line[0][0] in "([" or re.search(r"\d ?/|\d ?d6?\b|^\w+ \d+ \w+ \d", line[0], re.IGNORECASE):
        return None
    rest = line.string[noun.end : line.end()]
    is_a_sentence = line[0][-1] in ".!?" and not rest.strip(".!?") and len(line[0].split()) > 2
    is_a_sentence |= bool(re.match(r"(?i), (?:he|she|it|they|you) ", rest))
    is_a_field = rest.startswith(": ") and not is_creature(noun.name)
    is_a_subtitle = {*re.findall(r"\w+", noun.name.casefold())} <= KINDS and not opens_a_paragraph(
        line.string, line.start()
    )
    is_a_banner = head_of(noun.name) in ("monster", "creature", "foe", "enemy") and is_plural(noun.name)
    is_elsewhere = is_a_place(noun) and not may_be_a_place
    return None if is_a_sentence or is_a_field or is_a_subtitle or is_a_banner or is_elsewhere else noun


def is_a_place(noun: Noun) -> bool:
    """`Guard Room` is, though a `Shadow` or a `Crawling Claw` may be a monster."""
    if re.fullmatch(rf"(?i)(?:round|turn|wave|room|encounter) {COUNT}", noun.name):
        return True
    return is_scenery(noun.name) and head_of(noun.name) not in ("shadow", "claw", "eye", "hand", "head", "tree", "fang")
