"""The campaign as a Markdown file that can be shown to the players."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime
from itertools import groupby

from play.engine.game import Game
from play.engine.handlers import performs
from rules.characters.character import Character
from rules.recap.actions import WriteChronicle

_MARKUP = re.compile(r"([\\`*_\[\]<>#|~&])")


@dataclass(frozen=True)
class Chronicle:
    text: str
    days: int


@performs(WriteChronicle, gm="ask for the chronicle")
async def write_chronicle(game: Game, _: WriteChronicle) -> Chronicle:
    """Secrets, private threads and whatever was taken back are left out."""
    told = [
        (entry.at, entry.lines)
        for entry in game.journal.of_table(game.table_id)
        if entry.lines and not (entry.secret or entry.private or entry.undone or entry.reverses)
    ]
    days = [
        [f"\n## {day.day} {day:%B %Y}\n", *(item for _, lines in entries for item in _items(lines))]
        for day, entries in groupby(reversed(told), lambda each: datetime.fromtimestamp(each[0], UTC).date())
    ]
    party = [f"- **{_as_text(each.name)}**, level {each.level}{_fate(game, each)}" for each in game.characters]
    lines = ["# The chronicle\n", "## The delvers\n", *party, *(line for day in days for line in day)]
    return Chronicle("\n".join(lines) + "\n", len(days))


def _items(lines: list[str]) -> Iterator[str]:
    """What one command did: its first line, and under it the rest."""
    first, *rest = map(_as_text, lines)
    yield f"- {first}"
    yield from (f"  - {line}" for line in rest)


def _fate(game: Game, character: Character) -> str:
    if character.condition(game.switches) == "dead":
        return " (dead)"
    return " (retired)" if character.retired else ""


def _as_text(words: str) -> str:
    return _MARKUP.sub(r"\\\1", " ".join(words.split()))
