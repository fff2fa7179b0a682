"""Turns each line into facts: its headings first, then its labelled numbers, then the phrases that are left."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from grammar.sheets.facts import Fact, Statement, quoted
from grammar.sheets.items.figures import each_item, has_figures, is_only_figures, parts_of
from grammar.sheets.lines import identity
from grammar.sheets.lines.phrases import Phrase, phrases_of, unwrapped
from grammar.sheets.lines.rewording import with_a_plain_heading
from grammar.sheets.vocabulary import ASIDE, BARE_HEADINGS, HEADINGS, NOTHING, NUMBERED, heading, value_label
from grammar.text.markup import Line
from grammar.text.patterns import any_of
from rules.base.attributes import ATTRIBUTES
from rules.base.limits import Limit

STORY = Limit(60_000, "at most {} characters of other text stand between two sheets")
ITEM_LISTS = ("weapons", "armour", "arms", "gear", "money")
LISTS = (*ITEM_LISTS, "talents", "spells")
_ONE_LINE = ("name", "type", "kindred", "identity", "stats", "other")

_HEADING = re.compile(
    rf'{ASIDE}|"[^"]{{1,200}}"'
    r"|(?<![\w'/])(?<!total )"
    rf"(?P<colon>{any_of(HEADINGS)}(?:{NUMBERED})?(?: \([^()\d]{{1,40}}\))?) ?(?:[:=]|\.\.+)"
    rf"|^(?P<dash>{any_of(HEADINGS)}) +- "
    rf"|(?:^|(?<=[|\t])|(?<=[|, )\d] ))"
    rf"(?P<bare>{any_of(BARE_HEADINGS)})(?= +[^\W\d]|\t| +\d)(?! (?:of|the|and)\b)",
    re.IGNORECASE,
)
_NUMBER_FOLLOWS = re.compile(
    r" *\d+(?:[ ,;/|.]|$)(?!x |(?:points?|hits?|pts?) (?!total|per|taken|each|doubled)[a-z])", re.IGNORECASE
)
_FIGURE_FOLLOWS = re.compile(r" *(?:(?:takes|absorbs|stops) )?\d", re.IGNORECASE)
_SPELL_LEVEL = re.compile(r"^(?:(?:level|lvl|l) ?\d+|\w+[ -]level)(?: spells)? ?[:-] *", re.IGNORECASE)
_LIST_NUMBER = re.compile(r"\d{1,3}[.)] +(?=\S)")
_SPELLS_OF_A_LEVEL = re.compile(r"^(?:level \d+|\w+[ -]level) (?=spells)", re.IGNORECASE)
_SEMICOLON = re.compile(rf'{ASIDE}|"[^"]{{1,200}}"|(;)')


def statements_of(lines: Iterable[Line]) -> Iterator[Statement]:
    reader, since_a_value = _Reader(), 0
    for line in lines:
        statements = list(reader.read(line))
        since_a_value = 0 if any(each.keys for each in statements) else STORY.check(since_a_value + len(line.text))
        yield from statements


@dataclass
class _Reader:
    section: str = ""
    """The heading that the lines now stand under."""
    filled: bool = False
    """Whether anything has stood under it yet. Until then, a blank line does not end it."""
    inline: bool = False
    """Whether its first entries were on the heading's own line, so that only bullets and items carry it on."""
    after_gap: bool = True

    def read(self, line: Line) -> Iterator[Statement]:
        if not line.text:
            self.after_gap = True
            return
        if not line.literal and (number := _LIST_NUMBER.match(line.text)):
            line = replace(line, text=line.text[number.end() :], bulleted=True)
        if line.opens_sheet or (self.after_gap and self.filled and not line.bulleted):
            self.section = ""
        elif self.inline and not line.bulleted:
            self.section = "arms" if self.section in ITEM_LISTS and has_figures(line.text) else ""
        for place, statement in enumerate(self._statements(line)):
            if place == 0:
                statement.after_gap, statement.emphasised = self.after_gap, line.emphasised
                statement.opens_sheet = line.opens_sheet
            statement.title = "" if line.bulleted and not statement.keys else statement.title
            statement.facts = [replace(fact, line=line.text) for fact in statement.facts]
            yield statement
        self.after_gap = False

    def _statements(self, line: Line) -> Iterator[Statement]:
        if line.literal:
            yield Statement([literal_fact(line)])
        elif (alone := heading(line.text)) and not (alone == "armour" and self.section == "armour"):
            self.section, self.filled, self.inline = "" if alone == "stats" else alone, False, False
        else:
            cuts = [found.start() for found in _SEMICOLON.finditer(line.text) if found[1]]
            for start, end in zip([-1, *cuts], [*cuts, len(line.text)], strict=True):
                yield self._statement(line.text[start + 1 : end].strip())
            if self.section in _ONE_LINE:
                self.section = ""
            self.inline = self.inline and not line.text.endswith(",")

    def _statement(self, text: str) -> Statement:
        statement = Statement()
        for label, kind, content in _headed(_SPELLS_OF_A_LEVEL.sub("", with_a_plain_heading(text))):
            if kind:
                self.section, self.inline = kind, True
            if self.section == "spells":
                content = _SPELL_LEVEL.sub("", content)
            if kind and NOTHING.fullmatch(content):
                self.filled, self.inline = bool(content), bool(content)
                statement.facts += [Fact("empty", kind)] if content and kind in LISTS else []
            else:
                self._read_part(statement, label, content)
                self.filled = True
        return statement

    def _read_part(self, statement: Statement, label: str, content: str) -> None:
        content = unwrapped(content, self.section)
        phrases = phrases_of(content, self.section)
        if not label and self.section not in _ONE_LINE and _leaves_the_list(phrases):
            self.section = ""
        if self.section in ("notes", "other") and (label or not any(phrase.fact for phrase in phrases[:1])):
            phrases = self._as_written(statement, label, content, phrases)
        elif self.section == "name":
            phrases = self._name(statement, content, phrases)
        elif phrases and not label and not statement.facts and phrases[0].fact is None:
            phrases = self._title(statement, phrases)
        slashed = bool(re.search(r"[/|•]", content)) and any(_says_what(phrase) for phrase in phrases)
        for phrase in phrases:
            statement.facts += self._facts(phrase, slashed=slashed, so_far=statement.facts)
        if any(fact.kind in ATTRIBUTES for fact in statement.facts[-1:]) and self.section not in ITEM_LISTS:
            self.section = ""

    def _as_written(self, statement: Statement, label: str, content: str, phrases: list[Phrase]) -> list[Phrase]:
        """Notes are kept whole. What follows a label such as `Player:` runs up to the next value."""
        notes = self.section == "notes"
        end = len(phrases) if notes else next((at for at, each in enumerate(phrases) if each.fact), len(phrases))
        text = content[: phrases[end].start].rstrip(" ,|/\t") if end < len(phrases) else content
        shown = "" if notes and label.casefold().startswith("note") else label
        statement.facts.append(Fact("notes" if notes else "unread", f"{shown} {text}".strip()))
        self.section = self.section if notes else ""
        return phrases[end:]

    def _name(self, statement: Statement, content: str, phrases: list[Phrase]) -> list[Phrase]:
        """A labelled name runs up to the first thing that is plainly something else."""
        self.section = ""
        rest = (at for at, each in enumerate(phrases) if at and (each.fact or _says_what(each) or each.is_item))
        end = next(rest, len(phrases))
        name = content[: phrases[end - 1].end] if phrases else content
        split, facts = identity.named_identity(name, runs_on=False)
        statement.facts += [Fact("name", split), *facts] if split else [Fact("name", name)]
        return phrases[end:]

    def _title(self, statement: Statement, phrases: list[Phrase]) -> list[Phrase]:
        """Note that the line's first phrase may be a name. Whether it is one depends on the lines around it."""
        lead = phrases[0]
        if lead.is_item or is_only_figures(lead.text) or _is_garbled_value(lead.text) or lead.text[0] in "([":
            return phrases
        if re.search(r"[\d:]", parts_of(lead.text).powers):
            return phrases
        name, facts = identity.named_identity(lead.text, runs_on=lead.runs_on)
        if not name or not (identity.could_be_a_name(name) or lead.text.startswith('"')):
            return phrases
        statement.title = name
        if self.section:
            return phrases
        statement.facts += [Fact("loose", name), *facts]
        return phrases[1:]

    def _facts(self, phrase: Phrase, slashed: bool, so_far: list[Fact]) -> list[Fact]:
        text = phrase.text
        if phrase.fact is not None:
            return [phrase.fact]
        if self.section in ("type", "kindred", "identity"):
            label, self.section = self.section, ""
            return identity.labelled_identity(label, text)
        if self.section in ("talents", "spells"):
            return [Fact(self.section, text)]
        if not self.section and (
            facts := identity.identity_in(text) or identity.introduced(text) or identity.described(text)
        ):
            return facts
        if slashed and not self.section:
            if level := identity.bare_level(text):
                return [level]
            if identity.could_be_a_kindred(text) and "kindred" not in (fact.kind for fact in so_far):
                return [Fact("hint", text.casefold(), part="kindred"), Fact("unread", text)]
        if is_only_figures(text):
            return [Fact("figures", text)]
        if not self.section and _is_garbled_value(text):
            return [Fact("unread", text, question=f"What is the number in {quoted(text)}?")]
        return [Fact(self.section if self.section in ITEM_LISTS else "loose", each) for each in each_item(text)]


