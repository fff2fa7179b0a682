"""Reading feats: `fall 30 ft pushed break 3`, `jump 13 ft stressed`, `break 2 in oak`, `catch arrow english 2`."""

import re
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path
from typing import Any

from lark import Token, Transformer

from grammar.feats.words import material_of, missile_level, ordeal_of
from grammar.text.lengths import INCH, LENGTH, NEGATIVE, feet_of
from grammar.text.number_words import CARDINALS, ORDINALS
from grammar.text.parsing import Grammar, Misread, typed, within
from grammar.text.patterns import any_word, number
from grammar.text.typography import lowered, tidied
from rules.base import limits
from rules.base.errors import NotationError
from rules.base.names import listed
from rules.feats.kinds import (
    FEATS,
    Break,
    Bullseye,
    CatchMissile,
    Drop,
    Endure,
    Feat,
    HangOn,
    HoldBreath,
    Jump,
    JumpKind,
    Scramble,
)
from rules.fights.orders import RANGES, SIZES, shot_level
from rules.table.switches import Importance

_KINDS = {kind.VERBS[0].replace(" ", "_"): kind for kind in FEATS}
"""A feat's rule in the grammar is named after its first verb."""
_RULES = {word: rule for rule, kind in _KINDS.items() for word in kind.VERBS}
VERB = re.compile(any_word(_RULES).replace(" +", "[ -]+") + r"[ :]*")
_MINUTES = CARDINALS | ORDINALS
_SCENERY = "a an the of off from down up into across for long wide high by choice pit gap chasm cliff ledge shaft wall"
_SCENERY += " rock stone brick face tower roof tree ravine river bridge short"
_SMALL_WORDS = ("a", "an", "the", "my", "his", "her", "their", "of", "thick", "through", "down", "open", "in")
_NOT_A_TASK = re.compile(
    r"\d *(?:ft|feet|yd|m|min)\b|\d'|[-+]\d|\b(?:pushed|stressed|sheer|standing)\b|\b(?:break|english|level|dc) *\d"
)
_LAST_IMPORTANCE = re.compile(r"[ ,(]+(colou?r|stressful|critical)\)?$")


@dataclass(frozen=True)
class FeatReading:
    feat: Feat
    importance: Importance | None = None
    task: str = ""
    tumble: int | None = None


def parse_feat(text: str) -> FeatReading:
    """A whole phrase, verb first."""
    text = tidied(text)
    if (verb := VERB.match(lowered(text))) is None:
        known = listed([kind.VERBS[0] for kind in FEATS], "or")
        raise NotationError(f"I expected a feat: {known}.", text, 0, Break.EXAMPLE)
    words = re.findall("[a-z]+", verb[0])
    with within(text, verb.end()):
        reading = parse_details(_RULES[" ".join(words)], text[verb.end() :])
    if isinstance(reading.feat, Jump) and words[0] in ("high", "standing"):
        return FeatReading(reading.feat.but(how=words[0]), reading.importance, reading.task)
    return reading


def parse_details(rule: str, text: str) -> FeatReading:
    """What follows the verb, as in the `distance` of `/fall`."""
    try:
        reading: FeatReading = _GRAMMAR.parse(tidied(text), rule)
    except NotationError as error:
        raise NotationError(error.message, error.text, error.position, _KINDS[rule].EXAMPLE) from None
    return reading


