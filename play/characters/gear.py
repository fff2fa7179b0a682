"""Finding, giving, dropping and equipping gear."""

from grammar.characters.gear import Wanted, each_named, each_wanted, item_described, matching, parse_money, parse_wanted
from play.consequences.adjust import behind_the_screen
from play.engine.game import Game
from play.engine.handlers import Notice, performs
from play.engine.users.rights import acting_one, named_one, require_consent
from rules.base import names
from rules.base.errors import Refusal
from rules.base.names import names_of
from rules.characters import adds
from rules.characters.actions import Acquire, DropGear, Equip, EquipAnyway, Give, Unequip
from rules.characters.character import Character
from rules.characters.gear import inventory, wielding
from rules.characters.gear.inventory import belongings
from rules.characters.gear.items import Armour, Item, Weapon
from rules.characters.gear.load import load_factor, stride, weight_carried, weight_possible
from rules.characters.health.ability import require_able

ON_THE_SHEET = "/char edit for gear"
MOST_AT_ONCE = 8


def handling(game: Game, character: Character, deed: str) -> Character:
    """The GM keeps the books for anyone. A player's character has to be able to do it."""
    return character if game.is_gm else require_able(character, game.switches, to=deed)


def owned(character: Character, text: str) -> tuple[Item, int, Wanted]:
    """The belonging that is meant, and how many. Of two with one name, a spare before the one in use."""
    items = belongings(character)
    wanted = Wanted(text) if matching(text, items, whole=True) else parse_wanted(text)
    found = matching(wanted.words, items)
    if len({names.fold(item.name) for item in found}) != 1:
        found = [names.find(wanted.words, found or items, f"item of {character.name}'s")]
    item = min(found, key=lambda each: each.is_in_use)
    return item, item.count if wanted.count is None else wanted.count, wanted


def load_in_words(game: Game, character: Character) -> str:
    """`Load 260 of 1,300 · Stride 13`, as far as the sheet can tell. A d20 table counts neither."""
    if game.system != "tnt":
        return ""
    carried, possible = weight_carried(character), weight_possible(character)
    pace = stride(character, game.lists.kindred_called(character.kindred))
    factor = load_factor(character)
    slowed = {1.0: "", 0.0: " (overloaded)"}.get(float(factor), f" (× {factor} for the load)")
    parts = [f"Load {carried:,} of {possible:,}"] if possible is not None else []
    return " · ".join([*parts, f"Stride {pace}{slowed}"] if pace is not None else parts)


def settled(game: Game, before: Character, after: Character, title: str, *remarks: str) -> Notice:
    """Save a change of gear, and tell what follows from it."""
    game.save(after)
    purse = f"Coins {before.coins} → {after.coins}" if before.coins != after.coins else ""
    game.log(f"{title}. {purse}" if purse else title)
    lines = [purse]
    held = [weapon.name for weapon in wielding.in_hand(after)]
    if held != [weapon.name for weapon in wielding.in_hand(before)]:
        lines += [f"In hand: {names.listed(held) or 'nothing'}", wielding.warning(after, wielding.in_hand(after))]
    was, now = (adds.protection(each, game.switches) for each in (before, after))
    if was != now:
        lines.append(f"Armour {was} → {now}")
    crowding = inventory.crowding(after)
    lines += [*remarks, crowding if crowding != inventory.crowding(before) else "", load_in_words(game, after)]
    return Notice(title, list(dict.fromkeys(filter(None, lines))))


def if_stowed(character: Character, item: Item) -> str:
    """Why a new item is not in use, if there is anything to say."""
    if isinstance(item, Weapon):
        reason = wielding.hindrance(character, [item]) or wielding.warning(character, [item])
    elif isinstance(item, Armour):
        reason = inventory.armour_hindrance(character, item)
    else:
        return ""
    in_use = any(each.is_in_use for each in matching(item.name, belongings(character), whole=True))
    return reason or ("" if in_use else f"It is in the pack. To use it: /gear equip {item.name}")


@performs(Acquire, system="tnt", instead=ON_THE_SHEET)
async def acquire(game: Game, action: Acquire) -> list[Notice]:
    game.allow_veto()
    notices = [
        _acquire(game, handling(game, acting_one(game, action.who), "pick anything up"), part)
        for part in each_wanted(action.item, game.lists.items)
    ]
    return [*behind_the_screen(action.item), *notices]


def _acquire(game: Game, character: Character, text: str) -> Notice:
    if coins := parse_money(text):
        return settled(game, character, inventory.receiving(character, coins), f"{character.name} gains {coins}")
    wanted = parse_wanted(text)
    item = item_described(wanted.words, game.lists.items)
    item = item.but(count=item.count * (wanted.count or 1))
    if worth := wanted.price(item.count):
        item = item.priced(worth, item.count)
    after = inventory.gained(character, item)
    return settled(game, character, after, f"{character.name} gains {item.times(item.count)}", if_stowed(after, item))


@performs(DropGear, system="tnt", instead=ON_THE_SHEET)
async def drop(game: Game, action: DropGear) -> Notice:
    character = acting_one(game, action.who)
    if coins := parse_money(action.item):
        return settled(game, character, inventory.paying(character, coins), f"{character.name} drops {coins}")
    item, count = _unpriced(character, action.item)
    after = inventory.without(character, item, count)
    return settled(
        game, character, after, f"{character.name} {'uses up' if action.used else 'drops'} {item.times(count)}"
    )


