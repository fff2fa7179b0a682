"""Consequences at the table, outside a round: whom they may touch, and what waits for a tap."""

from collections.abc import Sequence
from dataclasses import dataclass

from grammar.consequences.powers import without_secrets
from play.consequences.clock import move_clock
from play.engine.game import Game
from play.engine.handlers import Notice, require_system
from play.engine.systems import acting_or_run, change_hit_points, is_engaged, is_veiled, monsters, save_sheet
from play.engine.users.rights import controls, require_consent
from rules.base import limits, names
from rules.base.durations import in_units
from rules.base.errors import Refusal
from rules.base.values import Record
from rules.calls.call import Call
from rules.characters.adds import protection
from rules.characters.character import Character
from rules.consequences.actions import Impose
from rules.consequences.changes import Changed, by_character, summed
from rules.consequences.interpreter import Interpreter, can_roll
from rules.consequences.passing import Timekeeper
from rules.consequences.records import Dilemma
from rules.consequences.setting import Cause, Setting
from rules.consequences.stakes import Stakes
from rules.consequences.tree import (
    Choosing,
    Consequence,
    Falling,
    FollowUp,
    Node,
    Passing,
    TableRoll,
    Upon,
    What,
    is_for_the_table,
    is_harmful,
    needs_a_subject,
    nodes_of,
)
from rules.consequences.wording import worded
from rules.feats.kinds import Drop, figure
from rules.feats.offers import Offer, Terms
from rules.saved.actions import FightRolled
from rules.saved.entries import Saved, TableRow

NOBODY = 0
"""The subject of a consequence that names its own, such as `all: 2 damage` or `pass 2 turns`."""
IMPOSE = "Apply a consequence (GM)"
MOST_TOLD_APART = 8
CHAINS = limits.Limit(10, "random tables chain at most {} deep")
TABLE_ROLLS = limits.Limit(100, "one command rolls on random tables at most {} times")
WAITING = limits.Limit(25, "one command posts at most {} follow-up rolls, choices and falls")


