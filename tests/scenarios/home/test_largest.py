"""At the largest table, with the most awkward names. The `server` fixture holds every request to Discord's limits."""

from tests.support.harness import controls_of, markdown_in

HOSTILE = "@everyone ||x|| <#1>"
ROWS = 2_000


def long_name(kind, number):
    """Sixty characters, each of which takes nine in an id."""
    return f"{kind}{chr(0x4E00 + number)}".ljust(60, "龘")


def csv(headings, kind, cells):
    rows = (f"{long_name(kind, number)},{cells(number)}" for number in range(ROWS))
    return f"{kind}.csv", "\n".join((headings, *rows)).encode()


def hundred(label, kind, figures):
    return "".join(f"{label}: {long_name(kind, number)} {figures}\n" for number in range(100))


def ids_on(seen):
    controls = [control for message in seen.messages for control in controls_of(message)]
    return [
        each.get("value") or each["custom_id"] for control in controls for each in control.get("options", [control])
    ]


async def test_everything_is_in_reach_at_the_largest_table(server):
    table, hero = server, long_name("勇", 0)
    table.dice.roll_freely()
    opening = await table.gm("table start")
    for file in (
        csv("name,level,cost,effect", "術", lambda number: "1,1,heal 1" if number == ROWS - 1 else "1,1,"),
        csv("name,dice,adds,price,weight", "剣", lambda number: f"2,{number},{1 + number},1"),
        csv("name,hits,price,weight", "鎧", lambda number: f"{1 + number},{1 + number},1"),
        csv("name,price,weight", "具", lambda _: "1,1"),
        csv("kindred,st,iq", "族", lambda _: "2,1"),
    ):
        await table.gm("table lists", file=file)
    rest = "\n\n".join(f"Name: {long_name('人', number)}\nST 9 CON 9" for number in range(198))
    await table.bob("char add", file=("party.txt", rest.encode()))
    sheet = (
        f"Name: {hero}\nType: wizard\nST 900 IQ 9 LK 9 CON 9 DEX 9 CHR 9 SPD 9 POW 900\nGold: 9000\n"
        f"{hundred('Weapons', '刀', '2d')}{hundred('Gear', '薬', '(use: heal 1)')}{hundred('Talents', '才', '+1')}"
    )
    added = await table.ann("char add", file=("hero.txt", sheet.encode()))
    assert not added.private, added
    assert len(table.character(hero).gear) == 100

    async def taps(seat, seen, *labels):
        for label in labels:
            seen = await seat.tap(seen, label)
            assert all(len(id) <= 100 for id in ids_on(seen))
        return seen

    form = await table.outsider.tap(opening, "Join: roll up")
    rolled = await table.outsider.submit(form, name="Wren", kindred=long_name("族", ROWS - 1), type=["warrior"])
    assert "Wren is ready" in await taps(table.outsider, rolled, "Take the kit")
    await table.outsider("char delete", who="Wren")

    shown = await table.ann.tap(opening, "My sheet")
    assert "AP" in await taps(table.ann, shown, "Roll", "Page 7", long_name("才", 99), "L1")
    assert "uses the" in await taps(table.ann, shown, "Use", long_name("薬", 99))
    assert "asks to cast" in await taps(
        table.ann, shown, "Cast", "Page 17", long_name("術", ROWS - 1), "Page 2", long_name("人", 197)
    )
    await taps(table.ann, shown, "Shop", "Page 25", "Page 38", "Page 49", long_name("具", ROWS - 1))
    assert table.character(hero).gear[-1].name == long_name("具", ROWS - 1)

    party = await taps(table.gm, await table.gm("party"), "Next")
    screen = await table.gm.tap(party, "GM's screen")
    await table.gm.submit(await table.gm.tap(screen, "Call a roll"), rolls="lk 1")
    await table.gm.submit(await table.gm.tap(screen, "Post an encounter"), foes="100 orcs MR 5", who=hero)
    assert "and 196 more to roll" in await table.gm.tap(party, "GM's screen")
    assert hero in await taps(table.ann, shown, "Cast", long_name("術", 0))
    assert len(await table.ann.suggestions("do", "action")) > 3


async def test_users_text_stays_text(empty_table):
    table = empty_table
    table.dice.roll_freely()
    await table.gm("table lists", file=("gear.csv", f"name,price\nrope {HOSTILE},1".encode()))
    rolled = await table.ann("char roll", name=HOSTILE, type="wizard")
    await table.gm("call", rolls="lk 1", task=HOSTILE)
    sheet = await table.ann.tap(await table.ann("party"), HOSTILE)
    cards = [rolled, sheet, await table.ann("party"), await table.gm.tap(await table.gm("party"), "GM's screen")]
    cards += [await table.ann.tap(sheet, deed) for deed in ("Roll", "Cast", "Rest", "Shop")]
    cards.append(await table.ann.tap(rolled, "Take the kit"))
    for card in cards:
        markdown = "\n".join(markdown_in(message.components) for message in card.messages)
        assert HOSTILE in card
        assert not any(live in markdown for live in HOSTILE.split()), markdown
