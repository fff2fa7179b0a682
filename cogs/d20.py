"""`/attack` and `/wound`: what only a d20-wounds table has."""

from dataclasses import replace

from discord import Interaction, app_commands
from discord.app_commands import Namespace, Transform
from discord.ext import commands

from cogs.core.dispatch import answers_refusals, play
from cogs.core.options import Suggest, Who
from cogs.core.topics import Example, Topic
from cogs.shots import LocationName, Target
from grammar.d20.deeds import parse_wound
from grammar.d20.sheets import FOE_EXAMPLE
from play.d20.roster import one_run_by_user
from play.engine.game import Game
from rules.d20.actions import Attack
from rules.d20.attacks import INFLICT_SPELLS
from rules.d20.body import stats

_BOBO = "Bobo, small, level 2, Str 10 Dex 14 Con 13, hp 9, fort +1, AC 14, attack +2, sneak attack 1d6, dagger 1d4 tiny"

HELP = Topic(
    "d20 wounds",
    "At a `d20-wounds` table, damage takes vitality (VP) and then wounds (WP), and the bot rolls every save that it "
    "forces. `/fight` keeps the initiative order and counts bleeding. `/wound` also takes `action`, `treat`, `round`, "
    "`dream` and, from the GM, `stabilise`, `wake`, `revive` and `new meeting`.",
    [
        Example("table set", "Play by these rules", gm=True, rule="preset", value="d20-wounds"),
        Example("char add", "A d20 sheet, in any order", sheet=_BOBO),
        Example("fight start", "Roll initiative", gm=True, foes=FOE_EXAMPLE),
        Example("attack", "With your first weapon", target="orc 1"),
        Example("attack", "Straight to wounds", target="orc 2", sneak=True),
        Example("shot", "A called shot, which can injure", target="orc 3", location="left arm"),
        Example("wound", "Damage rolled elsewhere", what="4 slashing"),
        Example("wound", "Healing magic", what="heal 1d8+1"),
        Example("fall", "With a Tumble check", distance="10 ft dc 12"),
        Example("fight end", "Finish", gm=True),
        Example("rest", "Recover", duration="8 hours in bed"),
    ],
)

_WOUND_PHRASES = {
    "7 slashing": "damage, to vitality first",
    "5 piercing to wounds": "straight to wounds",
    "9 slashing critical in the left arm": "a called shot rolled elsewhere",
    "action": "an action, with the saves that it forces",
    "action assisted": "the same with help",
    "heal 1d8+1": "healing magic: wounds first, then vitality",
    "heal 5 vp": "vitality only",
    "treat": "a Heal check to stop bleeding",
    "round": "a round of bleeding outside a fight",
    "dream": "Dream Twisting reverses an attack",
    "dream stop bleeding": "Dream Twisting stops bleeding",
    "stabilise": "stop bleeding with no roll (GM)",
    "wake": "bring someone round (GM)",
    "revive": "bring back the dead (GM)",
    "new meeting": "reset Dream Twisting (GM)",
}


async def weapon_names(game: Game, typed: str, options: Namespace) -> list[str]:
    return [*(weapon.name for weapon in stats(one_run_by_user(game, options.who)).weapons), "unarmed"]


async def inflict_spells(game: Game, typed: str, _: Namespace) -> list[str]:
    return list(INFLICT_SPELLS)


async def wound_phrases(game: Game, typed: str, _: Namespace) -> list[tuple[str, str]]:
    """Once a number is being typed, a suggestion would only replace it with another."""
    phrases = {} if any(map(str.isdigit, typed)) else _WOUND_PHRASES
    return [(f"{phrase} ({meaning})", phrase) for phrase, meaning in phrases.items()]


WeaponName = Transform[str, Suggest(weapon_names)]
Spell = Transform[str, Suggest(inflict_spells)]
Phrase = Transform[str, Suggest(wound_phrases)]


class D20Commands(commands.Cog):
    @app_commands.command()
    @answers_refusals
    async def attack(
        self,
        interaction: Interaction,
        target: Target,
        weapon: WeaponName | None = None,
        location: LocationName | None = None,
        sneak: bool = False,
        backstab: bool = False,
        inflict: Spell | None = None,
        flanking: bool = False,
        bonus: int = 0,
        assisted: bool = False,
        who: Who | None = None,
    ) -> None:
        """Attack at a d20-wounds table.

        Args:
            target: A foe or a character
            weapon: By default the first on the sheet
            location: Makes it a called shot
            sneak: A sneak attack, straight to wounds
            backstab: A sneak attack at a location, from behind; the GM confirms it
            inflict: An inflict spell: minor, light, moderate, serious, critical, or its dice
            flanking: +2 to hit
            bonus: Anything else that is added to the attack roll
            assisted: Someone holds up a Staggered attacker, who then needs no Fortitude 20
            who: The attacker; by default your active character, or for the GM the foe whose turn it is
        """
        action = Attack(target, weapon or "", location or "", sneak, backstab, inflict or "", flanking, bonus, assisted)
        await play(interaction, replace(action, who=who))

    @app_commands.command()
    @answers_refusals
    async def wound(self, interaction: Interaction, what: Phrase, who: Who | None = None) -> None:
        """Damage, heal or treat at a d20-wounds table, or record an action.

        Args:
            what: 7 slashing, 5 to wounds, action, heal 1d8+1, treat, round, dream
            who: A character or foe, or several; by default your active character
        """
        action = parse_wound(what)
        await play(interaction, replace(action, who=action.who or who))
