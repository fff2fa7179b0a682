"""`/fight forecast` and `/fight suggest`: how a fight is likely to go."""

from discord import Interaction
from discord.app_commands import Range

from cogs.core.dispatch import play
from cogs.core.options import Name, Who
from cogs.core.topics import Example, Topic
from cogs.fight import Foes, Surprised, fight
from rules.fights.actions import ForecastFight, SuggestFoes

HELP = Topic(
    "Forecasts",
    35,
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


@fight.command()
async def forecast(
    interaction: Interaction, foes: Foes | None = None, surprised: Surprised | None = None, who: Who | None = None
) -> None:
    """See in private how this fight, or a proposed one, is likely to go (GM).

    Args:
        foes: 3 orcs MR 20, or a saved name; by default the current fight
        surprised: The side that totals 0 in the first round
        who: The characters who face these foes; by default everyone
    """
    await play(interaction, ForecastFight((foes or "").strip(), surprised, who=who))


@fight.command()
async def suggest(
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
