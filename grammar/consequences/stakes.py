"""Reading stakes, a sentence at a time. Each is story, is applied, or is left for the GM: none is guessed at."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from grammar.consequences import prose, words
from grammar.consequences.language import GRAMMAR, WHOM, parse_consequence, read_wording
from grammar.consequences.naming import resolved
from grammar.dice.expressions import parse_amount
from grammar.dice.patterns import DICE, DICE_OR_NUMBER
from grammar.text.parsing import within
from grammar.text.typography import lowered, tidied
from rules.base.errors import NotationError, Refusal
from rules.base.names import Named, fold
from rules.characters.effects import NAMED_CONDITIONS
from rules.consequences.stakes import Stakes
from rules.consequences.tree import (
    Condition,
    Conditional,
    Consequence,
    Cure,
    Fact,
    Falling,
    Flight,
    Gear,
    Node,
    TableRoll,
    facts_of,
    is_damage,
    nodes_of,
    within_limits,
)
from rules.consequences.wording import worded

_EXACT = re.compile(r"\[\[(.*?)(?:\]\](?!\])|$)", re.DOTALL)
_SENTENCE = re.compile(r"\S(?:\([^()]*\)|[^.!?\n]|[.!?](?![\s\"')]|$)|(?<=\bvs)\.)*[.!?]*[\"')]*")
_BRANCH = re.compile(rf"(?:(?:but|and) +)?(?:(?P<miss>{words.ON_MISS})|(?P<made>{words.ON_MADE})|{words.ELSE})[,: ]*")
_ARMOUR = re.compile(rf"\(?(?:{words.ARMOUR_COUNTS}|{words.ARMOUR_DOES_NOT})\)?")
_WORD_START = re.compile(r"(?<![\w'.+*/×-])[\w(+\"-]|(?<=[a-z][a-z][.-])\w")
_LABEL = re.compile(words.LABEL)
_EVERYDAY_GEAR = re.compile(
    r"\b(?:rope|torch|lantern|lamp|key|potion|gem|jewel|ring|wand|scroll|map|amulet|crown|cloak|boot|pack|backpack|ration"
    r"|sword|sabre|dagger|dirk|knife|axe|mace|spear|bow|arrow|staff|shield|helm|helmet|book|pearl|ruby|elixir)(?:e?s)?\b"
)
_TRIES = 3
"""How many of a run's possible endings are tried, from the longest."""


@dataclass
class _Passage:
    """A sentence, with those that carry it on: `Make a L2SR on CON. If you fail, take 2d6 damage.`"""

    sentences: list[str]
    pieces: list[str]
    """Its consequence, with the story left out."""
    is_held: bool = False


def parse_stakes(text: str, people: Sequence[Named] = (), *, made: bool | None = None) -> Stakes:
    """Prose is refused only for dice that cannot be rolled, or at a limit. `made` says which outcome it is for."""
    tidy = tidied(text)
    if "[[" in tidy:
        return Stakes(text=text.strip(), applies=worded(_exactly(tidy, people)))
    _require_rollable_dice(tidy)
    parts: list[Node] = []
    for_gm: list[str] = []
    for passage in _passages(tidy + "." if text.rstrip().endswith(".") else tidy, people, made):
        consequence = () if passage.is_held else _whole(" ".join(passage.pieces), people)
        if consequence:
            parts += consequence
        elif passage.is_held or passage.pieces:
            for_gm += passage.sentences
    return Stakes(text=text.strip(), applies=worded(within_limits(_falling_once(parts))), for_gm=tuple(for_gm))


def _exactly(text: str, people: Sequence[Named]) -> Consequence:
    parts: list[Node] = []
    for found in _EXACT.finditer(text):
        if not found[0].endswith("]]"):
            raise NotationError("That ends too soon: I expected ]].", text, len(text), "You slip. [[2d6 damage]]")
        with within(text, found.start(1)):
            parts += resolved(parse_consequence(found[1], after_a_roll=True), people)
    return within_limits(tuple(parts))


def _require_rollable_dice(text: str) -> None:
    for found in {each[0]: each for each in re.finditer(rf"\b(?={DICE}){DICE_OR_NUMBER}", lowered(text))}.values():
        with within(text, found.start()):
            parse_amount(found[0])


def _falling_once(parts: list[Node]) -> Consequence:
    """`You fall 20 ft. Take 2d6 damage.` has said what the fall does."""
    has_damage = any(map(is_damage, parts))
    return tuple(part for part in parts if not (has_damage and isinstance(part, Falling)))


def _passages(text: str, people: Sequence[Named], made: bool | None) -> list[_Passage]:
    passages: list[_Passage] = []
    for sentence in _SENTENCE.findall(text):
        last = passages[-1] if passages else None
        bare = sentence.rstrip(".! ")
        branch = _BRANCH.match(lowered(bare))
        if branch and last and (last.pieces or last.is_held):
            _carry_on(last, sentence, f". {branch[0]}", _pieces(bare[branch.end() :], people))
        elif last and last.pieces and _ARMOUR.fullmatch(lowered(bare)):
            _carry_on(last, sentence, ". ", [bare])
        else:
            is_said_already = branch and made is not None and branch["made" if made else "miss"]
            pieces = _pieces(bare[branch.end() :] if branch and is_said_already else bare, people)
            passages.append(_begun(sentence, pieces, passages))
    return passages


