"""Reading gear as it is bought, sold and named: `2 dirks`, `rope 5 sp weight 10`, `sabre and dirk`."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeVar

from grammar.consequences.loot import parse_loot
from grammar.consequences.powers import with_powers
from grammar.sheets.items.figures import parts_of
from grammar.sheets.items.kinds import read_item
from grammar.text.listed import by_name, gear_key
from grammar.text.number_words import SPELT, spelt
from grammar.text.patterns import NUMBER, number
from grammar.text.typography import tidied
from rules.base import limits, names
from rules.base.errors import NotationError, Refusal
from rules.characters.gear.items import Coins, Item

T = TypeVar("T", bound=Item)

OWN_MAKING = "elf blade 4d+2 120 gp; round shield 4 hits 30 gp; rope 5 gp weight 10"
_COIN = rf"{NUMBER} *(?:gp|sp|cp|(?:gold|silver|copper)(?: +(?:pieces?|coins?))?)\b"
_MONEY = rf"{_COIN}(?:,? +(?:and +)?{_COIN})*"
_TOTAL = re.compile(rf",? +(?:for|at) +(?P<money>{_MONEY}|{NUMBER})(?P<each> +each)?$", re.IGNORECASE)
_EACH = re.compile(
    rf"(?<=[ (,])(?:(?:costs?|price|worth):? +)?(?P<money>{_MONEY})(?: +each)?(?:, *(?=.*\)))?", re.IGNORECASE
)
_QUANTITIES = {"a": 1, "an": 1, "both": 2, "all": None}
_COUNT = re.compile(
    rf"(?:(?:(?P<digits>{NUMBER})(?: ?[x×])?|(?>(?P<spelt>{SPELT})))(?! +(?:ft|feet|foot|yd|days?|league|handed)\b)"
    rf"|(?P<word>{'|'.join(_QUANTITIES)})) +",
    re.IGNORECASE,
)
_COUNT_AFTER = re.compile(r" +[x×] ?(?P<digits>\d+)$", re.IGNORECASE)
_JOINT = re.compile(r"\([^()]*\)|\"[^\"]*\"|\d,(?=\d{3}\b)|(?P<joint>,? (?:and|&|\+(?! ?\d)) |, ?)", re.IGNORECASE)
_ABOUT_IT = re.compile(r"(?:for|at|costs?|price|range|needs|requires|with|from|which|that)\b", re.IGNORECASE)
_SECTIONS = {"dice": "weapons", "hits": "armour"}
_OWNER = re.compile(r"^(?:the|my|his|her|their) +", re.IGNORECASE)


@dataclass(frozen=True)
class Wanted:
    words: str
    count: int | None = 1
    """None is all there are."""
    total: Coins | None = None
    each: Coins | None = None

    def price(self, count: int) -> Coins | None:
        """What was stated for that many."""
        return Coins(**{coin: each * count for coin, each in self.each}) if self.each else self.total


def parse_wanted(text: str) -> Wanted:
    """A count, the item's own words, and a price: `for 30 gp` is for the lot, and a bare `15 gp` for each."""
    text = tidied(text)
    total = each = None
    if found := _TOTAL.search(text):
        money = parse_money(found["money"]) or Coins(gp=number(found["money"]))
        text, (total, each) = text[: found.start()], (None, money) if found["each"] else (money, None)
    elif found := _EACH.search(text):
        each, text = parse_money(found["money"]), f"{text[: found.start()]} {text[found.end() :]}"
    text = _OWNER.sub("", re.sub(r"\( *\)|, *(?=\)|$)", "", " ".join(text.split())).strip(" ,"))
    count: int | None = 1
    if found := _COUNT.match(text):
        count = _count_in(found)
        text = _OWNER.sub("", text[found.end() :])
    elif found := _COUNT_AFTER.search(text):
        count, text = number(found["digits"]), text[: found.start()]
    if not text or count == 0:
        raise NotationError("I expected an item, and at least one of it.", text, 0, "2 dirks")
    return Wanted(text, count, total, each)


