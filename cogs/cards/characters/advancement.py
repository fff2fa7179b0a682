"""A new delver's dice, and a character's way to the next level."""

from cogs.cards.card import Button, Card, draw, menus_of, rows_of
from cogs.cards.characters.sheet import calling
from cogs.cards.characters.shop import kit_buttons, kit_lines
from cogs.cards.menus import ACROSS
from cogs.cards.text import DIVIDER, dice, dotted, plain, small
from play.characters.advancement import Advancement, LevelsEarned
from play.characters.rolling_up import NewDelver
from rules.base import limits
from rules.base.attributes import ATTRIBUTES
from rules.base.faces import thrown
from rules.characters.actions import BuyPoint, ShowLevel, ShowShop, TakeLevel
from rules.characters.adds import personal_adds
from rules.characters.character import Character
from rules.characters.growth.advancement import ap_for, ap_held, in_words, level_for, level_rule, picks_for, price_of
from rules.characters.growth.kindreds import written
from rules.characters.growth.rolling_up import GOLD_A_PIP
from rules.home.actions import OpenSheet
from rules.table.switches import Switches


@draw.register
def new_delver_card(new: NewDelver) -> Card:
    character, rolled = new.character, new.rolled
    scores = [
        f"{key.upper()} **{character.attributes[key]}** · {dice(thrown(throws))}"
        + (f" × {written(rolled.multipliers[key])}" if key in rolled.multipliers else "")
        for key, throws in rolled.throws.items()
    ]
    lines = [
        dotted((calling(character), f"Adds **{personal_adds(character, new.switches):+}**")),
        *scores,
        f"**{character.coins}** · {dice(thrown(rolled.gold))} × {GOLD_A_PIP}",
        f"**Spells:** {plain(', '.join(character.spells))}" if character.spells else "",
        *(small(plain(remark)) for remark in new.remarks),
        DIVIDER,
        *kit_lines(new.kit),
    ]
    own_way = [Button("Buy gear", ShowShop(character.id)), Button("Sheet", OpenSheet(character.id))]
    return Card(plain(character.name), lines, "good", [[*kit_buttons(character, new.kit), *own_way]])


@draw.register
def progress_card(progress: Advancement) -> Card:
    character = progress.character
    buying = progress.switches.advancement == "buy"
    standing, lines, buttons = _for_sale(character, progress.switches) if buying else _next_level(character)
    return Card(
        plain(progress.headline or standing),
        [plain(progress.changes), *lines],
        "good" if progress.headline or progress.announced else "plain",
        rows_of(buttons, ACROSS),
        pings=[character.owner] if progress.announced else [],
        replaces=progress.replaces,
    )


def _next_level(character: Character) -> tuple[str, list[str], list[Button]]:
    level, earned = character.level + 1, level_for(character.ap)
    if earned < level:
        needed = ap_for(level)
        ahead = f"{character.ap:,} AP. Level {level} comes at {needed:,}: **{needed - character.ap:,}** to go."
        return f"{character.name} is level {character.level}", [ahead] if needed <= limits.VALUE.most else [], []
    buttons = [
        Button(in_words(gains), TakeLevel(character.id, level, pick), "primary")
        for pick, gains in picks_for(character, level).items()
    ]
    ask = (
        f"Pick one for level {level}." if buttons else "The sheet has no attribute to raise: /char edit sets the level."
    )
    return f"{character.name} has earned level {earned}", [f"{character.ap:,} AP. {ask}"], buttons


def _for_sale(character: Character, switches: Switches) -> tuple[str, list[str], list[Button]]:
    held = ap_held(character)
    maximums = {key: character.attributes[key].max for key in ATTRIBUTES if key in character.attributes}
    buttons = [
        Button(
            f"{key.upper()} +1 ({price_of(maximum):,} AP)",
            BuyPoint(character.id, key, maximum),
            "primary",
            disabled=price_of(maximum) > held,
        )
        for key, maximum in maximums.items()
    ]
    lines = [
        dotted((f"Level {character.level}", f"**{held:,} AP** to spend", f"{character.ap_spent:,} spent")),
        small(f"A point costs 10 × the attribute's maximum. Level is {level_rule(character, switches)}."),
    ]
    return f"{character.name} has {held:,} AP to spend", lines, buttons


@draw.register
def levels_earned_card(earned: LevelsEarned) -> Card:
    characters = earned.characters
    lines = [f"**{plain(each.name)}** has earned level {level_for(each.ap)}" for each in characters]
    menus = menus_of("Choose for…", [Button(each.name, ShowLevel(each.id)) for each in characters], rows=4)
    lines.append(small("Each picks a gain here, or with /char level."))
    return Card(
        f"{len(characters)} have earned a level", lines, "good", menus, pings=[each.owner for each in characters]
    )
