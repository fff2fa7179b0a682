"""Reading what an edit takes off a sheet: `remove steel cap`, `drop 2 torches and the dirk`, `no more Poor Baby`."""

import re

from grammar.characters.gear import matching, parse_wanted
from grammar.sheets.vocabulary import ASIDE
from grammar.text.typography import tidied
from rules.base import names
from rules.base.errors import Refusal
from rules.characters.character import Character
from rules.characters.gear.items import Item, Weapon

_REMOVAL = re.compile(
    r"(?:please |i )?(?:remove[ds]?|drop(?:s|ped)?|delete[ds]?|del|no more|minus|lose|lost|discard(?:ed)?|ditch|erase"
    r"|without|no longer ha(?:s|ve)|get rid of|take away|throw away|forget):? +(?P<after>.+)"
    r"|(?P<before>.+?):? (?:is |are )?(?:removed|deleted|dropped|gone)",
    re.IGNORECASE,
)
_JOINT = re.compile(
    rf'{ASIDE}|"[^"]*"|\d,(?=\d{{3}})|(?P<joint>[,;\n] *(?:and )?| and (?=(?:remove|drop|delete|add) ))', re.I
)
_LISTS = ("weapons", "armour", "gear", "talents", "spells")
_KIND = re.compile(r"^(?:the )?(?:weapon|armou?r|item|gear|talent|spell):? +|(?<=\w) (?:talent|spell)$| from .*", re.I)


class _Entry(Item):
    """One thing in one of a sheet's lists."""

    field: str
    place: int


def with_removals_made(character: Character, text: str) -> tuple[Character, str]:
    """The character without what the text removes, and the rest of the text. Bare names after one go with it."""
    joints = [joint for joint in _JOINT.finditer(text) if joint["joint"]]
    starts, ends = [0, *(joint.end() for joint in joints)], [*(joint.start() for joint in joints), len(text)]
    rest, is_removing = "", False
    for start, end, following in zip(starts, ends, [*starts[1:], len(text)], strict=True):
        clause = text[start:end].strip(" .")
        if found := _REMOVAL.fullmatch(clause):
            clause, is_removing = found["after"] or found["before"], True
        elif not (is_removing and clause and _meant(character, clause, whole=True)):
            rest, is_removing = rest + re.sub(r"(?i)^add ", "", text[start:following]), False
            continue
        parts = [clause] if _meant(character, clause, whole=True) else re.split(r"(?i) (?:and|&|\+) ", clause)
        for part in parts:
            character = _without(character, part)
    return character, rest


def _entries(character: Character) -> list[_Entry]:
    lists = {field: getattr(character, field) for field in _LISTS} | {
        "d20": character.d20.weapons if character.d20 else ()
    }
    return [
        _Entry(name=getattr(each, "name", each), field=field, place=at)
        for field in lists
        for at, each in enumerate(lists[field])
    ]


def _meant(character: Character, words: str, *, whole: bool) -> list[_Entry]:
    """The words as they stand, or else without a count, figures or the kind of thing that it is."""
    entries = _entries(character)
    bare = re.sub(rf" ?(?:{ASIDE})| \d.*", "", parse_wanted(_KIND.sub("", tidied(words))).words)
    return matching(words, entries, whole=True) or matching(
        words if whole and re.search(r"\d", words[1:]) else bare, entries, whole=whole
    )


def _without(character: Character, words: str) -> Character:
    found = _meant(character, words, whole=True)
    field = re.sub(r"^(?:all |the |my )+", "", words.casefold()).replace("armor", "armour")
    if not found and field in (*_LISTS, "notes"):
        return character.but(**{field: "" if field == "notes" else ()})
    found = found or _meant(character, words, whole=False)
    if not found:
        raise Refusal(f"{character.name} has no “{words[:60]}” to remove. For a loss, use /adjust: con -3, gp -10.")
    if len({names.fold(each.name) for each in found}) > 1:
        raise Refusal(f"Remove which: {names.listed([each.name for each in found], 'or')}?")
    entry = found[0]
    if entry.field == "d20" and character.d20:
        weapons = character.d20.weapons
        return character.but(d20=character.d20.but(weapons=weapons[: entry.place] + weapons[entry.place + 1 :]))
    things = list(getattr(character, entry.field))
    things[entry.place : entry.place + 1] = _left_of(things[entry.place], words)
    return character.but(**{entry.field: tuple(things)})


def _left_of(thing: object, words: str) -> list[Item]:
    """`2 torches` or `a torch` takes that many, and `torches` all of them."""
    wanted = parse_wanted(words)
    is_counted = wanted.count != 1 or re.match(r"(?i)(?:1|an?|one)x? ", words)
    if not isinstance(thing, Item) or not is_counted or matching(words, [thing], whole=True):
        return []
    left = thing.count - (wanted.count or thing.count)
    if left < 0:
        raise Refusal(f"There is only {thing.times(thing.count)} to remove.")
    fewer = thing.but(count=left, held=min(thing.held, left)) if isinstance(thing, Weapon) else thing.but(count=left)
    return [fewer] if left else []
