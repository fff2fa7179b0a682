"""How expressions and their dice are written out. All of it is plain text."""

from collections.abc import Iterator

from rules.base.faces import added, apart, thrown
from rules.dice.pools import Handful, RolledOver, Thrown
from rules.dice.shortcuts import PoolRoll, half, in_halves
from rules.dice.syntax import (
    Chain,
    Clamp,
    Comparison,
    Expression,
    Keep,
    Modifier,
    Name,
    Node,
    Number,
    Pool,
    Wrapped,
    walk,
)

_DIE_NAMES = {"fudge": "dF", "d66": "d66", "berserk": "bs"}
_ROLL_OVER_NAMES = {2: "daro", 3: "taro"}


def echo(expression: Expression) -> str:
    """The expression as it was read, with nothing left to defaults."""
    if not expression.echoed:
        object.__setattr__(expression, "echoed", _read_expression(expression))
    return expression.echoed


def _read_expression(expression: Expression) -> str:
    text, test = _read(expression.node), expression.test
    if test is None:
        return text
    if isinstance(test, Comparison):
        return f"{text} {test.comparison} {_read(test.against)}"
    return f"{text} >= {'?' if test.level is None else f'{test.level}lv'}"


def _read(node: Node) -> str:
    if isinstance(node, Pool):
        return _read_pool(node)
    if isinstance(node, Number):
        return str(node.value)
    if isinstance(node, Name):
        return node.words
    if isinstance(node, Chain):
        text = _read(node.first)
        for sign, term in node.rest:
            text += sign + _read(term)
        return text
    inner = _read(node.inner)
    return f"{node.text} ({inner})" if node.how == "name" else _wrapped(node, inner)


def _read_pool(pool: Pool) -> str:
    count = pool.count if isinstance(pool.count, int) else _read(pool.count)
    text = f"{count}d{pool.sides}" if pool.kind == "plain" else f"{count}{_DIE_NAMES[pool.kind]}"
    if pool.modifiers:
        text += "".join(map(_read_modifier, pool.modifiers))
    if pool.target is not None:
        text += f"t{pool.target}"
    if pool.rolls_over:
        text += _ROLL_OVER_NAMES.get(count, "aro") if isinstance(count, int) else "aro"
    return f"{text} {pool.shortcut}" if pool.shortcut else text


def _read_modifier(modifier: Modifier) -> str:
    if isinstance(modifier, Keep):
        return f"{modifier.how}{modifier.count}"
    if isinstance(modifier, Clamp):
        return f"{modifier.how}{modifier.face}"
    return "".join(f"{modifier.how}{selector.comparison.lstrip('=')}{selector.face}" for selector in modifier.on)


def _wrapped(node: Wrapped, inner: str) -> str:
    if node.how == "brackets":
        return f"({inner})"
    return f"-{inner}" if node.how == "negated" else f"{inner}[{node.text}]"


def worked(node: Node, pools: Iterator[Thrown], *, alone: bool = True) -> str:
    """The node with faces in place of dice. `alone` is whether it is a term that nothing multiplies or negates."""
    if isinstance(node, Pool):
        count = "" if isinstance(node.count, int) else f"{worked(node.count, pools)} dice: "
        pool = next(pools)
        text = count + _faces(pool)
        return text if alone or _is_one_bracket(text) else f"({text})"
    if isinstance(node, Number):
        return str(node.value)
    if isinstance(node, Name):
        return node.words
    if isinstance(node, Chain):
        text = worked(node.first, pools, alone=node.is_sum)
        for sign, term in node.rest:
            if isinstance(term, Number):
                text += f" {sign} {term.value}"
            else:
                text += f" {sign} {worked(term, pools, alone=sign == '+' or isinstance(term, Chain))}"
        return text
    if node.how == "brackets" and isinstance(node.inner, Pool):
        return worked(node.inner, pools, alone=False)
    inner = worked(node.inner, pools, alone=node.how != "negated" and (alone or node.how != "label"))
    if node.how == "name":
        return inner if alone or isinstance(node.inner, Number) else f"({inner})"
    return _wrapped(node, inner)


def _is_one_bracket(text: str) -> bool:
    return text.startswith("(") and text.index(")") == len(text) - 1


def _faces(pool: Thrown) -> str:
    if isinstance(pool, RolledOver):
        return thrown(pool.throws)
    if not isinstance(pool, Handful):
        return pool.working
    text = (
        added(pool.kept) if pool.target is None else f"{pool.total} at {pool.target} or more among {apart(pool.kept)}"
    )
    if pool.exploded:
        text += f"; {pool.exploded} exploded"
    if pool.rerolled:
        text += f"; re-rolled {apart(pool.rerolled)}"
    if pool.clamped:
        text += f"; clamped {apart(pool.clamped)}"
    if pool.dropped:
        text += f"; dropped {apart(pool.dropped)}"
    return f"({text})"


def halved(node: Node, pools: list[Thrown], total: int) -> str:
    """What the `halve` shortcut adds to the working of plain dice and adds."""
    pool = pools[0]
    if len(pools) > 1 or not isinstance(pool, PoolRoll):
        return ""
    parts = walk(node)
    if not any(isinstance(part, Pool) and part.shortcut and part.shortcut.kind == "halve" for part in parts):
        return ""
    if any(isinstance(part, Chain) and not part.is_sum for part in parts):
        return f", in halves {half(total)}"
    count = sum(group.dice * group.weight for group in pool.groups)
    return f", in halves {in_halves(count, total - pool.total)} = {half(total)}"
