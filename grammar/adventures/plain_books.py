"""A book that is only numbered paragraphs. What it seems to ask for is offered, and never applied unasked."""

import re
from collections.abc import Iterator
from contextlib import suppress

from grammar.adventures.lists import LISTS
from grammar.consequences.words import TERMINALS
from grammar.saves.asks import parse_ask
from grammar.sheets import gives_a_rating, read_foes
from grammar.text.typography import lowered, plain_punctuation
from rules.adventures.book import CHOICES, PLACES, START, Book, Choice, Fault, Paragraph, Place, ProseRun, key_of
from rules.adventures.steps import Battle, GoTo, Step, Trial
from rules.base import limits
from rules.base.errors import Refusal
from rules.base.names import capitalised

_ID = r"\d{1,4}[A-Za-z]?"
_NUMBER = re.compile(rf"\s*+\**+(?:(§) *)?({_ID})(?:([.):]\**)(?:\s+|$)|\**+\s*+$|\**+\s+)")
_LINK = re.compile(
    rf"\b(?:(?:go(?:es)?|turn|return|proceed)(?: +(?:back|on|directly))? +to|see) +(?:(?:paragraph|section) +|[§#] *)?"
    rf"({_ID})\b(?![,.]\d)",
    re.IGNORECASE,
)
_COUNTS_SOMETHING = re.compile(r" +(?!(?:if|and|or|to|for|but|now|instead|otherwise|unless|when|at|in)\b)[a-z]")
_SENTENCE = re.compile(r"(?<=[.!?])[\"”’)]* +(?=[\"“(]?[A-Z])")
_SAVE = re.compile(rf"(?<![a-z\d])(?:{TERMINALS['SAVE_TEXT']})")
_SAYS_ROLL = re.compile(r"sr\b|sav(?:e|ing)")
LONGEST_LABEL = 80


def read_plain_book(text: str) -> tuple[Book, list[Fault]] | None:
    """With warnings of the numbers that it points to and lacks. None if it has no numbered paragraph."""
    opening, *sections = _sections(text)
    if not sections:
        return None
    PLACES.check(len(sections))
    ids, warnings = {key_of(label) for label, _, _ in sections}, list[Fault]()
    places = {key_of(label): _place(label, line, lines, ids, warnings) for label, line, lines in sections}
    first, *rest = [each.strip("# \t") for each in "\n".join(opening[2]).strip().split("\n")]
    title, first = (first, "") if len(first) <= limits.NAME.most else ("", first)
    return Book(title, Place(START, prose=_prose([first, *rest])), places, is_plain=True), warnings


def _sections(text: str) -> list[tuple[str, int, list[str]]]:
    """A number that a wrapped line happens to begin with starts no paragraph."""
    sections: list[tuple[str, int, list[str]]] = [("", 1, [])]
    seen, previous = set[str](), ""
    for number, line in enumerate(text.split("\n"), 1):
        start = _NUMBER.match(line)
        if start and key_of(start[2]) not in seen and _starts_a_paragraph(start, previous):
            seen.add(key_of(start[2]))
            sections.append((start[2], number, [line[start.end() :]]))
        else:
            sections[-1][2].append(line)
        previous = line.strip()
    return sections


def _starts_a_paragraph(start: re.Match[str], previous: str) -> bool:
    rest = start.string[start.end() :]
    if re.search(r"(?i)(?:\b(?:to|see|paragraph|section|of|mr|level|take|is)|,)$", previous[-12:]):
        return False
    return bool(start[1] or start[3] or not rest or not rest[0].islower())


def _prose(lines: list[str]) -> tuple[Paragraph, ...]:
    paragraphs = (" ".join(each.split()) for each in re.split(r"\n[ \t]*\n", "\n".join(lines)))
    return tuple(Paragraph((ProseRun(each),)) for each in paragraphs if each)


def _place(label: str, line: int, lines: list[str], ids: set[str], warnings: list[Fault]) -> Place:
    prose = _prose(lines)
    text = plain_punctuation(" ".join(each.text for each in prose))
    ways: dict[str, Choice] = {}
    for number, words in _links(text):
        if key_of(number) not in ids:
            warnings.append(Fault(line, f"{label} points to {number}, which is not in the text. It gets no button."))
        else:
            ways.setdefault(key_of(number), Choice(words, Step(line, words, (GoTo(key_of(number)),))))
    choices = (*_offers(text[: 4 * limits.TEXT.most], line), *ways.values())
    if len(choices) > CHOICES.most:
        warnings.append(Fault(line, f"{label} has more ways on than get buttons: {CHOICES}."))
    return Place(key_of(label), label, label, line, prose, choices=choices[-CHOICES.most :])


def _links(text: str) -> Iterator[tuple[str, str]]:
    """Each number, with the words that lead up to it."""
    for sentence in _SENTENCE.split(text):
        start = 0
        for link in _LINK.finditer(sentence):
            if link[0].lower().startswith("see") and _COUNTS_SOMETHING.match(sentence, link.end()):
                continue
            words, start = sentence[start : link.end()].strip(" ,;:("), link.end()
            yield link[1], capitalised(words) if len(words) <= LONGEST_LABEL else capitalised(link[0])


def _offers(text: str, line: int) -> Iterator[Choice]:
    asked = dict.fromkeys(found[0] for found in _SAVE.finditer(lowered(text)) if _SAYS_ROLL.search(found[0]))
    for words in asked:
        with suppress(Refusal):
            ask = parse_ask(re.sub(r"^(?:(?:makes?|roll|attempt|try|pass|another) +)+", "", words))
            label = f"Roll {' or '.join(option.label for option in ask.options)}"
            yield Choice(label, Step(line, label, (Trial(ask.but(task="")),)))
    if gives_a_rating(text):
        with suppress(Refusal):
            if foes := read_foes(text, LISTS.get().gear).foes:
                read = "; ".join(map(str, foes))
                yield Choice(f"Fight {read}", Step(line, f"Fight {read}", (Battle(read, foes),)))
