"""An adventure's own words. Only their emphasis is markdown, so they can neither ping nor link."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from cogs.cards.text import GAP, plain
from rules.adventures.book import Paragraph


def prose_lines(paragraphs: Sequence[Paragraph]) -> Iterator[str]:
    for number, each in enumerate(paragraphs):
        if number and not each.kind == paragraphs[number - 1].kind == "item":
            yield GAP
        yield line_of(each)


def line_of(paragraph: Paragraph) -> str:
    if paragraph.kind == "heading":
        return f"**{plain(paragraph.text)}**"
    runs = groupby((each for each in paragraph.phrases if each.text), lambda each: (each.bold, each.italic))
    text = "".join(_stressed("".join(each.text for each in run), *stress) for stress, run in runs)
    return f"• {text}" if paragraph.kind == "item" else text


def _stressed(text: str, bold: bool, italic: bool) -> str:
    """Discord reads a marker only if no space lies inside it."""
    marker = "".join(("**" if bold else "", "*" if italic else ""))
    return re.sub(r"\S(?:.*\S)?", lambda words: f"{marker}{words[0]}{marker}", plain(text))
