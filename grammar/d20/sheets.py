"""Reads d20 sheets and foes. What is no d20 number goes on to the general reader: kindred, coins, gear, notes."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain

from grammar.d20.drafts import ONCE_A_SHEET, CreatureDraft, draft_of, leading_size
from grammar.d20.phrases import SIZE, phrases_of
from grammar.sheets import read_edit
from grammar.sheets.markup import lines_of
from grammar.sheets.tables import flattened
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
_POINTS = {"vitality", "hit_dice"}
_OPENS_WITH_WORDS = re.compile(r"(?:size |dice )?(?:word|literal)")
_NAME_LABEL = re.compile(r"(?im)^ *(?:character )?name *: *(\"[^\"\n]*\"|.*?) *(?:$|[,;] *)|[,;] *name *: *([^,;\n]*)")
_NOTE = re.compile(r"(?im)^(?:notes?|gear|equipment|spells|money|kindred|race|type|class) *:[^\n]*$")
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
    reading = _reading([_sheet(block) for block in _blocks(text, limits.CHARACTERS)])
    misaligned = tuple(line.text for line in flattened(lines_of(text)) if line.literal == "misaligned")
    return reading.but(unread=(*reading.unread, *misaligned), misaligned=misaligned)


def read_d20_edit(text: str, name: str) -> Reading:
    """Changes to the character called `name`. Only a labelled name renames it."""
    text, disarmed = _NO_WEAPONS.subn("", "\n".join(_lines(text)))
    sheet = _sheet(text, name)
    if disarmed:
        draft = _numbers(sheet)
        sheet = sheet.but(supplement=draft.but(stated=draft.stated | {"no weapons"}))
    return _reading([sheet] if sheet.stated or sheet.supplement else [], editing=True)


def read_d20_foes(text: str) -> list[D20FoeKind]:
    foes = []
    for block in _blocks(_FURTHER_FOES.sub(r"\1; ", text), limits.FOES):
        count = _COUNT.match(block)
        sheet = _sheet(block[count.end() if count else 0 :], foe=True)
        draft = _numbers(sheet)
        if not (sheet.character.name and ("vitality" in draft.stated or draft.hit_dice is not None)):
            raise Refusal(f"At a d20-wounds table a foe needs a name and hit points, as in: {FOE_EXAMPLE}")
        foes.append(D20FoeKind((count and (count[1] or count[2])) or "1", sheet))
    return foes


def _lines(text: str) -> list[str]:
    """With a table's rows as labelled lines. A row that does not fit its headings is left out."""
    LONGEST.check(len(text))
    forms = {"name": 'Name: "{}"', "nameless": 'Name: ""', "notes": "Note: {}", "stray": "Note: {}", "misaligned": ""}
    return [forms.get(line.literal, "{}").format(line.text.replace("\t", ", ")) for line in flattened(lines_of(text))]


def _blocks(text: str, limit: limits.Limit) -> list[str]:
    """Each creature's text. The next begins at the name above a number that the last has already given."""
    blocks: list[list[str]] = [[]]
    said: set[str] = set()
    since_said = 0
    for part in chain.from_iterable(map(_parts, _lines(text))):
        if _NAME_LABEL.match(part) and any(map(_NAME_LABEL.match, blocks[-1][:since_said])):
            blocks, said, since_said = [*blocks, []], set(), 0
            limit.check(len(blocks))
        block = blocks[-1]
        block.append(part)
        keys = ONCE_A_SHEET.intersection(_kinds(part))
        again = keys & said or (keys & _POINTS and said & _POINTS and _opens_with_words(part))
        if again and (start := _start_of_next(block, since_said)) is not None:
            blocks[-1:], said = [block[:start], block[start:]], set()
            limit.check(len(blocks))
        if keys:
            said, since_said = said | keys, len(blocks[-1])
    return ["\n".join(block).strip() for block in blocks]


def _parts(line: str) -> Iterator[str]:
    """A line cut at each `;`, and before the name of each further creature in it."""
    for part in [line] if _NOTE.match(line) else re.split("; *", line):
        phrases = [] if _NOTE.match(part) else list(phrases_of(part))
        start, name, said, in_words = 0, None, set[str](), False
        for place, phrase in enumerate(phrases):
            if phrase.kind in said and name is not None:
                yield part[start:name]
                start, said = name, set()
            if phrase.kind in ONCE_A_SHEET:
                said, name = said | {phrase.kind}, None
            if phrase.kind == "word" and not in_words and said:
                run = (each.kind for each in phrases[place : place + 8] if each.kind not in ("word", "open", "bonus"))
                name = name if next(run, "") == "dice" else phrase.start
            in_words = phrase.kind == "word" or (in_words and phrase.kind in ("comma", "size"))
        yield part[start:]


def _opens_with_words(line: str) -> bool:
    return bool(_OPENS_WITH_WORDS.match(" ".join(_kinds(line))))


def _kinds(line: str) -> list[str]:
    return [] if _NOTE.match(line) else [phrase.kind for phrase in phrases_of(line)]


def _start_of_next(block: list[str], earliest: int) -> int | None:
    """A labelled name; or else the first line after a gap; or else the nearest that opens with words."""
    places = range(len(block) - 1, earliest - 1, -1)
    labelled = (place for place in places if _NAME_LABEL.match(block[place]))
    after_gap = (place for place in places if place > earliest and block[place] and not block[place - 1])
    worded = (place for place in places if _opens_with_words(block[place]))
    return next(chain(labelled, after_gap, worded), None)


def _sheet(text: str, editing: str = "", *, foe: bool = False) -> Sheet:
    labelled = _NAME_LABEL.search(text)
    draft = draft_of(_NOTE.sub("", _NAME_LABEL.sub("\n", text, count=1)))
    loose, name = list(draft.loose), (labelled[1] or labelled[2] or "") if labelled else ""
    if not name and draft.leads_with_words and (not editing or fold(loose[0]) == fold(editing)):
        leading = loose.pop(0)
        name = "" if editing else leading
    if not labelled and (aside := re.fullmatch(r"(.+?) *\((.+?)\)?", name)):
        name, loose = aside[1], [aside[2], *loose]
    name = name.strip('": ')
    if "size" not in draft.numbers:
        if foe and (size := leading_size(name)):
            draft.numbers["size"] = size
        elif loose and not editing and (size := leading_size(loose[0])) and "shield" not in loose[0].lower():
            draft.numbers["size"], loose[0] = size, re.sub(rf"(?i)^{SIZE} +", "", loose[0])
    rest = [*loose, *_NOTE.findall(text)]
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
