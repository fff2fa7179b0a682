"""A d20 character's numbers, in full and in a line."""

from cogs.cards.systems import SHEET_VIEWS, SheetView
from cogs.cards.text import bar, dotted, plain
from grammar.d20.writing import weapon_figures
from rules.base.attributes import Attribute
from rules.characters.character import Character
from rules.d20 import body
from rules.table.table import Table

NO_NUMBERS = "No d20 numbers yet. Add them with `/char edit`: hp 8, AC 12, attack +1."


def _numbers(character: Character, _: Table) -> list[str]:
    if (own := character.d20) is None:
        return [NO_NUMBERS]
    abilities = [_ability(character, key) for key in body.ABILITIES if key in character.attributes]
    if own.wisdom is not None:
        abilities.append(f"Wis **{own.wisdom}**")
    saves = {"Fort": body.fortitude(character), "Ref": body.reflex(character), "Will": body.will(character)}
    training = (
        f"Tumble {body.tumble(character):+}" if own.tumble is not None else "",
        f"Heal {body.heal_bonus(character):+}" if own.heal is not None else "",
        f"sneak attack {own.sneak}d6" if own.sneak else "",
        f"Toughness × {own.toughness}" if own.toughness else "",
        "has twisted a dream this meeting" if own.dreamt else "",
    )
    return [
        dotted(abilities[:3]),
        dotted(abilities[3:]),
        dotted((f"AC **{body.armour_class(character)}**", f"Attack **{body.attack_bonus(character):+}**")),
        dotted(f"{name} **{bonus:+}**" for name, bonus in saves.items()),
        dotted((own.size.title(), f"speed {body.speed(character)} ft", f"initiative {body.initiative(character):+}")),
        dotted(training),
    ]


def _vitals(character: Character, length: int) -> list[str]:
    if (own := character.d20) is None:
        return []
    pools = {"VP": own.vitality, "WP": own.wounds}
    bars = [
        f"{bar(each.current, each.max, length)} {name} **{each.current}**/{each.max}" for name, each in pools.items()
    ]
    return [*bars, dotted(f"**{each}**" for each in body.conditions(character))]


def _arms(character: Character, _: Table) -> list[str]:
    weapons = [f"{weapon.name} {weapon_figures(weapon)}" for weapon in character.d20.weapons] if character.d20 else []
    return [f"**Weapons:** {plain(', '.join(weapons))}"] if weapons else []


def _progress(character: Character, _: Table) -> list[str]:
    return [dotted((f"XP **{character.ap:,}**", str(character.coins)))]


def _summary(character: Character, _: Table) -> str:
    return f"AC {body.armour_class(character)}" if character.d20 else "no d20 numbers yet"


def d20_summary(character: Character) -> str:
    if character.d20 is None:
        return "no d20 numbers yet"
    return dotted((points(character), f"AC {body.armour_class(character)}", *afflictions(character)))


def points(character: Character) -> str:
    own = body.stats(character)
    return f"VP **{own.vitality.current}**/{own.vitality.max} · WP **{own.wounds.current}**/{own.wounds.max}"


def afflictions(character: Character) -> list[str]:
    hindering = [effect.in_brief for effect in character.effects]
    return [*body.conditions(character), *map(plain, hindering + [injury.name for injury in character.injuries])]


def _ability(character: Character, key: Attribute) -> str:
    now, full = body.score(character, key), body.full_score(character, key)
    score = f"{body.ABILITIES[key]} **{now}**"
    return score if now == full else f"{score} ({full})"


SHEET_VIEWS["d20"] = SheetView(_vitals, _numbers, _arms, _progress, _summary)
