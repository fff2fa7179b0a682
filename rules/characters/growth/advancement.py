"""Gaining levels, buying attributes, and going soft."""

from bisect import bisect_right
from collections.abc import Mapping, Sequence
from typing import Literal, get_args

from rules.base import limits
from rules.base.attributes import ATTRIBUTES, Attribute
from rules.base.errors import Refusal
from rules.base.names import listed
from rules.base.values import Gauge
from rules.characters.character import Advance, Character, CharacterType
from rules.table.switches import Switches

_THOUSANDS = (0, 1, 3, 7, 15, 25, 45, 70, 100, 140, 200, 280, 400, 550, 750, 1_000)
"""The total AP for levels 1 to 16. Each level after that takes twice the last."""
AP_A_POINT = 10
YEARS = limits.Limit(1_000, "at most {} idle years at a time")

Pick = Literal["st", "iq", "lk", "con", "dex", "chr", "both", "pow"]
"""What is raised at a new level; `both` is ST and CON."""
PICKS: tuple[Pick, ...] = get_args(Pick)
Gains = dict[Attribute, int]
_OF_TYPE: dict[CharacterType | None, tuple[Attribute, ...]] = {
    "warrior": ("st", "lk", "dex", "spd"),
    "wizard": ("dex", "iq", "pow", "chr"),
    "rogue": ("dex", "iq", "lk", "pow"),
}


def ap_for(level: int) -> int:
    beyond = max(0, level - len(_THOUSANDS))
    return 1_000 * _THOUSANDS[max(1, level - beyond) - 1] << beyond


def level_for(ap: int) -> int:
    return max(1, bisect_right(range(1, limits.LEVEL.most + 1), ap, key=ap_for))


