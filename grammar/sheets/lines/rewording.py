"""Says the roundabout forms of a value plainly, so that the rest of the reader meets only one form of each."""

import re
from itertools import pairwise

from grammar.sheets.vocabulary import ARMOUR_WORD, ASIDE, POWER, VALUE_LABEL, VALUE_LABELS, is_telling, value_key
from grammar.text.patterns import NUMBER, any_of
from rules.base.attributes import ALIASES

_BRACKETED_NUMBER = re.compile(rf"(?<!\w)({VALUE_LABEL}:? {{0,2}})[(\[] ?(?P<number>[+-]?\d[\d/ ]{{0,20}})[)\]]", re.I)
_VERBATIM = re.compile(rf'{ASIDE}|(?<!\d)"[^"]{{1,200}}"')
_COINS_TWICE = re.compile(r"\b(?:gold|silver|copper)[:=]? (?=[\d,]{1,20} ?(?:[gsc]p|gold|silver|copper)\b)", re.I)
_HITS_THEN_NAME = re.compile(
    r"^armou?r:? (\d{1,9})(?: hits?| points?)? \(([^\W\d][^\d()]{2,50})(?<!doubled)\)", re.IGNORECASE
)
_SPACED_THOUSANDS = re.compile(r"\b(ap|xp|points|gold|gp):? (\d{1,3}(?: \d{3}){1,3})(?=$|[,;|]|  )", re.IGNORECASE)
_WORKED_OUT = re.compile(
    rf"(?<!\w)({any_of(ALIASES)}[:= ]{{1,3}})(?=[(\[]?\d)"
    r"(?:(?:[\d ×*+/.,½()\[\]-]|x|(?<=\d)d6){1,40}=|\d{1,9} ?[x×*+] ?[\d./½]{1,6} ?->"
    r"|[(\[]\d(?:[,+ ]{1,3}\d){2,8}[)\]]) ?(?=\d)",
    re.IGNORECASE,
)
"""The working before an attribute's value: `ST 11 x2 = 22`."""
_BEARS = r"carr(?:y|ies|ying)|wields?|wielding|wears?|wearing|buys?|bought|(?:armed|fights?|equipped) with"
_CLAUSE = re.compile(
    rf"\b(?:(?:and|s?he|they|it|i|each|who|is|are) ){{0,3}}(?:{_BEARS})(?: an?)? "
    r"|\band (?:has|his|her|its) |\b(?:(?:that|this|which) gives|giving) (?:him|her|me) ",
    re.IGNORECASE,
)
"""Where a sentence turns to the next thing that its subject has."""
_COIN_LETTER = re.compile(r"(?<=\d) ?([gsc])p?(?![a-z])", re.IGNORECASE)
_STARRED = re.compile(rf"(?<!\w)({any_of(ALIASES)}[:= ]{{1,3}}\d{{1,9}})\*(?! ?[\d.])", re.IGNORECASE)
_INITIALS = {"s": "ST", "i": "IQ", "l": "LK", "c": "CON", "d": "DEX"}
_INITIAL = re.compile(r"(?<![\w'])([silcd])(?=[:= ]{0,2}\d{1,4}(?![\d+]|d\d))", re.IGNORECASE)
_PERSONAL_ADDS = re.compile(
    r"(\d ?\+ ?\d{1,9} \([^()]{1,60}\)) ?\+ ?(\d{1,9})(?: personal| combat)? adds", re.IGNORECASE
)
_SHORT_LEVEL = re.compile(r"\b(lvl?|lev)\.(?=\d)", re.IGNORECASE)
_FIGURES_IN_A_HEADING = re.compile(r"^(weapons?|armou?r) \((\d[^()]{0,20})\): ?([^\W\d].*)", re.IGNORECASE)
_TWO_LABELS = re.compile(
    rf"(?<![\w/])({any_of(VALUE_LABELS)})/({any_of(VALUE_LABELS)}):? "
    rf"([+-]?\d[\d,]{{0,12}}) ?/ ?([+-]?\d+(?:,\d{{3}})*)(?!/)",
    re.IGNORECASE,
)
_AS_CATALOGUED = re.compile(
    r"\b(sword|axe|bow|crossbow|mace|flail|spear|hammer|shield|helm|mail), "
    r"(short|long|great|broad|light|medium|heavy|war|battle|target|tower|full|ring)(?= ?\(| \d)",
    re.IGNORECASE,
)
_WEAPON_ADDS = re.compile(r"(\d ?(?:dice|die|d6?)) (?:plus (?=\d+\b)|(?:and|&) (?=\d+ adds?\b))", re.IGNORECASE)
_WEAPON_ADDS_LABEL = re.compile(r"([^\W\d][:, ]{1,2}\d{1,4} ?(?:dice|die|d6?) ?\+ ?\d{1,9}) adds?\b", re.IGNORECASE)
"""In `sabre 3 dice + 4 adds`, the adds are not the character's."""
_HITS_AND_DOUBLE = re.compile(rf"({ARMOUR_WORD}:? [(\[]?)(\d{{1,3}})(?: ?/ ?(\d{{1,3}})| \((\d{{1,3}})\))", re.I)
_REWORDINGS = (
    (_WORKED_OUT, r"\1"),
    (re.compile(r"\b(con|constitution) \((?:hits|hp|hit points|health)\)", re.IGNORECASE), r"\1"),
    (_STARRED, r"\1"),
    (re.compile(r" (?:rated at|that does|which does|worth) (?=\d+ ?d(?:6|ice)?\b)", re.IGNORECASE), " "),
    (re.compile(r"(?<=\d)(?=pts?\b)", re.IGNORECASE), " "),
    (
        re.compile(
            r"(?:adds \(?melee/(?:ranged|missile)\)?|melee/(?:ranged|missile) adds):? ([+-]?\d+) ?/ ?([+-]?\d+)"
            r"|adds:? ([+-]?\d+) \(?melee\)? ?[/,] ?([+-]?\d+) \(?(?:ranged|missile)\)?",
            re.IGNORECASE,
        ),
        r"adds: \1\3, missile adds: \2\4",
    ),
    (
        re.compile(rf"^([^\d(:]{{2,40}}s) \(x?(\d{{1,3}})\)(?=[:, -]{{1,3}}{any_of(ALIASES)}[: ]{{1,2}}\d)", re.I),
        r"\2 \1",
    ),
    (_SHORT_LEVEL, r"\1 "),
    (_HITS_THEN_NAME, r"\2 (\1 hits)"),
    (re.compile(rf"(?:^|(?<=[+,] ))(\d{{1,9}}) (?:hits?|points?) \(((?:\w+ )?{ARMOUR_WORD})\)", re.I), r"\2 (\1 hits)"),
    (re.compile(r"\b(adds:? \+|adds: -) (?=\d)", re.IGNORECASE), r"\1"),
    (_PERSONAL_ADDS, r"\1, adds \2"),
    (
        re.compile(r"(\d ?(?:dice|d6?)(?: ?\+ ?\d+)?\)?) ?\+ ?(\d{1,9}) (?:personal|combat) adds", re.I),
        r"\1 | personal adds: \2",
    ),
    (_WEAPON_ADDS, r"\1+"),
    (_WEAPON_ADDS_LABEL, r"\1"),
    (re.compile(r"\b(level:? )\d+ ?-> ?(?=\d)", re.IGNORECASE), r"\1"),
    (_AS_CATALOGUED, r"\2 \1"),
    (re.compile(r"(?<=warrior)/(?=wizard)", re.IGNORECASE), "-"),
    (re.compile(r"^(?:our|the|my) (?:heroes|party|delvers): (?=\w)", re.IGNORECASE), ""),
)


