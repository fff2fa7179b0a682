"""Time passing for a character: whatever recurs falls due, and whatever is timed wears off."""

from rules.base import limits
from rules.base.names import names_of
from rules.characters.character import Character
from rules.characters.health.effects import Effect, Recurrence
from rules.consequences.changes import Changed
from rules.consequences.interpreter import Interpreter
from rules.consequences.setting import Cause
from rules.consequences.tree import PICKED, Change

RECURRENCES = limits.Limit(2_000, "one command works out at most {} recurrences of conditions that roll or vary")


class Timekeeper:
    """Passes time for any number of characters, within one budget."""

    def __init__(self, interpreter: Interpreter) -> None:
        self._interpreter, self._setting = interpreter, interpreter.setting
        self._left = RECURRENCES.most

    def pass_for(self, id: int, rounds: int) -> None:
        """Nothing recurs for the dead."""
        while rounds > 0 and (sheet := self._setting.sheet(id)).all_effects:
            is_alive = sheet.condition(self._interpreter.switches) != "dead"
            recurs = [(effect, each) for effect in sheet.all_effects for each in effect.recurs if is_alive]
            step = min([rounds, *(effect.rounds for effect in sheet.effects if effect.rounds is not None)])
            if recurs and not self._is_steady(recurs):
                recurs = self._within_budget(sheet, recurs)
                step = min([step, *(each.due for _, each in recurs)])
            step = max(1, step)
            self._step(id, step, recurs)
            rounds -= step

    def _is_steady(self, recurs: list[tuple[Effect, Recurrence]]) -> bool:
        """Whether many recurrences are one of that many times the size, as with `con -1 each round`."""
        node, *others = (node for _, each in recurs for node in self._interpreter.reader.consequence(each.does))
        if others or not isinstance(node, Change):
            return False
        return node.amount.isdecimal() and node.how in ("+", "-") and not node.less_armour and node.what not in PICKED

    def _within_budget(
        self, sheet: Character, recurs: list[tuple[Effect, Recurrence]]
    ) -> list[tuple[Effect, Recurrence]]:
        self._left -= len(recurs)
        if self._left >= 0:
            return recurs
        remark = f"That is too long to work out {names_of(effect for effect, _ in recurs)} for {sheet.name}"
        self._interpreter.remarks.append(f"{remark}. The rest of it is for the GM.")
        return []

    def _step(self, id: int, rounds: int, recurs: list[tuple[Effect, Recurrence]]) -> None:
        """What has run out goes first, so that a condition given by what recurs is not a round old at once."""
        interpreter, before = self._interpreter, self._setting.sheet(id)
        self._setting.put(before.after_rounds(rounds))
        for effect, each in recurs:
            if rounds >= each.due:
                told = len(interpreter.changes)
                cause = Cause(id, scale=1 + (rounds - each.due) // each.every, recurs=True)
                interpreter.apply(interpreter.reader.consequence(each.does), cause)
                interpreter.changes[told:] = [_blamed(change, effect) for change in interpreter.changes[told:]]
        for effect in before.effects:
            if effect.rounds is not None and effect.rounds <= rounds and effect.dice_factor == 1:
                interpreter.tell(
                    id, f"is no longer {effect.name}" if effect.is_a_state else f"no longer has {effect.name}"
                )


def _blamed(change: Changed, effect: Effect) -> Changed:
    return change.but(remark="; ".join(filter(None, (effect.name if effect.named else "", change.remark))))
