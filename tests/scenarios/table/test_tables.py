import discord

from bot import simulator
from rules.table.table import Table
from tests.support.harness import FANG


async def test_anyone_starts_a_table_that_has_no_gm(server):
    assert "/table start" in await server.ann.refused("char add", sheet="Fang")
    assert "Rules: 5e" in await server.ann("table start", rules="5E")
    assert "already has a GM" in await server.bob.refused("table start")
    await server.ann("table gm", how="remove")
    await server.bob("table start")
    [table] = server.records(Table)
    assert (table.gms, table.switches.fumble) == ((server.bob.id,), 4)


async def test_the_gm_or_a_channel_manager_replaces_the_gm(table):
    assert "Manage Channels" in await table.ann.refused("table gm")
    await table.gm("table gm", user=table.ann, how="add")
    assert table.records(Table)[0].gms == (table.gm.id, table.ann.id)
    role = table.guild.create_role("mods", permissions=discord.Permissions(manage_channels=True))
    await table.join("Mod", roles=[role])("table gm", user=table.bob)
    assert table.records(Table)[0].gms == (table.bob.id,)
    assert "Only the GM" in await table.gm.refused("call", rolls="lk 1")


async def test_a_switch_changes_play(table):
    assert "Only the GM" in await table.ann.refused("table set", rule="fumble", value="4")
    assert "3 or 4" in await table.gm.refused("table set", rule="fumble", value="5")
    assert "Did you mean fumble?" in await table.gm.refused("table set", rule="fumbel", value="4")
    await table.gm("table set", rule="Fumble", value="4")
    await table.gm("table set", rule="dead at", value="−10")
    assert "`fumble` 4 (the preset has 3)" in await table.ann("table rules")
    table.dice.load(3, 1)
    assert "fumbles" in await table.ann("sr", roll="lk 60 level 1")
    assert "Fang is down" in await table.ann("adjust", change="con -12")


async def test_switches_and_their_values_are_suggested(table):
    assert (await table.gm.suggestions("table set", "rule", "fail"))[0] == "failed_ap"
    assert await table.gm.suggestions("table set", "value", rule="failed_ap") == ["full", "base", "none"]
    assert await table.gm.suggestions("table set", "value") == []


async def test_threads_and_forum_posts_play_at_their_parents_table(table):
    thread = await table.thread()
    await table.ann.at(thread)("adjust", change="con -2")
    assert table.character("Fang").attributes["con"].current == 10
    post = await table.thread(parent=table.guild.create_forum_channel("games"))
    await table.bob.at(post)("table start")
    assert "Fang" not in await table.bob.at(post)("party")


async def test_only_the_parents_gm_starts_a_table_in_a_thread(table):
    thread = await table.thread()
    assert "Only the GM" in await table.ann.at(thread).refused("table start")
    await table.gm.at(thread)("table start", rules="deluxe")
    assert "Fang" not in await table.ann.at(thread)("party")
    await table.gm.at(thread)("undo")
    assert "Fang" in await table.ann.at(thread)("party")


async def test_channels_keep_apart(table):
    elsewhere = table.ann.at(table.guild.create_text_channel("other"))
    await elsewhere("table start")
    assert await elsewhere.suggestions("sr", "who") == []
    assert "Fang" not in await elsewhere("log")


async def test_in_a_dm_the_user_is_the_gm(server):
    solo = server.dm()
    await solo("char add", sheet="Fang, LK 14")
    card = await solo("call", rolls="lk 3")
    server.dice.load(6, 6, 2, 3)
    assert "+255 AP" in await solo.tap(card, "L3 LK")


async def test_rolling_is_offered_as_a_user_installed_app(server):
    installs = {each["name"]: each["integration_types"] for each in server.bot.described_commands()}
    assert (installs["roll"], installs["sr"], installs["call"]) == ([0, 1], [0, 1], [0])


async def test_a_picture_is_not_a_link_that_expires(table):
    for host in ("cdn.discordapp.com/attachments", "media.discordapp.net/ephemeral-attachments"):
        link = f"https://{host}/1/2/orc.png?ex=1"
        assert "expire" in await table.gm.refused("fight start", foes="orc MR 30", picture=link)
        assert "expire" in await table.gm.refused("fight save", name="Orc", foes="orc MR 30", picture=link)


async def test_the_posts_of_a_forum_share_the_first_table_started_in_one(server):
    forum = server.guild.create_forum_channel("games")
    first, second = await server.thread("town", parent=forum), await server.thread("caves", parent=forum)
    await server.gm.at(first)("table start")
    await server.ann.at(second)("char add", sheet=FANG)
    assert "Fang" in await server.bob.at(first)("party")
    assert "Only the GM" in await server.bob.at(second).refused("table start")

    bobs = simulator.create_thread(server.env, forum, "another game", [server.bob.id], private=False)
    await server.env.settle(idle=0.001)
    await server.bob.at(bobs)("table start")
    assert "Fang" not in await server.bob.at(bobs)("party")
    assert "Fang" in await server.bob.at(second)("party")
