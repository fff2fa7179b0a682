"""Names and signs as other keyboards type them."""


async def test_a_name_is_found_without_its_special_letters_and_stays_its_own(table):
    for name in ("Jørn", "Þórr", "Борис", "李", "黎"):
        await table.gm("char add", sheet=f"{name}, ST 10 CON 10")
    for typed, name in {"jorn": "Jørn", "thorr": "Þórr", "boris": "Борис", "борис": "Борис", "黎": "黎"}.items():
        assert name in await table.gm("adjust", change="con -1", who=typed)
    assert table.character("李").value("con") == 10


async def test_foes_named_by_emoji_are_told_apart(table):
    await table.gm("fight start", foes="🐉 MR 20; 🐲 MR 30")
    assert "🐲" in await table.gm("adjust", change="mr -1", who="🐲")


async def test_a_minus_from_any_keyboard_is_a_minus(table):
    for typed in ("２ｄ６　ー３", "2d6ｰ3", "2d6 ㅡ3", "2d6⁻3", "2d6 ﹘ 3"):
        table.dice.load(4, 5)
        assert "2d6-3" in (await table.ann("roll", dice=typed)).text.replace(" ", "")
    table.dice.load(4, 5)
    assert "ルーク" in await table.ann("roll", dice="2d6 ルーク")
    assert "before that number" in await table.ann("roll", dice="２ｄ６・２")


async def test_berserk_dice_with_no_match_have_one_forced(table):
    table.dice.load(2, 3, 6, 4, 5, 1, 4)
    rolled = await table.ann("roll", dice="5bs")
    assert "24" in rolled
    assert "the 3 drops to 2" in rolled
