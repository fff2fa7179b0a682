"""`/fight`: encounters, their rounds and how they are likely to go."""

from typing import Literal

from discord import Interaction, app_commands
from discord.app_commands import Namespace, Range, Transform
from discord.ext import commands

from cogs.core.dispatch import answers_refusals, play
from cogs.core.options import Name, Suggest, Who
from cogs.core.topics import Example, Topic
from play.engine.game import Game
from play.engine.systems import combatants
from play.fights.current import current_fight
from play.fights.library import saved_encounters
from rules.base.links import require_lasting
from rules.fights.actions import (
    AddToFight,
    EndFight,
    ForecastFight,
    ForgetEncounter,
    RemoveFromFight,
    Resolve,
    Rework,
    SaveEncounter,
    ShowFight,
    SplitFight,
    StartFight,
    SuggestFoes,
)
from rules.fights.solo import MOST_ROUNDS

HELP = Topic(
    "Fights",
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

FORECASTS_HELP = Topic(
    "Forecasts",
    "For the GM's eyes only: thousands of whole fights, played in plain melee under this table's rules, give the "
    "party's chance of winning and each delver's of dying. They use none of the table's dice. The old tier names "
    "flatter, so trust the figure beside them. With no options, `/fight forecast` takes the current fight.",
    [
        Example("fight forecast", "Try an encounter out", gm=True, foes="2 orcs MR 15; ogre MR 40 armour 2"),
        Example("fight suggest", "The even MR and the tiers; a tap posts one", gm=True),
        Example("fight suggest", "Foes the party beats 4 times in 5", gm=True, chance=80, monsters=3, name="orcs"),
        Example("fight suggest", "The foe kills one at the outset", gm=True, killing_attack=True),
    ],
)


async def saved_names(game: Game, typed: str, _: Namespace) -> list[tuple[str, str]]:
    saved = await saved_encounters(game) if game.is_gm else []
    return [(f"{each.name}: {' '.join(each.text.split())}", each.name) for each in saved]


async def foe_names(game: Game, typed: str, options: Namespace) -> list[tuple[str, str]]:
    listed = [(str(foe), foe.name) for foe in game.lists.monsters] if game.is_gm else []
    return [*await saved_names(game, typed, options), *listed]


async def fighter_names(game: Game, typed: str, _: Namespace) -> list[str]:
    earlier, comma, _last = typed.rpartition(",")
    present = [each.name for each in combatants(game)]
    return [f"{earlier}, {name}" if comma else name for name in present]


async def melee_names(game: Game, typed: str, _: Namespace) -> list[str]:
    return list(dict.fromkeys(each.melee or "main" for each in current_fight(game).fighters))


Foes = Transform[str, Suggest(foe_names)]
Fighters = Transform[str, Suggest(fighter_names)]
MeleeName = Transform[str, Suggest(melee_names)]
Surprised = Literal["delvers", "foes"]


def _lasting(picture: str) -> str:
    """Only a new link is held to this, so that an encounter saved with one can still be posted."""
    require_lasting(picture.strip(), "Link to a copy on the web, or post the picture in the channel yourself.")
    return picture.strip()


class FightCommands(commands.GroupCog, name="fight"):
    """Run a fight."""

    @app_commands.command()
    @answers_refusals
    async def start(
        self,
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
        await play(interaction, StartFight(foes, description.strip(), _lasting(picture), surprised, who=who))

    @app_commands.command()
    @answers_refusals
    async def add(
        self,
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

    @app_commands.command()
    @answers_refusals
    async def show(self, interaction: Interaction) -> None:
        """Bring the fight's card to the bottom of the channel."""
        await play(interaction, ShowFight())

    @app_commands.command()
    @answers_refusals
    async def resolve(
        self,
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

    @app_commands.command()
    @answers_refusals
    async def rework(self, interaction: Interaction, who: Fighters | None = None, fix: str = "") -> None:
        """Work the last round again with the same dice, on the sheets as since corrected (GM).

        Args:
            who: A monster that was given wrongly
            fix: What it should have had: MR 30 armour 2
        """
        await play(interaction, Rework(fix, who=who))

    @app_commands.command()
    @answers_refusals
    async def split(self, interaction: Interaction, who: Fighters, melee: MeleeName | None = None) -> None:
        """Move some of both sides to a separate melee, which shares the round (GM).

        Args:
            who: Fang, orc 2
            melee: Its name, or main to rejoin; by default a new one
        """
        await play(interaction, SplitFight(melee or "", who=who))

    @app_commands.command()
    @answers_refusals
    async def remove(self, interaction: Interaction, who: Fighters) -> None:
        """Take someone out of the fight with no roll (GM).

        Args:
            who: Whoever surrenders, slips away or was never there
        """
        await play(interaction, RemoveFromFight(who=who))

    @app_commands.command()
    @answers_refusals
    async def end(self, interaction: Interaction, loot: str = "", ap: Range[int, 0, 10**12] | None = None) -> None:
        """End the fight, and propose its AP (GM).

        Args:
            loot: Coins to share: 300 gp, 4d6 sp
            ap: The AP to share, in place of the slain foes' worth
        """
        await play(interaction, EndFight(loot, ap))

    @app_commands.command()
    @answers_refusals
    async def save(
        self,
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
        await play(interaction, SaveEncounter(name, foes, description.strip(), _lasting(picture), surprised))

    @app_commands.command()
    @answers_refusals
    async def forget(self, interaction: Interaction, name: Foes) -> None:
        """Drop a saved foe or encounter (GM).

        Args:
            name: Its name
        """
        await play(interaction, ForgetEncounter(name))

    @app_commands.command()
    @answers_refusals
    async def forecast(
        self,
        interaction: Interaction,
        foes: Foes | None = None,
        surprised: Surprised | None = None,
        who: Who | None = None,
    ) -> None:
        """See in private how this fight, or a proposed one, is likely to go (GM).

        Args:
            foes: 3 orcs MR 20, or a saved name; by default the current fight
            surprised: The side that totals 0 in the first round
            who: The characters who face these foes; by default everyone
        """
        await play(interaction, ForecastFight((foes or "").strip(), surprised, who=who))

    @app_commands.command()
    @answers_refusals
    async def suggest(
        self,
        interaction: Interaction,
        monsters: Range[int, 1, 100] = 1,
        chance: Range[int, 1, 99] | None = None,
        name: str = "",
        who: Who | None = None,
        killing_attack: bool = False,
        victim: Name | None = None,
    ) -> None:
        """See in private what MR would suit the party (GM).

        Args:
            monsters: How many share the MR
            chance: The party's wanted chance of winning, in percent; by default all the tiers
            name: What the monsters are called when posted
            who: The characters in it; by default everyone
            killing_attack: The foe opens with one, so rate the party without its lowest CON
            victim: Whom a killing attack takes, if not the lowest CON
        """
        await play(interaction, SuggestFoes(monsters, chance, name, killing_attack, victim, who=who))
