"""What `/help` is made of, and its search. The pages stand beside their commands, and are listed in `cogs.families`."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from rules.base.names import fold

_FILLER = re.compile("a|an|and|can|do|doe|for|how|i|in|it|me|my|of|on|or|the|to|what|when|where|work")


class Example:
    """A command that works as shown. A test runs each topic's examples, in order, at the demo table."""

    def __init__(self, command: str, does: str, /, *, gm: bool = False, **options: str | int | bool) -> None:
        self.command = command
        self.does = does
        self.gm = gm
        self.options = options

    def __str__(self) -> str:
        return " ".join((f"/{self.command}", *(f"{name}: {value}" for name, value in self.options.items())))


@dataclass(frozen=True)
class Topic:
    title: str
    text: str
    """Markdown."""
    examples: Sequence[Example]

    @property
    def is_for_the_gm(self) -> bool:
        return all(example.gm for example in self.examples)


def search(typed: str, topics: Sequence[Topic], other_words: Mapping[str, Sequence[str]]) -> list[Topic]:
    """The pages that bear on some words, best first. `other_words` are listed under a word of a page's title."""
    if titled := [topic for topic in topics if fold(topic.title) == fold(typed)]:
        return titled
    words = _words(typed).split()
    wanted = {" ".join(words), *(word for word in words if not _FILLER.fullmatch(word))} - {""}
    scores = [sum(_score(each, topic, other_words) for each in wanted) for topic in topics]
    return [topic for score, topic in sorted(zip(scores, topics, strict=True), key=lambda pair: -pair[0]) if score]


def _score(wanted: str, topic: Topic, other_words: Mapping[str, Sequence[str]]) -> int:
    """A word in the title counts most, then another name for the subject, a command shown, and any mention."""
    title = _words(topic.title)
    aliases = [_words(each) for key, known in other_words.items() if _words(key) in title for each in known]
    commands = _words(" ".join(example.command for example in topic.examples))
    body = _words(" ".join((topic.text, *(f"{example} {example.does}" for example in topic.examples))))
    whole, begun = f" {wanted} ", f" {wanted}" if len(wanted) > 3 else f" {wanted} "
    points = {100: begun in title, 200: whole in aliases, 5: any(whole in each for each in aliases)}
    mentions = 10 * commands.count(whole.rstrip()) + min(body.count(begun), 4)
    return sum(worth for worth, holds in points.items() if holds) + mentions


def _words(text: str) -> str:
    """Singular, and with a space on either side of each."""
    return f" {' '.join(re.sub(r's$', '', word) or word for word in re.findall(r'[a-z0-9]+', fold(text)))} "
