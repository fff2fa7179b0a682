"""The story around a consequence, and whether it leaves the consequence meaning just what it says.

Each test here says what is known to be harmless. Whatever is not goes to the GM. All text is `lowered`.
"""

import re

from grammar.consequences import words
from grammar.text.number_words import SPELT

_FIGURE = rf"(?:\d+(?:,\d{3})*(?:d\d*)?|{SPELT}|half|all|double)"
_QUANTITY = rf"(?:{words.WHAT}|damage|dmg|hits?(?! +\w+ +times)|wounds|points?)\b"
MECHANICAL = re.compile(
    rf"\b\d*d\d+|\b{_FIGURE} +(?:dice|die)\b"
    rf"|\b{_FIGURE} *(?:[a-z]+ +){{0,3}}?{_QUANTITY}|\b{_QUANTITY} *(?:[a-z]+ +){{0,3}}?[-+=:x×]? *{_FIGURE}\b"
    r"|\b(?:l\d+-?)?srs?\b|\bsaving +(?:roll|throw)|\bsave +(?:vs|versus|against|or)\b"
    r"|\b(?:missed|failed|made +it) +by\b"
    rf"|\b(?:roll|check|test) +(?:\w+ +){{0,2}}?{words.ATTRIBUTE}|\b{words.ATTRIBUTE} +(?:roll|check|test|save)\b"
    rf"|\b(?:halv|doubl|tripl)\w+ +(?:\w+ +)?{_QUANTITY}|\b{words.WHAT} +(?:(?:is|are) +)?(?:halve|double|triple)[ds]"
    rf"|\d *(?:%|per *cent)|\b(?:swap|exchang|switch)\w* +(?:your +)?{words.ATTRIBUTE}"
    r"|\b(?:lose|gain|miss|drop)s? +(?:an?|one|\d+|your +next) +(?:turn|round|level)s?\b"
    rf"|\b(?!held|blind\b|deaf\b){words.CONDITION}|\b(?:are|be|go) +(?:\w+ +)?(?:held|blind|deaf|dead)\b"
    r"|\b(?:paraly[sz]\w+|stuns|poisons|blinds|petrif\w+|dies?|death|kill(?:s|ed)?|slain|slays|perish\w*|drown\w*)\b"
    rf"|\bfor +{_FIGURE} +(?:combat +)?(?:rounds?|turns?)\b|\bthe +difference\b"
)
"""Dice, an amount of something on a sheet, a saving roll, a condition or death."""

_OTHER_FORMS = re.compile(
    r"\d|\b(?:gain|los[et]|get|got|find|found|receiv|roll +on|pass|cure|no +longer|flee|heal|restor|recover|regain"
    rf"|hal[fv]|doubl|tripl|all\b|miss|margin|damage|hits|{words.DURATION})"
)

PEOPLES = (
    r"(?:dwar(?:f|fs|ves)|el(?:f|ves)|fair(?:y|ies)|hobb(?:it)?s?|halflings?|leprechauns?|humans?"
    r"|warriors?|wizards?|rogues?|citizens?|magic.users?)"
)
_HEDGE = re.compile(
    r"\b(?:if|unless|or|up +to|per|worth|will|later|when|whenever|once|until|else|otherwise|instead|except|only|either"
    r"|may|might|could|would|should|must|can +choose|chance|each|every|next|again|twice|half|double|tomorrow"
    r"|says?|said|shouts?|cries|whispers?|warns?|reads|threatens?|(?:so|as) +do(?:es)?"
    rf"|anyone|anybody|everyone|everybody|whoever|those|others|nobody|party|armou?r|shields?|{PEOPLES})\b|'ll\b|\?"
)
_DENIAL = re.compile(r"\b(?:no|not|never|but|though|although|however|without|less|more|back|away)\b|n't\b")
_QUALIFIES = re.compile(
    r"\b(?:armou?r|shields?|hal(?:f|ves?|ved)|doubled?|twice|instead|except|unless|only|immune|exempt|ignores?|negates?"
    r"|lasts|wears? +off|permanent(?:ly)?|temporar(?:y|ily)|repeats?|again|cumulative"
    r"|unaffected|spared|returns?|(?:this|that|the) +(?:damage|loss|effect|penalty|bonus)"
    r"|none|illus\w+|fades?|goes +away|(?:it|them|comes?) +back|(?:saves?|protects?) +you"
    r"|(?:avoids?|reduces?|prevents?|stops?) +(?:it|this|that))\b"
)
_GOVERNS = re.compile(r"^\W*(?:if|unless|should|when|choose|either|on +an? )|\b(?:rolls?|srs?|saves?)\b|:$")

