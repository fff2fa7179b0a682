"""Says a monster's stat block again as a sheet. What a sheet has no place for becomes its notes."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from grammar.d20.phrases import SIZE
from grammar.d20.stat_blocks import StatBlock, StatEntry, is_a_title
from grammar.dice.patterns import DICE_AND_ADDS
from grammar.sheets.doubts import numbers_in
from grammar.sheets.facts import quoted
from rules.base.names import fold, singular

_BONUS = r"[-+] ?\d{1,9}"
_FIGURES = {
    "size": (rf"({SIZE})", "Size: {}"),
    "hit dice": (r"(?:^|[ (])(\d{1,9}) ?(?:hp|hit points)|hp:? ?(\d{1,9})", "hp {}"),
    "hp": (r"^(\d{1,9})", "hp {}"),
    "initiative": (rf"^({_BONUS}|\d{{1,9}})", "Init {}"),
    "speed": (r"(\d{1,9})", "Speed {}"),
    "ac": (r"^(\d{1,9})", "AC {}"),
}
"""The figure in each value that is the creature's own, and how a sheet says it."""
_AMONG_WORDS = {
    "ac": r"touch(?: ac)?:? \d{1,9}",
    "saves": rf"(?:fort(?:itude)?|ref(?:lex)?|will):? ?(?:{_BONUS}|0)",
    "abilities": r"(?:str|dex|con|int|wis|cha)[a-z]*:? ?\d{1,9}",
    "talents": rf"(?:tumble|heal) {_BONUS}|(?<!improved )toughness(?: \(\d\))?|sneak attack \(?\+?\d{{1,2}}d6",
}
_ATTACK = re.compile(
    rf"(?P<name>(?:[^()]|\([^()]*\)){{0,80}}?)(?<![\w/])(?P<bonus>{_BONUS})(?:/{_BONUS})*\*?"
    r"(?: (?P<reach>melee|ranged)(?: touch)?\*?|(?= ?(?:\(|$|[,;]|or |and )))"
    r"(?: ?\((?P<damage>(?:[^()]|\([^()]*\))*)\))?",
    re.IGNORECASE,
)
_DAMAGE = re.compile(rf"(?P<name>[^,;()]{{0,80}}?)\(?(?P<damage>(?<!\w){DICE_AND_ADDS}(?:(?! or | and )[^,;])*)", re.I)
_BEFORE_A_NAME = re.compile(rf"^[ ,;]*(?:(?:or|and)\b ?)?(?:\d+ )?(?:(?P<size>{SIZE}) )?", re.IGNORECASE)
_REACHES = {"melee": "melee", "ranged": "ranged"}
_CRITICAL = re.compile(r"(?<![\dd])\d\d ?- ?20|[x×] ?\d{1,2}\b", re.IGNORECASE)


@dataclass
class BlockSaid:
    name: str = ""
    lines: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    questions: list[str] = field(default_factory=list)


def as_a_sheet(block: StatBlock) -> BlockSaid:
    said, title = BlockSaid(), block.first("name") or next(_titles(block), None)
    if title:
        said.name = re.sub(r"(?i) ?\(cr\b.*|, \d\w\w[ -]level.*", "", title.value).strip('" ')
    if not block.first("name") and any(
        fold(each.value).split()[0].strip(",") not in fold(said.name) for each in _titles(block)
    ):
        said.questions.append(f"I took {quoted(said.name)} as the name. Is it?")
    labels: set[str] = set()
    for entry in block.entries:
        figures = [] if entry.label and entry.label.casefold() in labels else list(_figures(entry))
        labels.add(entry.label.casefold())
        said.lines += figures
        is_all_said = figures and entry.meaning != "size" and numbers_in(entry.value) <= numbers_in(*figures)
        if (not is_all_said or entry.meaning == "talents") and entry.value not in (said.name, "-", ""):
            said.notes.append(str(entry))
    said.lines += _weapons(block, said.questions)
    if "level" not in labels:
        said.lines.append(f"Level {_level(block)}")
    return said