class _Parts:
    """The tokens of one phrase."""

    def __init__(self, tokens: list[Token | None]) -> None:
        self.tokens = [token for token in tokens if token is not None]

    def all(self, kind: str) -> list[Token]:
        return [token for token in self.tokens if token.type == kind]

    def one(self, kind: str, what: str = "that") -> Token | None:
        found = self.all(kind)
        if len(set(found)) > 1 or (len(found) > 1 and any(map(str.isdigit, found[0]))):
            raise Misread(f"That gives {what} twice.", found[1])
        return found[0] if found else None

    def count(self, kind: str, what: str, bare: int | None = None) -> int | None:
        """The number in a part, or `bare` if the part is there without one."""
        if (token := self.one(kind, what)) is None:
            return None
        if re.search(r"- *\d", token):
            raise Misread(f"{what.capitalize()} cannot be negative.", token)
        return number(digits[0]) if (digits := re.search(r"\d+", token)) else bare

    def lengths(self, most: int = 1, unit: Fraction = Fraction(1)) -> list[float]:
        """In `unit`. One that is not a whole number is kept to two decimals."""
        found = self.all("LENGTH")
        if found[most:]:
            raise Misread("That gives the length twice.", found[most])
        if not found and (signed := [token for token in self.all("MODIFIER") if token.startswith("-")]):
            raise Misread(NEGATIVE, signed[0])
        return [float(round(feet_of(token, unit) / unit, 2)) for token in found]

    def feet(self, most: int = 1, *, zero: bool = False) -> list[float]:
        lengths = self.lengths(most)
        if not lengths or not (zero or lengths[0]):
            at = self.all("LENGTH")[0] if lengths else 0
            raise Misread("I expected a length above 0, such as 13, 13 ft, 4 yd or 4 m.", at)
        return lengths

    def words(self, *kinds: str) -> list[str]:
        """As typed, and without the small words that carry no meaning."""
        return [typed(token) for token in self.tokens if token.type in ("WORD", *kinds) and token not in _SMALL_WORDS]

    def reading(self, feat: Feat, tumble: int | None = None) -> FeatReading:
        modifier = limits.ATTRIBUTE.check(sum(int(token.replace(" ", "")) for token in self.all("MODIFIER")))
        talent = self.one("TALENT", "the talent")
        feat = feat.but(modifier=modifier, talent=typed(talent).split()[-1] if talent else "")
        task, named = "", str(self.one("IMPORTANCE", "the importance") or "")
        if words := self.one("TASK"):
            if stray := _NOT_A_TASK.search(words):
                message = (
                    f"“{stray[0]}” looks like part of the feat, so I will not take it as the task, which goes last."
                )
                raise Misread(message, (words.start_pos or 0) + stray.start())
            last = _LAST_IMPORTANCE.search(words)
            task, named = typed(words)[: last.start() if last else None], last[1] if last else named
            task = re.sub(r"(?i)^(?::|to +(?!(?:the|an?) ))\s*", "", task)
        importances: dict[str, Importance] = {"col": "color", "str": "stressful", "cri": "critical"}
        return FeatReading(feat, importances.get(named[:3]), task, tumble)


