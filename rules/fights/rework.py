"""Working the last round again, without losing what has happened since."""

from typing import ClassVar

from rules.base.carrying import carried
from rules.base.chance import Faces, Ledger
from rules.base.names import matches
from rules.base.values import Gauge, Record
from rules.characters.character import Character
from rules.characters.gear.wielding import in_hand, weapons_named, wielding
from rules.consequences.reader import Reader
from rules.fights.fight import Fight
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
    switches: Switches | None = None
    """The rules that it was worked under. Release 0.1.0 did not keep them."""
    corrections: tuple[str, ...] = ()
    """Those that it has taken in, in words."""

    @property
    def correction_tag(self) -> str:
        return f"round {self.before.round} of {self.before.id}"


class Correction(Record):
    """A change to a sheet or to the rules that should have held before the last round. It waits for a rework."""

    KIND: ClassVar[str] = "correction"
    DISPOSABLE: ClassVar[bool] = True

    of_round: str
    text: str
    sheets: tuple[Character, Character] | None = None
    switches: tuple[Switches, Switches] | None = None
    """Each as it was, and as it should have been."""

    @property
    def tag(self) -> str:
        return self.of_round


def corrected(last: LastRound, correction: Correction) -> LastRound:
    """With the change made both before the round and after it, so that it is not also taken for a later event."""
    last = last.but(corrections=(*last.corrections, correction.text))
    if correction.switches:
        return last.but(switches=last.switches and carried(last.switches, *correction.switches))
    assert correction.sheets is not None
    old, new = correction.sheets
    new = _without_later_harm(old, new)
    return last.but(before=_corrected_in(last.before, old, new), after=_corrected_in(last.after, old, new))


def reworked(
    last: LastRound, now: Fight, switches: Switches, ledger: Ledger, reader: Reader
) -> tuple[Fight, LastRound]:
    """The fight as it would stand had the round begun as `last.before` says, and the round as it now went."""
    ledger.reuse(last.faces)
    after, report = resolve(last.before, switches, ledger, reader, last.allotment)
    kept = {key: max(last.faces.get(key, []), ledger.faces.get(key, []), key=len) for key in last.faces | ledger.faces}
    return carried(after, last.after, now), last.but(after=after, report=report, faces=kept)


def lasting_part(old: Character, new: Character) -> Character:
    """`old` with only the lasting changes that made `new`: those to a maximum, or to its own adds."""
    attributes = {key: _lasting(old.attributes.get(key), gauge) for key, gauge in new.attributes.items()}
    return old.but(attributes=attributes, mr=new.mr and _lasting(old.mr, new.mr), adds_bonus=new.adds_bonus)


def _lasting(old: Gauge | None, new: Gauge) -> Gauge:
    """A new maximum moves the current value with it, unless both were given afresh, as by `mr = 30`."""
    return new if old is None or new.current == new.max != old.max else old.raised(new.max - old.max)


def _without_later_harm(old: Character, new: Character) -> Character:
    """Damage and healing belong after the round, however they were entered."""
    if new.life is None:
        return new
    life = _lasting(old.life, new.life)
    return new.with_gauge("con", life) if new.mr is None else new.but(mr=life)


def _corrected_in(fight: Fight, old: Character, new: Character) -> Fight:
    if (fighter := fight.fighter(new.id)) is None:
        return fight
    sheet = carried(fighter.sheet, old, new)
    held = [weapon.name for weapon in in_hand(new)]
    if held != [weapon.name for weapon in in_hand(old)]:
        # What is taken up replaces whatever was in hand then, which need not be what it replaced just now.
        sheet = wielding(sheet, weapons_named(sheet, [name for name in held if matches(name, sheet.weapons)][:2]))
    return fight.with_fighters([fighter.but(sheet=sheet)])
