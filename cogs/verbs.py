"""The page of `/help` that lists what `/do` reads."""

from cogs.core.topics import Example, Topic
from grammar.actions.verbs import verbs

HELP = Topic(
    "In words: /do",
    45,
    "`/do` reads a saving roll, a change, dice, or any of these:\n"
    + " · ".join(f"`{example}`" for example in sorted({verb.example for verb in verbs().values()})),
    [
        Example("do", "Several actions, all or none", action="sr lk 1; con -2"),
        Example("do", "Say who, if not your active character", gm=True, action="Gorz takes 3 damage"),
    ],
)
