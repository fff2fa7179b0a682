"""Each form of the language, through `/adjust` and `/do`."""

from tests.scenarios.consequences.conftest import conditions, now

FORMS = [
    ("reduce ST by 5", (), {"st": 11}),
    ("costs you 3 CHR", (), {"chr": 8}),
    ("subtract 2 from DEX", (), {"dex": 13}),
    ("lk +2", (), {"lk": 12}),
    ("raise LK by 2", (), {"lk": 14}),
    ("lk -1, raise LK by 2", (), {"lk": 12}),
    ("st and dex -2", (), {"st": 14, "dex": 13}),
    ("all attributes -1", (), {"st": 15, "pow": 8, "con": 39}),
    ("highest attribute -1", (), {"con": 39, "st": 16}),
    ("lowest attribute -1", (), {"pow": 8}),
    ("a random attribute -1", (2,), {"iq": 13}),
    ("halve dex", (), {"dex": 7}),
    ("lose half your gold", (), {"gp": 50}),
    ("lose all gold", (), {"gp": 0}),
    ("st x2 for 3 rounds", (), {"st": 32}),
    ("2d6 damage", (4, 4), {"con": 32}),
    ("2d6 damage less armour", (4, 4), {"con": 38}),
    ("5d6 damage, armour counts", (1, 1, 1, 1, 1), {"con": 40}),
    ("armour +3 for 1 turn, 10 damage less armour", (), {"con": 39}),
    ("iq damage", (), {"con": 26}),
    ("1d6 damage per level", (5,), {"con": 35}),
    ("20 damage, heal 1d6", (3,), {"con": 23}),
    ("if has torch: 1 damage else 2 damage", (), {"con": 39}),
    ("if wearing mail or dwarf: 1 damage else 2 damage", (), {"con": 38}),
    ("if rogue and not poisoned: 1 damage", (), {"con": 39}),
    ("if st + lk >= 28: 1 damage, 5 gp", (), {"con": 39, "gp": 105}),
    ("if knows ttyf: 1 damage else 5 gp", (), {"con": 40, "gp": 105}),
    ("die", (), {"con": 0}),
]


async def test_each_form_moves_what_it_says(party):
    for text, faces, expected in FORMS:
        for command, option in (("adjust", "change"), ("do", "action")):
            before = party.character("Tam")
            party.dice.load(*faces)
            seen = await party.ann(command, **{option: text})
            assert not seen.private, (text, seen)
            assert {key: now(party, "Tam", key) for key in expected} == expected, text
            if party.character("Tam") != before:
                await party.gm("undo")


async def test_gear_comes_and_goes(party):
    assert "Tam gains 2 × rope" in await party.ann.do("gain 2 rope")
    assert "Tam loses torch" in await party.ann.do("lose torch")
    assert [(item.name, item.count) for item in party.character("Tam").gear] == [("rope", 2)]
    assert "has no torch" in await party.ann.refused("do", action="lose torch")


async def test_sharing_says_where_the_remainder_went(party):
    assert "with the odd 1" in await party.gm("adjust", change="share 151 gp")
    assert [now(party, name, "gp") for name in ("Fang", "Gorz", "Tam")] == [51, 50, 150]


async def test_whom_it_falls_on(party):
    party.dice.load(2)
    await party.gm("adjust", change="all: 1 damage; a random delver: 2 damage; Fang: 3 damage")
    assert [now(party, name, "con") for name in ("Fang", "Gorz", "Tam")] == [8, 17, 39]
    await party.ann.do("fang: st -2 for 3 rounds; 1 damage")
    assert (now(party, "Fang", "st"), now(party, "Fang", "con"), conditions(party, "Tam")) == (11, 7, [])
    assert "Did you mean Fang" in await party.ann.refused("adjust", change="Fnag: st +2 for 3 rounds")
    await party.ann.do("Hexed: st -2 for 3 rounds")
    assert conditions(party, "Tam") == ["hexed (3 rounds)"]


