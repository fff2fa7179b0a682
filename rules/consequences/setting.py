"""Where a consequence takes place, and what brought it about."""

from abc import ABC, abstractmethod
from dataclasses import dataclass

from rules.characters.character import Character
from rules.consequences.tree import Node, What
from rules.saves.saving_roll import SaveResult


@dataclass(frozen=True)
class Cause:
    subject: int
    """Whom it falls on."""
    source: Character | None = None
    """The caster, the foe or the item's user. Amounts name its attributes, or with None the subject's."""
    target: int | None = None
    miss: int = 0
    margin: int = 0
    scale: int = 1
    """What the amounts of changes are multiplied by."""
    name: str = ""
    """What a boon or bane with no name of its own is called."""
    weapon: str = ""
    """The weapon whose dice a boon multiplies."""
    is_magic: bool = False
    is_voluntary: bool = False
    """Whether a loss is a payment, which is refused if it cannot be met, rather than a fine."""
    recurs: bool = False
    """Whether a condition is doing it. That wears nothing down below 0, and asks nobody to roll."""


class Setting(ABC):
    """The table, or a round of a fight. It keeps the sheets, and does what takes more than a sheet."""

    @abstractmethod
    def sheet(self, id: int) -> Character: ...

    @abstractmethod
    def put(self, sheet: Character) -> None: ...

    @abstractmethod
    def everyone(self, cause: Cause, *, for_harm: bool) -> list[int]:
        """Whom `all` means."""

    @abstractmethod
    def called(self, name: str, cause: Cause) -> list[int]: ...

    @abstractmethod
    def take_over(self, node: Node, cause: Cause) -> bool:
        """Do, or arrange for, a part that takes more than a sheet. False leaves a follow-up roll to be made at once."""

    @abstractmethod
    def past_armour(self, id: int, damage: int) -> int: ...

    def change_life(self, id: int, what: What, points: int, cause: Cause) -> str | None:
        """Hurt or heal in the setting's own way, and say how it went. None leaves it to the usual one."""
        return None

    def rolled(self, id: int, result: SaveResult, cause: Cause) -> None:  # noqa: B027
        """Hear of a saving roll that was made at once."""