class TableSetting(Setting):
    """`by_gm` says whose words are being applied. A player's reach no further than the player could."""

    def __init__(self, game: Game, *, by_gm: bool, terms: Terms | None = None, may_refuse: bool = False) -> None:
        self.game, self.by_gm, self.terms = game, by_gm, terms or Terms()
        self.interpreter = Interpreter(self, game.reader, game.dice, lambda: may_refuse and is_undrawn(game))
        self.timekeeper = Timekeeper(self.interpreter)
        self._time_passed = 0
        self._tables: list[Saved] = []
        self._depth = self._table_rolls = 0

    async def apply(self, consequence: Consequence, *causes: Cause) -> None:
        """For each cause in turn. What is for the whole table happens only once."""
        if any(isinstance(node, TableRoll) for node in nodes_of(consequence)):
            await self.load_tables()
        for cause in causes:
            self.interpreter.apply(consequence, cause)
            consequence = tuple(node for node in consequence if not is_for_the_table(node))
        await self.move_clock()

    async def move_clock(self) -> None:
        rounds, self._time_passed = self._time_passed, 0
        await move_clock(self.game, rounds)

    async def load_tables(self) -> None:
        here = (each for each in await self.game.every(Saved) if each.channel in (None, self.game.actor.channel))
        self._tables = [each for each in here if each.rows and (self.by_gm or self._is_players(each))]

    def _is_players(self, saved: Saved) -> bool:
        owner = self.game.get(Character, saved.character) if saved.character else None
        return controls(self.game, owner) if owner else bool(saved.shared)

    def require_rights(self, consequence: Consequence) -> None:
        """Before any die: a player's words harm someone else's character only with their tap or the GM's."""
        for node in nodes_of(consequence) if not self.by_gm else ():
            if isinstance(node, Upon) and node.whom == "named":
                acting_or_run(self.game, node.name)
            elif isinstance(node, Upon) and node.whom in ("all", "a random delver") and is_harmful(node.parts):
                for each in self.game.party:
                    require_consent(self.game, each.owner, f"bring harm on {each.name}")

    def sheet(self, id: int) -> Character:
        if id == NOBODY:
            return Character(name="Nobody")
        sheet = self.game.get(Character, id) if id > 0 else next((e for e in monsters(self.game) if e.id == id), None)
        if sheet is None:
            raise Refusal("Whoever that was for is no longer at the table.")
        return sheet

    def put(self, sheet: Character) -> None:
        if sheet.id == NOBODY:
            raise Refusal("Say who this is for.")
        if sheet != self.sheet(sheet.id):
            save_sheet(self.game, sheet)

    def everyone(self, cause: Cause, *, for_harm: bool) -> list[int]:
        if cause.recurs:
            return [cause.subject]
        return [each.id for each in self.game.party if not for_harm or self._may_touch(each)]

    def called(self, name: str, cause: Cause) -> list[int]:
        sheet = names.find(name, people_at(self.game), "character")
        if sheet.id != cause.subject and (cause.recurs or not self._may_touch(sheet)):
            raise Refusal(f"{sheet.name} is someone else's, so that takes their player or the GM.")
        return [sheet.id]

    def _may_touch(self, sheet: Character) -> bool:
        game = self.game
        return self.by_gm or sheet.owner == game.actor.user or bool(game.consent & {sheet.owner, *game.table.gms})

    def past_armour(self, id: int, damage: int) -> int:
        return max(0, damage - protection(self.sheet(id), self.game.switches))

    def change_life(self, id: int, what: What, points: int, cause: Cause) -> str | None:
        return change_hit_points(self.game, self.sheet(id), points) if what == "life" else None

    def take_over(self, node: Node, cause: Cause) -> bool:
        match node:
            case FollowUp():
                return self._call(node, cause)
            case TableRoll():
                self.roll_on(names.find(node.table, self._tables, "random table"), cause)
            case Passing():
                self._pass(node, cause)
            case Choosing():
                options = tuple(map(worded, node.options))
                chooser, channel = self._player(cause, node), self.game.actor.channel
                self._post(
                    Dilemma(
                        character=chooser,
                        channel=channel,
                        options=options,
                        miss=cause.miss,
                        margin=cause.margin,
                        by_gm=self.by_gm,
                    )
                )
                self.interpreter.tell(chooser, "has a choice to make")
            case Falling():
                require_system(self.game, "tnt", "/fall")
                faller, drop = self._player(cause, node), Drop(feet=node.feet)
                self._post(Offer(character=faller, terms=self.terms.but(task=""), choices=(drop,)))
                self.interpreter.tell(faller, f"faces a fall of {figure(node.feet)} ft")
            case _:
                raise Refusal("Only a spell, an item or a trait makes someone flee. The GM can use /fight remove.")
        return True

    def _player(self, cause: Cause, node: Node) -> int:
        if cause.subject <= 0 or self.sheet(cause.subject).condition(self.game.switches) == "dead":
            raise Refusal(f"“{worded((node,))}” is for a living character.")
        return cause.subject

    def _post(self, record: Record) -> None:
        WAITING.check(len(self.game.to_post) + 1)
        self.game.to_post.add(self.game.add(record).id)

    def _call(self, roll: FollowUp, cause: Cause) -> bool:
        """A character's own roll gets a card. One that a spell, a condition or a crowd brings is made at once."""
        game, sheet = self.game, self.sheet(cause.subject)
        require_system(game, "tnt", "/roll for the save, and then /adjust")
        is_forced = cause.recurs or cause.source is not None or len(game.to_post) >= WAITING.most
        if is_forced or sheet.id <= 0 or not any(can_roll(sheet, each.saves, game.switches) for each in roll.options):
            return False
        task = self.terms.task
        call = Call(
            channel=game.actor.channel,
            options=roll.options,
            importance=self.terms.importance,
            task=f"After: {task}" if task and not task.startswith("After: ") else task,
            success=Stakes.of(roll.made),
            failure=Stakes.of(roll.missed),
            called=(sheet.id,),
            own=not self.by_gm,
        )
        self._post(call)
        return True

    def _pass(self, passing: Passing, cause: Cause) -> None:
        if cause.recurs:
            raise Refusal("Time cannot pass within a condition.")
        rounds, working = self.interpreter.rounds_in(passing.span, cause)
        self.interpreter.changes.append(
            Changed(name="", what="", text=f"Time passes: {in_units(rounds)}", working=working)
        )
        fighting = monsters(self.game) if self.by_gm else []
        for each in (*self.game.party, *fighting):
            if self.by_gm or not is_engaged(self.game, each):
                self.timekeeper.pass_for(each.id, rounds)
        self._time_passed += rounds

    def roll_on(self, table: Saved, cause: Cause) -> tuple[int, TableRow | None]:
        """The row is applied in turn. Foes, and what was not read, wait for the GM."""
        CHAINS.check(self._depth + 1)
        self._table_rolls = TABLE_ROLLS.check(self._table_rolls + 1)
        total, working = self.interpreter.amount(table.text, cause)
        row = table.row_for(total)
        said = without_secrets(row.text) if row else "no row has that"
        if row and row.foes:
            said = "an encounter"
            self.game.afterwards.append(
                Notice(
                    "",
                    [f"{table.name} brings an encounter."],
                    offers={"Start the fight (GM)": FightRolled(table.id, total)},
                )
            )
        self.interpreter.changes.append(
            Changed(name="", what="", text=f"{table.name}, {total}: {said}", working=working)
        )
        if row:
            self.apply_row(row, cause)
        return total, row

    def apply_row(self, row: TableRow, cause: Cause) -> None:
        consequence = row.stakes.consequence(self.interpreter.reader)
        unapplied = list(row.stakes.for_gm)
        if cause.subject == NOBODY and needs_a_subject(consequence):
            unapplied, consequence = [row.stakes.wording, *unapplied], ()
        self._depth += 1
        self.interpreter.apply(consequence, cause)
        self._depth -= 1
        if unapplied:
            lines = [f"For the GM: {without_secrets(each)}" for each in unapplied]
            self.game.afterwards.append(Notice("", lines, offers={IMPOSE: Impose(max(NOBODY, cause.subject))}))

    def account(self) -> "Adjusted":
        """What has happened, logged. Figures of a hidden foe go neither into the log nor into a public card."""
        game, changes = self.game, self.interpreter.changes
        changes = summed(changes) if len(changes) > MOST_TOLD_APART else changes
        veiled = {each.id for each in monsters(game) if is_veiled(game, each)}
        for (name, id), own in by_character(changes).items():
            told = ", ".join(map(str, own))
            game.log(f"The GM adjusts {name}" if id in veiled else f"{name}: {told}".removeprefix(": "))
        if not self.by_gm and any(change.gain for change in changes):
            game.allow_veto()
        return Adjusted(changes, self.interpreter.remarks, private=any(each.whose in veiled for each in changes))


@dataclass(frozen=True)
class Adjusted:
    changes: Sequence[Changed]
    remarks: Sequence[str] = ()
    private: bool = False
    title: str = ""


def is_undrawn(game: Game) -> bool:
    """Whether a refusal now would take back no die."""
    return game.rehearsing or not game.dice.faces


def people_at(game: Game) -> list[Character]:
    return [*game.characters, *monsters(game)]
