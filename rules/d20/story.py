"""The account of what one deed did, step by step."""

from dataclasses import dataclass, field
from typing import Literal

from rules.base.chance import Dice
from rules.characters.character import Character
from rules.shots.checks import Check


@dataclass(frozen=True)
class StoryStep:
    text: str
    about: int
    """The id of the character whose numbers `text` gives away."""
    veiled: str | None = None
    """The same without them, for a foe whose numbers are hidden. None is `text`, and empty is silence."""
    kind: Literal["result", "working"] = "result"


@dataclass
class Story:
    """Rules roll through it and tell it what happened."""

    dice: Dice
    steps: list[StoryStep] = field(default_factory=list)

    def tell(self, who: Character, text: str, veiled: str | None = None) -> None:
        self.steps.append(StoryStep(text, who.id, veiled))

    def work(self, who: Character, text: str, veiled: str | None = None) -> None:
        self.steps.append(StoryStep(text, who.id, veiled, "working"))

    def check(
        self, who: Character, name: str, bonus: int, dc: int, outcomes: tuple[str, str], *, natural: bool = True
    ) -> bool:
        """Roll against a DC, and tell the first outcome if it is made or the second if not."""
        check = Check.rolled(self.dice, bonus, dc, natural=natural)
        outcome = outcomes[not check.made]
        self.tell(who, f"{who.name}, {name} {dc}: {check}, {outcome}", f"{who.name}, {name} {dc}: {outcome}")
        return check.made
