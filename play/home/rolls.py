"""A sheet's Roll button: saving rolls or d20 checks, feats, falls, jumps and saved rolls."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from grammar.actions.feats import action_for
from grammar.actions.sentences import parse_actions
from grammar.feats.kinds import parse_feat
from play.engine.game import Game
from play.feats.attempts import feat_prospects
from play.home.questions import OfferedAnswer, Question, picked
from play.saved.keeping import everything_usable
from rules.base.actions import Action
from rules.base.attributes import ATTRIBUTES, FULL_NAMES, Attribute
from rules.base.errors import Refusal
from rules.base.names import key_of
from rules.characters.character import Character
from rules.d20.body import checks
from rules.dice.actions import RollDice
from rules.feats.actions import Fall, TryFeat
from rules.feats.kinds import MATERIALS, ORDEALS
from rules.home.actions import FromSheet
from rules.saved.actions import UseChosen
from rules.saves.actions import RollSave
from rules.saves.saving_roll import Ask, Option, Save, prospect
from rules.table.rulesets import System

LEVELS = 8
"""How many are offered."""
EASY = 0.9
"""Of the levels with a better chance than this, only the first and the highest are offered."""
OPEN = "open"

_FALLS = tuple(f"fall {feet} ft" for feet in (5, 10, 15, 20, 25, 30, 40, 50, 60, 80, 100))
_JUMPS = (
    *(f"jump {feet} ft{stress}" for stress in ("", " stressed") for feet in (8, 10, 12, 15, 18, 20, 25)),
    *(f"jump {feet} ft standing" for feet in (4, 6, 8, 10, 12)),
    *(f"jump {feet} ft high" for feet in (2, 3, 4, 5, 6)),
)
_FEATS = (
    *(f"scramble {feet} ft" for feet in (10, 15, 20, 25, 30)),
    "hang on",
    "hold breath 1 min",
    *(f"break 1 in {material}" for material in MATERIALS),
    "catch hurled weapon",
    "catch arrow",
    *(f"endure {ordeal}" for ordeal in ORDEALS),
)


@dataclass(frozen=True)
class RollForm:
    tap: FromSheet
    name: str
    examples: str


@dataclass(frozen=True)
class _Rolls:
    """One system's part in the Roll button."""

    plain: Callable[[Game, Character, FromSheet], Action | Question]
    feats: dict[str, Sequence[str]]
    """Their notation, by the heading of their menu."""
    examples: str


async def roll(game: Game, character: Character, tap: FromSheet) -> Action | Question:
    rolls = _ROLLS[game.system]
    built = rolls.plain(game, character, tap)
    if tap.what or isinstance(built, Action):
        return built
    feats = {heading: list(_feats(game, character, phrases)) for heading, phrases in rolls.feats.items()}
    own = [each for each in await everything_usable(game, character.name) if each.character == character.id]
    saved = [OfferedAnswer(each.name, UseChosen(each.id), each.text) for each in own if not each.rows]
    buttons = [*built.buttons, OfferedAnswer("Other…", FromSheet(character.id, "words", "form"))]
    return replace(built, buttons=buttons, menus={**built.menus, **feats, "A saved roll…": saved})


async def feat(game: Game, character: Character, tap: FromSheet) -> Action:
    return action_for(parse_feat(tap.what))


async def in_words(game: Game, character: Character, tap: FromSheet) -> Action | RollForm:
    examples = _ROLLS[game.system].examples
    if not tap.typed:
        return RollForm(tap, character.name, examples)
    action, *others = parse_actions(tap.typed.get("roll", ""))
    if others or action.who or not isinstance(action, RollDice | RollSave | TryFeat | Fall):
        raise Refusal(f"This takes one roll for {character.name}: {examples}. For anything else, use /do.")
    return action


def _feats(game: Game, character: Character, phrases: Sequence[str]) -> Iterator[OfferedAnswer]:
    """Those that the character could try."""
    for phrase in phrases:
        feat, tap = parse_feat(phrase).feat, FromSheet(character.id, "feat", phrase)
        if feat.kind == "fall":
            yield OfferedAnswer(str(feat), tap)
            continue
        with suppress(Refusal):
            roll = next(iter(feat_prospects(game, character, feat)), None)
            yield (
                OfferedAnswer(str(feat), tap, roll.save.label, roll.chance)
                if roll
                else OfferedAnswer(str(feat), tap, "No roll")
            )


def _saving_roll(game: Game, character: Character, tap: FromSheet) -> Action | Question:
    """`what` is an attribute, and after it the key of any talent."""
    attributes = [each for each in ATTRIBUTES if character.has(each)]
    word, _, talent = tap.what.partition(" ")
    if (attribute := next((each for each in ATTRIBUTES if each == word), None)) is None:
        return _which_attribute(character, tap, attributes)
    save = Save(attributes=(attribute,), talent=talent and picked(talent, character.talents, "talent").name)
    if not tap.detail:
        return _which_level(game, character, tap, save)
    level = int(tap.detail) if tap.detail.isdecimal() else None
    return RollSave(Ask(options=(Option(saves=(save.but(level=level),)),)))


def _which_attribute(character: Character, tap: FromSheet, attributes: list[Attribute]) -> Question:
    buttons = [
        OfferedAnswer(f"{each.upper()} {character.value(each)}", FromSheet(character.id, "roll", each))
        for each in attributes
    ]
    talents = [
        OfferedAnswer(
            f"{talent.name} {talent.bonus:+} on {each.upper()}",
            FromSheet(character.id, "roll", f"{each} {key_of(talent.name)}"),
        )
        for talent in character.talents
        for each in attributes
        if talent.attribute in (None, each)
    ]
    return Question(tap, f"{character.name} rolls on…", buttons, {"With a talent…": talents})


def _which_level(game: Game, character: Character, tap: FromSheet, save: Save) -> Question:
    def chance(level: int) -> float:
        return prospect(save.but(level=level), character, game.switches).chance

    first = next((level for level in range(2, 100 - LEVELS) if chance(level + 1) < EASY), 100 - LEVELS)
    levels = [1, *range(first, first + LEVELS - 1)]
    buttons = [OfferedAnswer(f"L{level}", replace(tap, detail=str(level)), chance=chance(level)) for level in levels]
    [attribute] = save.attributes
    title = f"{FULL_NAMES[attribute]} {character.value(attribute)}" + (save.talent and f" with {save.talent}")
    note = "Tap a level to roll it. An open roll finds the highest level that you make."
    return Question(tap, title, [*buttons, OfferedAnswer("Open", replace(tap, detail=OPEN))], note=note)


def _d20_check(game: Game, character: Character, tap: FromSheet) -> Action | Question:
    bonuses = checks(character) if character.d20 else {}
    if tap.what in bonuses:
        return RollDice(f"1d20{bonuses[tap.what]:+} # {tap.what}")
    buttons = [
        OfferedAnswer(f"{name} {bonus:+}", FromSheet(character.id, "roll", name)) for name, bonus in bonuses.items()
    ]
    return Question(tap, f"{character.name} rolls…", buttons)


_ROLLS: dict[System, _Rolls] = {
    "tnt": _Rolls(
        _saving_roll,
        {"A jump…": _JUMPS, "A fall…": _FALLS, "A feat…": _FEATS},
        "dex 2 +3, jump 13 ft over a 30 ft drop, or 3d6",
    ),
    "d20": _Rolls(_d20_check, {"A fall…": _FALLS[1:]}, "d20+3, or fall 35 ft"),
}