def _carry_on(passage: _Passage, sentence: str, joint: str, pieces: list[str] | None) -> None:
    passage.sentences.append(sentence)
    if pieces is None:
        passage.is_held = True
    elif pieces:
        passage.pieces += [joint, *pieces]


def _begun(sentence: str, pieces: list[str] | None, earlier: list[_Passage]) -> _Passage:
    """A sentence that qualifies a consequence holds it back, and so does one that puts a condition on it."""
    passage = _Passage([sentence], pieces or [], is_held=pieces is None)
    last = earlier[-1] if earlier else None
    if last is None:
        return passage
    qualified = next((each for each in reversed(earlier[-2:]) if each.pieces), None)
    if qualified and not pieces and prose.qualifies_the_last(lowered(sentence)):
        qualified.is_held = passage.is_held = True
    is_open = last.is_held or not last.pieces or _BRANCH.match(lowered(last.sentences[-1]))
    if pieces and is_open and prose.governs_the_next(lowered(last.sentences[-1])):
        passage.is_held = True
    return passage


def _pieces(sentence: str, people: Sequence[Named]) -> list[str] | None:
    """The consequences in a sentence, with commas between. None if its story leaves any doubt of them."""
    plain = lowered(sentence)
    runs = list(_runs(sentence, people))
    if not runs:
        return None if prose.MECHANICAL.search(plain) or re.match(r"(?:gain|lose) +\w+(?: \w+)?$", plain) else []
    starts, ends = [start for start, _, _ in runs], [end for _, end, _ in runs]
    story = [plain[end:start] for end, start in zip([0, *ends], [*starts, len(plain)], strict=True)]
    if not all(map(prose.is_plain_story, story)):
        return None if prose.MECHANICAL.search(plain) else []
    for place, (start, end, consequence) in enumerate(runs):
        is_led = prose.leads_into(story[place], plain[start:end], is_harm=is_damage(consequence[0]), is_first=not place)
        if not (
            is_led
            and prose.follows_from(story[0] + plain[start:end] if not place else plain[start:end], story[place + 1])
        ):
            return None if prose.MECHANICAL.search(plain) else []
    return [piece for start, end, _ in runs for piece in (",", sentence[start:end])][1:]


def _runs(sentence: str, people: Sequence[Named]) -> Iterator[tuple[int, int, Consequence]]:
    """Each run of words that the grammar reads, as long as it can be made. No word is read more than a few times."""
    plain, position, patience = lowered(sentence), 0, 2 * len(sentence) + 200
    while word := _WORD_START.search(plain, position):
        start, position = word.start(), word.start() + 1
        if _is_a_label_of_story(sentence, start, people):
            continue
        ends, last_read = GRAMMAR.ends(sentence[start:])
        for end in ends[::-1][:_TRIES]:
            consequence = _whole(sentence[start : start + end], people)
            if consequence and _is_meant(consequence, plain, start, start + end):
                yield start, start + end, consequence
                position = start + end
                break
        else:
            patience -= last_read
            position = position if patience > 0 else max(position, start + last_read)


def _is_a_label_of_story(sentence: str, start: int, people: Sequence[Named]) -> bool:
    """`You slip:` is, and `Fang:`, `all:` and `poisoned:` are not. One word can also name a timed condition."""
    label = _LABEL.match(lowered(sentence), start)
    if label is None:
        return False
    name = label[0].strip('": ')
    if name in WHOM or re.fullmatch(words.CONDITION, name) or any(fold(each.name) == fold(name) for each in people):
        return False
    is_timed = re.search(rf"{words.DURATION}|\beach\b", sentence[label.end() :].lower())
    return not (start == 0 and is_timed and " " not in name and prose.is_plain_story(name))


def _whole(text: str, people: Sequence[Named]) -> Consequence:
    try:
        consequence = read_wording(text)
    except NotationError:
        return ()
    try:
        return resolved(consequence, people)
    except Refusal:
        return ()


def _is_meant(consequence: Consequence, sentence: str, start: int, end: int) -> bool:
    """Some forms are also everyday speech: `you lose your footing`, `you roll on the floor`, `wait for a turn`."""
    is_bare = start == 0 and end == len(sentence) and not re.match(r"(?:you|the|it|an?|they)\b", sentence)
    for node in nodes_of(consequence):
        match node:
            case Gear() if not _is_gear(node.item) or re.search(
                r"\b(?:finds?|found|gets?|got) +(?!\d)", sentence[start:end]
            ):
                return False
            case Conditional() if any(not _is_known(each) for each in facts_of(node.test)):
                return False
            case Condition(name=name, parts=()) if name not in NAMED_CONDITIONS and not (is_bare and " " not in name):
                return False
            case Falling() if end < len(sentence):
                return False
            case TableRoll() | Flight() | Cure() if (
                re.search(r"\b(?:you|the) ", sentence[:end]) and "cured" not in sentence
            ):
                return False
    return True


def _is_gear(item: str) -> bool:
    return bool(
        _EVERYDAY_GEAR.search(item.lower().partition(" of ")[0].rpartition(" ")[2]) or re.search(r"[\d(]", item)
    )


def _is_known(fact: Fact) -> bool:
    if fact.verb == "is":
        return fact.name in NAMED_CONDITIONS or bool(re.fullmatch(prose.PEOPLES, fact.name))
    return fact.verb != "has" or _is_gear(fact.name)