def with_a_plain_heading(line: str) -> str:
    """`Weapon (3d+4): sabre` as `Weapon: sabre (3d+4)`. Over pieces with figures of their own, it is their total."""
    if (found := _FIGURES_IN_A_HEADING.fullmatch(line)) is None:
        return line
    label, figures, items = found.groups()
    return f"{label}: {items}, total {figures}" if re.search(r"\d", items) else f"{label}: {items} ({figures})"


def reworded(text: str, section: str) -> str:
    """Items' powers and words in quotes are left as they are."""
    kept = [found.span() for found in _VERBATIM.finditer(text) if found[0][0] == '"' or POWER.search(found[0])]
    cuts = pairwise([0, *(place for span in kept for place in span), len(text)])
    return "".join(
        text[start:end] if (start, end) in kept else _reworded(text[start:end], section) for start, end in cuts
    )


def _reworded(text: str, section: str) -> str:
    if section not in ("name", "spells", "talents", "gear"):
        text = _CLAUSE.sub(", ", text)
    if section == "money":
        text = f"{text} gp" if re.fullmatch(NUMBER, text) else _COIN_LETTER.sub(r" \1p ", text).replace("  ", " ")
    if not re.search(r"[\d:/]", text) or not (is_telling(text) or re.search(r"(?i):|g[op]", text)):
        return text
    text = _BRACKETED_NUMBER.sub(_bare_number, text)
    text = _SPACED_THOUSANDS.sub(lambda found: f"{found[1]} {found[2].replace(' ', ',')}", _COINS_TWICE.sub("", text))
    text = _HITS_AND_DOUBLE.sub(_hits_once, text)
    text = _TWO_LABELS.sub(_one_label_each, text)
    if {letter.casefold() for letter in _INITIAL.findall(text)} == _INITIALS.keys():
        text = _INITIAL.sub(lambda initial: f"{_INITIALS[initial[1].casefold()]} ", text)
    for roundabout, plainly in _REWORDINGS:
        text = roundabout.sub(plainly, text)
    return text


def _hits_once(found: re.Match[str]) -> str:
    """`mail 11/22` gives a piece's hits, and then what they are to a warrior."""
    is_a_total = found[1].casefold().startswith("armo")
    return f"{found[1]}{found[2]} x2" if int(found[3] or found[4]) == 2 * int(found[2]) and not is_a_total else found[0]


def _one_label_each(found: re.Match[str]) -> str:
    """`Level/AP: 2/1,450`. `ST/DEX` is a weapon's requirements, and `WIZ/POW` two names for one attribute."""
    keys = {value_key(found[1]), value_key(found[2])}
    return found[0] if len(keys) == 1 or keys == {"st", "dex"} else f"{found[1]}: {found[3]}, {found[2]}: {found[4]}"


def _bare_number(found: re.Match[str]) -> str:
    """`Leather armour (6)` keeps its brackets, for it is an item."""
    in_a_name = re.search(r"[^\W\d] $", found.string[max(0, found.start() - 2) : found.start()])
    return (
        found[0] if in_a_name and found["label_word"].casefold().startswith("arm") else f"{found[1]} {found['number']} "
    )
