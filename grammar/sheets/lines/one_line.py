"""In a one-line sheet the name comes first, even when it is a word that means something else: `Wiz, wizard, ST 9`."""

import re
from collections.abc import Iterator

from grammar.sheets.lines.identity import identity_in
from grammar.sheets.lines.phrases import phrases_of
from grammar.sheets.vocabulary import heading, is_label
from grammar.text.markup import Line
from rules.base.attributes import ATTRIBUTES

_ONE_LINE = re.compile(r"(?P<lead>[^\W\d][\w' -]{0,29}), (?P<rest>[^,]+.*)")
_PLACEHOLDER = re.compile(r"an?|char", re.IGNORECASE)


def with_names_settled(lines: list[Line]) -> Iterator[Line]:
    """Only a line that opens the text, or repeats an attribute of the one above, surely starts a sheet."""
    if any(heading(line.text.partition(":")[0]) == "name" for line in lines if ":" in line.text):
        yield from lines
        return
    above: Line | None = None
    for line in lines:
        found = None if line.literal else _ONE_LINE.fullmatch(line.text)
        renamed = _named(found["lead"], found["rest"]) if found else []
        starts = renamed and (above is None or _attributes(above.text) & _attributes(line.text))
        yield from renamed if starts else [line]
        above = line if line.text else above


def _named(lead: str, rest: str) -> list[Line]:
    """The name and the rest apart, if `lead` would not be taken for a name and yet can be nothing else."""
    word = re.sub(r" \d+$", "", lead)
    says = identity_in(lead)
    is_a_word = is_label(lead) or heading(word) or _PLACEHOLDER.fullmatch(word)
    if not (is_a_word or len(says) == 1) or not _attributes(rest):
        return []
    phrases = phrases_of(rest, "")
    stated = {fact.kind for phrase in phrases if not phrase.fact for fact in identity_in(phrase.text)}
    if is_a_word and not (phrases[0].fact or identity_in(phrases[0].text)):
        return []
    still_told = f"{lead}, " if says and says[0].kind not in stated else ""
    return [Line(lead, literal="name", opens_sheet=True), Line(still_told + rest)]


def _attributes(text: str) -> set[str]:
    return {phrase.fact.kind for phrase in phrases_of(text, "") if phrase.fact} & {*ATTRIBUTES, "mr"}
