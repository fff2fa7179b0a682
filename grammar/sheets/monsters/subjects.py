"""Whose a rating is: the name beside it, the subject of its sentence, or the title above it."""

import re
from dataclasses import replace

from grammar.sheets.facts import quoted
from grammar.sheets.monsters.counts import COUNT, count_of
from grammar.sheets.monsters.nouns import Noun, likeliest, noun_at, nouns_in
from grammar.sheets.monsters.ratings import Rating
from grammar.sheets.monsters.titles import FIELD, is_a_place, labelled_name, opens_a_paragraph, title_above, title_at
from grammar.sheets.monsters.words import head_of, is_creature, is_plural, is_scenery
from grammar.text.patterns import any_of
from rules.base.attributes import ALIASES

_REACH = 2_000
"""How far back from its MR a monster's name is looked for."""
SENTENCE_END = re.compile(r"(?:(?<=\w{3})|(?<=[\d)])|(?<=\b[a-z]p)|(?<=\bit))[.!?]+\"? +|\n", re.IGNORECASE)
_LINK = re.compile(
    r"(?:[ .,:;=/|\t(\[-]|\b(?:(?:has|have|having|with|gets?|at|is|and) an?|each|all|both|has|have|having|with|an|of"
    r"|is|are|at|who|which|that|whose|gets?|its|their|his|her|rated)\b){0,16}$",
    re.IGNORECASE,
)
"""What ties a name to the MR after it."""
_FIGURES_END = re.compile(
    rf"[);|\]]|, (?=.*[^\W\d])| (?:and|or|plus|&|/) |\dd6?(?: ?\+ ?\d+)"
    rf"|\b(?:armou?r|adds|{any_of(ALIASES)}):? \d+|^ each",
    re.IGNORECASE,
)
_BEFORE_AN_ADJECTIVE = re.compile(rf"(?:^|\b(?:an?|the|by|(?P<count>{COUNT})(?: ?[x×])?) )\(?$", re.I | re.MULTILINE)
_HOME = re.compile(r"\b(?:den|lair|home|nest|tomb|cave) of ", re.IGNORECASE)
_REMARK = re.compile(r"special|notes?|abilities|tactics", re.IGNORECASE)
_POINTS_BACK = re.compile(r"\b(?:it|its|they|he|she|each|them|their|his|her|one)\b|^(?:has|have)\b", re.IGNORECASE)


def is_only_a_name(words: str) -> bool:
    """Whether there is no count, label or sentence in them."""
    noun = title_at(words, 0, len(words))
    if noun is None or noun.count:
        return False
    return words.endswith(noun.name) or bool(re.fullmatch(r" \([^\d()]+\)", words[noun.end :]))


def subject_of(text: str, floor: int, rating: Rating) -> Noun | None:
    """None if nothing between `floor`, where the last rating ended, and this one names a new monster."""
    reach = max(floor, rating.start - _REACH)
    line = text.rfind("\n", 0, rating.start) + 1
    link = _LINK.search(text, max(reach, line, rating.start - 80), rating.start)
    end = link.start() if link else rating.start
    noun = labelled_name(text, reach, end) or _following(text, line, rating) or _beside(text, reach, line, end)
    if noun is None or noun.is_general:
        return _named_earlier(text, reach, line, end, rating) or (None if floor else noun)
    return _as_introduced(text, reach, line, noun)


def _following(text: str, line: int, rating: Rating) -> Noun | None:
    """`an MR 45 centipede`, `80 MR troll`, `3 MR 20 orcs`, `MR 30: ghoul`."""
    before = _BEFORE_AN_ADJECTIVE.search(text, max(line, rating.start - 20), rating.start)
    gap = re.compile(r"\)?(?::| -)? " if rating.start == line else r"\)? ").match(text, rating.end)
    noun = noun_at(text, gap.end(), gap.end() + 80) if before and gap else None
    if not before or not noun or is_scenery(noun.name) or re.match(r"[:=]| \d", text[noun.end : noun.end + 2]):
        return None
    if re.search(r"(?i)\b(?:has|have|with) $", text[max(0, before.start() - 5) : before.start()]):
        return None
    if before["count"]:
        return replace(noun, start=before.start(), count=count_of(before["count"])) if is_plural(noun.name) else None
    may_have_a_title = not before[0] and bool(text[:line].strip()) and not (rating.leads or is_creature(noun.name))
    return None if may_have_a_title else replace(noun, start=before.start())


