"""Stakes in the prose of published adventures. The expected values are model-labelled."""

from tests.scenarios.consequences.conftest import now

# The first two faces make or miss a level 1 roll on LK 12.
STAKES = [
    ("Deal 30 points of holy damage and the ghost is banished.", (5, 6), {"con": 40}),
    ("The shield you find will take up to 60 hits for its bearer.", (5, 6), {"con": 40}),
    (
        "You slip. Make a second L2SR on DEX to see if you land on a stake doing 2D6 of damage.",
        (1, 3, 3, 4),
        {"con": 40},
    ),
    ("A pearl worth 1D6 times 50 gold pieces rolls out.", (5, 6, 3), {"gp": 100}),
    (
        "The log strikes you doing 4D6 of crushing damage. Armor will help against this.",
        (1, 3, 3, 3, 4, 4),
        {"con": 32},
    ),
    ("The fumes bite, costing you 1D6 CON points.", (1, 3, 4), {"con": 36}),
    ("Each berry mends a little (1d6 CON points) when eaten.", (5, 6), {"con": 40}),
    ("A hex settles on you, reducing your ST by 5.", (1, 3), {"st": 11}),
    ("Backing down costs you 3 CHR.", (1, 3), {"chr": 8}),
    ("Reduce DEX and CON by 2 points.", (1, 3), {"dex": 13, "con": 38}),
    ("take 2 + 2d6 in hits", (1, 3, 3, 4), {"con": 31}),
    ("take the difference in hits", (1, 3), {"con": 36}),
    ("Subtract what you missed by from your Luck.", (1, 3), {"lk": 8}),
    ("Reduce ST by half.", (1, 3), {"st": 8}),
    ("lose half your Strength", (1, 3), {"st": 8}),
    ("roll 2 dice and subtract from CON, armor protects", (1, 3, 5, 6), {"con": 35}),
]


async def test_prose_is_applied_rightly_or_left_to_the_gm(party):
    for text, faces, expected in STAKES:
        outcome = "success" if faces[:2] == (5, 6) else "failure"
        before = party.character("Tam")
        card = await party.gm("call", rolls="lk 1", importance="color", who="Tam", **{outcome: text})
        party.dice.load(*faces)
        await party.ann.tap(card, card.labels[0])
        party.dice.faces.clear()
        assert {key: now(party, "Tam", key) for key in expected} == expected, text
        assert party.character("Tam") != before or "For the GM" in card.text, text
        await party.gm("undo")
