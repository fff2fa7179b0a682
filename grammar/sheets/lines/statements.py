"""Reads each line under the heading that it stands beneath."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from grammar.sheets.facts import SheetFact, Statement, quoted
from grammar.sheets.items.figures import each_item, has_figures, is_only_figures, parts_of
from grammar.sheets.lines import identity
from grammar.sheets.lines.labels import Labelled, clauses_of, labelled_parts
from grammar.sheets.lines.phrases import SheetPhrase, phrases_of, unwrapped
from grammar.sheets.lines.rewording import with_a_plain_heading
from grammar.sheets.vocabulary import NOTHING, heading, is_telling, value_label
from grammar.text.markup import Line
from rules.base.attributes import ATTRIBUTES
from rules.base.limits import Limit

STORY = Limit(60_000, "at most {} characters of other text stand between two sheets")
ITEM_LISTS = ("weapons", "armour", "arms", "gear", "money")
LISTS = (*ITEM_LISTS, "talents", "spells")
_ONE_LINE = ("name", "type", "kindred", "identity", "stats", "other", "unknown")
_SPELL_LEVEL = re.compile(r"^(?:(?:level|lvl|l) ?\d+|\w+[ -]level)(?: spells)? ?[:-] *", re.IGNORECASE)
_STORY = re.compile(r"[^\W\d]+(?: [\w']+){6}(?:[^:(\[,.]|[,.](?!(?: and| plus)? \d))*+")
_LIST_NUMBER = re.compile(r"\d{1,3}[.)] +(?=\S)")
_COST_AND_WEIGHT = re.compile(r"^[\d.]{1,9}/[\d.]{1,9} +- +")
_SPELLS_OF_A_LEVEL = re.compile(r"^(?:level \d+|\w+[ -]level) (?=spells)", re.IGNORECASE)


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
    has_colons: bool = False
    """Whether its last entry had one, so that the next may too."""
    after_gap: bool = True
    begun: bool = False
    """Whether a line has been read. The first one's label may be a name."""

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
            for fact in statement.facts:
                fact.line = line.text
            yield statement
        self.after_gap, self.begun = False, True

    def _statements(self, line: Line) -> Iterator[Statement]:
        if line.literal:
            yield Statement([_literal_fact(line)])
        elif (
            self.section in ("", "notes")
            and len(line.text) > 50
            and _STORY.fullmatch(line.text)
            and not is_telling(line.text)
        ):
            self.filled = True
            yield Statement([SheetFact(self.section or "remark", line.text)])
        elif (
            (alone := heading(line.text)) and line.text.casefold() != "shield" and not alone == self.section == "armour"
        ):
            self.section, self.filled, self.inline = "" if alone == "stats" else alone, False, False
        else:
            yield from (self._statement(clause, line) for clause in clauses_of(line.text))
            if not line.text.endswith(","):
                self.section = "" if self.section in _ONE_LINE else self.section
            else:
                self.inline = False

    def _statement(self, text: str, line: Line) -> Statement:
        statement = Statement()
        may_open_unknown = self._may_open_unknown(text, line)
        for part in labelled_parts(_SPELLS_OF_A_LEVEL.sub("", with_a_plain_heading(text)), may_open_unknown):
            if part.kind == "name" and line.bulleted and self.section in LISTS:
                part = part._replace(kind="")
            if part.kind:
                self.section, self.inline = part.kind, True
            value = _SPELL_LEVEL.sub("", part.value) if self.section == "spells" else part.value
            if part.kind and part.kind != "unknown" and NOTHING.fullmatch(value):
                self.filled, self.inline = bool(value), bool(value)
                statement.facts += [SheetFact("empty", part.kind)] if value and part.kind in LISTS else []
            else:
                self._read_part(statement, part._replace(value=value))
                self.filled = True
        return statement

    def _may_open_unknown(self, text: str, line: Line) -> bool:
        """In a list, `Rope: 50 ft` and `Stealth: DEX +2` are entries. On the first line, `Fang: level 2` is a name."""
        has_digits = bool(re.search(r"\d", text))
        is_an_entry = self.section in LISTS and (line.bulleted or not self.filled or self.has_colons or has_digits)
        self.has_colons = is_an_entry and not self.inline and ": " in text
        return not is_an_entry and (self.begun or not has_digits) and self.section != "notes"

    def _read_part(self, statement: Statement, part: Labelled) -> None:
        content = part.value
        if self.section in ("notes", "other", "unknown"):
            content = self._as_written(statement, part)
        content = unwrapped(_COST_AND_WEIGHT.sub("", content), self.section)
        phrases = phrases_of(content, self.section)
        if not part.label and self.section not in _ONE_LINE and _leaves_the_list(phrases):
            self.section = ""
        if self.section == "name":
            phrases = self._name(statement, content, phrases)
        elif phrases and not part.label and not statement.facts and phrases[0].fact is None:
            phrases = self._title(statement, phrases)
        slashed = bool(re.search(r"[/|•]", content)) and any(_says_what(phrase) for phrase in phrases)
        for phrase in phrases:
            statement.facts += self._facts(phrase, slashed=slashed, so_far=statement.facts)
        if any(fact.kind in ATTRIBUTES for fact in statement.facts[-1:]) and self.section not in ITEM_LISTS:
            self.section = ""

    def _as_written(self, statement: Statement, part: Labelled) -> str:
        """Keeps a note or the value of a label that no character has, and gives back what is no part of it."""
        is_a_note, text = self.section == "notes", part.value
        phrases = [] if is_a_note and part.label else phrases_of(text, self.section)
        if not part.label and phrases and (phrases[0].fact or _leaves_the_list(phrases)):
            self.section = ""
            return text
        end = next((each.start for each in phrases if self._ends_a_value(each, text)), len(text))
        label = "" if is_a_note and part.label.casefold().startswith("note") else part.label
        kept = text[:end].rstrip(" ,|/\t") if text[end:] else text
        statement.facts.append(SheetFact("notes" if is_a_note else "unread", f"{label} {kept}".strip()))
        self.section = "" if text[end:] else self.section
        return text[end:]

    def _ends_a_value(self, phrase: SheetPhrase, text: str) -> bool:
        if self.section == "other":
            return bool(phrase.fact) or (phrase.is_item and phrase.start > 0)
        is_apart = phrase.start > 0 and (":" in phrase.text or text[: phrase.start].endswith(("  ", "| ", "\t")))
        return self.section == "unknown" and phrase.fact is not None and is_apart

    def _name(self, statement: Statement, content: str, phrases: list[SheetPhrase]) -> list[SheetPhrase]:
        """A labelled name runs up to the first thing that is plainly something else."""
        self.section = ""
        rest = (at for at, each in enumerate(phrases) if at and (each.fact or _says_what(each) or each.is_item))
        end = next(rest, len(phrases))
        name = content[: phrases[end - 1].end] if phrases else content
        split, facts = identity.named_identity(name, runs_on=False)
        statement.facts += [SheetFact("name", split), *facts] if split else [SheetFact("name", name)]
        return phrases[end:]

    def _title(self, statement: Statement, phrases: list[SheetPhrase]) -> list[SheetPhrase]:
        """Note that the line's first phrase may be a name. Whether it is one depends on the lines around it."""
        lead = phrases[0]
        if lead.is_item or is_only_figures(lead.text) or _is_garbled_value(lead.text) or lead.text[0] in "([":
            return phrases
        if "(" in lead.text and re.search(r"[\d:]", parts_of(lead.text).powers):
            return phrases
        name, facts = identity.named_identity(lead.text, runs_on=lead.runs_on)
        if not name or not (identity.could_be_a_name(name) or lead.text.startswith('"')):
            return phrases
        statement.title = name
        if self.section:
            return phrases
        # If it is no name, it may have been the first word of a label: `Dungeon Level: 3`.
        doubt = f"Is {quoted(f'{name} {phrases[1].text}')} the character's own?" if lead.runs_on and phrases[1:] else ""
        statement.facts += [SheetFact("loose", name, question=doubt), *facts]
        return phrases[1:]

    def _facts(self, phrase: SheetPhrase, slashed: bool, so_far: list[SheetFact]) -> list[SheetFact]:
        text = phrase.text
        if phrase.fact is not None:
            return [phrase.fact]
        if self.section in ("type", "kindred", "identity"):
            label, self.section = self.section, ""
            return identity.labelled_identity(label, text)
        if self.section in ("talents", "spells"):
            return [SheetFact(self.section, text)]
        if not self.section and (
            facts := identity.identity_in(text) or identity.introduced(text) or identity.described(text)
        ):
            return facts
        if slashed and not self.section and (facts := identity.between_slashes(text, {fact.kind for fact in so_far})):
            return facts
        if is_only_figures(text):
            return [SheetFact("figures", text)]
        if not self.section and _is_garbled_value(text):
            return [SheetFact("unread", text, question=f"What is the number in {quoted(text)}?")]
        return [SheetFact(self.section if self.section in ITEM_LISTS else "loose", each) for each in each_item(text)]


