"""The words by which a monster's name is told from the sentence around it. None is needed to read a name."""

from grammar.sheets.vocabulary import KINDREDS, TYPES
from rules.base.names import singular


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


DETERMINERS = _words("a an the their his her its each every this these those some several many both another your")
PREPOSITIONS = _words(
    "of in on at to by for from with without into onto upon over under above below behind beside beyond near inside "
    "within across along around through toward towards against among between beneath before after about atop like "
    "out up down off past outside"
)
PRONOUNS = _words("it they he she you we i them him me us one all who which that whose anyone everyone there here")
VERBS = _words(
    "is are was were be been has have had having will would can cannot could may must shall should do does did "
    "you're it's they're there's named called armed wielding wearing carrying led accompanied guarded attacked see "
    "find meet face fight encounter appear emerge lurk wait live dwell sit sleep come get"
)
LINKS = _words("and or but plus while when if as then also now only just apiece respectively not no so until unless")
GRAMMAR = DETERMINERS | PREPOSITIONS | PRONOUNS | VERBS | LINKS

GENERAL = _words("monster creature beast thing brute opponent foe enemy adversary attacker fellow one other rest")
"""What prose calls a monster that it has already named."""
KINDS = _words(
    "undead animal beast humanoid monster creature construct insect reptile plant vermin aberration magical natural "
    "tiny small medium large huge gigantic solitary common uncommon rare very unique evil chaotic neutral lawful "
    "nocturnal aquatic flying boss minion elite"
)
"""What a bestiary's subtitle is made of."""
_SCENERY = _words(
    "room chamber hall cave cavern corridor passage tunnel door doorway wall floor ceiling stair bridge pit pool well "
    "lair den nest crypt tomb cellar kitchen barrack post gate tower temple shrine altar throne chest table corner "
    "shadow darkness water river road path forest tree bush entrance exit area level loft vault cell dungeon foot feet "
    "yard turn round hit point die dice add damage gold silver gp coin piece treasure party delver character player "
    "adventurer size time day night combat form claw fang tooth teeth eye head hand hide skin encounter ambush "
    "home bestiary chapter chart appendix stat paragraph section wave example page member victim"
)
_CREATURES = _words(
    "ant ape bandit banshee basilisk bat bear beetle bird boar brigand bugbear captain cat centipede champion chief "
    "chieftain chimera cockatrice crab crocodile cultist cyclops demon devil djinn dog dragon drake eel elemental "
    "frog gargoyle ghost ghoul gnoll golem gorgon griffin guard guardian hag horror hound hydra imp jelly king knight "
    "leader leech lich lion lizard lord man manticore medusa mercenary mold mummy necromancer octopus ooze pirate "
    "priest priestess queen rat scorpion sentry sergeant serpent shaman shark slime slug snake soldier sorcerer "
    "sorceress spectre specter sphinx spider spirit statue thief thug tiger toad wasp wight witch wolf woman worm "
    "wraith wyrm wyvern zombie archer scout raider assassin warden badger balrog warg"
) | {*KINDREDS, *TYPES}
_ALSO_DELVERS = _words(
    "human dwarf elf fairy faerie hobb hobbit halfling leprechaun gnome man woman king queen lord knight captain chief "
    "sergeant champion leader archer scout warden thief priest priestess witch sorcerer sorceress cat bird drake wolf"
) | {*TYPES}


def head_of(name: str) -> str:
    """The word that says what a thing is: `priest` in `High Priests of Set`."""
    words = singular(name).casefold().partition(" of ")[0].split()
    return next((word.strip(",.:") for word in reversed(words) if word[0].isalpha()), "")


def is_creature(name: str) -> bool:
    return not _CREATURES.isdisjoint((head := head_of(name), head.rpartition("-")[2]))


def names_only_a_monster(name: str) -> bool:
    """`Bridge Troll` and `Orc Captain` do. `Grom the Troll` and `Ann King` may be delvers, and so may an `Elf`."""
    words = {*singular(name).casefold().replace("-", " ").split()}
    return is_creature(name) and bool(words & _CREATURES - _ALSO_DELVERS) and "the" not in words


def is_scenery(name: str) -> bool:
    return head_of(name) in _SCENERY


def is_plural(name: str) -> bool:
    return singular(name) != name
