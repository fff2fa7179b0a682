"""Playing a book many times over, to learn how it ends and what kills."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from random import Random

from rules.adventures.book import Book, Place
from rules.adventures.delver import Delver
from rules.adventures.progress import Progress
from rules.adventures.steps import Battle, Trial
from rules.adventures.walker import DEAD, STUCK, PlaceReached, Walker
from rules.base import limits
from rules.base.chance import Ledger
from rules.base.errors import Refusal
from rules.characters.character import Character
from rules.characters.spellbook import Spell
from rules.consequences.reader import Reader
from rules.consequences.tree import Choosing

MOST_STEPS = 1_000


@dataclass
class Findings:
    """Places go by their ids."""

    endings: Counter[str] = field(default_factory=Counter)
    deaths: Counter[str] = field(default_factory=Counter)
    stuck: Counter[str] = field(default_factory=Counter)
    reached: set[str] = field(default_factory=set)

    @property
    def runs(self) -> int:
        return self.endings.total()

    def __add__(self, other: "Findings") -> "Findings":
        counts = (self.endings + other.endings, self.deaths + other.deaths, self.stuck + other.stuck)
        return Findings(*counts, self.reached | other.reached)


class SeededDice:
    def __init__(self, random: Random) -> None:
        self._random = random.random

    def roll(self, count: int, sides: int) -> list[int]:
        return [int(self._random() * sides) + 1 for _ in range(count)]


def playtest(
    book: Book,
    character: Character,
    reader: Reader,
    spells_of: Callable[[Character], Sequence[Spell]],
    seed: int,
    runs: Iterable[int],
) -> Findings:
    """Each run has dice of its own, so that a batch of them comes out the same however it is divided."""
    findings, character, reader = Findings(), character.but(id=1), replace(reader, item=cache(reader.item))
    for run in runs:
        random = Random(f"{seed}/{run}")
        walker = Walker(
            book, Progress(), Delver(character, reader, Ledger(SeededDice(random), limits.VALUE), spells_of)
        )
        ending = _play(walker, random)
        findings.endings[ending] += 1
        if ending in (DEAD, STUCK):
            (findings.deaths if ending == DEAD else findings.stuck)[walker.place.id] += 1
        findings.reached.update(each.place.id for each in walker.delver.told if isinstance(each, PlaceReached))
    return findings


def _play(walker: Walker, random: Random) -> str:
    """It chooses evenly, rolls on its best chance, and fights in melee to the end."""
    walker.start()
    try:
        while walker.steps < MOST_STEPS:
            match node := walker.waits_at:
                case Trial():
                    walker.roll(walker.delver.approaches(node.ask)[0])
                case Battle():
                    walker.fight_to_the_end()
                case Choosing():
                    walker.take_branch(random.choice(walker.options(node)))
                case Place() if ways := [number for number, choice in walker.choices() if choice.leads_to]:
                    walker.choose(random.choice(ways))
                case _:
                    break
    except Refusal:
        return STUCK
    return walker.ending or STUCK
