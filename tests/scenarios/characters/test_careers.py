import io

import pytest
from PIL import Image

from rules.characters.portraits import Portrait
from rules.saved.entries import Saved


def png(size=(800, 600)):
    file = io.BytesIO()
    Image.new("RGB", size, "teal").save(file, "PNG")
    return file.getvalue()


@pytest.fixture
async def elsewhere(table):
    """A second table, whose GM is the outsider."""
    channel = table.guild.create_text_channel("caves")
    await table.outsider.at(channel)("table start")
    return channel


async def test_talents_spells_and_notes(table):
    await table.ann("char talent", name="Lockpicking", bonus=2)
    await table.ann("char talent", name="lockpicking", bonus=4, attribute="dex")
    table.dice.load(2, 3)
    assert "makes it exactly" in await table.ann("sr", roll="dex 1 with lock")
    await table.ann.do("learn ttyf; learn Fireball; note Fears rats")
    await table.ann("char note", text="Owes *Gorz* 5 gp")
    assert "already" in await table.ann.refused("char learn", spell="Take That, You Fiend!")
    sheet = await table.ann("char show")
    assert "Spells: Take That You Fiend, Fireball" in sheet
    assert "Fears rats\nOwes *Gorz* 5 gp" in sheet
    await table.ann.do("forget ttyf; forget lock")
    assert (table.character("Fang").spells, table.character("Fang").talents) == (("Fireball",), ())


async def test_an_uploaded_portrait_is_kept_small_and_outlives_its_link(table):
    await table.ann("char portrait", picture=("fang.png", png()))
    await table.restart()
    sheet = await table.bob("char show", who="Fang")
    assert sheet.file.filename == "portrait.webp"
    assert Image.open(io.BytesIO(await sheet.file.read())).size == (192, 144)
    await table.ann("char portrait", link="https://example.com/fang.png")
    assert "https://example.com/fang.png" in str((await table.ann("char show")).messages[0].components)
    assert table.records(Portrait) == []


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ({"picture": ("fang.png", b"not a picture")}, "cannot open"),
        ({"picture": ("fang.png", png()[:200])}, "cannot open"),
        ({"link": "fang.png"}, "https://"),
        ({"link": "https://cdn.discordapp.com/attachments/1/2/fang.png?ex=1"}, "expire"),
        ({"link": "https://example.com/a.png", "who": "Gorz"}, "not yours"),
    ],
)
async def test_a_bad_portrait_is_refused(table, options, said):
    assert said in await table.ann.refused("char portrait", **options)


async def test_a_retired_character_is_kept_out_of_play(table):
    assert "not yours" in await table.bob.refused("char retire", who="Fang")
    await table.ann("char retire")
    assert "Fang" not in await table.gm("party")
    await table.gm("adjust", change="ap +5", who="all")
    await table.ann("char use", who="Fang")
    assert (table.character("Fang").retired, table.character("Fang").ap) == (False, 0)


async def test_a_copy_brings_what_is_the_characters_own(table, elsewhere):
    await table.ann("char portrait", picture=("fang.png", png()))
    await table.ann("saved add", name="sneak", text="sr dex 2")
    await table.gm("saved add", name="trap", text="2d6")
    ann = table.ann.at(elsewhere)
    [offered] = await ann.suggestions("char copy", "who")
    assert (await ann("char copy", who=offered)).file.filename == "portrait.webp"
    assert await ann.suggestions("do", "action") == ["sneak"]
    await ann.do("con -5")
    assert "CON 7" not in await table.ann("char show")
    assert "CON 7/12" in await ann("char show")
    assert "name option" in await ann.refused("char copy", who="Fang")
    await ann("char copy", who="fang", name="Fang II")
    await ann("char delete", who="Fang II")
    assert (len(table.records(Portrait)), len(table.records(Saved))) == (2, 3)


async def test_nobody_copies_or_sees_another_players_character(table, elsewhere):
    gorz = f"Gorz #{table.character('Gorz').id}"
    assert await table.outsider.at(elsewhere).suggestions("char copy", "who") == []
    assert "no character at another table" in await table.outsider.at(elsewhere).refused("char copy", who=gorz)
    assert "Choose from Fang" in await table.ann.at(elsewhere).refused("char copy", who=gorz)
