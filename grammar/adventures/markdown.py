"""The Markdown of an adventure, cut into sections: each one's prose, notes, blocks and links."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal
from urllib.parse import unquote

from markdown_it import MarkdownIt
from markdown_it.token import Token

from rules.adventures.book import Fault, Paragraph, ProseRun
from rules.base import limits

PARAGRAPH = limits.Limit(50_000, "a paragraph of an adventure has at most {} characters")
BRACKETS = limits.Limit(60_000, "an adventure has at most {} opening square brackets")
STEP_LINES = limits.Limit(20_000, "an adventure has at most {} lines of steps")

# Without indented code, a paragraph that a word processor has indented is still prose.
_MARKDOWN = MarkdownIt("commonmark").disable(["code", "html_inline"])
_ODD_BULLET = re.compile(r"^([ \t]{0,8})[•◦▪·–—‣\uf0b7][ \t]*(?=\[)", re.MULTILINE)
_TIGHT_HEADING = re.compile(r"^(#{1,2})(?=[^\s#])", re.MULTILINE)
_COMMENT = re.compile(r"<!--.*?(?:-->|$)", re.DOTALL)
_PICTURE = re.compile(r"https://[\w-]+(?:\.[\w-]+)+(?::\d+)?(?:[/?#][!-~]{0,1900})?")


@dataclass(frozen=True)
class ChoiceItem:
    """A list item with a link in it."""

    line: int
    label: str
    anchor: str
    spans: tuple[str, ...]


@dataclass
class Section:
    heading: str
    line: int
    prose: list[Paragraph] = field(default_factory=list)
    notes: list[Paragraph] = field(default_factory=list)
    pictures: list[str] = field(default_factory=list)
    blocks: list[tuple[int, str]] = field(default_factory=list)
    """Each one's text, after the number of its first line."""
    items: list[ChoiceItem] = field(default_factory=list)


class Document:
    """The first section is the opening, whose heading is the title."""

    def __init__(self, text: str) -> None:
        self.sections = [Section("", 1)]
        self.errors: list[Fault] = []
        self.warnings: list[Fault] = []
        self._within: list[str] = []
        text = _TIGHT_HEADING.sub(r"\1 ", _ODD_BULLET.sub(r"\1- ", text.replace("\u00a0", " ")))
        PARAGRAPH.check(max(map(len, re.split(r"\n[ \t]*\n|\n#", text))))
        BRACKETS.check(text.count("["))
        for token in _MARKDOWN.parse(text):
            if token.nesting:
                self._within = [*self._within, token.tag] if token.nesting > 0 else self._within[:-1]
            elif token.map:
                self._take(token, token.map[0] + 1)
        STEP_LINES.check(sum(block.count("\n") for each in self.sections for _, block in each.blocks))

    def _take(self, token: Token, line: int) -> None:
        section, is_note = self.sections[-1], "blockquote" in self._within
        if token.type == "fence" and not is_note:
            section.blocks.append((line + 1, token.content))
        elif token.type == "inline":
            self._take_text(token, line)
        elif token.type == "html_block" and not token.content.lstrip().startswith("<!--"):
            self.errors.append(Fault(line, "HTML is not read, and would hide the lines under it. Take out the tag."))
        elif token.type == "fence":
            section.notes += (Paragraph((ProseRun(each),)) for each in token.content.splitlines())

    def _take_text(self, token: Token, line: int) -> None:
        section, tag, children = self.sections[-1], self._within[-1], token.children or []
        if "<!--" in token.content:
            children = _MARKDOWN.parseInline(_COMMENT.sub("", token.content))[0].children or []
        if "blockquote" in self._within:
            section.notes += _paragraphs(children, "item" if "li" in self._within else "text")
        elif tag == "h2":
            self.sections.append(Section(_text(children), line))
        elif tag == "h1" and len(self.sections) == 1 and not section.heading:
            section.heading = _text(children)
        elif "li" in self._within and (anchors := _anchors(children)):
            self._take_choice(children, anchors, line)
        else:
            self._take_prose(children, line)

    def _take_choice(self, children: Sequence[Token], anchors: list[str], line: int) -> None:
        if len(anchors) > 1:
            self.errors.append(Fault(line, "A choice leads to one place. Give each link a list item of its own."))
        spans = tuple(each.content for each in children if each.type == "code_inline")
        label = _text([each for each in children if each.type != "code_inline"])
        if "`" in label:
            self.errors.append(Fault(line, "A test or a cost stands between two backticks: `if has rope`."))
        self.sections[-1].items.append(ChoiceItem(line, label, anchors[0], spans))

    def _take_prose(self, children: Sequence[Token], line: int) -> None:
        section, tag = self.sections[-1], self._within[-1]
        kind: Literal["text", "heading", "item"] = "item" if "li" in self._within else "text"
        section.prose += _paragraphs(children, "heading" if tag.startswith("h") else kind)
        if re.search(r"\] ?\( ?#", _text(children)):
            self.errors.append(Fault(line, "That link is broken. It has no spaces: - [Go down](#old-well)"))
        elif _anchors(children):
            self.warnings.append(Fault(line, "That link is only prose. A choice is a list item: - [Go on](#2)"))
        for address in (str(each.attrs["src"]) for each in children if each.type == "image"):
            if _PICTURE.fullmatch(address):
                section.pictures.append(address)
            else:
                self.warnings.append(Fault(line, "That picture is left out. Its address must start with https://."))


def anchor_of(heading: str) -> str:
    """As GitHub makes it."""
    return re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-")


def _anchors(children: Sequence[Token]) -> list[str]:
    addresses = (str(each.attrs["href"]) for each in children if each.type == "link_open")
    return [unquote(each[1:]) for each in addresses if each.startswith("#")]


def _text(children: Sequence[Token]) -> str:
    return " ".join(" ".join(each.text for each in _paragraphs(children, "text")).split())


def _paragraphs(children: Sequence[Token], kind: Literal["text", "heading", "item"]) -> Iterator[Paragraph]:
    """A hard line break starts another."""
    lines: list[list[ProseRun]] = [[]]
    depth = {"strong": 0, "em": 0}
    for each in children:
        if each.tag in depth:
            depth[each.tag] += each.nesting
        elif each.type == "hardbreak":
            lines.append([])
        elif each.type in ("text", "code_inline", "softbreak"):
            text = " " if each.type == "softbreak" else each.content
            lines[-1].append(ProseRun(text, depth["strong"] > 0, depth["em"] > 0))
    return (Paragraph(tuple(line), kind) for line in lines if any(each.text.strip() for each in line))