def _beside(text: str, reach: int, line: int, end: int) -> Noun | None:
    """The name in the rating's own line."""
    start = max(reach, line)
    if end <= start or (FIELD.match(text, line) and not title_at(text, line, end)):
        return None
    sentence = max((stop.end() for stop in SENTENCE_END.finditer(text, start, end)), default=start)
    if sentence == reach > line:
        joints = _FIGURES_END.finditer(text[sentence:end])
        clause = sentence + max((joint.end() for joint in joints), default=0)
        return _in_clause(text, clause, end)
    first_stop = SENTENCE_END.search(text, start, end) if start == line else None
    heading = title_at(text, line, first_stop.start()) if first_stop else None
    own = _in_clause(text, sentence, end)
    if heading and not is_a_place(heading) and not (own and own.is_telling):
        return heading if is_creature(heading.name) or not likeliest(text, heading.end, sentence) else own
    return own


def _in_clause(text: str, start: int, end: int) -> Noun | None:
    owner = title_at(text, home.end(), end) if (home := _HOME.search(text, start, end)) else None
    if owner and owner.end == end and "," not in owner.name:
        return owner
    title = title_at(text, start, end)
    noun = likeliest(text, title.end if title else start, end)
    if title:
        only_sets_the_scene = (noun and noun.count and not title.is_telling) or (is_a_place(title) and title.end < end)
        if named := title_at(text, title.end, end) if only_sets_the_scene else title:
            return named
    if noun is None or noun.is_telling:
        return noun
    if _POINTS_BACK.search(text[start : noun.start + 5]):
        return noun if noun.determiner in ("each", "its", "their", "his", "her") and noun.end == end else None
    return noun if noun.determiner or noun.end == end else None


def _named_earlier(text: str, reach: int, line: int, end: int, rating: Rating) -> Noun | None:
    """For a rating that stands alone, or that `it` has. After another monster, only a new title or arrival will do."""
    stands_alone = not text[line : rating.start].strip(" |([") or bool(FIELD.match(text, line))
    is_a_remark = bool(reach and _REMARK.match(text, line))
    title = title_above(text, reach, line, is_just_above=stands_alone) if reach < line else None
    if title and reach and (is_a_remark or not stands_alone) and not opens_a_paragraph(text, title.start):
        title = None
    if is_a_remark or (title and (stands_alone or is_creature(title.name))):
        return title
    return _in_the_story(text, reach, end, title)


def _in_the_story(text: str, reach: int, end: int, title: Noun | None) -> Noun | None:
    start = title.end if title else reach
    if reach and not title:
        start = stop.end() if (stop := SENTENCE_END.search(text, reach, end)) else end
    noun = likeliest(text, start, max(start, end))
    if (
        noun is None
        or (title and not noun.is_telling)
        or (reach and not noun.count and noun.determiner not in ("a", "an"))
    ):
        return title
    if title and head_of(noun.name) == head_of(title.name):
        return replace(title, count=title.count or noun.count)
    return noun if noun.is_telling else replace(noun, doubt=f"I took {quoted(noun.name)} as the monster's name. Is it?")


def _as_introduced(text: str, reach: int, line: int, noun: Noun) -> Noun:
    """`Each rat` is one of the `five giant rats` before it, and `the troll` is the `Cave Troll` of the title."""
    if noun.count or (noun.determiner in ("", "a", "an") and not is_plural(noun.name)):
        return noun
    earlier = (each for each in nouns_in(text, reach, noun.start) if head_of(each.name) == head_of(noun.name))
    counted = [each for each in earlier if each.count]
    title = title_above(text, reach, line) if reach < line else None
    if title and head_of(title.name) == head_of(noun.name) and noun.determiner:
        return replace(title, count=title.count or (counted[0].count if counted else ""))
    if counted and len({each.count for each in counted}) > 1:
        return replace(noun, count=counted[0].count, doubt=f"I took {counted[0].count} {counted[0].name}. Is it so?")
    if counted and len(counted[0].name.split()) > len(noun.name.split()):
        noun = replace(noun, name=counted[0].name)
    return replace(noun, count=counted[0].count) if counted else noun
