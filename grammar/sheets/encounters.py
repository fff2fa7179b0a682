"""Reads pasted foes: a line of notation, monster blocks, a table of monsters, or a random table."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from grammar.fights.foes import parse_foes
from grammar.sheets.markup import LONGEST_LINE, lines_of
from grammar.sheets.monsters import RATING, Entries, entries_in, is_only_a_name, with_columns_labelled
from grammar.sheets.monsters.unrated import unrated_foes
from grammar.sheets.roll_columns import roll_columns
from rules.base import limits
from rules.base.errors import NotationError, Refusal
from rules.characters.gear.items import Item
from rules.characters.ratings import mr_adds
from rules.fights.foes import FoeSpec
from rules.fights.muster import singular

PASTE = limits.Limit(150_000, "a paste of foes holds at most {} characters")

_LONGEST_TYPED = 8
"""With more words than this, what is too long for a name may be a sentence."""
_DICE_AFTER_A_DASH = re.compile(r"\d+ ?- ?\d+d", re.IGNORECASE)
"""`MR 40 - 5d6+20` is a rating and its dice, and no subtraction."""
_ROW = re.compile(
    r"[|(\[]? ?(?P<low>\d{1,3})(?: ?- ?(?P<high>\d{1,3}))?(?P<mark> ?[.:)\]|=-] ?|\t| +)(?P<text>\S.*)", re.IGNORECASE
)
_IS_PASTED = re.compile(r"[a-z]{3}[.!?](?: |$)|\b(?:has|have)\b|: |[(|]|\.$", re.IGNORECASE)
_DIE = re.compile(r"(?<![\w+])(\d?)d(\d{1,3})\b", re.IGNORECASE)
_ROW_START = re.compile(r"(?<!\S)(\d{1,2})(?:-(\d{1,2})[.:]? [a-z\d]| an? |[.:)] [a-z])", re.IGNORECASE)
"""Where a row starts in a table that has lost its line breaks, as it does in a command's option."""


@dataclass(frozen=True)
class EncounterRow:
    """The faces from `low` to `high` of a random table, and the foes they bring, if any."""

    low: int
    high: int
    text: str
    foes: tuple[FoeSpec, ...]


@dataclass(frozen=True)
class FoeReading:
    """Either foes to be met together, or the `rows` of a table on which `die` picks one."""

    foes: tuple[FoeSpec, ...] = ()
    rows: tuple[EncounterRow, ...] = ()
    die: str = ""
    unread: tuple[str, ...] = ()
    questions: tuple[str, ...] = ()


def read_foes(text: str, known: Sequence[Item] = ()) -> FoeReading:
    """A slip in a line of notation is an error that points at it; in pasted prose it is only unread."""
    PASTE.check(len(text))
    if (columns := roll_columns(lines_of(text))) and (table := _random_table(columns.lines)):
        rows = (replace(row, text=columns.said(place, row.text)) for place, row in enumerate(table.rows))
        return replace(table, rows=tuple(rows))
    lines = _lines(text)
    return _random_table(lines) or _random_table(list(_rows_run_together(" ".join(lines)))) or _foes(lines, known)


def gives_a_rating(text: str) -> bool:
    """Whether there is an MR in a text, however it is marked up or laid out."""
    return bool(RATING.search("\n".join(_lines(text))))


def _lines(text: str) -> list[str]:
    return list(with_columns_labelled([line.text for line in lines_of(text)]))


def _foes(lines: list[str], known: Sequence[Item] = (), forgiving: bool = False) -> FoeReading:
    """Notation is read as it is typed, unless it would make a name of a sentence."""
    filled, text = list(filter(None, lines)), "\n".join(lines).strip()
    typed, slip = _as_notation(filled, known)
    entries = Entries() if typed and all(is_only_a_name(foe.name) for foe in typed) else _pasted(text, known)
    if typed and (not entries.foes or (entries.names_in_doubt and len(typed) == len(filled))):
        return FoeReading(_unhurt(typed), questions=tuple(_uncounted(typed)))
    if slip and not forgiving and _is_a_slip(text, slip) and (entries.unread or entries.questions):
        raise slip
    if not entries.foes:
        raise slip or Refusal(
            "I found no foes in that. Each needs a name and an MR: 3 orcs MR 20; ogre MR 60 armour 4."
        )
    return FoeReading(_unhurt(entries.foes), unread=tuple(entries.unread), questions=tuple(entries.questions))


def _pasted(text: str, known: Sequence[Item]) -> Entries:
    entries = entries_in(text, known)
    if not entries.foes and ("\n" in text or _IS_PASTED.search(text)):
        return Entries(*unrated_foes(text, known))
    return entries


