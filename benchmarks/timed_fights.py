"""Times whole fights in the checkout that it is run from, which may be release 0.1.0.

The first line read is a fight. Each later one is a seed, answered with the processor time of a batch of fights,
the number of dice drawn, and how each fight ended: its rounds, and then everyone's CON or MR.
"""

import json
import random
import sys
import time
from pkgutil import resolve_name

BATCH = 20
_NAMES = {
    "ours": (
        "rules.fights.fight:Fight",
        "rules.fights.round.resolution:resolve",
        "rules.base.chance:Ledger",
        "rules.table.switches:Switches",
        "play.engine.reader:reader_for",
    ),
    "released": (
        "rules.combat.fight:Fight",
        "rules.combat.round:resolve",
        "rules.dice:Ledger",
        "rules.switches:Switches",
        "play.fights.current:reckoner",
    ),
}


class _Dice:
    def __init__(self, seed: int) -> None:
        self._choices = random.Random(seed).choices
        self.drawn = 0

    def roll(self, count: int, sides: int) -> list[int]:
        self.drawn += count
        return self._choices(range(1, sides + 1), k=count)


def main(version: str) -> None:
    fight_type, resolve, ledger_type, switches_type, reader_for = map(resolve_name, _NAMES[version])
    start, switches = fight_type.model_validate_json(input()), switches_type()
    reader = reader_for(switches)
    for line in sys.stdin:
        dice, endings, began = _Dice(int(line)), [], time.process_time()
        for _ in range(BATCH):
            fight = start
            while not fight.is_decided(switches):
                fight, _report = resolve(fight, switches, ledger_type(dice), reader)
            endings.append([fight.round - 1, *(each.sheet.life.current for each in fight.fighters)])
        print(json.dumps([time.process_time() - began, dice.drawn, endings]), flush=True)


if __name__ == "__main__":
    main(sys.argv[1])
