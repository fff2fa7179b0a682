"""What a sheet's buttons ask, and the form for a new delver."""

from dataclasses import replace

from cogs.cards.card import MENU_SIZE, Button, Card, Field, FieldOption, Form, draw, rows_of
from cogs.cards.menus import ACROSS, paged_menus
from cogs.cards.text import dotted, plain, small
from play.home.joining import DelverForm
from play.home.questions import OfferedAnswer, Question
from play.home.rolls import RollForm
from rules.characters.character import CharacterType
from rules.characters.growth.kindreds import Kindred
from rules.home.actions import RollByForm

_CALLINGS: dict[CharacterType, str] = {
    "warrior": "Fights best, and casts no spells",
    "wizard": "Knows the first-level spells, and keeps to light weapons",
    "rogue": "Uses any weapon, and can learn spells",
    "warrior-wizard": "Some of both; ask the GM first",
    "citizen": "Has no training in either",
    "paragon": "Both warrior and wizard; ask the GM first",
}


@draw.register
def question_card(question: Question) -> Card:
    """The first question leaves the sheet as it is, and each later one takes the last one's place."""
    asked = question.asked
    buttons = [Button(dotted((each.label, _chance(each))), each.tap) for each in question.buttons]
    shelves = {
        heading: [Button(each.label, each.tap, description=dotted((each.about, _chance(each)))) for each in answers]
        for heading, answers in question.menus.items()
    }
    rows = [*rows_of(buttons, ACROSS), *paged_menus(shelves, asked.page, lambda page: replace(asked, page=page))]
    replaces = bool(asked.what or asked.page)
    return Card(plain(question.title), [small(plain(question.note))], rows=rows, private=True, replaces=replaces)


@draw.register
def roll_form(form: RollForm) -> Form:
    return Form(f"A roll for {form.name}", form.tap, [Field("roll", "What is rolled?", placeholder=form.examples)])


@draw.register
def delver_form(form: DelverForm) -> Form:
    kindreds = [FieldOption(each.name.capitalize(), each.name, _multipliers(each)) for each in form.kindreds]
    if 0 < len(kindreds) <= MENU_SIZE:
        kindred = Field("kindred", "Kindred", kindreds[0].value, options=kindreds)
    else:
        kindred = Field("kindred", "Kindred", placeholder="human", required=False)
    types = [FieldOption(each.capitalize(), each, _CALLINGS.get(each, "")) for each in form.types]
    fields = [Field("name", "Name"), kindred, Field("type", "Type", types[0].value, options=types)]
    return Form("Roll up a delver", RollByForm(), fields)


def _multipliers(kindred: Kindred) -> str:
    return ", ".join(f"{key.upper()} × {factor}" for key, factor in kindred.multipliers.items()) or "As the dice fall"


def _chance(answer: OfferedAnswer) -> str:
    """Short enough for three buttons to a row, and never rounded to a certainty."""
    if answer.chance is None:
        return ""
    return "<1%" if answer.chance < 0.01 else f"{min(answer.chance, 0.99):.0%}"
