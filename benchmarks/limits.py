"""Time up to each limit: the same work at a quarter of it and at all of it, with text that is hard on regexes."""

import random
import re
import time
from collections.abc import Callable, Iterator
from contextlib import suppress

import trollbones
from benchmarks.seats import Row
from grammar.actions.sentences import parse_actions
from grammar.actions.verbs import verbs
from grammar.consequences.stakes import parse_stakes
from grammar.d20.sheets import LONGEST, read_d20_foes, read_d20_sheets
from grammar.dice.expressions import parse_expression, parse_rolls
from grammar.fights.foes import parse_foes
from grammar.odds.questions import parse_question
from grammar.saved.random_tables import read_table
from grammar.saves.asks import parse_ask
from grammar.sheets import read_foes, read_sheets
from grammar.sheets.monsters.encounters import PASTE
from grammar.shots.locations import FILE, read_locations
from play.archive.importing import checked_export
from play.characters.reading import characters_or_foes_in
from rules.base import limits
from rules.base.errors import Refusal

Reader = Callable[[str], object]
Maker = Callable[[int], str]

NOISE = 0.002
"""Seconds below which a ratio of two times says nothing."""
_AWKWARD = (
    " ",
    "1",
    "a",
    "a ",
    "1 ",
    "1,",
    ",",
    "(",
    "*a ",
    "**a ",
    "`",
    "_a ",
    "a:",
    "-",
    "st 1 ",
    "1d",
    "|",
    "\t",
    "[",
    "<",
    "gain a ",
    "the 1 gp. ",
    "you lose 1 st ",
)
_TRIAL = 12_000
"""The size at which the slowest text is picked."""
_OPENINGS = {"random tables": "1-2 rats", "monster blocks": "Orc MR 9 ", "locations": "location,d20,level\n"}
_SHEET = "Delver{0}, human warrior level 2, ST 13 IQ 10 LK 14 CON 12 DEX 11 CHR 9, sabre 3d+4, leather 6 hits\n"
_FULL_SHEET = """\
Name: Delver {}
Type: Warrior   Kindred: Human   Level: 2
ST # IQ # LK # CON # DEX # CHR # SPD # WIZ #
Adds: +#   AP: #   Gold: #
Weapons: sabre (3d+4, # wu), dirk (2d+1, ST #, DEX #), sling (2d, # stones)
Armour: leather (# hits), buckler (# hits)
Equipment: rope, # torches, lantern (# wu), # days of food
Notes:
"""
_HISTORY = re.findall(r"\w+", "we went down the old stair and lost our way in the dark but found a door with her key")
_VERBS = dict.fromkeys(each.words[0] for each in verbs().values())
_ON_A_LINE: dict[str, tuple[Reader, tuple[str, ...]]] = {
    "dice": (trollbones.roll, ("", "1d6 ")),
    "/do": (parse_actions, ("", "sr lk 2 ", "fall 3 ", *(f"{word} x" for word in _VERBS))),
    "stakes": (parse_stakes, ("",)),
    "foes": (parse_foes, ("", "orc MR 5 ")),
    "/odds": (parse_question, ("",)),
}
_IN_A_FILE: dict[str, tuple[Reader, int]] = {
    "sheets": (read_sheets, limits.SHEET_FILE.most),
    "monster blocks": (read_foes, PASTE.most),
    "d20 sheets": (read_d20_sheets, LONGEST.most),
    "d20 foes": (read_d20_foes, LONGEST.most),
    "random tables": (read_table, 200_000),
    "locations": (read_locations, FILE.most),
}


def rows() -> list[Row]:
    return [*_ordinary(), _a_large_file(), *_awkward()]


