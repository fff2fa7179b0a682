"""Who in a fight a name means."""

from play.engine.game import Game
from play.engine.users.rights import active_character, controls, require_consent, require_gm
from rules.base import names
from rules.base.errors import Refusal
from rules.fights.fight import Fight, Fighter
from rules.fights.muster import of_kind


def fighters_named(game: Game, fight: Fight, who: str | None) -> list[Fighter]:
    """A name or several, `all`, `foes`, or a kind such as `orcs`. Someone else's character takes their tap."""
    if who is None or not who.strip():
        return [_own(game, fight)]
    wanted = names.fold(who)
    standing = [each for each in fight.fighters if each.stands(game.switches)]
    if not any(names.fold(each.name) == wanted for each in fight.fighters):
        if wanted in (*names.EVERYONE, "delvers"):
            return _some([each for each in standing if not each.is_monster and controls(game, each.sheet)])
        if wanted in ("foes", "all foes", "monsters", "enemies"):
            require_gm(game, "run the foes")
            return _some([each for each in standing if each.side == "foes"])
        if kin := of_kind(who, (each for each in standing if each.is_monster)):
            require_gm(game, "run monsters")
            return kin
        parts = names.apart(who)
        if len(parts) > 1:
            return list({each.id: each for part in parts for each in fighters_named(game, fight, part)}.values())
    return [_one(game, fight, who.strip())]


def _one(game: Game, fight: Fight, who: str) -> Fighter:
    everyone = [*game.characters, *(each.sheet for each in fight.fighters if each.is_monster)]
    sheet = names.find(who, everyone, "fighter")
    if (fighter := fight.fighter(sheet.id)) is None:
        raise Refusal(f"{sheet.name} is not in this fight. /fight add brings them in.")
    if fighter.is_monster:
        require_gm(game, "run monsters")
    else:
        require_consent(game, sheet.owner, f"act for {sheet.name}")
    return fighter


def _own(game: Game, fight: Fight) -> Fighter:
    """The active character, or failing that another of the user's that stands in the fight."""
    own, active = own_fighters(game, fight), active_character(game)
    if not own:
        if game.is_gm:
            raise Refusal("Say who this is for, as in “orc 1: defend”: you have no character in this fight.")
        raise Refusal("You have no character in this fight. /fight add asks the GM to bring one in.")
    return max(own, key=lambda each: (each.stands(game.switches), active is not None and each.id == active.id))


def own_fighters(game: Game, fight: Fight) -> list[Fighter]:
    return [each for each in fight.fighters if not each.is_monster and each.sheet.owner == game.actor.user]


def _some(fighters: list[Fighter]) -> list[Fighter]:
    if not fighters:
        raise Refusal("None of them is standing in this fight.")
    return fighters
