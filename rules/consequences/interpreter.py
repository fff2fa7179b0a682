"""The one interpreter of consequences."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import singledispatchmethod
from math import prod
from typing import TypeVar

from rules.base.attributes import ATTRIBUTES
from rules.base.chance import Dice
from rules.base.errors import Refusal
from rules.base.names import names_of
from rules.characters.character import Character
from rules.characters.gear.inventory import belongings, gained, without
from rules.characters.health.ability import PASSIVE, why_helpless
from rules.characters.health.effects import Effect
from rules.characters.health.rest import LONGEST
from rules.consequences.changes import (
    Changed,
    figure_changed,
    killed,
    require_affordable,
    require_changeable,
    with_change,
    with_life_changed,
)
from rules.consequences.conditions import account_of, afflicted, cured, recurrence_of, with_boon, without_namesake
from rules.consequences.predicates import holds, is_called
from rules.consequences.reader import Reader
from rules.consequences.setting import Cause, Setting
from rules.consequences.tree import (
    ALL_LOST,
    PICKED,
    ROUNDS_IN,
    VARIABLE,
    Change,
    Compared,
    Condition,
    Conditional,
    Consequence,
    Cure,
    Death,
    FollowUp,
    Gear,
    Node,
    Predicate,
    Recurring,
    Share,
    Span,
    Upon,
    is_harmful,
)
from rules.saves.saving_roll import Save, deciding, prospect
from rules.table.switches import Switches

T = TypeVar("T")


class Interpreter:
    """Applies consequences in a setting, and keeps an account of what they did.

    A part that cannot be met is noted in `remarks`, and the rest go on. It is refused instead for as long as
    `may_refuse` says so, which must end with the first die: a die that was drawn stands.
    """

    def __init__(
        self, setting: Setting, reader: Reader, dice: Dice, may_refuse: Callable[[], bool] = lambda: False
    ) -> None:
        self.setting, self.reader, self.dice, self.switches = setting, reader, dice, reader.switches
        self.may_refuse = may_refuse
        self.changes: list[Changed] = []
        self.remarks: list[str] = []

    def one_of(self, things: Sequence[T]) -> T:
        """At random, by a die with as many sides."""
        return things[self.dice.roll(1, len(things))[0] - 1] if len(things) > 1 else things[0]

    def apply(self, consequence: Consequence, cause: Cause) -> None:
        for node in consequence:
            try:
                self._do(node, cause)
            except Refusal as refusal:
                if self.may_refuse():
                    raise
                if (remark := f"Not applied: {refusal.message}") not in self.remarks:
                    self.remarks.append(remark)

    def tell(self, id: int, text: str, working: str = "", *, gain: bool = False) -> None:
        name = self.setting.sheet(id).name
        self.changes.append(Changed(name=name, what="", text=text, working=working, gain=gain, whose=id))

    def amount(self, text: str, cause: Cause) -> tuple[int, str]:
        """What an amount comes to, and its working."""
        sheet = cause.source or self.setting.sheet(cause.subject)
        known = {"miss": cause.miss, "margin": cause.margin, "level": sheet.level}
        figures = VARIABLE.sub(lambda name: str(known.get(name[0], name[0])), text)
        # `(level)d6` has become `(3)d6`, which reads better as `3d6`.
        rolled = self.reader.roll(re.sub(r"(?<![\w)])\(([1-9]\d*)\)(?=d)", r"\1", figures), sheet, self.dice)
        if rolled.echo == str(rolled.total) or text in known:
            return rolled.total, ""
        return rolled.total, rolled.echo if rolled.working == rolled.echo else f"{rolled.echo}: {rolled.working}"

    def rounds_in(self, span: Span, cause: Cause) -> tuple[int, str]:
        count, working = self.amount(span.amount, cause)
        return LONGEST.check(max(1, count) * ROUNDS_IN[span.unit]), working

    def settled(self, consequence: Consequence, cause: Cause) -> tuple[Consequence, str]:
        """With its amounts worked out, and their working, for a target that has no sheet to apply it to."""
        parts, workings = [], []
        for node in consequence:
            working = ""
            if isinstance(node, Upon) and node.whom == "target":
                inner, working = self.settled(node.parts, cause)
                node = replace(node, parts=inner)
            elif isinstance(node, Change) and node.amount not in ("", ALL_LOST):
                amount, working = self._amount_of(node, cause)
                node = replace(node, amount=str(max(0, amount)), per="")
            elif isinstance(node, Conditional) and isinstance(node.test, Compared):
                amount, working = self.amount(node.test.amount, cause)
                node = replace(node, test=replace(node.test, amount=str(amount)))
            parts.append(node)
            workings.append(working)
        return tuple(parts), ", ".join(filter(None, workings))

    def holds(self, test: Predicate, cause: Cause) -> bool:
        return holds(test, self.setting.sheet(cause.subject), self.switches, lambda text: self.amount(text, cause)[0])

    @singledispatchmethod
    def _do(self, node: Node, cause: Cause) -> None:
        """A choice, a fall, flight, a random table and the passing of time are the setting's."""
        self.setting.take_over(node, cause)

    @_do.register
    def _change(self, change: Change, cause: Cause) -> None:
        for each in self._singly(change, cause):
            before = self.setting.sheet(cause.subject)
            require_changeable(before, each)
            amount, working = self._amount_of(each, cause)
            if each.what in ("life", "con", "mr") and each.how in ("+", "-") and each.maximum == "stays":
                changed = self._life(each, amount, cause)
            else:
                if cause.recurs and each.how == "-" and each.what in before.attributes:
                    amount = min(amount, before.gauge(each.what).current)
                after, changed = with_change(before, each, amount)
                if cause.is_voluntary and self.may_refuse():
                    require_affordable(before, each, amount)
                self.setting.put(after)
            self._note(before, changed, working)

    def _singly(self, change: Change, cause: Cause) -> list[Change]:
        """With any rule for picking an attribute followed."""
        if change.what not in PICKED:
            return [change]
        sheet = self.setting.sheet(cause.subject)
        keys = [key for key in ATTRIBUTES if key in sheet.attributes]
        if not keys:
            raise Refusal(f"{sheet.name} has no attributes on the sheet.")
        if change.what == "a random attribute":
            keys = [self.one_of(keys)]
        elif change.what != "all attributes":
            keys = [(max if change.what == "highest attribute" else min)(keys, key=sheet.value)]
        return [replace(change, what=key) for key in keys]

    def _amount_of(self, change: Change, cause: Cause) -> tuple[int, str]:
        sheet = self.setting.sheet(cause.subject)
        if change.how == "halve":
            return 0, "halved"
        if change.amount == ALL_LOST:
            key = figure_changed(sheet, change)
            gauge = sheet.mr if key == "mr" else sheet.gauge(key)
            return gauge.max - gauge.current if gauge else 0, ""
        level = (cause.source or sheet).level
        times = {"": 1, "miss": cause.miss, "margin": cause.margin, "level": level}[change.per]
        scale = cause.scale if change.how in ("+", "-") else 1
        has_dice = "d" in VARIABLE.sub("", change.amount)
        rolls = [self.amount(change.amount, cause) for _ in range(times if has_dice else 1)]
        if not has_dice:
            scale *= times
        total = sum(amount for amount, _ in rolls)
        working = (
            f"{len(rolls):,} rolls of {change.amount}: {total:,}" if len(rolls) > 6 else ", ".join(w for _, w in rolls)
        )
        return total * scale, f"{working}, × {scale:,}" if working and scale != 1 else working

    def _life(self, change: Change, amount: int, cause: Cause) -> Changed:
        """Damage and healing, which armour, spare CON and the setting all have a say in."""
        id, amount, remarks = cause.subject, max(0, amount), []
        if change.less_armour:
            stopped = amount - (amount := self.setting.past_armour(id, amount))
            remarks.append(f"armour stops {stopped:,}")
        before = self.setting.sheet(id)
        points = amount if change.how == "+" else -amount
        if (text := self.setting.change_life(id, change.what, points, cause)) is not None:
            return Changed(name=before.name, what="", text=text, gain=points > 0, remark="; ".join(remarks))
        after, changed = with_life_changed(before, change, amount, self.switches, cause)
        self.setting.put(after)
        return changed.but(points=points, remark="; ".join(filter(None, (*remarks, changed.remark))))

    def _note(self, before: Character, changed: Changed, working: str = "") -> None:
        after = self.setting.sheet(before.id)
        remarks = [changed.remark]
        if (condition := after.condition(self.switches)) != before.condition(self.switches):
            remarks.append(f"{after.name} is {'up again' if condition == 'up' else condition}")
        self.changes.append(changed.but(whose=before.id, working=working, remark="; ".join(filter(None, remarks))))

    @_do.register
    def _condition(self, condition: Condition, cause: Cause) -> None:
        sheet = self.setting.sheet(cause.subject)
        name = condition.name or cause.name
        if condition.name:
            sheet = without_namesake(sheet, name)
        effect, workings = Effect(name=name, named=bool(name), for_the_fight=condition.duration == "for the fight"), []
        for part in condition.parts:
            if isinstance(part, Recurring):
                effect = effect.but(recurs=(*effect.recurs, recurrence_of(part)))
                continue
            for each in self._singly(part, cause):
                amount, working = self._amount_of(each, cause)
                effect = with_boon(effect, each, amount, sheet)
                workings.append(working)
        if isinstance(condition.duration, Span):
            rounds, working = self.rounds_in(condition.duration, cause)
            effect = effect.but(rounds=rounds)
            workings.append(working)
        effect = effect.but(name=name or ", ".join(effect.does) or "no change", weapon=cause.weapon)
        before = self.setting.sheet(cause.subject)
        self.setting.put(after := afflicted(before, effect))
        self._note(
            before,
            account_of(before, after, is_boon=not (condition.name or effect.is_a_state)),
            ", ".join(filter(None, workings)),
        )

    @_do.register
    def _cure(self, cure: Cure, cause: Cause) -> None:
        after, lifted = cured(self.setting.sheet(cause.subject), cure.name)
        self.setting.put(after)
        self.tell(cause.subject, f"is rid of {names_of(lifted)}", gain=True)

    @_do.register
    def _gear(self, gear: Gear, cause: Cause) -> None:
        sheet = self.setting.sheet(cause.subject)
        count, working = self.amount(gear.count, cause)
        if count < 1:
            raise Refusal(f"That comes to no {gear.item}.")
        if gear.gained:
            item = self.reader.item(gear.item)
            item = item.but(count=item.count * count)
            self.setting.put(gained(sheet, item))
            self.tell(cause.subject, f"gains {item.times(item.count)}", working, gain=True)
            return
        owned = [item for item in belongings(sheet) if is_called(gear.item, item.name)]
        if not owned:
            raise Refusal(f"{sheet.name} has no {gear.item} to lose.")
        item = min(owned, key=lambda each: (len(each.name), each.is_in_use))
        self.setting.put(without(sheet, item, min(count, item.count)))
        self.tell(cause.subject, f"loses {item.times(min(count, item.count))}", working)

    @_do.register
    def _share(self, share: Share, cause: Cause) -> None:
        """What will not divide goes to whoever the consequence is for."""
        sharers = self._everyone(cause, for_harm=False)
        total, working = self.amount(share.amount, cause)
        each, odd = divmod(max(0, total), len(sharers))
        lucky = cause.subject if cause.subject in sharers else sharers[0]
        for id in sharers:
            before = self.setting.sheet(id)
            after, changed = with_change(before, Change(share.coin, "+"), each + odd if id == lucky else each)
            self.setting.put(after)
            remark = f"with the odd {odd:,}" if odd and id == lucky else ""
            self._note(before, changed.but(remark=remark), working if id == sharers[0] else "")

    @_do.register
    def _death(self, _: Death, cause: Cause) -> None:
        self.setting.put(killed(self.setting.sheet(cause.subject), self.switches))
        self.tell(cause.subject, "dies")

    @_do.register
    def _conditional(self, conditional: Conditional, cause: Cause) -> None:
        self.apply(conditional.then if self.holds(conditional.test, cause) else conditional.otherwise, cause)

    @_do.register
    def _upon(self, upon: Upon, cause: Cause) -> None:
        match upon.whom:
            case "named":
                subjects = self.setting.called(upon.name, cause)
            case "self":
                subjects = [cause.source.id if cause.source else cause.subject]
            case "target":
                subjects = [cause.subject if cause.target is None else cause.target]
            case _:
                subjects = self._everyone(cause, for_harm=is_harmful(upon.parts))
        if upon.whom == "a random delver":
            subjects = [self.one_of(subjects)]
        for id in subjects:
            self.apply(upon.parts, replace(cause, subject=id))

    def _everyone(self, cause: Cause, *, for_harm: bool) -> list[int]:
        if everyone := self.setting.everyone(cause, for_harm=for_harm):
            return everyone
        raise Refusal("There is nobody in play for that to fall on.")

    @_do.register
    def _follow_up(self, roll: FollowUp, cause: Cause) -> None:
        """Made at once, it is on the best chance. The helpless miss whatever takes doing."""
        sheet = self.setting.sheet(cause.subject)
        if sheet.condition(self.switches) == "dead" or self.setting.take_over(roll, cause):
            return
        options = [each for each in roll.options if can_roll(sheet, each.saves, self.switches)]
        if not options:
            reason = why_helpless(sheet, self.switches) or "lacks the attribute"
            self.tell(cause.subject, f"{reason}, and misses {roll.options[0].label}")
            self.apply(roll.missed, replace(cause, miss=1, margin=0))
            return
        prospects = ([prospect(save, sheet, self.switches) for save in each.saves] for each in options)
        results = tuple(
            each.roll(self.dice) for each in max(prospects, key=lambda rolls: prod(each.chance for each in rolls))
        )
        for each in results:
            self.setting.rolled(cause.subject, each, cause)
            self.tell(cause.subject, f"{each.verdict} on {each.save.label}", each.working)
        result = deciding(results)
        after = replace(cause, miss=result.missed_by, margin=max(0, result.margin))
        self.apply(roll.made if result.made else roll.missed, after)


def can_roll(sheet: Character, saves: Sequence[Save], switches: Switches) -> bool:
    attributes = [attribute for save in saves for attribute in save.attributes]
    is_passive = all(attribute in PASSIVE for attribute in attributes)
    is_on_the_sheet = all(any(map(sheet.has, save.attributes)) for save in saves)
    return is_on_the_sheet and (is_passive or not why_helpless(sheet, switches))
