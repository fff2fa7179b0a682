"""Reads d20 sheets and foes. What is no d20 number goes on to the general reader: kindred, coins, gear, notes."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from grammar.d20.blocks import blocks_of
from grammar.d20.drafts import CreatureDraft, draft_of, leading_size
from grammar.d20.phrases import SIZE, D20Phrase, phrases_of
from grammar.sheets import read_edit
from grammar.sheets.tables.across import flattened
from grammar.text.markup import Line, lines_of
from rules.base import limits
from rules.base.errors import Refusal
from rules.base.names import fold
from rules.characters.character import Character
from rules.characters.sheets import Reading, Sheet
from rules.d20.sheets import BLANK, D20Draft

FOE_EXAMPLE = "3 orcs, medium, Con 12, hp 5, fort +3, AC 13, attack +3, axe 1d8+2 slashing x3"
LONGEST = limits.Limit(100_000, "d20 sheets hold at most {} characters at a time")

_TELLS_BY = 10_000
_D20_MARK = re.compile(
    r"\b(?:ac|armou?r class|fort(?:itude)?|will|vp|vitality|hit dice|hd|wis(?:dom)?|tumble|sneak attack)\b"
    r"[ .:=*]{0,6}[-+−]?d?\d|\bhp\b.{0,200}\bcon\b|\bcon\b.{0,200}\bhp\b|^.{0,300}[,;\t|] *ac *(?:[,;\t|]|$)"
    rf"|, *{SIZE} *,.{{0,200}}\b(?:con|hp)\b",
    re.IGNORECASE | re.MULTILINE,
)
_TNT_MARK = re.compile(r"\b(?:lk|luck|mr|adds)\b[ .:=*]{0,6}(?:[-+]?\d|[,;\t|])|\d ?d ?\+|\d hits\b", re.IGNORECASE)
_NO_WEAPONS = re.compile(r"(?im)(?:^|[,;] *)(?:weapons?|attacks) *: *none *(?=$|[,;])")
_FURTHER_FOES = re.compile(
    r"(?i)(\b(?:hp|hd|vp)\b[^;\n]{0,300}?)"
    r"(?:,? +and +|, *)(?=(?:\d*d\d+|\d+x?|an?) +[^\W\d][^;\n]{0,200}?\b(?:hp|hd|vp)\b *:? *\d)"
)
_COUNT = re.compile(r"(?i)(\d*d\d+(?:[-+]\d+)?|\d+) *[x×]? +(?=\S)|(\d+)[x×](?=[^\W\d])|an? +")


@dataclass(frozen=True)
class D20FoeKind:
    """One kind of d20 foe."""

    count: str
    """A dice expression."""
    sheet: Sheet


def is_d20(text: str) -> bool:
    """Whether a text reads as d20 sheets, and not as Tunnels & Trolls ones."""
    opening = text[:_TELLS_BY]
    return not _TNT_MARK.search(opening) and bool(_D20_MARK.search(opening))


def read_d20_sheets(text: str) -> Reading:
    lines = _lines(text)
    text = _labelled(lines)
    reading = _reading([_sheet(text, block) for block in blocks_of(phrases_of(text), limits.CHARACTERS)])
    misaligned = tuple(line.text for line in lines if line.literal == "misaligned")
    return reading.but(unread=(*reading.unread, *misaligned), misaligned=misaligned)


def read_d20_edit(text: str, name: str) -> Reading:
    """Changes to the character called `name`. Only a labelled name renames it."""
    text, disarmed = _NO_WEAPONS.subn("", _labelled(_lines(text)))
    sheet = _sheet(text, phrases_of(text), name)
    if disarmed:
        draft = _numbers(sheet)
        sheet = sheet.but(supplement=draft.but(stated=draft.stated | {"no weapons"}))
    return _reading([sheet] if sheet.stated or sheet.supplement else [], editing=True)


def read_d20_foes(text: str) -> list[D20FoeKind]:
    foes, text = [], _labelled(_lines(_FURTHER_FOES.sub(r"\1; ", text)))
    for block in blocks_of(phrases_of(text), limits.FOES):
        count = _COUNT.match(text, block[0].start) if block else None
        sheet = _sheet(text, _from(count.end(), block) if count else block, foe=True)
        draft = _numbers(sheet)
        if not (sheet.character.name and ("vitality" in draft.stated or draft.hit_dice is not None)):
            raise Refusal(f"At a d20-wounds table a foe needs a name and hit points, as in: {FOE_EXAMPLE}")
        foes.append(D20FoeKind((count and (count[1] or count[2])) or "1", sheet))
    return foes


def _lines(text: str) -> list[Line]:
    LONGEST.check(len(text))
    return list(flattened(lines_of(text)))


def _labelled(lines: Sequence[Line]) -> str:
    """With a table's rows as labelled lines. A row that does not fit its headings is left out."""
    forms = {"name": 'Name: "{}"', "nameless": 'Name: ""', "notes": "Note: {}", "stray": "Note: {}", "misaligned": ""}
    return "\n".join(forms.get(line.literal, "{}").format(line.text.replace("\t", ", ")) for line in lines)


