"""Random trees of consequences, of every form."""

import random

from rules.base.attributes import ATTRIBUTES
from rules.characters.health.effects import NAMED_CONDITIONS
from rules.consequences import tree
from rules.saves.saving_roll import Option, Save

AMOUNTS = ("3", "1,000", "2d6", "1d6+2", "2d6x10", "miss", "2 x miss", "margin", "(level)d6", "(iq + 2)")
THINGS = ("rope", "iron key", "Öl", "flint and steel", "50 ft of rope", "wand (use: target: 3d6 damage, 5 charges)")
NAMES = (*sorted(NAMED_CONDITIONS), "hexed", "on fire")


class Trees:
    def __init__(self, seed):
        self.chance = random.Random(seed)

    def pick(self, *choices):
        return self.chance.choice(choices)

    def any_of(self, *makers):
        return self.pick(*makers)()

    def some(self, make, least=1):
        return tuple(make() for _ in range(self.chance.randint(least, 2)))

    def consequence(self, depth, least=1):
        return self.some(lambda: self.branching(depth - 1) if depth and self.pick(0, 1) else self.leaf(), least)

    def amount(self):
        return self.pick(*AMOUNTS)

    def score(self, *others):
        return self.pick(*ATTRIBUTES, *tree.PICKED, *others)

    def span(self):
        return tree.Span(self.pick("1", "3", "1d6", "miss"), self.pick(*tree.ROUNDS_IN))

    def duration(self):
        return self.pick(self.span(), "until cured", "for the fight")

    def change(self):
        per, armour = self.pick("", "miss", "margin", "level"), self.pick(True, False)
        return self.pick(
            tree.Change(self.score(), self.pick(*"+-="), self.amount(), self.pick("stays", "moves")),
            tree.Change(self.score(), "+", self.amount(), "moves if reached"),
            tree.Change(self.score("gp", "ap", "mr"), "halve"),
            tree.Change(self.pick(*tree.COINS, "ap", "mr", "adds", "life"), self.pick(*"+-"), self.amount(), per=per),
            tree.Change(self.pick("life", "st"), "+", tree.ALL_LOST),
            tree.Change("life", "-", self.amount(), per=per, less_armour=armour),
        )

    def leaf(self):
        return self.pick(
            self.change(),
            self.change(),
            tree.Condition(self.pick(*NAMES), duration=self.duration()),
            tree.Cure(self.pick(*NAMES)),
            tree.Gear(self.pick(True, False), self.pick(*THINGS), self.pick("1", "3", "1d6")),
            tree.Share(self.amount(), self.pick(*tree.COINS, "ap")),
            tree.Falling(self.pick(20.0, 12.5, 1000.0)),
            tree.TableRoll(self.pick("wander", "Cellar Things", "level 2, east")),
            tree.Passing(self.span()),
            self.pick(tree.Death(), tree.Flight()),
        )

    def held(self, depth):
        return self.any_of(
            lambda: tree.Change(self.score("adds", "dice", "armour"), self.pick(*"+-"), self.amount()),
            lambda: tree.Change(self.score("dice"), "×", "2"),
            lambda: tree.Recurring(self.consequence(depth), self.pick(*tree.ROUNDS_IN)),
        )

    def predicate(self, depth=2):
        terms = self.pick(("con",), ("st", "lk"), ("gp",), ("level",), ("mr",))
        simple = (
            lambda: tree.Fact(self.pick("has", "wearing", "knows"), self.pick(*THINGS[:5])),
            lambda: tree.Fact("is", self.pick("dwarf", "poisoned", "warrior-wizard")),
            lambda: tree.Compared(terms, self.pick("<", "<=", "=", ">=", ">"), self.amount()),
        )
        joined = (
            lambda: tree.Joined("not", (self.predicate(depth - 1),)),
            lambda: tree.Joined(self.pick("and", "or"), (self.predicate(depth - 1), self.predicate(depth - 1))),
        )
        return self.any_of(*simple, *(joined if depth else ()))

    def option(self):
        save = Save(
            attributes=self.pick(("con",), ("lk",), ("st", "dex")),
            level=self.pick(1, 2, 14, None),
            modifier=self.pick(0, 3, -2),
            talent=self.pick("", "climbing"),
        )
        return Option(saves=(save.but(own_level=save.level == 1 and self.pick(True, False)),))

    def branching(self, depth):
        def body(least=1):
            return self.consequence(depth, least)

        return self.any_of(
            lambda: tree.Condition(self.pick("", *NAMES), self.some(lambda: self.held(depth)), self.duration()),
            lambda: tree.FollowUp(self.some(self.option), body(0), body(0)),
            lambda: tree.Choosing((body(), body())),
            lambda: tree.Conditional(self.predicate(), body(), body(0)),
            lambda: tree.Upon(self.pick("all", "a random delver", "target", "self"), body()),
            lambda: tree.Upon("named", body(), self.pick("Fang", "orc 2", "Luck", "Jørn the Red")),
        )
