"""The location table in use, which the GM can download and replace."""

from dataclasses import dataclass
from functools import cache

from data.lists.locations import standard_file
from grammar.shots.locations import read_locations, written
from play.engine.game import Game
from play.engine.handlers import performs
from play.engine.systems import difficulty
from rules.base.errors import Refusal
from rules.shots.actions import ReplaceLocations, ResetLocations, ShowLocations
from rules.shots.locations import Location, LocationTable


@dataclass(frozen=True)
class LocationsShown:
    difficulties: dict[str, str]
    """How hard each location is to hit, by its name."""
    file: str
    custom: bool
    changed: bool


@cache
def standard_locations() -> tuple[Location, ...]:
    return read_locations(standard_file())


async def locations_of(game: Game) -> tuple[Location, ...]:
    own = await _own_table(game)
    return own.locations if own else standard_locations()


@performs(ShowLocations)
async def show_locations(game: Game, _: ShowLocations) -> LocationsShown:
    return await _shown(game, changed=False)


@performs(ReplaceLocations, gm="replace the location table")
async def replace_locations(game: Game, action: ReplaceLocations) -> LocationsShown:
    locations = read_locations(action.text)
    if own := await _own_table(game):
        game.save(own.but(locations=locations))
    else:
        game.add(LocationTable(locations=locations))
    game.log(f"New location table: {', '.join(each.name for each in locations)}")
    return await _shown(game, changed=True)


@performs(ResetLocations, gm="replace the location table")
async def reset_locations(game: Game, _: ResetLocations) -> LocationsShown:
    if (own := await _own_table(game)) is None:
        raise Refusal("This table already uses the standard locations.")
    game.delete(own)
    game.log("Back to the standard location table")
    return await _shown(game, changed=True)


async def _own_table(game: Game) -> LocationTable | None:
    return next(iter(await game.tagged(LocationTable, LocationTable.TAG)), None)


async def _shown(game: Game, *, changed: bool) -> LocationsShown:
    locations = await locations_of(game)
    difficulties = {each.name: difficulty(game, each) for each in locations}
    return LocationsShown(difficulties, written(locations), locations != standard_locations(), changed)