def level_by_attributes(character: Character, switches: Switches) -> int:
    """Where AP buy attributes, level is the highest of those that count / 10."""
    counting = level_attributes(character, switches)
    highest = max((gauge.max for key, gauge in character.attributes.items() if key in counting), default=0)
    return min(limits.LEVEL.most, max(1, highest // 10))


def level_attributes(character: Character, switches: Switches) -> tuple[Attribute, ...]:
    return _OF_TYPE.get(character.type, ATTRIBUTES) if switches.level_from == "type" else ATTRIBUTES


def level_rule(character: Character, switches: Switches) -> str:
    counting = level_attributes(character, switches)
    which = "attribute" if counting == ATTRIBUTES else f"of {listed([key.upper() for key in counting])}"
    return f"the highest {which} / 10"


def level_earned(character: Character, switches: Switches) -> int:
    """A sheet's own level may be above or below this."""
    return level_for(character.ap) if switches.advancement == "levels" else level_by_attributes(character, switches)


def gains_of(pick: Pick, level: int) -> Gains:
    if pick == "both":
        return {"st": level // 2, "con": level // 2}
    if pick == "lk":
        return {pick: 2 * level}
    return {pick: level // 2 if pick in ("iq", "dex", "chr") else level}


def in_words(gains: Gains, sign: str = "+") -> str:
    """`ST +1, CON +1`."""
    return ", ".join(f"{key.upper()} {sign}{gain}" for key, gain in gains.items())


def picks_for(character: Character, level: int) -> dict[Pick, Gains]:
    """Those that the sheet has the attributes for."""
    every = {pick: gains_of(pick, level) for pick in PICKS}
    return {pick: gains for pick, gains in every.items() if gains.keys() <= character.attributes.keys()}


def pick_of(attributes: Sequence[Attribute]) -> Pick:
    if set(attributes) == {"st", "con"}:
        return "both"
    first, *others = attributes
    if others or first == "spd":
        raise Refusal(
            "A level raises one of ST, IQ, LK, CON, DEX, CHR or POW, or ST and CON together. SPD never rises."
        )
    return first


def levelled(character: Character, pick: Pick) -> Character:
    level = character.level + 1
    if character.ap < ap_for(level):
        raise Refusal(f"{character.name} needs {ap_for(level):,} AP for level {level}, and has {character.ap:,}.")
    gains = gains_of(pick, level)
    earlier = tuple(advance for advance in character.advances if advance.level != level)
    return _raised(character, gains).but(level=level, advances=(*earlier, Advance(level=level, gains=gains)))


def ap_held(character: Character) -> int:
    return character.ap - character.ap_spent


def price_of(maximum: int, points: int = 1) -> int:
    """Each point costs 10 × the maximum as it then stands."""
    start = max(1, maximum)
    return AP_A_POINT * (points * start + points * (points - 1) // 2)


def bought(character: Character, attribute: Attribute, points: int) -> Character:
    if limits.ATTRIBUTE.check(points) < 1:
        raise Refusal("Buy at least one point.")
    price, held = price_of(character.gauge(attribute).max, points), ap_held(character)
    if price > held:
        raise Refusal(f"{attribute.upper()} +{points} costs {price:,} AP, and {character.name} has {held:,} to spend.")
    return _raised(character, {attribute: points}).but(ap_spent=character.ap_spent + price)


def idle_years(character: Character, years: int, *, practice: bool) -> list[int]:
    """The AP held after each year without adventuring: 10% less, or 5% with steady practice."""
    if YEARS.check(years) < 1:
        raise Refusal("Going soft takes at least one year.")
    held = [ap_held(character)]
    for _ in range(years):
        held.append(held[-1] - held[-1] * (5 if practice else 10) // 100)
    return held[1:]


def levels_lost(character: Character, held: int, switches: Switches) -> range:
    """Highest first. A level that the sheet's AP never paid for is not lost with them."""
    if switches.advancement == "buy":
        return range(0)
    lost = min(character.level, level_for(character.ap)) - level_for(held + character.ap_spent)
    return range(character.level, character.level - lost, -1)


def taken_at(character: Character, level: int) -> Gains | None:
    return next((advance.gains for advance in character.advances if advance.level == level), None)


def softened(character: Character, held: int, given_back: Mapping[int, Gains]) -> Character:
    """With `held` AP, less each level and its gains. No attribute falls below 1."""
    for gains in given_back.values():
        for key in gains.keys() & character.attributes.keys():
            gauge = character.gauge(key)
            loss = max(0, min(gains[key], gauge.max - 1))
            current = max(gauge.current - loss, min(gauge.current, 1))
            character = character.with_gauge(key, Gauge(current=current, max=gauge.max - loss))
    return character.but(
        ap=held + character.ap_spent,
        level=character.level - len(given_back),
        advances=tuple(advance for advance in character.advances if advance.level not in given_back),
    )


def within_its_means(character: Character, earlier: Character, switches: Switches) -> Character:
    """After AP are taken back: without the levels and points, gained since `earlier`, that are no longer paid for."""
    unpaid = {
        each.level: each.gains
        for each in character.advances
        if earlier.level < each.level <= character.level and ap_for(each.level) > character.ap
    }
    character = softened(character, ap_held(character), unpaid)
    while ap_held(character) < 0 and (key := _dearest_since(character, earlier)):
        refund = price_of(character.gauge(key).max - 1)
        character = _raised(character, {key: -1}).but(ap_spent=max(0, character.ap_spent - refund))
        if switches.advancement == "buy":
            earned = level_by_attributes(character, switches)
            character = character.but(level=min(character.level, max(earlier.level, earned)))
    return character


def _dearest_since(character: Character, earlier: Character) -> Attribute | None:
    risen = (key for key, gauge in character.attributes.items() if gauge.max > earlier.attributes.get(key, gauge).max)
    return max(risen, key=lambda key: character.gauge(key).max, default=None)


def _raised(character: Character, gains: Gains) -> Character:
    for key, gain in gains.items():
        gauge = character.gauge(key).raised(gain)
        limits.ATTRIBUTE.check(gauge.max)
        character = character.with_gauge(key, gauge)
    return character