def _titles(block: StatBlock) -> Iterator[StatEntry]:
    """Those above the figures, the nearest first."""
    figures = next((at for at, entry in enumerate(block.entries) if entry.meaning in _FIGURES), 0)
    return (entry for entry in reversed(block.entries[:figures]) if is_a_title(entry) and fold(entry.value))


def _level(block: StatBlock) -> int:
    """How many hit dice it has. A fraction of one counts as one."""
    counts = re.findall(r"(?i)(?<![\d/])(\d{1,9}) ?(?:d\d|hd\b)", f"{block.value('hit dice')} {block.value('hp')}")
    return sum(map(int, counts)) or 1


def _figures(entry: StatEntry) -> Iterator[str]:
    if entry.meaning == "sheet":
        yield str(entry)
    if entry.meaning in _FIGURES:
        pattern, form = _FIGURES[entry.meaning]
        if found := re.search(pattern, entry.value, re.IGNORECASE):
            yield form.format(found[found.lastindex or 0])
        elif entry.meaning == "hit dice" and (dice := re.match(DICE_AND_ADDS, entry.value.lower())):
            yield f"Hit dice {dice[0]}"
    if entry.meaning in _AMONG_WORDS:
        yield from re.findall(rf"\b{_AMONG_WORDS[entry.meaning]}", f"{entry.label} {entry.value}", re.IGNORECASE)


def _weapons(block: StatBlock, questions: list[str]) -> Iterator[str]:
    """Its attack bonus, and each weapon once. In 3.0 the damage is on a line of its own, in the same order."""
    damages = [(_named(each["name"])[0], each["damage"]) for each in _DAMAGE.finditer(block.value("damage"))]
    attacks = list(_attacks(block, questions))
    if base := re.match(_BONUS, attacks[0][0]["bonus"] if attacks else block.value("base attack")):
        yield f"Attack {base[0]}"
    seen = set()
    for place, (attack, reach) in enumerate(attacks):
        name, size = _named(
            attack["name"] if _named(attack["name"])[0] else (attack["damage"] or "").partition(", ")[2]
        )
        damage = attack["damage"] or _damage_of(name, place, damages)
        if _key(name) in seen:
            continue
        seen.add(_key(name))
        if dice := re.match(DICE_AND_ADDS, damage.lower().strip()):
            details = (size, *_CRITICAL.findall(damage[dice.end() :]), reach, f"attack {attack['bonus']}")
            yield f'"{name or reach or "attack"}" {dice[0]} ({", ".join(filter(None, details))})'
        else:
            questions.append(
                f"What dice does {quoted(name or attack[0].strip())} roll for damage? Until then it is no weapon."
            )


def _attacks(block: StatBlock, questions: list[str]) -> Iterator[tuple[re.Match[str], str]]:
    for entry in filter(None, map(block.first, ("attack", "ranged", "full attack"))):
        found = list(_ATTACK.finditer(entry.value[:1_000]))
        yield from ((each, (each["reach"] or "").lower() or _REACHES.get(entry.label.lower(), "")) for each in found)
        if re.search(r"\dd\d", entry.value[found[-1].end() if found else 0 :]):
            questions.append(f"What is the attack bonus in {quoted(str(entry))}? I left that attack out.")


def _damage_of(name: str, place: int, damages: list[tuple[str, str]]) -> str:
    by_name = (
        damage for other, damage in damages if other and (_key(other) in _key(name) or _key(name) in _key(other))
    )
    return next(by_name, damages[place][1] if damages[place:] and not damages[place][0] else "")


def _named(words: str) -> tuple[str, str]:
    """A weapon's name and size: `or 2 Huge mauls`. Several of a kind are one weapon."""
    before = _BEFORE_A_NAME.match(words)
    assert before
    name = re.sub(r'\([^()]*\)|["*]', "", words[before.end() :]).strip(" ,:")
    return singular(name) if re.search(r"\d", before[0]) else name, (before["size"] or "").lower()


def _key(name: str) -> str:
    return fold(singular(name))