def literal_fact(line: Line) -> Fact:
    fact = Fact("unread" if line.literal == "struck" else line.literal, line.text if line.text.strip() else "")
    if line.literal == "misaligned":
        question = f"Which number goes with which heading in {quoted(line.text)}? The columns do not line up."
        return replace(fact, kind="stray", part="misaligned", question=question)
    return fact


def _headed(text: str) -> Iterator[tuple[str, str, str]]:
    """The parts of a line: each heading as written, what it stands for, and what stands after it."""
    label, kind, start = "", "", 0
    for found in _HEADING.finditer(text):
        meaning = heading(found["colon"] or found["dash"] or found["bare"] or "")
        if meaning is None or not _is_heading(text, found, meaning, after_another=bool(kind)):
            continue
        if kind or text[: found.start()].strip(" |"):
            yield label, kind, text[start : found.start()].strip(" ,|/•\t")
        label, kind, start = found[0].strip(), meaning, found.end()
    yield label, kind, text[start:].strip(" |\t")


def _is_heading(text: str, found: re.Match[str], meaning: str, after_another: bool) -> bool:
    """`Armour: 6` is a number, and `Leather armour: 6 hits` and `Shield: 4` are items."""
    if meaning == "armour" and _NUMBER_FOLLOWS.match(text, found.end()):
        return False
    follows_a_word = re.search(r"[^\W\d] $", text[max(0, found.start() - 2) : found.start()])
    if follows_a_word and not after_another and meaning in ("name", "other", "stats", "notes"):
        return False
    return not (follows_a_word and meaning in ("armour", "weapons") and _FIGURE_FOLLOWS.match(text, found.end()))


def _is_garbled_value(text: str) -> bool:
    """A label with something after it that is no plain number: `ST 13+2`, `LK: tbc`."""
    label, *rest = re.split(r" ?[:=]| (?=[\d+-])", text, maxsplit=1)
    return bool(rest) and value_label(label) is not None and not has_figures(text)


def _says_what(phrase: Phrase) -> bool:
    return phrase.fact is None and bool(identity.identity_in(phrase.text))


def _leaves_the_list(phrases: list[Phrase]) -> bool:
    """Whether a line is about the character, whatever heading stands above it."""
    kinds = {phrase.fact.kind for phrase in phrases if phrase.fact}
    beyond_requirements = kinds & {*ATTRIBUTES, "mr"} - {"st", "dex"}
    what = [fact for phrase in phrases if not phrase.fact for fact in identity.identity_in(phrase.text)]
    return bool(beyond_requirements) or any(fact.kind == "type" for fact in what)