@performs(Give, system="tnt", instead=ON_THE_SHEET)
async def give(game: Game, action: Give) -> Notice:
    giver = acting_one(game, action.who)
    to, text = (action.to, action.item) if action.to else _name_first(game, action.item)
    taker = named_one(game, to)
    if taker.id == giver.id:
        raise Refusal(f"{giver.name} has that already. Name someone else to give it to.")
    if coins := parse_money(text):
        gift, poorer, richer = str(coins), inventory.paying(giver, coins), inventory.receiving(taker, coins)
    else:
        item, count = _unpriced(giver, text)
        gift, poorer = item.times(count), inventory.without(giver, item, count)
        richer = inventory.gained(taker, item.but(count=count))
    require_consent(game, taker.owner, f"give {gift} to {taker.name}")
    game.save(richer)
    carrying = f"{taker.name}: {load}" if (load := load_in_words(game, richer)) else ""
    return settled(game, giver, poorer, f"{giver.name} gives {gift} to {taker.name}", carrying)


def _name_first(game: Game, text: str) -> tuple[str, str]:
    """`Gorz the dirk`: the longest opening that names a character."""
    words = text.split()
    for cut in range(len(words) - 1, 0, -1):
        if names.matches(name := " ".join(words[:cut]), game.characters):
            return name, " ".join(words[cut:])
    raise Refusal("Say who gets it: give dirk to Gorz.")


def _unpriced(character: Character, text: str) -> tuple[Item, int]:
    item, count, wanted = owned(character, text)
    if wanted.price(count):
        raise Refusal("Name one item, or only coins. For a price, use /gear sell.")
    return item, count


@performs(Equip, system="tnt", instead=ON_THE_SHEET)
async def equip(game: Game, action: Equip) -> Notice:
    """The GM overrides a requirement by equipping a player's character, or by a tap."""
    character = acting_one(game, action.who)
    parts = each_named(action.items, belongings(character))
    unarmed = [part for part in parts if names.fold(part) in wielding.UNARMED]
    items = [item for part in parts if part not in unarmed for item in _to_equip(character, part)]
    anyway = action.anyway or (game.is_gm and character.owner != game.actor.user)
    return _equip(game, character, items, anyway=anyway, empty_hands=bool(unarmed))


@performs(EquipAnyway, system="tnt", instead=ON_THE_SHEET)
async def equip_anyway(game: Game, tap: EquipAnyway) -> Notice:
    character = acting_one(game, (await game.load(Character, tap.character)).name)
    items = belongings(character)
    if len(items) != tap.out_of:
        raise Refusal(f"{character.name}'s gear has changed since. Equip it again.")
    return _equip(game, character, [items[int(place)] for place in tap.places.split(".")], anyway=True)


def _to_equip(character: Character, text: str) -> list[Item]:
    item, count = _unpriced(character, text)
    if not (isinstance(item, Weapon | Armour) or inventory.can_be_put_on(item)):
        raise Refusal(f"{item.name} has no dice or hits, so it is only carried. /char edit can give it some.")
    return [item] * min(count, MOST_AT_ONCE)


def _equip(game: Game, character: Character, items: list[Item], *, anyway: bool, empty_hands: bool = False) -> Notice:
    handling(game, character, "equip anything")
    if len(items) > MOST_AT_ONCE:
        raise Refusal(f"Equip at most {MOST_AT_ONCE} things at a time.")
    weapons = _weapons_among(character, items)
    after = wielding.wielding(character, weapons) if weapons or empty_hands else character
    reasons = [wielding.hindrance(character, weapons) if weapons else ""]
    for piece in (item for item in items if isinstance(item, Armour)):
        reasons.append(inventory.armour_hindrance(after, piece))
        after = inventory.wearing(after, piece)
    after = after.but(gear=tuple(each.but(equipped=True) if each in items else each for each in after.gear))
    reason = " ".join(filter(None, reasons))
    what = names_of(items) or "bare hands"
    if lacking := wielding.too_few(character, weapons):
        raise Refusal(lacking if lacking in reason else f"{reason} {lacking}")
    if reason and not anyway:
        raise _needs_the_gm(game, character, items, reason)
    if reason:
        require_consent(game, None, f"have {character.name} use {what} anyway")
    allowed = reason and f"{reason} The GM allows it."
    return settled(game, character, after, f"{character.name} equips {what}", allowed, wielding.warning(after, weapons))


def _weapons_among(character: Character, items: list[Item]) -> list[Weapon]:
    weapons = [item for item in items if isinstance(item, Weapon)]
    if wielding.too_few(character, weapons):
        return wielding.weapons_named(character, [weapon.name for weapon in weapons])
    return weapons


def _needs_the_gm(game: Game, character: Character, items: list[Item], reason: str) -> Refusal:
    every = belongings(character)
    tap = EquipAnyway(character.id, ".".join(str(every.index(item)) for item in items), len(every))
    return Refusal(f"{reason} The GM can allow it.", {"Equip anyway" if game.is_gm else "Ask the GM": tap})


@performs(Unequip, system="tnt", instead=ON_THE_SHEET)
async def unequip(game: Game, action: Unequip) -> Notice:
    character = acting_one(game, action.who)
    every = belongings(character)
    in_use = inventory.with_belongings(character, (each for each in every if each.is_in_use))
    if names.fold(action.items) in ("all", "everything"):
        items = belongings(in_use)
    else:
        items = [_in_use(character, in_use, part) for part in each_named(action.items, every)]
    after = inventory.with_belongings(character, (inventory.stowed(each) if each in items else each for each in every))
    what = names_of(items) or "nothing"
    return settled(game, character, after, f"{character.name} puts away {what}")


def _in_use(character: Character, in_use: Character, text: str) -> Item:
    try:
        return _unpriced(in_use, text)[0]
    except Refusal:
        item = _unpriced(character, text)[0]
        raise Refusal(f"{character.name}'s {item.name} is in the pack already.") from None
