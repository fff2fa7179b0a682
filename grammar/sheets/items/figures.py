"""Takes an item's phrase apart into its name, its figures and its note."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from grammar.sheets.items.tokens import FLAGS, ItemToken, is_one_figure, item_tokens
from grammar.sheets.vocabulary import ASIDE, CARDINALS, POWER, sounds_like, unquoted, value_label
from grammar.text.patterns import any_of

_LONGEST = 600
_QUOTED = re.compile(r'(?:^.|, )"[^"]*".$')
"""An aside that ends in a note in quotes, which is how the figures beside it are told from a power."""
_NO_FIGURES = ("word", "open", "mark")
_MAY_BE_ARMS = re.compile(r"[(\[+×*]|\d ?(?:d|h|p|ar|x)|d6|dice|hit|protection|absorb|take|stop|\bar\b", re.IGNORECASE)
"""A quick test, which spares most prose from being taken apart."""
_WORDY = re.compile(r"[^\W\d]+ (?:[\w']+ ){6}")
_LEADING_COUNT = re.compile(
    r"(\d{1,9}) ?[x×] |(\d{1,9}) (?=[^\W\d])(?!(?:hits?|points?|pts?|dice|die|d|adds?|wu|ft|feet|foot|days?)\b)"
)
_SPELT_COUNT = re.compile(
    rf"^(?:{any_of(CARDINALS[1:])}|(?:a )?pair of)(?= (?!hand|edge|blade)(?:\w+ )?\w+[^s]s\b)", re.IGNORECASE
)
_JOINT = re.compile(
    rf"(?P<aside>{ASIDE}|\"[^\"]*\")|(?P<and> (?:and|or|&|\+(?= [^\W\d])) )"
    r"|(?:(?<=[\d)\]])|(?<=hits)|(?<=\dd)) (?=[^\W\d])",
    re.I,
)
_VERB = re.compile(r"(?:(?:s?he|they|it|i|each|who) )?(?:(?:has|uses?|in) )?(?:an? )?", re.IGNORECASE)
TOTAL = re.compile(
    r"(?:(?:total|combat|attacks?|melee|missile|ranged|damage|dice|adds|and|&|roll|rolled|hpt|personal|with)\b ?)+",
    re.IGNORECASE,
)
"""What a sheet calls a whole attack, which is no weapon's name."""


@dataclass
class Parts:
    """An item's phrase, taken apart."""

    name: str = ""
    figures: dict[str, Any] = field(default_factory=dict)
    note: str = ""
    bracketed: bool = False
    """Whether its bare number stood in brackets."""
    powers: str = ""


def has_figures(phrase: str) -> bool:
    """Whether a phrase has the dice or hits that make it a weapon or armour."""
    if not (
        re.search(r"\d", phrase) and (_MAY_BE_ARMS.search(phrase) or sounds_like(re.split(r"\d", phrase)[0] or phrase))
    ):
        return False
    parts = parts_of(phrase)
    if (meaning := value_label(parts.name)) and meaning[0] != "protection":
        return False
    told = bool(parts.figures.keys() & {"dice", "hits"})
    return told or ("bare" in parts.figures and (parts.bracketed or sounds_like(parts.name) is not None))


def each_item(phrase: str) -> Iterator[str]:
    """The items of a phrase that runs several together: `sabre 3d+4 leather 6 hits`, `a sax and a dirk`."""
    start = 0
    for joint in _JOINT.finditer(phrase) if len(phrase) <= _LONGEST else ():
        before = phrase[start : joint.start()]
        if (
            joint["aside"]
            or not _is_arms(before, joint)
            or not _is_arms(after := _without_verb(phrase[joint.end() :]), joint)
        ):
            continue
        # A joint may fall inside a figure, such as `with 40 pebbles`.
        starts_a_word = any(token.start == joint.end() for token in item_tokens(phrase))
        if starts_a_word and parts_of(after).name and not TOTAL.fullmatch(parts_of(after).name):
            yield _without_verb(before)
            start = joint.end()
    yield _without_verb(phrase[start:])


def _is_arms(side: str, joint: re.Match[str]) -> bool:
    return not side.isdecimal() and (has_figures(side) or bool(joint["and"] and sounds_like(side)))


def _without_verb(phrase: str) -> str:
    bare = phrase[verb.end() :] if (verb := _VERB.match(phrase)) else phrase
    return bare if bare == phrase or has_figures(bare) or sounds_like(bare) else phrase


def is_wordy(phrase: str) -> bool:
    """Whether it opens with more plain words than any item's name has."""
    return bool(_WORDY.match(phrase)) and not has_figures(phrase)


def is_only_figures(phrase: str) -> bool:
    """Whether a phrase names nothing, and so says more about the item before it: `3d+4`, `(6 hits)`, `2H`."""
    if phrase.casefold() in ("magic", "magical", "enchanted", "poisoned", "melee", "spare") or is_wordy(phrase):
        return False
    parts = parts_of(phrase)
    return not parts.name and bool(parts.figures) and (not parts.note or phrase[0] in "([")


