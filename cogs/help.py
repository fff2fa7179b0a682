"""`/help`: a way in for a player and for a GM, a page for each command family, and a search of those."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import get_args

from discord import Interaction, app_commands
from discord.app_commands import Namespace, Transform
from discord.ext import commands

from cogs.cards.card import Button, Card, Field, Form, Menu, Style, draw
from cogs.cards.text import DIVIDER, small
from cogs.core.dispatch import answers_refusals, play
from cogs.core.options import Suggest, anywhere
from cogs.core.topics import Topic, search
from cogs.families import PAGES
from play.engine.game import Game
from play.engine.handlers import performs
from play.engine.lists import STARTER_LISTS
from rules.base import names
from rules.base.attributes import FULL_NAMES
from rules.base.errors import Refusal
from rules.characters.character import CharacterType
from rules.table.actions import SearchHelp, ShowHelp
from rules.table.switches import Switches

TOPICS = PAGES
MOST_FOUND = 4


@dataclass(frozen=True)
class WayIn:
    title: str
    lines: Sequence[str]
    topics: Sequence[Topic] = ()


@dataclass(frozen=True)
class Found:
    best: Topic
    others: Sequence[Topic]


START = WayIn(
    "Getting started",
    [
        "Trollbones does the arithmetic and bookkeeping of Tunnels & Trolls.",
        "The GM opens a table with `/table start`. From then on, players mostly tap the cards that the GM posts.",
        small("To roll dice with no table: `/roll`"),
    ],
)
FOR_PLAYERS = WayIn(
    "For players",
    [
        "**1. Bring a character.** Tap **Join** on the table's card, or use `/char roll` or `/char add`",
        "**2. Tap what the GM posts.** A roll or a round of a fight takes one tap.",
        "**3. Act on your own.** `/char show` is your sheet, whose buttons roll, cast, rest and shop.",
        small("`/undo` takes back a mistake. `/log` shows what has happened."),
    ],
    [topic for topic in TOPICS if not topic.is_for_the_gm],
)
FOR_THE_GM = WayIn(
    "For the GM",
    [
        "**1. Open a table** in the channel with `/table start`.",
        "**2. Call a roll** with `/call`, and say what is at stake.",
        "**3. Start a fight** with `/fight start`. `/fight suggest` finds a fair one.",
        "**4. Hurt, heal or reward** with `/adjust`. `/party` has your screen, with forms for all these.",
        small("`/undo` takes back anything, step by step."),
    ],
    [topic for topic in TOPICS if any(example.gm for example in topic.examples)],
)
_WAYS_IN = {"": START, "getting started": START, "player": FOR_PLAYERS, "gm": FOR_THE_GM}
_WAYS_IN |= {names.fold(way.title): way for way in (FOR_PLAYERS, FOR_THE_GM)}


def _other_words() -> dict[str, list[str]]:
    """By a word of a page's title, what else people call its subject, and the names on its lists."""
    return {
        "fights": ["combat", "battle", "melee", "monster", "foe", "encounter", "flee", "berserk", "spite", "shoot"],
        "levels": ["xp", "ap", "experience", "advancement", "create", *(each.name for each in STARTER_LISTS.kindreds)],
        "characters": [each for each in get_args(CharacterType) if "wizard" not in each],
        "gear": [
            "shop",
            "inventory",
            "equipment",
            "weapon",
            "armour",
            "armor",
            *(each.name for each in STARTER_LISTS.items),
        ],
        "magic": ["spell", "wizard", "staff", "healing", "mana", "wiz", *(each.name for each in STARTER_LISTS.spells)],
        "calling": ["trap", "importance", "color", "colour", "stressful", "critical"],
        "saving": ["save", "daro", "doubles", "yes, but", "no, but", *FULL_NAMES.values()],
        "words": ["do", "verb"],
        "rules": ["house rule", "edition", "setting", *Switches.model_fields],
    }


async def topic_titles(game: Game, typed: str, _: Namespace) -> list[str]:
    return [page.title for page in (FOR_PLAYERS, FOR_THE_GM, *TOPICS)]


class HelpCommands(commands.Cog):
    @app_commands.command(name="help")
    @anywhere
    @answers_refusals
    async def help_(self, interaction: Interaction, topic: Transform[str, Suggest(topic_titles)] | None = None) -> None:
        """How to play with Trollbones, with examples.

        Args:
            topic: A part of the game, a command, or any words to search for
        """
        await play(interaction, ShowHelp(topic or ""))


@performs(ShowHelp, needs_table=False)
async def find_page(game: Game, tap: ShowHelp) -> WayIn | Found:
    if way := _WAYS_IN.get(names.fold(tap.topic)):
        return way
    if found := search(tap.topic, TOPICS, _other_words()):
        return Found(found[0], found[1:MOST_FOUND])
    nearest = names.suggestion(tap.topic, [topic.title for topic in TOPICS])
    raise Refusal(f"There is no help on “{tap.topic[:80]}”. {nearest}", {"Search": SearchHelp()})


@performs(SearchHelp, needs_table=False)
async def search_pages(game: Game, tap: SearchHelp) -> object:
    if not tap.typed:
        return SearchForm()
    return await find_page(game, ShowHelp(tap.typed.get("words", "")))


class SearchForm:
    """The user has yet to say what to search for."""


@draw.register
def search_form(_: SearchForm) -> Form:
    return Form("Search the help", SearchHelp(), [Field("words", "What are you looking for?", placeholder="wizard")])


@draw.register
def way_in_card(way: WayIn) -> Card:
    menu = Menu("More help", [Button(topic.title, ShowHelp(topic.title)) for topic in way.topics])
    return Card(way.title, way.lines, rows=[menu, _ways_on(way)], private=True, replaces=True)


@draw.register
def topic_card(found: Found) -> Card:
    topic = found.best
    examples = [f"{small(each.does + (' (GM)' if each.gm else ''))}\n`{each}`" for each in topic.examples]
    others = Menu("Also found in…", [Button(other.title, ShowHelp(other.title)) for other in found.others])
    return Card(topic.title, [topic.text, DIVIDER, *examples], rows=[others, _ways_on()], private=True, replaces=True)


def _ways_on(here: WayIn | None = None) -> list[Button]:
    style: Style = "primary" if here is START else "secondary"
    ways = {"Player": FOR_PLAYERS, "GM": FOR_THE_GM}
    buttons = [Button(label, ShowHelp(way.title), style) for label, way in ways.items() if way is not here]
    return [*buttons, Button("Search", SearchHelp())]
