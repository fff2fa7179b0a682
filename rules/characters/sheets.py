"""A sheet as it was read, and how it becomes a character at a table."""

from abc import abstractmethod
from typing import Any, Literal, TypeVar

from rules.base import limits
from rules.base.attributes import Attribute
from rules.base.errors import Refusal
from rules.base.names import fold
from rules.base.values import Gauge, Value
from rules.characters.adds import doubles_armour, missile_adds, personal_adds, protection
from rules.characters.character import Character, Talent
from rules.characters.gear.items import Armour, Item
from rules.characters.gear.wielding import hindrance, in_hand, warning, wielding
from rules.characters.growth.advancement import level_by_attributes
from rules.table.switches import Switches

WRITTEN_FIELDS = frozenset(
    {"name", "kindred", "type", "level", "ap", "ap_spent", "attributes", "mr", "adds_bonus", "missile_bonus"}
    | {"coins", "talents", "weapons", "armour", "gear", "spells", "notes"}
)
"""What a sheet can say about a character. The rest, such as its owner and injuries, comes from play."""

ENTRIES = limits.Limit(100, "a sheet holds at most {} weapons, and as many pieces of armour, items, talents and spells")
NOTES = limits.Limit(20_000, "a sheet's notes hold at most {} characters")

Entry = TypeVar("Entry", Item, Talent)


class Supplement(Value):
    """What a sheet says in the terms of a system other than Tunnels & Trolls."""

    stated: frozenset[str] = frozenset()
    """Which of that system's numbers the text gave."""

    @abstractmethod
    def laid_over(self, character: Character) -> Character: ...


class Sheet(Value):
    """A draft character, and what its text stated beyond the character's own fields."""

    character: Character
    """Its name is empty if the text gave none."""
    stated: frozenset[str] = frozenset()
    """The fields of `character` that the text gave, coins among them as `gp`, `sp` and `cp`."""
    one_sided: dict[Attribute, Literal["current", "max"]] = {}
    """The attributes of which only one side was given, as in `max CON 14`."""
    adds: int | None = None
    missile_adds: int | None = None
    protection: int | None = None
    """The total of hits that the text says its armour stops."""
    hands_stated: bool = False
    """Whether the text said what is in hand, even if that is nothing."""
    may_be_doubled: bool = False
    """Whether this is a warrior whose armour figures might already hold the doubling."""
    supplement: Supplement | None = None
    unread: tuple[str, ...] = ()


class Reading(Value):
    """All that a paste or a file holds."""

    sheets: tuple[Sheet, ...] = ()
    unread: tuple[str, ...] = ()
    questions: tuple[str, ...] = ()
    misaligned: tuple[str, ...] = ()
    """Those of the unread that are rows of a table, with more or fewer cells than it has headings."""
    as_foes: str = ""
    """The text, if it is monsters' stat blocks, which can be played or fought."""


def adopt(sheet: Sheet, switches: Switches, base: Character | None = None) -> tuple[Character, tuple[str, ...]]:
    """The character that a sheet describes, or `base` with what the sheet states changed, and remarks on it."""
    character = sheet.character if base is None else _edited(base, sheet)
    if base is None and switches.advancement == "buy" and "level" not in sheet.stated and not sheet.supplement:
        character = character.but(level=level_by_attributes(character, switches))
    require_within_limits(character)
    if sheet.supplement:
        character = sheet.supplement.laid_over(character)
    remarks = []
    steps = (_with_stated_armour, _with_stated_adds, _with_stated_missile_adds, _with_weapon_in_hand)
    for step in (*steps, _with_hands_checked):
        character, remark = step(character, sheet, switches)
        remarks.append(remark)
    return _with_unread(character, sheet.unread), tuple(filter(None, remarks))


