"""What a dice expression says. These values are shared through a cache, and never change."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from rules.dice.shortcuts import Shortcut

Kind = Literal["plain", "fudge", "d66", "berserk"]
Keeping = Literal["kh", "kl", "dh", "dl"]
_D66 = tuple(10 * tens + units for tens in range(1, 7) for units in range(1, 7))


@dataclass(frozen=True, slots=True)
class Selector:
    """The faces that a modifier acts on: `6`, `<3`, `>=5`."""

    comparison: str
    face: int

    def matches(self, face: int) -> bool:
        return COMPARISONS[self.comparison](face, self.face)


COMPARISONS: dict[str, Callable[[int, int], bool]] = {
    "=": int.__eq__,
    "<": int.__lt__,
    "<=": int.__le__,
    ">": int.__gt__,
    ">=": int.__ge__,
}


@dataclass(frozen=True, slots=True)
class Keep:
    """Keep, or drop, the highest or lowest few."""

    how: Keeping
    count: int

    def kept(self, rolled: int) -> slice:
        """Which of `rolled` dice stay, counting from the lowest."""
        count = min(self.count, rolled)
        low = {"kh": rolled - count, "dl": count}.get(self.how, 0)
        return slice(low, {"kl": count, "dh": rolled - count}.get(self.how, rolled))


@dataclass(frozen=True, slots=True)
class Again:
    """Faces that bring another die: as well (`e`), instead until none shows (`rr`), or instead once (`ro`)."""

    how: Literal["e", "rr", "ro"]
    on: tuple[Selector, ...]

    def matches(self, face: int) -> bool:
        return any(selector.matches(face) for selector in self.on)


@dataclass(frozen=True, slots=True)
class Clamp:
    how: Literal["mi", "ma"]
    face: int

    def of(self, face: int) -> int:
        return max(face, self.face) if self.how == "mi" else min(face, self.face)


Modifier = Keep | Again | Clamp


@dataclass(frozen=True, slots=True)
class Pool:
    """Dice of one kind. It has modifiers, or rolls over, or has a shortcut, but no two of these."""

    count: "int | Node"
    sides: int = 6
    kind: Kind = "plain"
    modifiers: tuple[Modifier, ...] = ()
    """Applied in order, each to what the one before left."""
    target: int | None = None
    """When given, the pool is worth the number of dice that reach it."""
    rolls_over: bool = False
    shortcut: Shortcut | None = None

    @property
    def faces(self) -> Sequence[int]:
        """What one die can show, lowest first and all equally likely."""
        if self.kind == "fudge":
            return (-1, 0, 1)
        return _D66 if self.kind == "d66" else range(1, self.sides + 1)


@dataclass(frozen=True, slots=True)
class Number:
    value: int


@dataclass(frozen=True, slots=True)
class Name:
    """Words that only a sheet can explain: an attribute, adds or a weapon, perhaps running on into a comment."""

    words: str
    position: int


@dataclass(frozen=True, slots=True)
class Chain:
    """Terms joined by `+` and `-`, or factors joined by `×` and `/`, worked from the left."""

    first: "Node"
    rest: tuple[tuple[str, "Node"], ...]

    @property
    def is_sum(self) -> bool:
        return self.rest[0][0] in "+-"


@dataclass(frozen=True, slots=True)
class Wrapped:
    """One value in brackets, negated, labelled `[fire]`, or standing for a name such as `MR 80` or `sabre`."""

    inner: "Node"
    how: Literal["brackets", "negated", "label", "name"]
    text: str = ""


Node = Pool | Number | Name | Chain | Wrapped


@dataclass(frozen=True, slots=True)
class Comparison:
    """A test of the total: `>= 10`."""

    comparison: str
    against: Node


@dataclass(frozen=True, slots=True)
class SaveTest:
    """`>= 2lv`: the expression is then 2d6 that roll over, followed by whatever is added to them."""

    level: int | None


@dataclass(frozen=True, slots=True)
class Expression:
    node: Node
    test: Comparison | SaveTest | None = None
    comment: str = ""
    source: str = ""
    """The text that it was read from, when it holds names that may turn out to be wrong."""
    echoed: str = field(default="", init=False, compare=False, repr=False)
    """Where `wording.echo` keeps its answer, since one expression is rolled many times."""

    def parts(self) -> list[Node]:
        return walk(self.node) + walk(self.test.against) if isinstance(self.test, Comparison) else walk(self.node)

    @property
    def has_dice(self) -> bool:
        return any(isinstance(node, Pool) for node in self.parts())


@dataclass(frozen=True, slots=True)
class Rolls:
    """All that one `/roll` asks for, with repeats written out."""

    expressions: tuple[Expression, ...]
    hints: tuple[str, ...] = ()


def walk(node: Node) -> list[Node]:
    """A node and all within it, from left to right."""
    found = [node]
    if isinstance(node, Chain):
        found += walk(node.first)
        for _, term in node.rest:
            found += walk(term)
    elif isinstance(node, Wrapped):
        found += walk(node.inner)
    elif isinstance(node, Pool) and not isinstance(node.count, int):
        found += walk(node.count)
    return found


def rewritten(node: Node, change: Callable[[Node], Node]) -> Node:
    """The tree with `change` applied to each pool, number and name, from left to right."""
    if isinstance(node, Chain):
        return Chain(rewritten(node.first, change), tuple((sign, rewritten(term, change)) for sign, term in node.rest))
    if isinstance(node, Wrapped):
        return replace(node, inner=rewritten(node.inner, change))
    if isinstance(node, Pool) and not isinstance(node.count, int):
        node = replace(node, count=rewritten(node.count, change))
    return change(node)


def dice_and_adds(count: int, adds: int) -> Node:
    """`3d6+4`."""
    if not adds:
        return Pool(count)
    return Chain(Pool(count), (("-" if adds < 0 else "+", Number(abs(adds))),))