def _a_large_file() -> Row:
    """As many sheets as a table holds, each with its own figures and a long history."""
    chance = random.Random(0)

    def sheet(number: int) -> str:
        text = re.sub("#", lambda _: str(chance.randint(2, 30)), _FULL_SHEET.format(number))
        while len(text) < 850_000 // limits.CHARACTERS.most - 50:
            text += f"{' '.join(chance.choices(_HISTORY, k=16))} {chance.randint(2, 900)} gold.\n"
        return text

    text = "\n".join(map(sheet, range(limits.CHARACTERS.most)))
    seconds = _seconds(characters_or_foes_in, lambda _: text, len(text), repeats=2)
    return f"A file of sheets, {len(text) // 1000} KB", f"{seconds:.1f} s", "", "", "under 3 s"


def _ordinary() -> Iterator[Row]:
    cases: list[tuple[str, Reader, Maker, int]] = [
        ("An expression of {} characters", trollbones.roll, lambda n: "1d6+" * (n // 4 - 1) + "1", limits.TEXT.most),
        ("Brackets {} deep", trollbones.roll, lambda n: "(1+" * n + "1" + ")" * n, limits.DEPTH.most),
        ("{} repeats", trollbones.roll, "{}x 4d6k3".format, limits.REPEATS.most),
        ("100 dice of {} sides", trollbones.roll, "100d{}".format, limits.SIDES.most),
        ("{} dice, the best half kept", trollbones.roll, lambda n: f"{n}d6k{n // 2}", limits.DICE.most),
        ("{} sheets", read_sheets, lambda n: "".join(map(_SHEET.format, range(n))), limits.CHARACTERS.most),
        ("A table file of {} bytes", checked_export, _export, limits.TABLE_FILE.most),
    ]
    for work, read, make, most in cases:
        read(make(most))
        yield _row(work.format(f"{most:,}"), *(_seconds(read, make, size, repeats=5) for size in (most // 4, most)))


def _awkward() -> Iterator[Row]:
    """For each reader, the slowest of many texts that repeat one awkward piece. A first call also builds parsers."""
    kinds: list[tuple[str, Reader, int, tuple[str, ...], tuple[str, ...]]]
    kinds = [(name, read, limits.TEXT.most, starts, ("",)) for name, (read, starts) in _ON_A_LINE.items()]
    kinds += [
        (name, read, most, (_OPENINGS.get(name, "Fang, ST 9 "),), ("", "\n"))
        for name, (read, most) in _IN_A_FILE.items()
    ]
    for name, read, most, starts, breaks in kinds:
        makers = [_repeating(start, piece, end) for start in starts for piece in _AWKWARD for end in breaks]
        slowest = max(makers, key=lambda make: _seconds(read, make, min(most, _TRIAL), repeats=2))
        times = (_seconds(read, slowest, size, repeats=2) for size in (most // 4, most))
        yield _row(f"The slowest awkward text for {name}, {most:,} characters", *times)


def _repeating(start: str, piece: str, end: str) -> Maker:
    """With an `end`, in lines of some hundreds of characters; without, in one."""
    unit = piece * 200 + "x" + end if end else piece
    return lambda size: (start + unit * (size // len(unit)))[: size - 1] + "!"


def _export(size: int) -> str:
    notes = "n" * 19_000
    characters = (f'{{"name": "Delver{n}", "notes": "{notes}"}}'.ljust(42_000) for n in range(size // 42_001))
    return f'{{"format": 1, "characters": [{",".join(characters)}]}}'


def _seconds(read: Reader, make: Maker, size: int, repeats: int = 1) -> float:
    text, times = make(size), []
    for _ in range(repeats):
        for remembering in (parse_rolls, parse_expression, parse_ask):
            remembering.cache_clear()
        start = time.process_time()
        with suppress(Refusal):
            read(text)
        times.append(time.process_time() - start)
    return min(times)


def _row(work: str, quarter: float, whole: float) -> Row:
    ratio = f"{whole / quarter:.1f}×" if whole > NOISE else "too quick to tell"
    return work, f"{whole * 1e3:,.1f} ms", f"a quarter of it {quarter * 1e3:,.1f} ms", ratio, "within 6×"
