"""A character's sheet, in full and in a line."""

from base64 import b64decode

from cogs.cards.card import Button, Card, File, draw
from cogs.cards.systems import SHEET_VIEWS, SheetView
from cogs.cards.text import dotted, mention, plain, small
from play.characters.gear import load_in_words
from play.characters.roster import SheetShown
from rules.base.attributes import ATTRIBUTES, Attribute
from rules.base.names import counted
from rules.characters import adds
from rules.characters.actions import ShowLevel
from rules.characters.advancement import ap_for, ap_held, level_for
from rules.characters.character import Character, Talent
from rules.characters.gear.items import Armour, Item, Weapon
from rules.characters.ratings import CombatDice
from rules.fights.attacks import rated_attack
from rules.fights.fight import Fighter
from rules.table.switches import Switches
from rules.table.table import Table

PORTRAIT = "portrait.webp"


@draw.register
def sheet_card(shown: SheetShown) -> Card:
    character, table = shown.character, shown.table
    files = [File(PORTRAIT, b64decode(shown.portrait.webp), character.name)] if shown.portrait else []
    advance = [Button("Level up", ShowLevel(character.id), "primary")] if _is_owed_a_level(character, table) else []
    return Card(
        plain(character.name),
        sheet_lines(character, table),
        rows=[advance],
        thumbnail=f"attachment://{PORTRAIT}" if files else character.portrait,
        files=files,
    )


def sheet_lines(character: Character, table: Table) -> list[str]:
    character = character.without_secrets()
    switches = table.switches
    return [
        dotted((calling(character), standing(character, switches), mention(character.owner))),
        *SHEET_VIEWS[table.system].numbers(character, table),
        _listing("Gear", [_described(item) for item in character.gear]),
        _listing("Talents", [_talent(talent) for talent in character.talents]),
        _listing("Spells", list(character.spells)),
        _listing("Conditions", [str(effect) for effect in character.effects]),
        _listing("Injuries", [injury.described(table.ruleset) for injury in character.injuries]),
        *(small(plain(line.strip())) for line in character.notes.splitlines()),
    ]


def calling(character: Character) -> str:
    """`Level 2 human warrior`."""
    return plain(" ".join(filter(None, (f"Level {character.level}", character.kindred, character.type))))


def standing(character: Character, switches: Switches) -> str:
    """What keeps a character out of play, if anything."""
    condition = character.condition(switches)
    return dotted((f"**{condition}**" if condition != "up" else "", "retired" if character.retired else ""))


def summary(character: Character, table: Table) -> str:
    """What a GM wants at a glance."""
    character = character.without_secrets()
    return SHEET_VIEWS[table.system].summary(character, table)


def _numbers(character: Character, table: Table) -> list[str]:
    switches = table.switches
    gauges = [_attribute(character, key) for key in ATTRIBUTES if key in character.attributes]
    gauges += [f"MR **{character.mr}**"] if character.mr else []
    return [
        dotted(gauges[:4]),
        dotted(gauges[4:]),
        _fighting(character, switches),
        dotted((_progress(character, table), str(character.coins))),
        load_in_words(character),
        _listing("Weapons", [_weapon(weapon) for weapon in character.weapons]),
        _listing("Armour", [_armour(piece, character, switches) for piece in character.armour]),
    ]


def _summary(character: Character, table: Table) -> str:
    shown = {key: gauge for key, gauge in character.attributes.items() if key == "con" or gauge.current != gauge.max}
    gauges = [f"{key.upper()} {gauge}" for key, gauge in shown.items()]
    if character.mr:
        gauges.append(f"MR {character.mr}")
    fighting = [] if character.mr else [f"adds {adds.personal_adds(character, table.switches):+}"]
    fighting += [f"armour {adds.protection(character, table.switches)}", f"{ap_held(character):,} AP"]
    effects = [plain(each.in_brief) for each in character.effects] + [plain(each.name) for each in character.injuries]
    return dotted((standing(character, table.switches), *gauges, *fighting, *effects))


def figures(item: Weapon | Armour) -> str:
    """`3d6+4`, or `6 hits`."""
    if isinstance(item, Armour):
        return counted(item.hits, "hit")
    return str(CombatDice(dice=item.dice, adds=item.adds))


def _attribute(character: Character, key: Attribute) -> str:
    gauge, value = character.attributes[key], character.value(key)
    return f"{key.upper()} **{gauge}**" + (f" (now {value})" if value != gauge.current else "")


def _fighting(character: Character, switches: Switches) -> str:
    armour = f"Armour **{adds.protection(character, switches)}**"
    if character.mr:
        attack = rated_attack([Fighter(sheet=character, side="delvers")], switches)
        return dotted((f"Rolls **{attack}**", armour))
    melee, fired = adds.personal_adds(character, switches), adds.missile_adds(character, None, switches)
    bonus = f" (with a bonus of {character.adds_bonus:+})" if character.adds_bonus else ""
    kind = "fired" if switches.missile_adds == "fired" else "missile"
    missile = f"{kind} **{fired:+}**" if fired != melee else ""
    missile += f" (with a bonus of {character.missile_bonus:+})" if missile and character.missile_bonus else ""
    dice = adds.warrior_dice(character, switches)
    extra = f"+{counted(dice, 'die', 'dice')} with a weapon" if dice else ""
    return dotted((f"Adds **{melee:+}**{bonus}", missile, extra, armour))


def _is_owed_a_level(character: Character, table: Table) -> bool:
    by_levels = "advancement" in table.switch_names and table.switches.advancement == "levels"
    return by_levels and bool(character.attributes) and level_for(character.ap) > character.level


def _progress(character: Character, table: Table) -> str:
    if table.switches.advancement == "buy":
        spent = f" ({character.ap_spent:,} spent)" if character.ap_spent else ""
        return f"AP **{ap_held(character):,}**{spent}"
    if _is_owed_a_level(character, table):
        return f"AP **{character.ap:,}** (level {level_for(character.ap)} earned)"
    return f"AP **{character.ap:,}** (level {character.level + 1} at {ap_for(character.level + 1):,})"


def _listing(heading: str, things: list[str]) -> str:
    return f"**{heading}:** {plain(', '.join(things))}" if things else ""


def _described(item: Item, figures: str = "", *details: str) -> str:
    aside = "; ".join(filter(None, (*details, "put on" if item.equipped else "", item.aside)))
    return " ".join(filter(None, (item.times(item.count), figures, aside and f"({aside})")))


def _weapon(weapon: Weapon) -> str:
    held = {0: "", 1: "in hand"}.get(weapon.held, f"{weapon.held} in hand")
    ammo = "" if weapon.ammo is None else f"{weapon.ammo:,} left to shoot"
    return _described(weapon, figures(weapon), held, "magic" if weapon.magic else "", weapon.poison, ammo)


def _armour(piece: Armour, wearer: Character, switches: Switches) -> str:
    hits = str(adds.armour_hits(piece, wearer, switches))
    return _described(piece, hits, "" if piece.worn else "not worn", "magic" if piece.magic else "")


def _talent(talent: Talent) -> str:
    return f"{talent.name} {talent.bonus:+}" + (f" on {talent.attribute.upper()}" if talent.attribute else "")


SHEET_VIEWS["tnt"] = SheetView(_numbers, _summary)
