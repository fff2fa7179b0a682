"""A character's sheet, in full and in a line."""

from base64 import b64decode

from cogs.cards.card import Button, Card, File, draw, rows_of
from cogs.cards.menus import ACROSS
from cogs.cards.systems import SHEET_VIEWS, SheetView
from cogs.cards.text import DIVIDER, bar, dotted, mention, plain, small
from play.characters.roster import SheetShown
from rules.base.attributes import ATTRIBUTES, Attribute
from rules.base.durations import in_units
from rules.base.names import counted
from rules.characters import adds
from rules.characters.actions import ShowLevel, ShowShop
from rules.characters.character import Character, Talent
from rules.characters.gear.items import Armour, Item, Weapon
from rules.characters.growth.advancement import ap_for, ap_held, level_for
from rules.characters.ratings import CombatDice
from rules.fights.attacks import rated_attack
from rules.fights.fight import Fighter
from rules.home.actions import FromSheet
from rules.table.switches import Switches
from rules.table.table import Table

PORTRAIT = "portrait.webp"
SHORT_BAR, LONG_BAR = 5, 10


@draw.register
def sheet_card(shown: SheetShown) -> Card:
    character, table = shown.character, shown.table
    files = [File(PORTRAIT, b64decode(shown.portrait.webp), character.name)] if shown.portrait else []
    advance = [Button("Level up", ShowLevel(character.id), "success")] if _is_owed_a_level(character, table) else []
    sections = _sections(character, table, shown.load)
    lines = [line for section in sections if any(section) for line in (*section, DIVIDER)]
    buttons = [*(_deed(character, deed) for deed in shown.deeds), *advance]
    return Card(
        plain(character.name),
        [*lines[:-1], clock_line(shown.clock)],
        rows=rows_of(buttons, ACROSS if len(buttons) > 4 else 4),
        private=shown.private,
        thumbnail=f"attachment://{PORTRAIT}" if files else character.portrait,
        files=files,
    )


def _deed(character: Character, deed: str) -> Button:
    tap = ShowShop(character.id) if deed == "shop" else FromSheet(character.id, deed)
    return Button(deed.capitalize(), tap, "primary" if deed == "roll" else "secondary")


def sheet_lines(character: Character, table: Table, load: str) -> list[str]:
    return [line for section in _sections(character, table, load) for line in section]


def _sections(character: Character, table: Table, load: str) -> list[list[str]]:
    """How the character is, what they roll with, and what they have."""
    character, view = character.without_secrets(), SHEET_VIEWS[table.system]
    state = [
        dotted((calling(character), standing(character, table.switches), mention(character.owner))),
        *view.vitals(character, LONG_BAR),
        _listing("Conditions", [str(effect) for effect in character.effects]),
        _listing("Injuries", [injury.described(table.ruleset) for injury in character.injuries]),
    ]
    belongings = [
        *view.arms(character, table),
        _listing("Gear", [_described(item) for item in character.gear]),
        _listing("Talents", [_talent(talent) for talent in character.talents]),
        _listing("Spells", list(character.spells)),
        *view.progress(character, table),
        small(load),
        *(small(plain(line.strip())) for line in character.notes.splitlines()),
    ]
    return [state, view.numbers(character, table), belongings]


def clock_line(rounds: int) -> str:
    return small(f"Time passed at this table: {in_units(rounds)}") if rounds else ""


def calling(character: Character) -> str:
    """`Level 2 human warrior`."""
    return plain(" ".join(filter(None, (f"Level {character.level}", character.kindred, character.type))))


def standing(character: Character, switches: Switches) -> str:
    """What keeps a character out of play, if anything."""
    condition = character.condition(switches)
    return dotted((f"**{condition}**" if condition != "up" else "", "retired" if character.retired else ""))


def summary(character: Character, table: Table) -> str:
    """The whole of `at_a_glance`, in a line."""
    return dotted(at_a_glance(character, table))


def at_a_glance(character: Character, table: Table) -> tuple[str, str, str]:
    """The vitals, whatever ails the character, and the other numbers that a GM wants."""
    character, view = character.without_secrets(), SHEET_VIEWS[table.system]
    ailments = [each.in_brief for each in character.effects] + [each.name for each in character.injuries]
    vitals = dotted((*view.vitals(character, SHORT_BAR), standing(character, table.switches)))
    return vitals, dotted(map(plain, ailments)), view.summary(character, table)


def _vitals(character: Character, length: int) -> list[str]:
    if (life := character.life) is None:
        return []
    figure = f"MR **{life}**" if character.mr else _attribute(character, "con")
    return [f"{bar(life.current, life.max, length)} {figure}"]


def _numbers(character: Character, table: Table) -> list[str]:
    beside_its_bar = None if character.mr else "con"
    gauges = [_attribute(character, key) for key in ATTRIBUTES if key in character.attributes and key != beside_its_bar]
    return [dotted(gauges[:4]), dotted(gauges[4:]), _fighting(character, table.switches)]


def _arms(character: Character, table: Table) -> list[str]:
    return [
        _listing("Weapons", [_weapon(weapon) for weapon in character.weapons]),
        _listing("Armour", [_armour(piece, character, table.switches) for piece in character.armour]),
    ]


def _ap_and_purse(character: Character, table: Table) -> list[str]:
    return [dotted((_progress(character, table), str(character.coins)))]


def _summary(character: Character, table: Table) -> str:
    worn_down = {key: gauge for key, gauge in character.attributes.items() if gauge.current != gauge.max}
    gauges = [f"{key.upper()} {gauge}" for key, gauge in worn_down.items() if key != "con"]
    fighting = [] if character.mr else [f"adds {adds.personal_adds(character, table.switches):+}"]
    armour = f"armour {adds.protection(character, table.switches)}"
    return dotted((*gauges, *fighting, armour, f"{ap_held(character):,} AP"))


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


SHEET_VIEWS["tnt"] = SheetView(_vitals, _numbers, _arms, _ap_and_purse, _summary)
