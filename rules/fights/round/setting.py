"""Consequences within a round. The bot makes any saving roll at once, and leaves to the GM what takes a tap."""

from collections.abc import Iterator

from rules.base import names
from rules.base.errors import Refusal
from rules.characters.character import Character
from rules.consequences.changes import Changed
from rules.consequences.interpreter import Interpreter
from rules.consequences.setting import Cause, Setting
from rules.consequences.tree import Flight, FollowUp, Node
from rules.consequences.wording import worded
from rules.fights.foes import OTHER
from rules.fights.round.scene import Combatant, Scene
from rules.magic.casting import RESISTS, resists
from rules.saves.saving_roll import SaveResult


class RoundSetting(Setting):
    def __init__(self, scene: Scene, source: Combatant, purpose: str, *, is_spell: bool = False) -> None:
        self.scene, self._source, self._is_spell = scene, source, is_spell
        self._by_player = purpose in ("spell", "item") and not source.is_monster
        self.interpreter = Interpreter(self, scene.reader, scene.dice(source, purpose))

    def sheet(self, id: int) -> Character:
        return self.scene.by_id[id].sheet

    def put(self, sheet: Character) -> None:
        self.scene.by_id[sheet.id].put(sheet)

    def everyone(self, cause: Cause, *, for_harm: bool) -> list[int]:
        """Harm is for the other side of the melee, and anything else for one's own."""
        if cause.recurs:
            return [cause.subject]
        side = OTHER[self._source.side] if for_harm else self._source.side
        reached = [each for each in self.scene.members(self._source.melee, side) if each.stands]
        return [each.id for each in reached if not self.why_immune(each)]

    def called(self, name: str, cause: Cause) -> list[int]:
        if not self._source.is_monster or cause.recurs:
            raise Refusal(f"Only a foe's trait can name whom it falls on, and this names {name}.")
        return [names.find(name, self.scene.everyone, "fighter").sheet.id]

    def why_immune(self, who: Combatant) -> str:
        if not self._is_spell:
            return ""
        if who.traits.immune_to_spells:
            return "it is immune to spells"
        return RESISTS if resists(who.fighter.sheet, self._source.fighter.sheet, self.scene.switches) else ""

    def take_over(self, node: Node, cause: Cause) -> bool:
        who = self.scene.by_id[cause.subject]
        if isinstance(node, Flight):
            who.flee()
            self.interpreter.tell(cause.subject, "flees")
        elif not isinstance(node, FollowUp):
            self.scene.leave_to_gm(who, f"faces: {worded((node,))}", victim=who, proposal=worded((node,)))
        return not isinstance(node, FollowUp)

    def past_armour(self, id: int, damage: int) -> int:
        return damage - self.scene.by_id[id].absorb(damage)

    def rolled(self, id: int, result: SaveResult, cause: Cause) -> None:
        if not cause.recurs:
            self.scene.reward(self.scene.by_id[id], result, "saving roll", by_player=self._by_player)

    def victims(self) -> Iterator[tuple[Combatant, Changed]]:
        return ((self.scene.by_id[each.whose], each) for each in self.interpreter.changes if each.whose is not None)

    def tell_remarks(self) -> None:
        for remark in self.interpreter.remarks:
            self.scene.tell(self._source, "has something that could not be applied", remark)

    def tell_all(self) -> None:
        """Make an event of each change, with the figures where a foe's can be hidden, and count the damage."""
        for who, change in self.victims():
            who.afflicted += max(0, -change.points)
            told = f"takes {change.without_figures}" if change.points < 0 else change.without_figures
            self.scene.tell(who, told, "" if str(change) == told else str(change).removeprefix(told).strip())
        self.tell_remarks()