@lru_cache(maxsize=4096)
def parts_of(phrase: str) -> Parts:
    parts = Parts()
    if powers := [aside for aside in re.findall(ASIDE, phrase) if POWER.search(aside) and not _QUOTED.search(aside)]:
        parts.powers = "; ".join(aside[1:-1].strip() for aside in powers)
        phrase = re.sub(ASIDE, lambda aside: "" if aside[0] in powers else aside[0], phrase).strip()
    if len(phrase) > _LONGEST:
        return Parts(name=phrase)
    phrase = _SPELT_COUNT.sub(_in_digits, phrase)
    if (count := _LEADING_COUNT.match(phrase.casefold())) and not is_one_figure(phrase):
        parts.figures["count"], phrase = int(count[1] or count[2]), phrase[count.end() :]
    tokens = item_tokens(phrase)
    start = next((place for place in range(len(tokens)) if _ends_name(tokens, place)), len(tokens))
    name = phrase[: tokens[start].start if tokens[start:] else None].strip()
    parts.name = unquoted(re.sub(r" ?(?:\*[* ]*|\.{2,})$", "", name))
    notes = [unquoted(phrase[note[0].start : note[-1].end]) for note in _read_figures(parts, tokens[start:])]
    if not parts.name and phrase[:1].isdigit() and notes and sounds_like(notes[0]):
        parts.name = re.sub(r"(?i)^(?:of|for|from|with) (?:an? |the )?", "", notes.pop(0))
    parts.note = ", ".join(notes)
    return parts


def _read_figures(parts: Parts, tokens: list[ItemToken]) -> list[list[ItemToken]]:
    """Fills in the figures, and gives back each run of other words."""
    notes: list[list[ItemToken]] = [[]]
    for token in tokens:
        parts.bracketed |= token.kind == "open" and parts.figures.keys() <= {"count"}
        figures = {} if token.kind in _NO_FIGURES else _figures(token.kind, token.text)
        continues_note = bool(notes[-1]) and token.kind in ("bare", "adds", "magic", "missile", "doubled")
        if figures and not continues_note and not any(map(parts.figures.get, figures)):
            parts.figures |= figures
            notes.append([])
        elif token.kind in ("open", "mark") and token.text != ":":
            notes.append([])
        elif notes[-1] or token.text != ":":
            notes[-1].append(token)
    return list(filter(None, notes))


def _in_digits(count: re.Match[str]) -> str:
    """A pair of daggers is two weapons, but a pair of gauntlets is one piece of armour."""
    if count[0].casefold() in CARDINALS:
        return str(CARDINALS.index(count[0].casefold()) + 1)
    return "2" if sounds_like(count.string) == "weapons" else count[0]


def _ends_name(tokens: list[ItemToken], place: int) -> bool:
    """A flag or a number with more of the name after it is part of the name: `Two-handed sword`, `10 foot pole`."""
    kind = tokens[place].kind
    if kind in _NO_FIGURES:
        return kind != "word"
    following = tokens[place + 1].kind if tokens[place + 1 :] else ""
    if kind in ("bare", "adds"):
        has_dice = any(token.kind.startswith("dice") for token in tokens[place:])
        return following not in ("word", "dice") and not (following == "open" and has_dice)
    if kind in FLAGS:
        return following not in ("word", "two_handed") and (place == 0 or kind not in ("magic", "poison"))
    return not (kind in ("price", "ammo") and place == 0 and following == "word")


@lru_cache(maxsize=4096)
def _figures(kind: str, token: str) -> dict[str, Any]:
    words = token.casefold()
    digits = re.sub(r"(?<=\d)d6|(?<=\d) d6|^d6", lambda die: "1d" if die.start() == 0 else "d", words)
    numbers = [int(re.sub("[ ,]", "", number)) for number in re.findall(r"(?:- ?)?\d+(?:,\d{3})*", digits)]
    match kind:
        case "dice" | "dice_and_adds":
            return dict(zip(("dice", "adds"), numbers, strict=False))
        case "st_and_dex":
            return {"st": numbers[0], "dex": numbers[1]}
        case "enchanted_hits":
            return {"hits": numbers[0] + numbers[1], "bonus": numbers[1], "magic": True}
        case "doubled_hits":
            return {"hits": numbers[0], "doubled": False}
        case "held":
            return {"held": numbers[0] if numbers else 1}
        case "missile":
            return {"missile": None if words == "melee" else words}
        case "poison":
            return {"poison": token.partition(":")[2].strip() or "poison"}
        case "doubled" | "undoubled":
            return {"doubled": kind == "doubled" and not words.startswith(("not", "un"))}
    return {kind: True if kind in FLAGS else numbers[0]}
