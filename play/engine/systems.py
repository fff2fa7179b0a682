"""What differs between the game systems, for the commands that both have. Each system registers its own answers."""

from collections.abc import Callable
from dataclasses import dataclass

from play.engine.game import Game
from rules.characters.character import Character
from rules.table.table import System


@dataclass(frozen=True)
class Roster:
    """Who is in play under one system, monsters included, and where their sheets are kept."""

    monsters: Callable[[Game], list[Character]]
    is_veiled: Callable[[Game, Character], bool]
    is_engaged: Callable[[Game, Character], bool]
    acting_or_run: Callable[[Game, str | None], list[Character]]
    save_sheet: Callable[[Game, Character], object]


ROSTERS: dict[System, Roster] = {}


def monsters(game: Game) -> list[Character]:
    """The sheets of the foes and allies in the fight here. Their ids are negative."""
    return ROSTERS[game.system].monsters(game)


def is_veiled(game: Game, sheet: Character) -> bool:
    """Whether the table must not see its figures."""
    return ROSTERS[game.system].is_veiled(game, sheet)


def is_engaged(game: Game, sheet: Character) -> bool:
    """Whether it stands in a fight that is still going on, anywhere at the table."""
    return ROSTERS[game.system].is_engaged(game, sheet)


def acting_or_run(game: Game, who: str | None) -> list[Character]:
    """The characters that an action is for, or the monsters, which only the GM runs."""
    return ROSTERS[game.system].acting_or_run(game, who)


def save_sheet(game: Game, sheet: Character) -> None:
    """Save a character or a monster."""
    ROSTERS[game.system].save_sheet(game, sheet)
