"""Changing one figure on a sheet, by an amount that is already known."""

from collections.abc import Sequence
from typing import Literal, cast

from rules.base import limits
from rules.base.attributes import ATTRIBUTES, Attribute
from rules.base.errors import Refusal
from rules.base.values import Gauge, RecordId, Value
from rules.characters.character import Character, wounded
from rules.characters.gear.inventory import in_coins, paid
from rules.characters.gear.items import Coins
from rules.characters.health.injuries import after_healing_magic, mending
from rules.consequences.setting import Cause
from rules.consequences.tree import COINS, Change, Coin
from rules.table.switches import Switches


class Changed(Value):
    """What one part of a consequence did to one character: a figure that moved, or else `text`."""

    name: str
    what: str
    before: str = ""
    after: str = ""
    gain: bool = False
    working: str = ""
    remark: str = ""
    text: str = ""
    """To follow the name: `is stunned for 1 round`."""
    whose: RecordId | None = None
    points: int = 0
    """The healing, or the damage as a negative number, after armour."""

    @property
    def without_figures(self) -> str:
        """What anyone can see of it, even on a foe whose sheet is hidden."""
        if self.points:
            return f"heals {self.points:,}" if self.points > 0 else f"{-self.points:,} damage"
        if self.before == self.after:
            return self.text or "no change"
        return f"{self.what} {'rises' if self.gain else 'falls'}"

    @property
    def brief(self) -> str:
        return self.text or f"{self.what} {self.before} → {self.after}"

    def told_beside(self, name: str) -> str:
        """With whose it is, unless that is the one already named."""
        return str(self) if self.name in (name, "") else f"{self.name}: {self}"

    def __str__(self) -> str:
        notes = "; ".join(filter(None, (self.working, self.remark)))
        return f"{self.brief} ({notes})" if notes else self.brief


def with_change(character: Character, change: Change, amount: int) -> tuple[Character, Changed]:
    """Dice that total less than 0 change nothing. A loss of coins or AP stops when there are none left."""
    match change.what:
        case "ap":
            return _change_ap(character, step_of(change, amount, character.ap))
        case "gp" | "sp" | "cp" as coin:
            return _change_coins(character, coin, step_of(change, amount, getattr(character.coins, coin)))
        case "adds":
            bonus = limits.ATTRIBUTE.check(character.adds_bonus + step_of(change, amount, character.adds_bonus))
            return character.but(adds_bonus=bonus), _moved(character, "Bonus adds", character.adds_bonus, bonus)
    key = figure_changed(character, change)
    if key == "mr":
        return _change_rating(character, change, amount)
    if key not in character.attributes and change.how == "=":
        added = Changed(name=character.name, what=key.upper(), before="none", after=str(amount), gain=True)
        return character.with_gauge(key, Gauge.full(limits.ATTRIBUTE.check(amount))), added
    gauge, changed = _change_gauge(character, key.upper(), character.gauge(key), change, amount)
    return character.with_gauge(key, gauge), changed


def figure_changed(character: Character, change: Change) -> Attribute | Literal["mr"]:
    """Damage comes off MR where there is one, as does CON for a creature that has none."""
    if change.what == "life" or (change.what == "con" and "con" not in character.attributes):
        return "con" if character.mr is None else "mr"
    return cast(Attribute | Literal["mr"], change.what)