def _literal_fact(line: Line) -> SheetFact:
    fact = SheetFact("unread" if line.literal == "struck" else line.literal, line.text if line.text.strip() else "")
    if line.literal == "misaligned":
        question = f"Which number goes with which heading in {quoted(line.text)}? The columns do not line up."
        return replace(fact, kind="stray", part="misaligned", question=question)
    return fact


def _is_garbled_value(text: str) -> bool:
    """A label with something after it that is no plain number: `ST 13+2`, `LK: tbc`."""
    label, *rest = re.split(r" ?[:=]| (?=[\d+-])", text, maxsplit=1)
    return bool(rest) and value_label(label) is not None and not has_figures(text)


def _says_what(phrase: SheetPhrase) -> bool:
    return phrase.fact is None and bool(identity.identity_in(phrase.text))


def _leaves_the_list(phrases: list[SheetPhrase]) -> bool:
    """Whether a line is about the character, whatever heading stands above it."""
    kinds = {phrase.fact.kind for phrase in phrases if phrase.fact}
    beyond_requirements = kinds & {*ATTRIBUTES, "mr"} - {"st", "dex"}
    what = [fact for phrase in phrases if not phrase.fact for fact in identity.identity_in(phrase.text)]
    return bool(beyond_requirements) or any(fact.kind == "type" for fact in what)
