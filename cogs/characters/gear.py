"""`/gear`: buying, selling, handing over and equipping."""

from discord import Interaction, app_commands
from discord.app_commands import Namespace, Transform
from discord.ext import commands

from cogs.cards.characters.shop import price_tag, requirements
from cogs.core.dispatch import answers_refusals, play
from cogs.core.options import Name, Suggest
from cogs.core.topics import Example, Topic
from play.engine.game import Game
from play.engine.users.rights import named_one
from rules.characters.actions import Acquire, Buy, DropGear, Equip, Give, Sell, ShowShop, Unequip
from rules.characters.gear.inventory import belongings, can_be_put_on
from rules.characters.gear.items import Armour, Weapon
from rules.characters.gear.wielding import hindrance

HELP = Topic(
    "Gear",
    "Buy from the starter lists, or describe anything else with its figures and price. Weapons and armour have ST and "
    "DEX requirements, summed for two weapons; the GM can override them. Weight slows your stride. "
    "Each of these is a `/do` verb too: `buy dirk; equip dirk`.",
    [
        Example("gear buy", "Browse the lists"),
        Example("gear buy", "Buy from them", item="dirk"),
        Example("gear buy", "Or anything of your own making", item="rope 1 gp weight 10"),
        Example("gear add", "Loot costs nothing", item="bone knife 2d+2"),
        Example("gear equip", "One weapon or two, or armour", item="dirk and bone knife"),
        Example("gear unequip", "Put it in the pack", item="dirk"),
        Example("gear give", "An item, or coins", item="5 gp", to="Gorz"),
        Example("gear sell", "For half its price, unless you name one", item="dirk for 12 gp"),
        Example("gear drop", "Leave it behind", item="rope"),
    ],
)


async def listed_names(game: Game, typed: str, _: Namespace) -> list[tuple[str, str]]:
    return [(f"{price_tag(item)} ({requirements(item)})", item.name) for item in game.lists.items]


async def owned_names(game: Game, typed: str, options: Namespace) -> list[str]:
    return list(dict.fromkeys(item.name for item in belongings(named_one(game, options.who))))


async def loadouts(game: Game, typed: str, options: Namespace) -> list[str]:
    """Each weapon and piece of armour, then the pairs that the character can wield."""
    character = named_one(game, options.who)
    singles = sorted(
        (item for item in belongings(character) if isinstance(item, Weapon | Armour) or can_be_put_on(item)),
        key=lambda item: item.is_in_use,
    )
    weapons = character.weapons[:8]
    pairs = [(one, other) for place, one in enumerate(weapons) for other in weapons[place:]]
    together = [f"{one.name} and {other.name}" for one, other in pairs if not hindrance(character, [one, other])]
    return list(dict.fromkeys((*(item.name for item in singles), *together)))


async def names_in_use(game: Game, typed: str, options: Namespace) -> list[str]:
    return list(dict.fromkeys(item.name for item in belongings(named_one(game, options.who)) if item.is_in_use))


Listed = Transform[str, Suggest(listed_names)]
Owned = Transform[str, Suggest(owned_names)]
Loadout = Transform[str, Suggest(loadouts)]
InUse = Transform[str, Suggest(names_in_use)]


class GearCommands(commands.GroupCog, name="gear"):
    """Buy, sell, give and equip gear."""

    @app_commands.command()
    @answers_refusals
    async def buy(self, interaction: Interaction, item: Listed | None = None, who: Name | None = None) -> None:
        """Buy gear, or browse the lists.

        Args:
            item: sabre, 2 dirks, or your own: elf blade 4d+2 120 gp, rope 5 gp weight 10
            who: The character; by default your active one
        """
        await play(interaction, Buy(item, who=who) if item else ShowShop(who=who))

    @app_commands.command()
    @answers_refusals
    async def add(self, interaction: Interaction, item: Listed, who: Name | None = None) -> None:
        """Gain gear without paying, such as loot.

        Args:
            item: sabre, 3 torches, elf blade 4d+2 magic, round shield 4 hits
            who: The character; by default your active one
        """
        await play(interaction, Acquire(item, who=who))

    @app_commands.command()
    @answers_refusals
    async def sell(self, interaction: Interaction, item: Owned, who: Name | None = None) -> None:
        """Sell gear, for half its price unless you name one.

        Args:
            item: sabre, 2 dirks, ruby for 200 gp
            who: The character; by default your active one
        """
        await play(interaction, Sell(item, who=who))

    @app_commands.command()
    @answers_refusals
    async def give(self, interaction: Interaction, item: Owned, to: Name, who: Name | None = None) -> None:
        """Hand gear or coins to another character.

        Args:
            item: dirk, 2 torches, 10 gp
            to: Who gets it
            who: The giver; by default your active character
        """
        await play(interaction, Give(item, to, who=who))

    @app_commands.command()
    @answers_refusals
    async def drop(self, interaction: Interaction, item: Owned, who: Name | None = None) -> None:
        """Leave gear behind, or use it up.

        Args:
            item: rope, 2 torches, all arrows
            who: The character; by default your active one
        """
        await play(interaction, DropGear(item, who=who))

    @app_commands.command()
    @answers_refusals
    async def equip(self, interaction: Interaction, item: Loadout, who: Name | None = None) -> None:
        """Take up one weapon or two, or put on armour.

        Args:
            item: dirk, sabre and dirk, leather
            who: The character; by default your active one
        """
        await play(interaction, Equip(item, who=who))

    @app_commands.command()
    @answers_refusals
    async def unequip(self, interaction: Interaction, item: InUse, who: Name | None = None) -> None:
        """Put away a weapon, or take off armour.

        Args:
            item: dirk, buckler, all
            who: The character; by default your active one
        """
        await play(interaction, Unequip(item, who=who))