def with_edit(base: Character, shown: Character, edited: Character) -> Character:
    """`base` with only those fields changed in which `edited` differs from `shown`, its unedited text as read."""
    changed = (field for field in (*WRITTEN_FIELDS, "d20") if getattr(shown, field) != getattr(edited, field))
    return base.but(**{field: getattr(edited, field) for field in changed})


def blanked(character: Character) -> Character:
    """With all that a sheet can say rubbed out but the name, ready to be written afresh."""
    blank = Character(name=character.name)
    return character.but(**{field: getattr(blank, field) for field in WRITTEN_FIELDS})


def with_armour_doubled(character: Character, doubled: bool) -> Character:
    return character.but(armour=tuple(piece.but(doubled=doubled) for piece in character.armour))


def require_within_limits(character: Character) -> None:
    """Refuse a character that is over any limit, naming the limit."""
    items = (*character.weapons, *character.armour, *character.gear)
    names = [item.name for item in items] + [talent.name for talent in character.talents]
    for name in (character.name, character.kindred, *character.spells, *names):
        limits.NAME.check(len(name))
    for entries in (character.weapons, character.armour, character.gear, character.talents, character.spells):
        ENTRIES.check(len(entries))
    NOTES.check(len(character.notes))
    limits.LEVEL.check(character.level)
    for gauge in character.attributes.values():
        limits.ATTRIBUTE.check(max(abs(gauge.current), abs(gauge.max)))
    if character.mr is not None:
        limits.MR.check(max(abs(character.mr.current), abs(character.mr.max)))
    for weapon in character.weapons:
        limits.DICE.check(weapon.dice)
    _require_sound_figures(character)


def _require_sound_figures(character: Character) -> None:
    items = (*character.weapons, *character.armour, *character.gear)
    counts = [character.level, character.ap, character.ap_spent, *(count for _, count in character.coins)]
    counts += [number for item in items for number in (item.count, item.weight, item.price)]
    counts += [number for weapon in character.weapons for number in (weapon.held, weapon.st, weapon.dex)]
    counts += [weapon.dice for weapon in character.weapons] + [piece.hits for piece in character.armour]
    bonuses = [character.adds_bonus, character.missile_bonus, *(talent.bonus for talent in character.talents)]
    for number in (*counts, *bonuses, *(weapon.adds for weapon in character.weapons)):
        limits.VALUE.check(number)
    if min(counts) < 0:
        raise Refusal(f"{character.name}'s level, AP, coins, dice, hits and weights cannot be below 0.")
    if sum(abs(weapon.held) for weapon in character.weapons) > 2:
        raise Refusal(f"{character.name} has two hands. Mark no more than two weapons as in hand.")
    if character.ap_spent > character.ap:
        raise Refusal(f"{character.name} cannot have spent more AP than the {character.ap:,} earned.")


def _edited(base: Character, sheet: Sheet) -> Character:
    """An item, talent or attribute replaces the one of its name; a list stated as empty is emptied."""
    draft = sheet.character
    changes: dict[str, Any] = {field: getattr(draft, field) for field in sheet.stated - {"gp", "sp", "cp"}}
    changes["attributes"] = base.attributes | draft.attributes
    for key, side in sheet.one_sided.items():
        if (old := base.attributes.get(key)) is not None:
            figure = draft.attributes[key].max
            changes["attributes"][key] = old.but(current=figure) if side == "current" else old.raised(figure - old.max)
    changes["coins"] = base.coins.but(**{coin: count for coin, count in draft.coins if coin in sheet.stated})
    for field in ("weapons", "armour", "gear", "talents"):
        if changes.get(field):
            changes[field] = _merged(getattr(base, field), changes[field])
    if draft.spells:
        known = set(map(fold, base.spells))
        changes["spells"] = (*base.spells, *(spell for spell in draft.spells if fold(spell) not in known))
    if draft.notes and base.notes:
        changes["notes"] = f"{base.notes}\n{draft.notes}"
    return base.but(**changes)