def _as_notation(lines: list[str], known: Sequence[Item]) -> tuple[tuple[FoeSpec, ...], NotationError | None]:
    """The foes, if every line is notation. If there is only one line and it is not, the fault in it."""
    text = "\n".join(lines)
    if len(text) > limits.TEXT.most:
        return (), None
    try:
        foes = parse_foes(text, known)
    except NotationError as error:
        return (), error if len(lines) == 1 else None
    except Refusal:
        if len(text.split()) <= _LONGEST_TYPED:
            raise
        return (), None
    are_named = all(len(lines) == 1 if foe.name == "monster" else foe.name in text for foe in foes)
    return foes if are_named and not any(_DICE_AFTER_A_DASH.match(foe.mr or "") for foe in foes) else (), None


def _unhurt(foes: Sequence[FoeSpec]) -> tuple[FoeSpec, ...]:
    """The dice in `MR 45/80 (9d6+23)` are those of the wounded monster, and the rules give them already."""
    return tuple(
        foe.but(attack=None)
        if foe.attack and foe.mr_now and foe.mr != str(foe.mr_now) and foe.attack.adds == mr_adds(foe.mr_now)
        else foe
        for foe in foes
    )


def _uncounted(foes: tuple[FoeSpec, ...]) -> Iterator[str]:
    for foe in foes:
        if foe.count == "1" and not foe.horde and singular(foe.name) != foe.name:
            yield f"How many {foe.name.casefold()}? I took one."


def _is_a_slip(line: str, fault: NotationError) -> bool:
    """Whether a line is typed rather than pasted, and its fault may cost a figure."""
    rating = RATING.search(line)
    is_short = rating is not None and len(line[rating.end() :].split()) <= 4
    return is_short and not _IS_PASTED.search(line) and any(map(str.isdigit, line[fault.position :]))


def _random_table(lines: list[str]) -> FoeReading | None:
    """Rows numbered without a break are a table, unless the numbers read as counts: `1 orc`, `2 goblins`."""
    found = [(at, row) for at, line in enumerate(lines) if len(line) <= LONGEST_LINE and (row := _ROW.fullmatch(line))]
    spans = [(face_of(row["low"]), face_of(row["high"] or row["low"])) for _, row in found]
    if len(found) < 2 or not RATING.search("\n".join(lines[found[0][0] :])):
        return None
    above = [line for line in lines[: found[0][0]] if line]
    die = next(filter(None, map(_DIE.search, reversed(above))), None)
    if not _are_faces(spans, stated=bool(die)) or (not die and all(_reads_as_a_count(row) for _, row in found)):
        return None
    limits.FOES.check(len(found))
    rows, unread, questions = [], [line for line in above if not _DIE.search(line)], list[str]()
    for (at, row), (low, high), end in zip(found, spans, [*(at for at, _ in found[1:]), len(lines)], strict=True):
        text = re.sub(r" ?[|\t] ?", " ", row["text"]).strip()
        block = [text, *lines[at + 1 : end]]
        reading = _foes(block, forgiving=True) if entries_in("\n".join(block)).foes else FoeReading()
        rows.append(EncounterRow(low, high, text, reading.foes))
        unread += reading.unread if reading.foes else filter(None, block[1:])
        questions += reading.questions
    rolled = f"{die[1] or 1}d{die[2]}" if die else die_for(spans[0][0], spans[-1][1])
    return FoeReading((), tuple(rows), rolled, tuple(unread), ("Roll on the table, or pick a row?", *questions))


def face_of(written: str) -> int:
    return 100 if written == "00" else int(written)


def _are_faces(spans: list[tuple[int, int]], stated: bool) -> bool:
    """They run on from a die's lowest face, and may start again for a second table. Rooms start anywhere."""
    lowest = spans[0][0]
    runs_on = all(
        low == high + 1
        or (high % 10, low - high) == (6, 5)
        or (low == lowest and high > low + 1)
        or (stated and low > high)
        for (_, high), (low, _) in pairwise(spans)
    )
    return runs_on and (stated or lowest <= 3 or spans[-1][1] == 66)


def _rows_run_together(text: str) -> Iterator[str]:
    start, wanted = 0, None
    for row in _ROW_START.finditer(text) if len(text) <= LONGEST_LINE else ():
        is_labelled = text[: row.start()].casefold().endswith(("mr ", "level ", "room ", "round "))
        if int(row[1]) in ((wanted,) if wanted else (1, 2)) and not is_labelled:
            yield text[start : row.start()].strip()
            start, wanted = row.start(), int(row[2] or row[1]) + 1
    yield text[start:]


def _reads_as_a_count(row: re.Match[str]) -> bool:
    name = RATING.split(row["text"])[0].strip(" ,:(")
    agrees = (int(row["low"]) == 1) == (singular(name) == name)
    return agrees and not row["high"] and row["mark"] == " " and not re.match(r"an? |\d", name, re.IGNORECASE)


def die_for(low: int, high: int) -> str:
    if (low, high) == (11, 66):
        return "d66"
    return f"{low}d6" if low and high == 6 * low else f"1d{high - low + 1}{low - 1:+}".removesuffix("+0")
