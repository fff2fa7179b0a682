"""A fenced block: its lines put together by their indents, so that each branch hangs from its step."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace

from grammar.adventures.steps import parse_line, spans_of
from grammar.text.typography import plain_punctuation
from rules.adventures.book import Fault
from rules.adventures.steps import Battle, Branch, Lottery, Once, Step, Trial, When
from rules.base import limits
from rules.base.errors import NotationError, Refusal
from rules.consequences.tree import Consequence, FollowUp, Node
from rules.saves.saving_roll import Ask

NESTING = limits.Limit(10, "steps are indented at most {} deep")
PARTS = limits.Limit(20, "a line has at most {} steps")
_BRANCHES = {
    Trial: "A saving roll's branches are made, missed and fumbled.",
    Battle: "A fight's branches are won, fled, lost and “after 3 rounds”.",
    Lottery: "A roll's branches are numbers or ranges, as in “1-4: go to 2”.",
}


@dataclass
class Outline:
    """A line, and those indented under it."""

    line: int
    text: str
    indent: int
    under: list["Outline"] = field(default_factory=list)


@dataclass(frozen=True)
class Headed:
    head: str
    step: Step


@contextmanager
def noting(faults: list[Fault], line: int) -> Iterator[None]:
    """Whatever is refused becomes a fault of that line, and reading goes on."""
    try:
        yield
    except NotationError as error:
        faults.append(Fault(line, f"{error.message} Try: {error.example}"))
    except Refusal as refusal:
        faults.append(Fault(line, refusal.message))


def read_block(text: str, first_line: int, faults: list[Fault]) -> list[Headed]:
    """Its outermost lines. Only the book's own block may leave any with a head."""
    nested = [Outline(0, "", -1)]
    for number, line in enumerate(plain_punctuation(text).expandtabs(4).split("\n"), first_line):
        if line.startswith("## "):
            faults.append(Fault(first_line - 1, "This block of steps is not closed. End it with a line of ```."))
            break
        if line.strip():
            outline = Outline(number, line.strip(), len(line) - len(line.lstrip()))
            while nested[-1].indent >= outline.indent:
                nested.pop()
            with noting(faults, number):
                NESTING.check(len(nested) - 1)
                nested[-1].under.append(outline)
                nested.append(outline)
    return _siblings(nested[0].under, faults)


def steps_of(lines: Sequence[Headed], faults: list[Fault]) -> Consequence:
    for each in lines:
        if re.match("for |no |each |every ", each.head):
            faults.append(
                Fault(each.step.line, "That is for the whole book. Put it in a block before the first place.")
            )
        elif each.head:
            message = f"“{each.head}:” is a branch. Indent it under its “sr”, “fight”, “roll” or “if”."
            faults.append(Fault(each.step.line, message))
    return tuple(each.step for each in lines if not each.head)


def _siblings(outlines: Sequence[Outline], faults: list[Fault]) -> list[Headed]:
    """An `else` is joined to the `if` above it, and is no fault of its own if that could not be read."""
    lines: list[Headed] = []
    follows_a_fault = False
    for outline in outlines:
        line = _headed(outline, faults)
        follows_a_step = line and line.head == "else" and lines and not lines[-1].head
        if line and follows_a_step and (joined := _with_else(lines[-1].step, line.step)):
            assert isinstance(joined, Step)
            lines[-1] = Headed("", joined)
        elif line and not (line.head == "else" and follows_a_fault):
            lines.append(line)
        follows_a_fault = line is None
    return lines


def _headed(outline: Outline, faults: list[Fault]) -> Headed | None:
    known = len(faults)
    under = _siblings(outline.under, faults)
    is_whole = len(faults) == known
    with noting(faults, outline.line):
        PARTS.check(len(re.findall(r"[;:]|\bnot\b", outline.text)))
        sentence = parse_line(outline.text)
        parts = _completed(sentence.parts, under, faults, may_go_on=bool(sentence.head), is_whole=is_whole)
        return Headed(sentence.head, Step(outline.line, outline.text, parts))
    return None


def _completed(
    parts: Consequence, under: Sequence[Headed], faults: list[Fault], *, may_go_on: bool, is_whole: bool
) -> Consequence:
    """The indented lines are the branches of the line's last step or, after a colon, more steps."""
    last = parts[-1] if parts else None
    if isinstance(last, FollowUp) and under and under[0].head:
        last = Trial(Ask(options=last.options), last.made, last.missed)
    match last:
        case When() | Once():
            return *parts[:-1], _with_body(last, under, faults, is_whole=is_whole)
        case Trial() | Battle() | Lottery():
            below = [each for each in under if may_go_on and not each.head]
            for each in (each for each in under if each not in below):
                with noting(faults, each.step.line):
                    last = _with_branch(last, each)
            if isinstance(last, Lottery) and not is_whole:
                last = replace(last, rows=(*last.rows, Branch((), ())))
            return *parts[:-1], last, *steps_of(below, faults)
    if under and not may_go_on:
        faults.append(Fault(under[0].step.line, "The step above has no branches. Take away this line's indent."))
        return parts
    return *parts, *steps_of(under, faults)


def _with_body(node: When | Once, under: Sequence[Headed], faults: list[Fault], *, is_whole: bool) -> Node:
    if isinstance(node, When) and under and under[-1].head == "else" and not node.otherwise:
        then = _completed(node.then, under[:-1], faults, may_go_on=True, is_whole=is_whole)
        return When(node.test, then, (under[-1].step,))
    body = next(filter(None, reversed(node.branches)), ())
    if not (body or under) and is_whole and isinstance(node, Once):
        raise Refusal("Say what happens once, after the colon or indented below.")
    body = _completed(body, under, faults, may_go_on=True, is_whole=is_whole)
    if isinstance(node, Once):
        return Once(body)
    return replace(node, otherwise=body) if node.otherwise else replace(node, then=body)


def _with_branch(node: Trial | Battle | Lottery, branch: Headed) -> Trial | Battle | Lottery:
    head, parts = branch.head, (branch.step,)
    if isinstance(node, Lottery):
        if not re.match(r"-?\d|else$", head):
            raise Refusal(_BRANCHES[Lottery])
        return replace(node, rows=(*node.rows, Branch(spans_of(head), parts)))
    name, *figures = head.split() or [""]
    if name not in (("made", "missed", "fumbled") if isinstance(node, Trial) else ("won", "fled", "lost", "after")):
        raise Refusal(_BRANCHES[type(node)])
    if getattr(node, name):
        raise Refusal(f"There is a “{name}” branch already. Join the two with a semicolon.")
    if isinstance(node, Battle) and figures:
        return replace(node, after=parts, rounds=max(1, int(figures[0])))
    return replace(node, **{name: parts})  # type: ignore[arg-type]


def _with_else(node: Node, otherwise: Step) -> Node | None:
    """None if the line does not end in an `if` that lacks one."""
    match node:
        case Step() if node.parts and (last := _with_else(node.parts[-1], otherwise)):
            return replace(node, parts=(*node.parts[:-1], last))
        case When(otherwise=()):
            return replace(node, otherwise=(otherwise,))
        case When() if last := _with_else(node.otherwise[-1], otherwise):
            return replace(node, otherwise=(*node.otherwise[:-1], last))
    return None