def _merged(old: tuple[Entry, ...], new: tuple[Entry, ...]) -> tuple[Entry, ...]:
    entries = list(old)
    places = {fold(entry.name): place for place, entry in enumerate(old)}
    for entry in new:
        place = places.pop(fold(entry.name), None)
        if place is None:
            entries.append(entry)
        else:
            entries[place] = old[place].but(**{field: getattr(entry, field) for field in entry.model_fields_set})
    return tuple(entries)


def _with_stated_armour(character: Character, sheet: Sheet, switches: Switches) -> tuple[Character, str]:
    stated = sheet.protection
    if stated is None:
        return character, ""
    if not sheet.character.armour:
        total = Armour(name="armour", hits=stated, doubled=doubles_armour(character, switches))
        stowed = (piece.but(worn=False) for piece in character.armour if piece.name != total.name)
        return character.but(armour=(*stowed, total) if stated else tuple(stowed)), ""
    counted = protection(character, switches)
    if counted == stated:
        return character, ""
    return character, f"The sheet's armour total is {stated}; at this table the pieces listed stop {counted}."


def _with_stated_adds(character: Character, sheet: Sheet, switches: Switches) -> tuple[Character, str]:
    if sheet.adds is None:
        return character, ""
    limits.ATTRIBUTE.check(sheet.adds)
    plain = character.but(adds_bonus=0, effects=(), injuries=())
    by_rule = personal_adds(plain, switches)
    rested = plain.but(attributes={key: Gauge.full(gauge.max) for key, gauge in plain.attributes.items()})
    if sheet.adds == by_rule:
        return character.but(adds_bonus=0), ""
    if sheet.adds == personal_adds(rested, switches):
        return character.but(adds_bonus=0), f"Adds are {by_rule:+} now, and the sheet's {sheet.adds:+} once rested."
    bonus = sheet.adds - by_rule
    remark = f"The sheet's adds of {sheet.adds:+} stand. The rules give {by_rule:+}, so {bonus:+} is kept as a bonus."
    return character.but(adds_bonus=bonus), remark


def _with_stated_missile_adds(character: Character, sheet: Sheet, switches: Switches) -> tuple[Character, str]:
    if sheet.missile_adds is None:
        return character, ""
    plain = character.but(missile_bonus=0, effects=(), injuries=())
    bonus = limits.ATTRIBUTE.check(sheet.missile_adds) - missile_adds(plain, None, switches)
    remark = f"The sheet's missile adds of {sheet.missile_adds:+} stand, with {bonus:+} kept as a missile bonus."
    return character.but(missile_bonus=bonus), remark if bonus else ""


def _with_weapon_in_hand(character: Character, sheet: Sheet, switches: Switches) -> tuple[Character, str]:
    """The first weapon that the character can wield, a bow only for want of another."""
    if sheet.hands_stated or not sheet.character.weapons or any(weapon.held for weapon in character.weapons):
        return character, ""
    first = min(character.weapons, key=lambda each: (bool(hindrance(character, [each])), each.missile == "fired"))
    return wielding(character, [first]), ""


def _with_hands_checked(character: Character, sheet: Sheet, switches: Switches) -> tuple[Character, str]:
    """What the sheet has in hand stays there, with a word if the rules are against it."""
    weapons = in_hand(character) if sheet.character.weapons else []
    trouble = hindrance(character, weapons)
    return character, f"{trouble} It is in hand all the same." if trouble else warning(character, weapons)


def _with_unread(character: Character, unread: tuple[str, ...]) -> Character:
    kept = set(character.notes.splitlines())
    notes = "\n".join(filter(None, (character.notes, *(line for line in unread if line not in kept))))
    if len(notes) > NOTES.most:
        raise Refusal(
            f"More than {NOTES.most:,} characters of {character.name}'s text are not part of a sheet, "
            "which is more than the notes hold. Send the sheet without the story around it."
        )
    return character.but(notes=notes)
