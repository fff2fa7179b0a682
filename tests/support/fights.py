"""Fights for tests: built without a store, or played through the bot."""

import re

from grammar.fights.foes import parse_foes
from play.engine.reader import reader_for
from rules.base.chance import Ledger
from rules.base.limits import ROUND_DICE
from rules.base.values import Gauge
from rules.characters.character import Character
from rules.characters.gear.items import Armour, Weapon
from rules.fights.fight import Fight
from rules.fights.muster import joined, mustered
from rules.fights.round.resolution import resolve
from rules.table.switches import Switches
from tests.support.dice import Loaded
from tests.support.harness import Seen, text_of

LYRA = "Lyra, elf rogue, ST 12 IQ 12 LK 12 CON 15 DEX 24 CHR 12 SPD 12 POW 10, light bow 3d, dirk 2d+1"
MERLIN = "Merlin, human wizard, ST 14 IQ 15 LK 10 CON 10 DEX 10 CHR 16 SPD 10 POW 20, quarterstaff 2d"


def delver(name="Fang", dice=1, adds=0, armour=0, magic=False, weapons=(), **fields):
    """Every attribute is 12 unless given, so there are no personal adds."""
    values = {key: fields.pop(key, 12) for key in ("st", "iq", "lk", "con", "dex", "chr", "spd", "pow")}
    return Character(
        name=name,
        attributes={key: Gauge.full(value) for key, value in values.items()},
        weapons=weapons or (Weapon(name="sword", dice=dice, adds=adds, held=1),),
        armour=(Armour(name="armour", hits=armour, magic=magic),) if armour or magic else (),
        **fields,
    )


class Battle:
    """A fight with no store. Each `round` must use exactly the faces that it is given."""

    def __init__(self, delvers, foes, surprised=None, **switches):
        self.switches = Switches(**switches)
        fight = joined(Fight(surprised=surprised), [each.but(id=id) for id, each in enumerate(delvers, 1)])
        self.fight = mustered(fight, parse_foes(foes), "foes", self.switches, Loaded(), reader_for(self.switches))

    def __getitem__(self, name):
        [found] = [each for each in self.fight.fighters if each.name == name]
        return found

    def set(self, name, **changes):
        self.fight = self.fight.with_fighters([self[name].but(**changes)])
        return self

    def life(self, name):
        return self[name].sheet.life.current

    def lives(self):
        return [each.sheet.life.current for each in self.fight.fighters]

    def round(self, *faces, dice=None):
        loaded = dice or Loaded(*faces)
        self.fight, self.report = resolve(
            self.fight, self.switches, Ledger(loaded, ROUND_DICE), reader_for(self.switches)
        )
        assert dice or not loaded.faces, f"{loaded.faces} were never rolled"
        return self

    @property
    def totals(self):
        return [score.total for clash in self.report.clashes for score in clash.scores.values()]

    @property
    def told(self):
        return [f"{event.name} {event.text}" for event in (*self.report.events, *self.report.aftermath)]


_LIVE = re.compile(r"tb:choose:\d+:\d+:more|tb:end:")


def live_card(table, channel=None):
    """The fight's card, wherever it now is."""
    sent = (message for result in table.results for message in Seen(result).messages)
    here = (message for message in sent if message.channel_id == (channel or table.channel).id)
    return [message for message in here if not message.ephemeral and _LIVE.search(str(message.components))][-1]


def card_text(table, channel=None):
    return text_of(live_card(table, channel))


def lives(table):
    """Each foe's MR or CON, and each character's, as they are on the disk."""
    fight = table.records(Fight)[-1]
    sheets = [*table.records(Character), *(each.sheet for each in fight.fighters if each.is_monster)]
    return {each.name: each.life.current for each in sheets}