class _Builder(Transformer[Token, Any]):
    def fall(self, tokens: list[Token | None]) -> FeatReading:
        parts = _Parts(tokens)
        drop = Drop(feet=parts.feet(zero=True)[0], pushed=bool(parts.all("PUSHED")))
        everything = any(token.endswith("all") for token in parts.all("SHED"))
        drop = drop.but(shed=parts.count("SHED", "the dice to shed", drop.dice if everything else 0))
        refused = any(not token.startswith(("t", "dc")) for token in parts.all("TUMBLE"))
        return parts.reading(drop, parts.count("TUMBLE", "the Tumble check", 0 if refused else None))

    def jump(self, tokens: list[Token | None]) -> FeatReading:
        parts = _Parts(tokens)
        feet, *depth = parts.feet(most=1 + bool(parts.all("DEEP")))
        kinds = {_jump_kind(token): token for token in parts.all("JUMP_KIND")}
        if "running" in kinds and "standing" in kinds:
            raise Misread("A jump is running or standing, not both.", kinds["standing"])
        if parts.all("STRESSED") and (calm := parts.all("UNHURRIED")):
            raise Misread("A jump is stressed or unhurried, not both.", calm[0])
        how = "high" if "high" in kinds else next(iter(kinds), "running")
        stressed = bool(parts.all("STRESSED"))
        return parts.reading(Jump(feet=feet, how=how, stressed=stressed, depth=next(iter(depth), None)))

    def scramble(self, tokens: list[Token | None]) -> FeatReading:
        parts = _Parts(tokens)
        return parts.reading(Scramble(feet=parts.feet()[0], sheer=bool(parts.all("SHEER"))))

    def hang_on(self, tokens: list[Token | None]) -> FeatReading:
        parts = _Parts(tokens)
        return parts.reading(HangOn(feet=parts.feet()[0] if parts.all("LENGTH") else None))

    def hold_breath(self, tokens: list[Token | None]) -> FeatReading:
        parts = _Parts(tokens)
        spelt = [
            _MINUTES[word] for token in parts.all("MINUTE") for word in re.split("[ -]", token) if word in _MINUTES
        ]
        minute = parts.count("MINUTE", "the minute", sum(spelt))
        if minute == 0:
            raise Misread("The first minute without air is minute 1.", parts.all("MINUTE")[0])
        return parts.reading(HoldBreath(minute=minute or 1))

    def smash(self, tokens: list[Token | None]) -> FeatReading:
        parts = _Parts(tokens)
        [inches] = parts.lengths(unit=INCH) or [1]
        if not inches:
            raise Misread("I expected a thickness above 0.", parts.all("LENGTH")[0])
        thing = _name(parts.words())
        return parts.reading(Break(thing=thing, material=material_of(lowered(thing)), inches=inches))

    def endure(self, tokens: list[Token | None]) -> FeatReading:
        parts = _Parts(tokens)
        ordeal = ordeal_of(lowered(" ".join(parts.words())), parts.count("LEVEL", "the level"))
        if "marathon" not in ordeal and (laden := parts.all("LADEN")):
            raise Misread("A light load counts only in a marathon.", laden[0])
        return parts.reading(Endure(ordeal=ordeal, laden=bool(parts.all("LADEN"))))

    def catch(self, tokens: list[Token | None]) -> FeatReading:
        parts = _Parts(tokens)
        missile, english = _name(parts.words()), parts.count("ENGLISH", "the English", 1) or 0
        return parts.reading(CatchMissile(missile=missile, base=missile_level(lowered(missile)), english=english))

    def throw(self, tokens: list[Token | None]) -> FeatReading:
        """Its level is 0 if none is given, which will do only in a fight."""
        parts = _Parts(tokens)
        words, level = " ".join(parts.words("NUMBER")), parts.count("LEVEL", "the level")
        if level == 0:
            raise Misread("A saving roll's level is at least 1.", parts.all("LEVEL")[0])
        thing, target = _THROW.split(words, maxsplit=1) if _THROW.search(words) else (words, "")
        if level is None and (ranged := _RANGED.search(lowered(target))):
            target, level = target[: ranged.start()], shot_level(ranged[1] or "point-blank", ranged[2] or "man-sized")
        elif level is None and not target and (bare := re.search(r"(?:^| )(\d+)$", thing)):
            thing, level = thing[: bare.start()], number(bare[1])
        english = parts.count("ENGLISH", "the English", 1) or 0
        return parts.reading(Bullseye(thing=_name([thing]), target=_name([target]), base=level or 0, english=english))


def _jump_kind(token: Token) -> JumpKind:
    if "run" in token:
        return "running"
    return "standing" if token == "standing" else "high"


def _name(words: list[str]) -> str:
    limits.NAME.check(len(name := " ".join(words)))
    return name


_THROW = re.compile(r"(?i)(?:^| )at(?: |$)")
_RANGED = re.compile(rf"(?= \w)(?: ({'|'.join(RANGES)}))?(?: ({'|'.join(SIZES)}))?$")
_GRAMMAR = Grammar(
    Path(__file__).with_suffix(".lark"),
    _Builder(),
    example=Jump.EXAMPLE,
    terminals={
        "LENGTH.5": LENGTH,
        "SCENERY_WORD": any_word(_SCENERY.split()),
        "MINUTE_COUNT": rf"(?:\d+(?:st|nd|rd|th)?|{any_word(_MINUTES)})",
    },
    expected={
        "LENGTH": "a length",
        "PUSHED": "pushed",
        "SHED": "break and a number of dice",
        "JUMP_KIND": "running, standing, high",
        "STRESSED": "stressed",
        "SHEER": "sheer",
        "MINUTE": "a number of minutes",
        "LEVEL": "a level",
        "ENGLISH": "English",
        "TASK": "“to” and the task",
    },
    starts=_KINDS,
)
