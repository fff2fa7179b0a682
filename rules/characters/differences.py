"""What has changed on a sheet, in words."""

from rules.base.attributes import ATTRIBUTES
from rules.characters.character import Character


def gauges_changed(before: Character, after: Character) -> list[str]:
    """`POW 18 → 12`, or with the maximums where one has moved: `CON 9/12 → 11/14`."""
    pairs = [(key.upper(), before.attributes.get(key), after.attributes.get(key)) for key in ATTRIBUTES]
    return [
        f"{name} {old.current} → {new.current}" if old.max == new.max else f"{name} {old} → {new}"
        for name, old, new in (*pairs, ("MR", before.mr, after.mr))
        if old and new and old != new
    ]


def values_changed(before: Character, after: Character) -> list[str]:
    """The gauges, and every other figure that play moves."""
    old, new = _figures(before), _figures(after)
    moved = (f"{name} {old[name]} → {now}".strip() for name, now in new.items() if old.get(name, now) != now)
    return [*gauges_changed(before, after), *moved]


def _figures(sheet: Character) -> dict[str, str]:
    points = {"VP": str(sheet.d20.vitality.current), "WP": str(sheet.d20.wounds.current)} if sheet.d20 else {}
    return {**points, "Level": str(sheet.level), "AP": f"{sheet.ap:,}", "": str(sheet.coins)}
