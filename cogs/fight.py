"""`/fight`: encounters and their rounds."""

from typing import Literal

from discord import Interaction, app_commands
from discord.app_commands import Namespace, Range, Transform

from cogs.core.dispatch import play
from cogs.core.options import Suggest, Who
from cogs.core.topics import Example, Topic
from play.d20 import roster
from play.engine.game import Game
from play.fights.current import current_fight
from play.fights.library import saved_encounters
from rules.fights.actions import (
    AddToFight,
    EndFight,
    ForgetEncounter,
    RemoveFromFight,
    Resolve,
    Rework,
    SaveEncounter,
    ShowFight,
    SplitFight,
    StartFight,
)
from rules.fights.solo import MOST_ROUNDS

HELP = Topic(
    "Fights",
    30,
    "The GM posts foes, everyone declares on the card or with `/do`, and **Resolve** works the whole round: spells, "
    "shots, melee, hits, spite and fatigue. Anyone silent fights in melee. After a mistake, put the sheet right and "
    "tap **Rework** for the same round with the same dice. `/fight show` brings the card back down, `/fight split` "
    "makes separate melees, `/fight remove` takes someone out, and `/fight forget` drops a saved encounter.",
    [
        Example("fight start", "Post an encounter", gm=True, foes="2 orcs MR 20; ogre MR 60 armour 4 3/stun"),
        Example("do", "Declare: also fight, defend, berserk, flee, catch, cast", action="Fang: stunt trip the ogre"),
        Example("do", "Declare for anyone, foes too", gm=True, action="orc 1: shoot Fang near"),
        Example("do", "What you do in any round that you miss", action="always defend"),
        Example("fight resolve", "Work the round", gm=True),
        Example("fight rework", "That MR was wrong", gm=True, who="ogre", fix="MR 40"),
        Example("fight add", "Reinforcements", gm=True, foes="horde of 1d4+1 rats MR 6"),
        Example("fight end", "Propose the AP, and share loot", gm=True, loot="30 gp"),
        Example("fight save", "Keep it, to post by name", gm=True, name="gate guards", foes="2 orcs MR 20"),
    ],
)

fight = app_commands.Group(name="fight", description="Run a fight.")


async def saved_names(game: Game, typed: str, _: Namespace) -> list[tuple[str, str]]:
    saved = await saved_encounters(game) if game.is_gm else []
    return [(f"{each.name}: {' '.join(each.text.split())}", each.name) for each in saved]


async def fighter_names(game: Game, typed: str, _: Namespace) -> list[str]:
    earlier, comma, _last = typed.rpartition(",")
    if ordered := roster.fight_here(game):
        present = [each.name for each in ordered.sheets(game.characters).values()]
    else:
        present = [each.name for each in current_fight(game).fighters if not each.fled]
    return [f"{earlier}{comma}{' ' * bool(comma)}{name}" for name in present]


async def melee_names(game: Game, typed: str, _: Namespace) -> list[str]:
    return list(dict.fromkeys(each.melee or "main" for each in current_fight(game).fighters))


Foes = Transform[str, Suggest(saved_names)]
Fighters = Transform[str, Suggest(fighter_names)]
MeleeName = Transform[str, Suggest(melee_names)]
Surprised = Literal["delvers", "foes"]


@fight.command()
async def start(
    interaction: Interaction,
    foes: Foes,
    description: str = "",
    picture: str = "",
    surprised: Surprised | None = None,
    who: Who | None = None,
) -> None:
    """Post an encounter (GM).

    Args:
        foes: 3 orcs MR 20; ogre MR 60 armour 4 3/stun, or a saved name
        description: What the delvers see
        picture: A link to an image
        surprised: The side that totals 0 in the first round
        who: The characters in it; by default everyone
    """
    await play(interaction, StartFight(foes, description.strip(), picture.strip(), surprised, who=who))


@fight.command()
async def add(
    interaction: Interaction,
    foes: Foes | None = None,
    allies: Foes | None = None,
    who: Who | None = None,
    melee: MeleeName | None = None,
) -> None:
    """Bring reinforcements, allied monsters or characters into the fight.

    Args:
        foes: 2 goblins MR 12, or a saved name
        allies: Monsters on the delvers' side: war dog MR 16
        who: Characters or hirelings who join
        melee: The separate melee that they join
    """
    await play(interaction, AddToFight(foes or "", allies or "", melee or "", who=who))


@fight.command()
async def show(interaction: Interaction) -> None:
    """Bring the fight's card to the bottom of the channel."""
    await play(interaction, ShowFight())


@fight.command()
async def resolve(
    interaction: Interaction,
    rounds: Range[int, 1, MOST_ROUNDS] | None = None,
    until_con: Range[int, 0, 100_000] | None = None,
) -> None:
    """Work the round, on standing orders for anyone silent (GM).

    Args:
        rounds: Play up to this many rounds; 100 plays to the end or a stalemate
        until_con: Play on until a character's CON is down to this
    """
    await play(interaction, Resolve(rounds, until_con))


@fight.command()
async def rework(interaction: Interaction, who: Fighters | None = None, fix: str = "") -> None:
    """Work the last round again with the same dice, on the sheets as since corrected (GM).

    Args:
        who: A monster that was given wrongly
        fix: What it should have had: MR 30 armour 2
    """
    await play(interaction, Rework(fix, who=who))


@fight.command()
async def split(interaction: Interaction, who: Fighters, melee: MeleeName | None = None) -> None:
    """Move some of both sides to a separate melee, which shares the round (GM).

    Args:
        who: Fang, orc 2
        melee: Its name, or main to rejoin; by default a new one
    """
    await play(interaction, SplitFight(melee or "", who=who))


@fight.command()
async def remove(interaction: Interaction, who: Fighters) -> None:
    """Take someone out of the fight with no roll (GM).

    Args:
        who: Whoever surrenders, slips away or was never there
    """
    await play(interaction, RemoveFromFight(who=who))


@fight.command()
async def end(interaction: Interaction, loot: str = "", ap: Range[int, 0, 10**12] | None = None) -> None:
    """End the fight, and propose its AP (GM).

    Args:
        loot: Coins to share: 300 gp, 4d6 sp
        ap: The AP to share, in place of the slain foes' worth
    """
    await play(interaction, EndFight(loot, ap))


@fight.command()
async def save(
    interaction: Interaction,
    name: str,
    foes: str,
    description: str = "",
    picture: str = "",
    surprised: Surprised | None = None,
) -> None:
    """Keep a foe or an encounter, to post later by name (GM).

    Args:
        name: What you will call it
        foes: goblin MR 12 armour 2, or several
        description: What the delvers see
        picture: A link to an image
        surprised: The side that totals 0 in the first round
    """
    await play(interaction, SaveEncounter(name, foes, description.strip(), picture.strip(), surprised))


@fight.command()
async def forget(interaction: Interaction, name: Foes) -> None:
    """Drop a saved foe or encounter (GM).

    Args:
        name: Its name
    """
    await play(interaction, ForgetEncounter(name))
