"""What a run remembers, as it is being changed, and the tests that ask about it."""

import operator
from collections.abc import Callable

from rules.adventures.progress import Progress
from rules.adventures.steps import BookTest, CameFrom, Combined, Count, Counted, Flagged, SetFlag, Visited
from rules.base import limits
from rules.consequences.tree import Predicate

_SIGNS = {"<": operator.lt, "<=": operator.le, "=": operator.eq, ">=": operator.ge, ">": operator.gt}


class Memory:
    def __init__(self, progress: Progress) -> None:
        self.came_from = progress.came_from
        self.visited = dict.fromkeys(progress.visited)
        self.flags = set(progress.flags)
        self.counters = dict(progress.counters)
        self.done = set(progress.done)

    def written_to(self, progress: Progress) -> Progress:
        return progress.but(
            came_from=self.came_from,
            visited=tuple(self.visited),
            flags=tuple(sorted(self.flags)),
            counters=dict(self.counters),
            done=tuple(sorted(self.done)),
        )

    def leave(self, place: str) -> None:
        """A place counts as visited once it has been left, so that its own steps can tell a first visit."""
        self.visited[place] = None

    def flag(self, step: SetFlag) -> None:
        self.flags = self.flags | {step.name} if step.on else self.flags - {step.name}

    def count(self, step: Count, amount: int) -> None:
        now = self.counters.get(step.name, 0)
        self.counters[step.name] = limits.VALUE.check({"+": now + amount, "-": now - amount, "=": amount}[step.how])

    def holds(self, test: BookTest, on_the_sheet: Callable[[Predicate], bool]) -> bool:
        match test:
            case Visited(place):
                return place in self.visited
            case CameFrom(place):
                return place == self.came_from
            case Flagged(name, otherwise):
                return name in self.flags or bool(self.counters.get(name) or (otherwise and on_the_sheet(otherwise)))
            case Counted(name, sign, amount):
                return bool(_SIGNS[sign](self.counters.get(name, 0), amount))
            case Combined("and", tests):
                return all(self.holds(each, on_the_sheet) for each in tests)
            case Combined(how, tests):
                return any(self.holds(each, on_the_sheet) for each in tests) == (how == "or")
        return on_the_sheet(test)