def each_wanted(text: str, listed: Sequence[Item]) -> list[str]:
    """The items of `a dirk, leather and 2 torches`. Figures after a comma stay with the item before them."""
    text = tidied(text)
    if matching(text, listed, whole=True):
        return [text]
    joints = [joint for joint in _JOINT.finditer(text) if joint["joint"]]
    ends = [*(joint.start() for joint in joints), len(text)]
    items: list[str] = []
    start = 0
    for joint, end in zip(joints, ends[1:], strict=True):
        before, after = text[start : joint.start()], text[joint.end() : end]
        if before and after and _begins_an_item(before, joint[0], after, listed, in_a_list=bool(items)):
            items.append(before)
            start = joint.end()
    limits.ACTIONS.check(len(items) + 1)
    return [*items, text[start:]]


def _begins_an_item(before: str, joint: str, after: str, listed: Sequence[Item], *, in_a_list: bool) -> bool:
    is_and = joint.strip() != ","
    if coins := parse_money(after):
        # Small change continues a price: `3 gp and 5 sp`.
        return is_and and bool(coins.gp or not re.search(rf"{_COIN}$", before, re.IGNORECASE))
    if not parts_of(after).name or _ABOUT_IT.match(after):
        return False
    # `flint and steel` is one thing.
    stands_alone = (
        _COUNT.match(each) or parts_of(each).figures or matching(each, listed, whole=True) for each in (before, after)
    )
    return not is_and or in_a_list or any(stands_alone)


def parse_money(text: str) -> Coins | None:
    """The coins, if the text is nothing else: `3 gp 5 sp`."""
    if not re.fullmatch(_MONEY, text := tidied(text), re.IGNORECASE):
        return None
    counts: dict[str, int] = {}
    for amount, coin in parse_loot(text):
        counts[coin] = counts.get(coin, 0) + number(amount)
    return Coins(**counts)


def item_described(words: str, listed: Sequence[Item]) -> Item:
    """A listed item by its name, or one of the player's own making by its figures."""
    if exact := matching(words, listed, whole=True):
        return exact[0]
    parts = parts_of(words)
    if not parts.name:
        raise NotationError("I expected the item's name first.", words, 0, "elf blade 4d+2 120 gp")
    limits.NAME.check(len(parts.name))
    section = next((section for figure, section in _SECTIONS.items() if figure in parts.figures), "gear")
    entry = read_item(words, section, by_name(listed))
    if entry.item is None or entry.question:
        raise Refusal(f"{entry.question or 'I could not read that item.'} Write one like these: {OWN_MAKING}.")
    return with_powers(entry.item)


def matching(typed: str, items: Sequence[T], *, whole: bool = False) -> list[T]:
    """Those that a name means, in the singular or plural. With `whole`, a name's start is not enough."""
    wanted = gear_key(typed)
    forms = (wanted, wanted.removesuffix("s"), wanted.removesuffix("es"), f"{wanted}s", f"{wanted}es")
    exact = next(filter(None, ([item for item in items if gear_key(item.name) == form] for form in forms)), [])
    return exact if exact or whole else names.matches(typed, items) or names.matches(typed.removesuffix("s"), items)


def each_named(text: str, items: Sequence[Item]) -> list[str]:
    """The parts of `sabre and dirk`, unless all of it is one item's name."""
    text = tidied(text)
    parts = [text] if matching(text, items, whole=True) else re.split(r"(?i) *(?:[,&+]|\band\b) *", text)
    if not any(parts):
        raise NotationError("I expected a weapon or a piece of armour.", text, 0, "sabre and dirk")
    return list(filter(None, parts))


def _count_in(found: re.Match[str]) -> int | None:
    if found["digits"]:
        return number(found["digits"])
    return spelt(found["spelt"]) if found["spelt"] else _QUANTITIES[found["word"].lower()]
