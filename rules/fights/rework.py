"""Working the last round again, without losing what has happened since."""

from typing import ClassVar

from rules.base.chance import Faces, Ledger
from rules.base.values import Gauge, Record
from rules.characters.character import Character
from rules.characters.gear.items import Weapon
from rules.consequences.reader import Reader
from rules.fights.fight import Fight, Fighter
from rules.fights.report import Report
from rules.fights.round.resolution import Allotment, resolve
from rules.table.switches import Switches


class LastRound(Record):
    """A fight's latest round, with all that it takes to work it again."""

    KIND: ClassVar[str] = "last round"
    DISPOSABLE: ClassVar[bool] = True

    before: Fight
    after: Fight
    faces: Faces
    report: Report
    allotment: Allotment = Allotment()


def corrected(last: LastRound, now: Fight) -> LastRound:
    """With each sheet's later changes counted as corrections. Later damage and healing stay after the round."""
    before, after = [], []
    for then in last.before.fighters:
        left, present = last.after.fighter(then.id), now.fighter(then.id)
        if left is not None and present is not None:
            fixed = _with_life(present.sheet, _corrected_life(left.sheet.life, present.sheet.life))
            before.append(then.but(sheet=_carried(then.sheet, left.sheet, fixed)))
            after.append(left.but(sheet=present.sheet if _retyped(left.sheet.life, present.sheet.life) else fixed))
    return last.but(before=last.before.with_fighters(before), after=last.after.with_fighters(after))


def reworked(
    last: LastRound, now: Fight, switches: Switches, ledger: Ledger, reader: Reader
) -> tuple[Fight, LastRound]:
    """The fight as it would stand had the round begun as `last.before` says, and the round as it now went."""
    ledger.reuse(last.faces)
    after, report = resolve(last.before, switches, ledger, reader, last.allotment)
    fighters = []
    for present in now.fighters:
        old, new = last.after.fighter(present.id), after.fighter(present.id)
        fighters.append(present if old is None or new is None else _fighter_carried(new, old, present))
    kept = {key: max(last.faces.get(key, []), ledger.faces.get(key, []), key=len) for key in last.faces | ledger.faces}
    return now.with_fighters(fighters), last.but(after=after, report=report, faces=kept)


def _corrected_life(left: Gauge | None, now: Gauge | None) -> Gauge | None:
    """A new maximum is a correction, and moves the current value with it."""
    return now if left is None or now is None else left.raised(now.max - left.max)


def _retyped(left: Gauge | None, now: Gauge | None) -> bool:
    """Whether it was given afresh, as by `mr = 30`, which heals nothing."""
    return left is not None and now is not None and now.current == now.max != left.max


def _with_life(sheet: Character, life: Gauge | None) -> Character:
    if life is None:
        return sheet
    return sheet.with_gauge("con", life) if sheet.mr is None else sheet.but(mr=life)


def _fighter_carried(base: Fighter, old: Fighter, new: Fighter) -> Fighter:
    changed = {field: value for field, value in new if value != getattr(old, field)}
    return base.but(**changed | {"sheet": _carried(base.sheet, old.sheet, new.sheet)})


def _carried(base: Character, old: Character, new: Character) -> Character:
    """`base`, changed as `old` was to make `new`."""
    changed = {field: value for field, value in new if value != getattr(old, field)}
    changed["attributes"] = {
        key: _moved(base.attributes.get(key), old.attributes.get(key), now) for key, now in new.attributes.items()
    }
    changed["mr"] = new.mr and _moved(base.mr, old.mr, new.mr)
    changed["ap"] = base.ap + new.ap - old.ap
    changed["weapons"] = tuple(_with_ammo_carried(weapon, base, old) for weapon in new.weapons)
    changed["effects"] = (*base.effects, *(effect for effect in new.effects if effect not in old.effects))
    return base.but(**changed)


def _with_ammo_carried(weapon: Weapon, base: Character, old: Character) -> Weapon:
    had = [next((each.ammo for each in sheet.weapons if each.name == weapon.name), None) for sheet in (base, old)]
    if weapon.ammo is None or had[0] is None or had[1] is None:
        return weapon
    return weapon.but(ammo=max(0, had[0] + weapon.ammo - had[1]))


def _moved(base: Gauge | None, old: Gauge | None, new: Gauge) -> Gauge:
    """Recovery stops at the maximum, but a value that was set above it stays there."""
    if base is None or old is None:
        return new
    raised = base.raised(new.max - old.max)
    highest = max(raised.max, raised.current, new.current)
    return raised.but(current=min(base.current + new.current - old.current, highest))
