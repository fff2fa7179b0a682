"""Takes an item's phrase apart into its name, its figures and its note, by the grammar in figures.lark."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache, lru_cache
from typing import Any

from lark import Lark, Token, Tree

from grammar.sheets.vocabulary import ASIDE, CARDINALS, POWER, sounds_like, unquoted, value_label
from grammar.text.patterns import any_of

_LONGEST = 600
_QUOTED = re.compile(r'(?:^.|, )"[^"]*".$')
"""An aside that ends in a note in quotes, which is how the figures beside it are told from a power."""
_FLAGS = ("two_handed", "missile", "magic", "poison", "stowed", "doubled", "held")
_LEADING_COUNT = re.compile(
    r"(\d{1,9}) ?[x×] |(\d{1,9}) (?=[^\W\d])(?!(?:hits?|points?|pts?|dice|die|d|adds?|wu|ft|feet|foot|days?)\b)"
)
_SPELT_COUNT = re.compile(
    rf"^(?:{any_of(CARDINALS[1:])}|(?:a )?pair of)(?= (?!hand|edge|blade)(?:\w+ )?\w+[^s]s\b)", re.IGNORECASE
)
_JOINT = re.compile(
    rf"(?P<aside>{ASIDE}|\"[^\"]*\")|(?P<and> (?:and|&|\+(?= [^\W\d])) )"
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
    if not any(map(str.isdigit, phrase)):
        return False
    parts = parts_of(phrase)
    if (meaning := value_label(parts.name)) and meaning[0] != "protection":
        return False
    told = bool(parts.figures.keys() & {"dice", "hits"})
    return told or ("bare" in parts.figures and (parts.bracketed or sounds_like(parts.name) is not None))


def each_item(phrase: str) -> Iterator[str]:
    """The items of a phrase that runs several together: `sabre 3d+4 leather 6 hits`, `wields a sax and a dirk`."""
    start = 0
    for joint in _JOINT.finditer(phrase) if len(phrase) <= _LONGEST else ():
        before, after = phrase[start : joint.start()], _without_verb(phrase[joint.end() :])
        if (
            joint["aside"]
            or not _starts_a_word(phrase, joint.end())
            or not parts_of(after).name
            or TOTAL.fullmatch(parts_of(after).name)
        ):
            continue
        if all(has_figures(side) or (joint["and"] and sounds_like(side)) for side in (before, after)):
            yield _without_verb(before)
            start = joint.end()
    yield _without_verb(phrase[start:])


def _starts_a_word(phrase: str, position: int) -> bool:
    """Rather than falling inside a figure, such as `with 40 pebbles`."""
    return any(_token(piece).start_pos == position for piece in _pieces(phrase))


def _without_verb(phrase: str) -> str:
    bare = phrase[verb.end() :] if (verb := _VERB.match(phrase)) else phrase
    return bare if has_figures(bare) or sounds_like(bare) else phrase


def is_only_figures(phrase: str) -> bool:
    """Whether a phrase names nothing, and so says more about the item before it: `3d+4`, `(6 hits)`, `2H`."""
    parts = parts_of(phrase)
    if re.fullmatch(r"magic(al)?|enchanted|poisoned|melee|spare", phrase, re.IGNORECASE):
        return False
    return not parts.name and bool(parts.figures) and (not parts.note or phrase[0] in "([")


@lru_cache(maxsize=512)
def parts_of(phrase: str) -> Parts:
    parts = Parts()
    if powers := [aside for aside in re.findall(ASIDE, phrase) if POWER.search(aside) and not _QUOTED.search(aside)]:
        parts.powers = "; ".join(aside[1:-1].strip() for aside in powers)
        phrase = re.sub(ASIDE, lambda aside: "" if aside[0] in powers else aside[0], phrase).strip()
    if len(phrase) > _LONGEST:
        return Parts(name=phrase)
    phrase = _SPELT_COUNT.sub(_in_digits, phrase)
    if (count := _LEADING_COUNT.match(phrase.casefold())) and not _starts_with_figure(phrase):
        parts.figures["count"], phrase = int(count[1] or count[2]), phrase[count.end() :]
    pieces = _pieces(phrase)
    start = next((place for place in range(len(pieces)) if _ends_name(pieces, place)), len(pieces))
    name = phrase[: _token(pieces[start]).start_pos if pieces[start:] else None].strip()
    parts.name = unquoted(re.sub(r" ?(?:\*[* ]*|\.{2,})$", "", name))
    notes = [unquoted(phrase[note[0].start_pos : note[-1].end_pos]) for note in _read_figures(parts, pieces[start:])]
    if not parts.name and phrase[:1].isdigit() and notes and sounds_like(notes[0]):
        parts.name = re.sub(r"(?i)^(?:of|for|from|with) (?:an? |the )?", "", notes.pop(0))
    parts.note = ", ".join(notes)
    return parts


def _read_figures(parts: Parts, pieces: list[Tree[Token] | Token]) -> list[list[Token]]:
    """Fills in the figures, and gives back each run of other words."""
    notes: list[list[Token]] = [[]]
    for piece in pieces:
        token = _token(piece)
        parts.bracketed |= token.type == "OPEN" and parts.figures.keys() <= {"count"}
        figures = _figures(str(piece.data), token) if isinstance(piece, Tree) else {}
        continues_note = bool(notes[-1]) and token.type in ("NUMBER", "ADDS", "MAGIC", "MISSILE", "DOUBLED")
        if figures and not continues_note and not any(parts.figures.get(key) for key in figures):
            parts.figures |= figures
            notes.append([])
        elif token.type in ("OPEN", "MARK") and token != ":":
            notes.append([])
        elif notes[-1] or token != ":":
            notes[-1].append(token)
    return list(filter(None, notes))


def _in_digits(count: re.Match[str]) -> str:
    """A pair of daggers is two weapons, but a pair of gauntlets is one piece of armour."""
    if count[0].casefold() in CARDINALS:
        return str(CARDINALS.index(count[0].casefold()) + 1)
    return "2" if sounds_like(count.string) == "weapons" else count[0]


@cache
def _parser() -> Lark:
    return Lark.open("figures.lark", rel_to=__file__, parser="lalr", lexer="basic")


@lru_cache(maxsize=64)
def _pieces(phrase: str) -> list[Tree[Token] | Token]:
    return _parser().parse(phrase).children


def _token(piece: Tree[Token] | Token) -> Token:
    token = piece.children[0] if isinstance(piece, Tree) else piece
    assert isinstance(token, Token)
    return token


def _starts_with_figure(phrase: str) -> bool:
    first = _token(_pieces(phrase)[0])
    return first.type not in ("NUMBER", "WORD", "AMMO") and first.end_pos == len(phrase.rstrip())


def _ends_name(pieces: list[Tree[Token] | Token], place: int) -> bool:
    """A flag or a number with more of the name after it is part of the name: `Two-handed sword`, `10 foot pole`."""
    piece = pieces[place]
    if not isinstance(piece, Tree):
        return piece.type != "WORD"
    following = _token(pieces[place + 1]).type if pieces[place + 1 :] else ""
    if piece.data in ("bare", "adds"):
        return following not in ("WORD", "DICE") and not (following == "OPEN" and _has_dice(pieces[place:]))
    if piece.data in _FLAGS:
        return following not in ("WORD", "TWO_HANDED") and (place == 0 or piece.data not in ("magic", "poison"))
    return not (piece.data in ("price", "ammo") and place == 0 and following == "WORD")


def _has_dice(pieces: list[Tree[Token] | Token]) -> bool:
    return any(isinstance(piece, Tree) and piece.data == "dice" for piece in pieces)


def _figures(kind: str, token: str) -> dict[str, Any]:
    words = token.casefold()
    digits = re.sub(r"(?<=\d)d6|(?<=\d) d6|^d6", lambda die: "1d" if die.start() == 0 else "d", words)
    numbers = [int(re.sub("[ ,]", "", number)) for number in re.findall(r"(?:- ?)?\d+(?:,\d{3})*", digits)]
    match kind:
        case "dice":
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
    return {kind: True if kind in _FLAGS else numbers[0]}