_CLAUSE_BREAK = re.compile(r"[:;,(!]|\s-+\s|(?<=[a-z])-+$|\b(?:and|but|so|then|as|plus)\b")
_YOU = r"(?:you|the +(?:roller|delver|character|player|victim|loser))"
_PART_OF_YOU = (
    r"(?:you|your +(?:\w+ +)?(?:head|face|chest|body|side|back|arms?|hands?|legs?|foot|feet|skin|flesh|lungs))"
)
_ADVERBS = r"(?:(?:\w+ly|also|now|still|thus|must|have +to) +)*"
_DETERMINER = r"(?:the|an?|his|her|its|their|your|this|that|these|some|it|he|she|they|him|them|\d+)\b"
_PLAIN_LEAD = re.compile(rf"(?:{_YOU} +)?{_ADVERBS}")
_DEALING = r"(?:for|do(?:es|ing)?|deal(?:s|ing)?|inflict(?:s|ing)?|caus(?:es?|ing))"
_THING = rf"(?!you|your|{_DEALING}\b)(?:{_DETERMINER} +)?(?:(?!{_DETERMINER})[a-z'-]+ +){{0,5}}?"
_HARM_LEAD = re.compile(
    rf"(?:(?=.)(?:{_THING})(?:(?:(?:in|into|on|at|through) +)?{_PART_OF_YOU} +)?|(?=\w+ing )"
    rf"|{_YOU} +(?:are|get|fall|land|slip|tumble|crash)(?: +[a-z]+){{0,5}}? +){_DEALING} +(?:you +)?"
)
_CAUSING_LEAD = re.compile(rf"{_THING}")
_UPON_YOU = re.compile(
    r"(?:permanently +)?(?:cost|drain|sap|reduc|lower|heal|giv|grant|rais|increas|halv|restor|add|boost)\w* +"
    r"(?:\S+ +){0,4}?your?\b"
)
_SAYS_YOU = re.compile(rf"(?:then +)?{_YOU}\b|.*\byour?\b")
_YOUR_ATTACK = re.compile(
    r"\byou +(?:\w+ly +)?(?:hit|strike|stab|slash|shoot|attack|wound|kick|punch|bash|burn|blast|deal|do|inflict|cut)\b"
    r" +(?!your|the +(?:ground|floor|wall|water|bottom|rocks))"
)
_ANOTHER_VICTIM = re.compile(
    r"\w +(?:him|them|(?:the|an?|your) +(?:\w+ +)?(?:monster|foe|enem(?:y|ie)|creature|beast|attacker|opponent"
    r"|guard|man|woman|thief|orc|ogre|troll|goblin|giant|dragon|ghost"
    r"|skeleton|zombie|rat|wolf|spider|horse|mule|friend|companion)s?)\b"
)
_INHERITS_A_SUBJECT = re.compile(r"(?:tak|suffer|los|gain|get|find|heal|recover|regain|die|fall|is |are |be|go|drop)")
_TAIL = re.compile(
    rf" *(?!\) +(?!and |then )\w)(?:$|[:;,.!()]|-"
    r"|(?:and|then|as|from|before|after|inside|within|there|too|here|in +(?:the|an?|it))\b"
    rf"|to +{_PART_OF_YOU}\b|for +your +(?:trouble|pains|efforts?)|on +(?:the +way|impact|landing))"
)
_AVOIDING = r"(?:dodg|avoid|escap|evad|duck|sidestep|resist|disarm|block|parr|deflect|spot)\w*"
_FAILS_TO_AVOID = re.compile(rf"(?:\bto|\bnot|cannot|n't) +(?:\w+ +)?{_AVOIDING}")
_AVOIDS = re.compile(rf"\b(?:{_AVOIDING}|misses|safe(?:ly)?|unharmed|unhurt|harmless(?:ly)?|spared)\b")
_DESCRIBES_A_FIND = re.compile(r"\b(?:finds?|found|gets?|receives?|holds|lies|is|given|see) +an? [^,;]*[:(-] *$")
_ALTERS_IT = re.compile(
    rf"\d|\b(?:illus|{words.ATTRIBUTE}|level|minus|plus|min\w*mum|re-?roll|reduced|non-?lethal|temporar|while|as +long)"
)
_A_FINDING = re.compile(
    r"\b(?:finds?|found|wins?|won|gains?|gets?|earns?|reward|prize|treasure|loot|hoard|chest|inside|yours|gems?|jewels?)\b"
)
_NEW_SUBJECT = re.compile(rf"\band +{_DETERMINER} +\w+ +\w+")


