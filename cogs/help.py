"""`/help`: a page for each command family."""

from discord import Interaction, app_commands
from discord.app_commands import Namespace, Transform
from discord.ext import commands

from cogs.cards.card import Button, Card, Menu, draw
from cogs.core.dispatch import answers_refusals, play
from cogs.core.options import Suggest, anywhere
from cogs.core.topics import Example, Topic
from cogs.families import PAGES
from play.engine.game import Game
from play.engine.handlers import performs
from rules.base import names
from rules.base.errors import Refusal
from rules.table.actions import ShowHelp

HELP = Topic(
    "Getting started",
    "Trollbones does the arithmetic and bookkeeping of Tunnels & Trolls. Whoever will be GM starts a table with "
    "`/table start`, everyone adds a character, and from then on players mostly tap the cards that the GM posts. "
    "`/undo` takes back a mistake. The menu below has a page on each part of the game.",
    [
        Example("char add", "Add your character, or paste a whole sheet", sheet="Brand, warrior, ST 15 LK 12 CON 14"),
        Example("call", "Call a saving roll", gm=True, rolls="spd 2 or lk 3", failure="2d6 damage"),
        Example("sr", "Make a saving roll of your own", roll="lk 1"),
        Example("roll", "Roll any dice", dice="3d6+4"),
    ],
)

_OTHER_WORDS = {
    **dict.fromkeys(("combat", "battle", "melee", "monsters", "foes", "encounter"), "fights"),
    **dict.fromkeys(("xp", "ap", "experience", "advancement", "level up"), "levels"),
    **dict.fromkeys(("shop", "shopping", "inventory", "equipment", "weapons", "armour", "armor"), "gear"),
    **dict.fromkeys(("spell", "spells", "healing"), "magic"),
    **dict.fromkeys(("trap", "traps"), "calling"),
    **dict.fromkeys(("do", "verbs"), "in words"),
}

TOPICS = (HELP, *PAGES)


async def topic_titles(game: Game, typed: str, _: Namespace) -> list[str]:
    return [topic.title for topic in TOPICS]


class HelpCommands(commands.Cog):
    @app_commands.command(name="help")
    @anywhere
    @answers_refusals
    async def help_(self, interaction: Interaction, topic: Transform[str, Suggest(topic_titles)] | None = None) -> None:
        """How to play with Trollbones, with examples.

        Args:
            topic: A part of the game, or a command's name
        """
        await play(interaction, ShowHelp(topic or ""))


@performs(ShowHelp, needs_table=False)
async def find_topic(game: Game, tap: ShowHelp) -> Topic:
    """The page with that title, or else the one that shows that command most, or else the first with the word."""
    wanted = names.fold(tap.topic).lstrip("/")
    wanted = _OTHER_WORDS.get(wanted, wanted)
    if titled := [topic for topic in TOPICS if f" {wanted}" in f" {names.fold(topic.title)}"]:
        return titled[0]
    shown = [
        (sum(wanted in (example.command, example.command.split()[0]) for example in topic.examples), topic)
        for topic in (*PAGES, HELP)
    ]
    times, likeliest = max(shown, key=lambda pair: pair[0])
    if times:
        return likeliest
    for topic in TOPICS:
        if f" {wanted}" in names.fold(" ".join(("", topic.text, *(f"{each} {each.does}" for each in topic.examples)))):
            return topic
    raise Refusal(f"There is no help on “{wanted[:80]}”. {names.suggestion(wanted, [t.title for t in TOPICS])}")


@draw.register
def page(topic: Topic) -> Card:
    examples = [f"**{each.does}{' (GM)' if each.gm else ''}**\n`{each}`" for each in topic.examples]
    menu = Menu("More help", [Button(other.title, ShowHelp(other.title)) for other in TOPICS if other is not topic])
    return Card(topic.title, [f"{topic.text}\n", *examples], rows=[menu], private=True, replaces=True)