def step_of(change: Change, amount: int, now: int) -> int:
    """By how much a figure moves."""
    steps = {"+": max(0, amount), "-": -max(0, amount), "=": amount - now, "×": now * (amount - 1)}
    return steps.get(change.how, now // 2 - now)


def _change_rating(character: Character, change: Change, amount: int) -> tuple[Character, Changed]:
    assert character.mr is not None
    if change.how == "-":
        amount = min(amount, character.mr.current)
    mr, changed = _change_gauge(character, "MR", character.mr, change, amount)
    limits.MR.check(max(mr.current, mr.max))
    return character.but(mr=mr), changed


def _change_gauge(character: Character, what: str, gauge: Gauge, change: Change, amount: int) -> tuple[Gauge, Changed]:
    moves_if_reached = change.maximum == "moves if reached" or change.how == "×"
    lasting = change.maximum == "moves" or (moves_if_reached and gauge.current >= gauge.max)
    step = limits.ATTRIBUTE.check(step_of(change, amount, gauge.max if lasting else gauge.current))
    remark = ""
    if lasting:
        after = gauge.raised(step)
    elif change.how == "=":
        after = gauge.but(current=amount)
    else:
        after = gauge.changed(step)
        if after.current < gauge.current + step:
            remark = f"stops at its maximum; “max {what.lower()} +1” raises that"
    limits.ATTRIBUTE.check(max(abs(after.current), abs(after.max)))
    shown = (str(gauge), str(after)) if lasting else (str(gauge.current), str(after.current))
    gain = after.current > gauge.current or after.max > gauge.max
    return after, Changed(name=character.name, what=what, before=shown[0], after=shown[1], gain=gain, remark=remark)


def _change_ap(character: Character, step: int) -> tuple[Character, Changed]:
    ap = limits.VALUE.check(max(character.ap + step, character.ap_spent))
    short = "that is all there are to lose" if ap != character.ap + step else ""
    return character.but(ap=ap), _moved(character, "AP", character.ap, ap).but(remark=short)


def _change_coins(character: Character, coin: Coin, step: int) -> tuple[Character, Changed]:
    before, remark = character.coins, ""
    count = limits.VALUE.check(getattr(before, coin) + step)
    owed = Coins().but(**{coin: -step})
    after = before.but(**{coin: count}) if count >= 0 else paid(before, owed.in_copper)
    if after is None:
        after, remark = Coins(), f"{in_coins(owed.in_copper - before.in_copper)} short of {owed}"
    gain = after.in_copper > before.in_copper
    changed = Changed(name=character.name, what="Coins", before=str(before), after=str(after), gain=gain, remark=remark)
    return character.but(coins=after), changed


def _moved(character: Character, what: str, before: int, after: int) -> Changed:
    return Changed(name=character.name, what=what, before=f"{before:,}", after=f"{after:,}", gain=after > before)


def summed(changes: Sequence[Changed]) -> list[Changed]:
    """Many moves of one figure as one, and each other line once."""
    firsts: dict[object, Changed] = {}
    for each in changes:
        key = (each.whose, each.text or each.what)
        earlier = firsts.get(key)
        firsts[key] = (
            each.but(before=earlier.before, working="", remark=each.remark or earlier.remark) if earlier else each
        )
    return list(firsts.values())


def require_changeable(character: Character, change: Change) -> None:
    """Refuse a change to something that the sheet lacks, before its dice are rolled."""
    if change.what == "mr" and character.mr is None:
        raise Refusal(f"{character.name} has no MR. For damage, change CON: con -3.")
    if change.what in (*ATTRIBUTES, "life") and change.how != "=":
        key = figure_changed(character, change)
        if key != "mr" and key not in character.attributes:
            raise Refusal(f"{character.name} has no {key.upper()} on the sheet. Add it with /char edit.")


def with_life_changed(
    character: Character, change: Change, amount: int, switches: Switches, cause: Cause
) -> tuple[Character, Changed]:
    """After damage or healing. Healing magic also tends injuries."""
    if change.how == "+":
        after, changed = with_change(character, change, amount)
        if not (cause.is_magic and after.life):
            return after, changed
        after = after.but(injuries=after_healing_magic(after.injuries, unhurt=after.life.current >= after.life.max))
        return after, changed.but(remark=", ".join(mending(character.injuries, after.injuries)))
    if figure_changed(character, change) == "con" and character.mr:
        return with_change(character, change, amount)
    if cause.recurs or cause.source or character.mr:
        after = wounded(character, amount, switches)
    else:
        after = character.hurt(limits.ATTRIBUTE.check(amount))
    was, now = ((each.life.current if each.life else 0) + each.spare_con for each in (character, after))
    limits.ATTRIBUTE.check(now)
    woke = "wakes" if len(after.effects) < len(character.effects) else ""
    return after, _moved(character, "MR" if character.mr else "CON", was, now).but(remark=woke)


def killed(character: Character, switches: Switches) -> Character:
    if character.d20:
        return character.but(d20=character.d20.but(dead=True))
    if character.mr:
        return character.but(mr=character.mr.but(current=0))
    con = character.gauge("con")
    return character.with_gauge("con", con.but(current=min(con.current, switches.dead_at)))


def require_affordable(character: Character, change: Change, amount: int) -> None:
    if change.how == "-" and change.what == "ap" and amount > (held := character.ap - character.ap_spent):
        raise Refusal(f"{character.name} has only {held:,} AP to lose.")
    if change.how == "-" and change.what in COINS:
        price = Coins().but(**{change.what: amount})
        if price.in_copper > character.coins.in_copper:
            raise Refusal(f"{character.name} cannot pay {price}: the purse holds {character.coins}.")


def by_character(changes: Sequence[Changed]) -> dict[tuple[str, int | None], list[Changed]]:
    """Under each one's name and id. What befalls the whole table has neither."""
    grouped: dict[tuple[str, int | None], list[Changed]] = {}
    for each in changes:
        grouped.setdefault((each.name, each.whose), []).append(each)
    return grouped