def _from(position: int, phrases: Sequence[D20Phrase]) -> list[D20Phrase]:
    """The phrases from a place in the text on. Of `3xorc`, that can be part of a word."""
    return [
        each if each.start >= position else D20Phrase("word", each.text[position - each.start :], position)
        for each in phrases
        if each.end > position
    ]


def _sheet(text: str, phrases: Sequence[D20Phrase], editing: str = "", *, foe: bool = False) -> Sheet:
    draft = draft_of(text, phrases)
    loose, name = list(draft.loose), draft.name or ""
    if not name and draft.leads_with_words and (not editing or fold(loose[0]) == fold(editing)):
        leading = loose.pop(0)
        name = "" if editing else leading
    if draft.name is None and (aside := re.fullmatch(r"(.+?) *\((.+?)\)?", name)):
        name, loose = aside[1], [aside[2], *loose]
    name = name.strip('": ')
    if "size" not in draft.numbers:
        if foe and (size := leading_size(name)):
            draft.numbers["size"] = size
        elif loose and not editing and (size := leading_size(loose[0])) and "shield" not in loose[0].lower():
            draft.numbers["size"], loose[0] = size, re.sub(rf"(?i)^{SIZE} +", "", loose[0])
    rest = [*loose, *draft.notes]
    if foe:
        return _with_numbers(Sheet(character=Character(name=""), unread=tuple(rest)), name, draft)
    reading = read_edit("\n".join(rest), editing or name)
    general = reading.sheets[0] if reading.sheets else Sheet(character=Character(name=""), unread=reading.unread)
    return _with_numbers(general, name, draft)


def _with_numbers(sheet: Sheet, name: str, draft: CreatureDraft) -> Sheet:
    level = draft.level_or_hit_dice
    given = {
        "name": name,
        "level": level,
        "attributes": draft.abilities and sheet.character.attributes | draft.abilities,
    }
    stated = {field: value for field, value in given.items() if value or value == 0}
    numbers = D20Draft(stats=draft.stats, stated=draft.stated, hit_dice=draft.vitality_from_hit_dice())
    says_something = bool(stated or sheet.stated or draft.stated or draft.hit_dice)
    character = sheet.character.but(**stated)
    sheet = sheet.but(unread=(*sheet.unread, *draft.repeated))
    supplement = numbers if says_something else None
    return sheet.but(character=character, stated=sheet.stated | set(stated), supplement=supplement)


def _numbers(sheet: Sheet) -> D20Draft:
    return sheet.supplement if isinstance(sheet.supplement, D20Draft) else D20Draft(stats=BLANK)


def _reading(sheets: list[Sheet], *, editing: bool = False) -> Reading:
    questions = [] if editing else [question for sheet in sheets for question in _missing(sheet, len(sheets) > 1)]
    unread = tuple(line for sheet in sheets for line in sheet.unread)
    return Reading(sheets=tuple(sheets), unread=unread, questions=tuple(questions))


def _missing(sheet: Sheet, among_others: bool) -> list[str]:
    character, draft = sheet.character, _numbers(sheet)
    gaps = {
        "What is this character's name?": not character.name,
        "What is the Con? Until then it is 10.": "con" not in character.attributes,
        "How many hit points? Until then the hit die is a d8.": "vitality" not in draft.stated
        and draft.hit_dice is None,
    }
    whose = f"{character.name}: " if among_others and character.name else ""
    return [whose + question for question, missing in gaps.items() if missing]
