"""Changes to a sheet: damage, healing, boons, AP and coins."""

from typing import Literal

from rules.base import limits
from rules.base.attributes import Attribute
from rules.base.errors import Refusal
from rules.base.names import counted
from rules.base.values import Gauge, Value
from rules.characters.character import Character
from rules.characters.effects import Effect
from rules.characters.gear.inventory import paid
from rules.characters.gear.items import Coins

Coin = Literal["gp", "sp", "cp"]
MISS = "miss"
"""The amount, in stakes, that stands for what the roll was missed by."""
ALL_DAMAGE = "all"
"""The amount, in healing, that stands for whatever has been lost."""


class Change(Value):
    """`con -3`, `gp -1d6x10`, `st +2 for 3 rounds`, `max con +1`, `con = 9`, `2d6 damage`."""

    what: Attribute | Coin | Literal["ap", "mr", "adds", "life"]
    """`life` is whatever damage comes off."""
    how: Literal["+", "-", "="]
    amount: str
    """A dice expression with no leading sign, `MISS` or `ALL_DAMAGE`."""
    lasting: bool = False
    """Whether the maximum moves too."""
    rounds: int | None = None


class Changed(Value):
    """What a change did to one character."""

    name: str
    what: str
    before: str
    after: str
    gain: bool
    working: str = ""
    remark: str = ""

    def __str__(self) -> str:
        notes = "; ".join(filter(None, (self.working, self.remark)))
        return f"{self.what} {self.before} → {self.after}" + (f" ({notes})" if notes else "")


def apply_change(character: Character, change: Change, amount: int) -> tuple[Character, Changed]:
    """Apply a change whose dice came to `amount`. Dice that total less than 0 change nothing."""
    step = amount if change.how == "=" else max(0, amount) * (-1 if change.how == "-" else 1)
    what = change.what
    if what == "life" or (what == "con" and "con" not in character.attributes):
        what = "con" if character.mr is None else "mr"
    if change.rounds is not None and (change.how == "=" or what in ("ap", "mr", "gp", "sp", "cp")):
        raise Refusal("Only a bonus or penalty to an attribute or to adds can be timed: st +2 for 3 rounds.")
    match what:
        case "ap":
            return _change_ap(character, step - character.ap if change.how == "=" else step)
        case "gp" | "sp" | "cp":
            return _change_coins(character, what, step, exactly=change.how == "=")
        case "adds":
            return _change_adds(character, change, step)
        case "mr":
            if character.mr is None:
                raise Refusal(f"{character.name} has no MR. For damage, change CON: con -3.")
            step = max(limits.MR.check(step), 0 if change.how == "=" else -character.mr.current)
            mr, changed = _change_gauge(character, "MR", character.mr, change, step)
            limits.MR.check(mr.max)
            return character.but(mr=mr), changed
    limits.ATTRIBUTE.check(step)
    if change.rounds is not None:
        effect = Effect(name=f"{what.upper()} {step:+}", rounds=change.rounds, attributes={what: step})
        after = character.but(effects=(*character.effects, effect))
        return after, _note(character, what.upper(), character.value(what), after.value(what), _lasts(change.rounds))
    if what not in character.attributes and change.how == "=":
        added = Changed(name=character.name, what=what.upper(), before="none", after=str(step), gain=True)
        return character.with_gauge(what, Gauge.full(step)), added
    gauge, changed = _change_gauge(character, what.upper(), character.gauge(what), change, step)
    return character.with_gauge(what, gauge), changed


def _change_gauge(character: Character, what: str, gauge: Gauge, change: Change, step: int) -> tuple[Gauge, Changed]:
    remark = ""
    if change.lasting:
        after = gauge.raised(step - gauge.max if change.how == "=" else step)
    elif change.how == "=":
        after = gauge.but(current=step)
    else:
        after = gauge.changed(step)
        if after.current < gauge.current + step:
            remark = f"stops at its maximum; “max {what.lower()} +1” raises that"
    limits.ATTRIBUTE.check(max(abs(after.current), abs(after.max)))
    shown = (str(gauge), str(after)) if change.lasting else (str(gauge.current), str(after.current))
    gain = after.current > gauge.current or after.max > gauge.max
    return after, Changed(name=character.name, what=what, before=shown[0], after=shown[1], gain=gain, remark=remark)


def _change_ap(character: Character, step: int) -> tuple[Character, Changed]:
    ap = limits.VALUE.check(character.ap + step)
    if ap < character.ap_spent:
        raise Refusal(f"{character.name} has only {character.ap - character.ap_spent:,} AP to lose.")
    return character.but(ap=ap), _note(character, "AP", character.ap, ap)


def _change_coins(character: Character, coin: Coin, step: int, *, exactly: bool) -> tuple[Character, Changed]:
    before = character.coins
    count = limits.VALUE.check(step if exactly else getattr(before, coin) + step)
    if exactly and count < 0:
        raise Refusal("A purse cannot hold fewer than 0 coins.")
    owed = Coins().but(**{coin: -step})
    after = before.but(**{coin: count}) if count >= 0 else paid(before, owed.in_copper)
    if after is None:
        raise Refusal(f"{character.name} cannot pay {owed}: the purse holds {before}.")
    gain = after.in_copper > before.in_copper
    changed = Changed(name=character.name, what="Coins", before=str(before), after=str(after), gain=gain)
    return character.but(coins=after), changed


def _change_adds(character: Character, change: Change, step: int) -> tuple[Character, Changed]:
    limits.ATTRIBUTE.check(step)
    if change.rounds is not None:
        effect = Effect(name=f"adds {step:+}", rounds=change.rounds, adds=step)
        timed = _note(character, "Extra adds", 0, step, _lasts(change.rounds))
        return character.but(effects=(*character.effects, effect)), timed
    bonus = limits.ATTRIBUTE.check(step if change.how == "=" else character.adds_bonus + step)
    return character.but(adds_bonus=bonus), _note(character, "Bonus adds", character.adds_bonus, bonus)


def _note(character: Character, what: str, before: int, after: int, remark: str = "") -> Changed:
    gain = after > before
    return Changed(name=character.name, what=what, before=f"{before:,}", after=f"{after:,}", gain=gain, remark=remark)


def _lasts(rounds: int) -> str:
    return f"for {counted(rounds, 'round')}"