def may_hold_a_consequence(sentence: str) -> bool:
    return bool(MECHANICAL.search(sentence) or _OTHER_FORMS.search(sentence))


def is_plain_story(text: str) -> bool:
    """Whether these words, beside a consequence, add nothing to it and take nothing away."""
    return not (MECHANICAL.search(text) or _HEDGE.search(text))


def leads_into(before: str, consequence: str, *, is_harm: bool, is_first: bool) -> bool:
    """Whether a consequence falls on the roller, given the story before it in its sentence."""
    *earlier, lead = _CLAUSE_BREAK.split(before)
    lead = lead.lstrip(" \"'")
    is_about_another = _YOUR_ATTACK.search(before) or _ANOTHER_VICTIM.search(before)
    is_said_of_you = re.match(rf"{_YOU}\b", consequence) or re.search(r"\w +your?\b", lead + consequence)
    if is_about_another and not is_said_of_you:
        return False
    if is_harm and _HARM_LEAD.fullmatch(lead):
        return True
    if _UPON_YOU.match(consequence):
        return bool(_CAUSING_LEAD.fullmatch(lead) or _PLAIN_LEAD.fullmatch(lead)) and not _DENIAL.search(lead)
    if not _PLAIN_LEAD.fullmatch(lead) or re.search(r"\b(?:near|hard|scarce|bare)ly\b", lead):
        return False
    if re.match(_YOU, lead + consequence) or not (is_first and _INHERITS_A_SUBJECT.match(consequence)):
        return True
    subject = next((clause for clause in earlier if clause.strip()), "")
    is_imperative = before.rstrip().endswith((":", "!", ";", "-")) and not re.match(r"\w+(?:s|ing)\b", consequence)
    return is_imperative or not subject or bool(re.match(rf"\W*{_YOU}\b", subject))


def is_escaped(story: str) -> bool:
    """`You dodge the boulder (6d6 damage)`"""
    return bool(_AVOIDS.search(_FAILS_TO_AVOID.sub("", story)))


def describes_a_find(before: str) -> bool:
    """`You find a ring: +2 LK`"""
    return bool(_DESCRIBES_A_FIND.search(before))


def is_a_finding(before: str) -> bool:
    """Whether bare coins after these words are gained: not so in `Toll: 5 gp`."""
    return not re.search(r"\w", before) or bool(_A_FINDING.search(before))


def follows_from(consequence: str, after: str) -> bool:
    """Whether the story after a consequence leaves it as it is."""
    if not _TAIL.match(after) or _DENIAL.search(after) or _ALTERS_IT.search(after):
        return False
    return not _NEW_SUBJECT.search(after) or bool(_SAYS_YOU.match(consequence))


def qualifies_the_last(sentence: str) -> bool:
    """`Armour helps, but no shield.`, `Halve this for dwarves.`"""
    singles_out = re.search(rf"\b{PEOPLES}\b", sentence) and not MECHANICAL.search(sentence)
    return bool(_QUALIFIES.search(sentence) or singles_out)


def governs_the_next(sentence: str) -> bool:
    """`If you carry a torch, the gas ignites.`, `Roll a die.`"""
    return bool(_GOVERNS.search(sentence))