async def test_a_players_words_harm_another_only_with_a_tap(party):
    for text in ("1 damage; Gorz: 5 damage", "if rogue: [all: 5 damage]", "lk 1 or [Gorz: die]"):
        assert "asks to" in await party.ann("adjust", change=text)
    assert now(party, "Gorz", "con") == 20


async def test_a_fine_empties_the_purse_and_a_payment_is_refused(party):
    assert "cannot pay" in await party.ann.refused("adjust", change="pay 500 gp")
    assert "400 gp short" in await party.gm("adjust", change="gp -500", who="Tam")
    assert now(party, "Tam", "gp") == 0


async def test_a_drawn_die_stands_whatever_follows_it(party):
    party.dice.load(1, 1, 1)
    assert "short" in await party.ann("adjust", change="gp +3d6x10, gp -170")
    assert now(party, "Tam", "gp") == 0
    assert "no POW" in await party.bob.refused("adjust", change="1d6 damage, pow -1")


async def test_a_choice_gives_its_player_a_button_for_each(party):
    card = await party.gm("adjust", change="choose: 2 damage or pay 10 gp", who="Gorz")
    assert "not yours" in await party.ann.tap(card, "2 damage")
    assert "cannot pay" in await party.bob.tap(card, "pay 10 gp")
    await party.restart()
    await party.bob.tap(card, "2 damage")
    assert now(party, "Gorz", "con") == 18 and "pay 10 gp" not in card.labels


async def test_a_fall_gets_its_chooser(party):
    card = await party.gm("adjust", change="fall 20 ft", who="Tam")
    assert now(party, "Tam", "con") == 40
    party.dice.load(3, 3, 3)
    await party.ann.tap(card, card.labels[0])
    assert now(party, "Tam", "con") == 32


async def test_rows_act_and_chain(party):
    await party.gm("saved add", name="loot", text="1-3 You find 2d6 gp; 4-6 A gem worth 50 gp")
    saved = await party.gm("saved add", name="wander", text="1-2 roll on loot; 3-4 rats MR 6; 5-6 roll on wander")
    assert "Applies: roll on loot" in saved
    party.dice.load(1, 2, 6, 6)
    await party.gm("saved use", name="wander", who="Tam")
    assert now(party, "Tam", "gp") == 112
    party.dice.load(5)
    assert "For the GM: A gem worth 50 gp" in await party.gm.do("Tam: roll on loot")
    party.dice.load(3)
    met = await party.gm.do("roll on wander")
    assert "MR" not in met and "Round 1" in await party.gm.tap(met, "Start the fight")
    party.dice.load(*[6] * 10)
    assert "at most 10 deep" in await party.gm.do("roll on wander")


async def test_what_the_gm_saves_is_the_gms_alone(party):
    await party.gm("saved add", name="hoard", text="500 gp")
    await party.gm("saved add", name="loot", text="1-6 500 gp")
    assert "hoard" not in await party.ann("saved list") and "hoard" not in await party.ann("log")
    assert await party.ann.suggestions("saved use", "name") == []
    assert "nothing saved" in await party.ann.refused("saved use", name="hoard")
    assert "do not know" in await party.ann.refused("do", action="hoard")
    assert "no random table" in await party.ann.refused("do", action="roll on loot")


async def test_it_serves_a_d20_table_too(server):
    await server.gm("table start", rules="d20-wounds")
    await server.ann("char add", sheet="Vex, level 5, Str 14 Dex 16 Con 12, hp 30, AC 16, attack +5, dagger 1d4")
    await server.gm("adjust", change="poisoned: 2 damage each round for 3 rounds; paralysed for 2 rounds", who="Vex")
    await server.gm("adjust", change="pass 1 round")
    assert server.character("Vex").d20.vitality.current == 28
    assert "is paralysed" in await server.ann.refused("do", action="wound action")
    assert "poisoned (2 rounds)" in await server.gm("party")
    assert "/roll" in await server.gm.refused("adjust", change="con 2 or die", who="Vex")
    await server.ann("rest")
    assert (server.character("Vex").d20.vitality.current, conditions(server, "Vex")) == (24, [])
