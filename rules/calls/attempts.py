"""A roll together with all that came of it, in a form that can be kept and shown again."""

from rules.base.values import RecordId, Value
from rules.consequences.changes import Changed
from rules.consequences.stakes import Stakes
from rules.feats.offers import Offer, Terms
from rules.saves.awards import Award
from rules.saves.saving_roll import SaveResult, deciding
from rules.table.switches import Importance


class Owed(Value):
    """Stakes that are to fall on a character."""

    stakes: Stakes
    character: RecordId
    terms: Terms = Terms()
    """What any roll that they lead to counts for."""
    by_gm: bool = True
    is_hidden: bool = False


class Attempt(Value):
    """One roller's go at one challenge."""

    name: str
    results: tuple[SaveResult, ...]
    importance: Importance | None = None
    """None where it counts for nothing: the table has no importance, or no AP are booked."""
    task: str = ""
    award: Award | None = None
    told: str = ""
    """What the stakes said would happen."""
    changes: tuple[Changed, ...] = ()
    remarks: tuple[str, ...] = ()
    follow_up: RecordId | None = None
    """The hidden roll that a secret one led to, in release 0.1.0."""
    outright: str = ""
    """What happened, when it took no roll and so has no `results`: `clears it`."""
    basis: str = ""
    """How a feat's level came about."""
    effect: str = ""
    """What a feat did, to follow the verdict: `takes 7`."""
    offer: Offer | None = None
    character: RecordId | None = None
    for_gm: tuple[str, ...] = ()
    """What its stakes left for the GM to apply."""
    applies: str = ""
    """How its stakes were read, where no card showed that beforehand."""
    pending: tuple[Owed, ...] = ()
    """What a secret roll will bring once it is revealed."""

    @property
    def result(self) -> SaveResult:
        return deciding(self.results)

    @property
    def made(self) -> bool:
        return not self.results or self.result.made

    @property
    def headline(self) -> str:
        """`Fang makes it by 2: Yes`."""
        if not self.results:
            return f"{self.name} {self.outright}"
        return f"{self.name} {self.result.verdict}" + (
            f" and {self.effect}" if self.effect else f": {self.result.prompt}"
        )

    def __str__(self) -> str:
        rolls = " and ".join(map(str, self.results)) or self.outright
        parts = [
            f"{self.name} {rolls}" + (self.effect and f" and {self.effect}"),
            self.task,
            str(self.award or ""),
            *(each.told_beside(self.name) for each in self.changes),
        ]
        return ". ".join(filter(None, parts))


class Attempts(Value):
    attempts: tuple[Attempt, ...]


class Throw(Value):
    """One expression of a plain roll, in words."""

    headline: str
    echo: str
    working: str
    sixes: int | None = None
    comment: str = ""

    def __str__(self) -> str:
        return f"{self.echo} = {self.headline}" + (f" ({self.comment})" if self.comment else "")


class DiceRolled(Value):
    name: str
    throws: tuple[Throw, ...]
    hints: tuple[str, ...] = ()
