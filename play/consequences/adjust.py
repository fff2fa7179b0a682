"""Consequences that are asked for outright: `/adjust`, the GM's Apply button, and a choice that is taken."""

from dataclasses import dataclass, replace

from grammar.consequences.language import read_wording
from grammar.consequences.naming import subject_of
from grammar.consequences.powers import without_secrets
from play.consequences.setting import NOBODY, TableSetting, people_at
from play.engine.forms import giving_back, who_in
from play.engine.game import Game
from play.engine.handlers import Notice, handle, performs, watches
from play.engine.systems import acting_or_run, monsters, parse_adjustment
from play.engine.users.rights import active_character, require_control
from rules.base.errors import Refusal
from rules.characters.character import Character
from rules.consequences.actions import Adjust, Impose, TakeOption
from rules.consequences.predicates import why_unpayable
from rules.consequences.records import Dilemma
from rules.consequences.setting import Cause
from rules.consequences.tree import Consequence, Gear, needs_a_subject, nodes_of
from rules.consequences.wording import worded
from rules.feats.offers import Terms


@dataclass(frozen=True)
class ImposeForm:
    tap: Impose
    name: str
    people: list[str]
    """Whom to pick from, if the button was for nobody in particular."""


@dataclass(frozen=True)
class DilemmaCard:
    dilemma: Dilemma
    character: Character


@performs(Adjust)
async def adjust(game: Game, action: Adjust) -> list[object]:
    return await apply_to(game, *read_adjustment(game, action))


def read_adjustment(game: Game, action: Adjust) -> tuple[str | None, Consequence]:
    """Whom it is for, and what it is."""
    if not action.wording:
        return action.who, tuple(node for change in action.changes for node in change.nodes)
    who, consequence = subject_of(read_wording(action.wording), people_at(game))
    return who or action.who, consequence


async def apply_to(game: Game, who: str | None, consequence: Consequence) -> list[object]:
    if who or needs_a_subject(consequence):
        subjects = [each.id for each in acting_or_run(game, who)]
    else:
        subjects = [own.id if (own := active_character(game)) else NOBODY]
    terms = Terms(importance="stressful" if game.is_gm else "color")
    setting = TableSetting(game, by_gm=game.is_gm, terms=terms, may_refuse=True)
    setting.require_rights(consequence)
    is_own = [setting.sheet(id).owner == game.actor.user or not game.is_gm for id in subjects]
    await setting.apply(consequence, *(Cause(id, is_voluntary=own) for id, own in zip(subjects, is_own, strict=True)))
    adjusted = setting.account()
    if not (adjusted.changes or adjusted.remarks or game.to_post):
        return [
            Notice(
                "Nothing changes", [f"No part of this holds now: {without_secrets(worded(consequence))}"], private=True
            )
        ]
    secrets = [node.item for node in nodes_of(consequence) if isinstance(node, Gear)]
    return [*behind_the_screen(*secrets), *([adjusted] if adjusted.changes or adjusted.remarks else [])]


def behind_the_screen(*typed: str) -> list[Notice]:
    """Anyone can read the options behind a public reply, so a command that holds a secret is answered privately."""
    secrets = [each for each in typed if without_secrets(each) != each]
    return (
        [Notice("Only the GM sees the secret part", [*secrets, "/do reveal shows it."], private=True)]
        if secrets
        else []
    )


@performs(Impose, gm="apply a consequence")
async def impose(game: Game, tap: Impose) -> object:
    name = next((each.name for each in people_at(game) if each.id == tap.character), "")
    if tap.typed:
        with giving_back(tap.typed):
            action = parse_adjustment(tap.typed.get("consequence", ""))
            return await handle(game, replace(action, who=who_in(tap.typed)))
    if name and tap.wording:
        return await handle(game, Adjust(tap.wording, who=name))
    return ImposeForm(tap, name, [] if tap.character else [each.name for each in (*game.party, *monsters(game))])


@performs(TakeOption)
async def take_option(game: Game, tap: TakeOption) -> list[object]:
    """An option that cannot be met is no way out, unless none can be."""
    dilemma = await game.find(Dilemma, tap.dilemma)
    if dilemma is None or not 0 <= tap.option < len(dilemma.options):
        raise Refusal("That choice has been made already, or undone. /log shows how it went.")
    character = require_control(game, await game.load(Character, dilemma.character))
    reasons = [why_unpayable(read_wording(each), character) for each in dilemma.options]
    if reasons[tap.option] and not all(reasons):
        raise Refusal(f"{reasons[tap.option]} Choose another.")
    game.delete(dilemma)
    chosen = f"{character.name} chooses: {without_secrets(dilemma.options[tap.option])}"
    game.log(chosen)
    terms = Terms(importance="stressful" if dilemma.by_gm else "color")
    setting = TableSetting(game, by_gm=dilemma.by_gm, terms=terms)
    cause = Cause(character.id, miss=dilemma.miss, margin=dilemma.margin)
    await setting.apply(read_wording(dilemma.options[tap.option]), cause)
    adjusted = setting.account()
    return [Notice("", [chosen], replaces=True), *([adjusted] if adjusted.changes or adjusted.remarks else [])]


@watches
def post_dilemmas(game: Game) -> list[object]:
    posted = (after for _, after in game.changes(Dilemma) if after and after.id in game.to_post)
    return [DilemmaCard(each, chooser) for each in posted if (chooser := game.get(Character, each.character))]
