from tests.table import JERRA


async def test_set_up_takes_manage_server_and_is_announced(fresh):
    assert (await fresh.ann.run("table setup")).refused("Manage Server")
    announced = await fresh.olive.run("table setup", sysadmin=fresh.ann)
    assert not announced.private
    assert f"SysAdmins: {fresh.ann.mention}\n" in announced.text


async def test_setting_up_again_does_not_appoint_the_invoker(table):
    changed = await table.olive.run("table setup", rules="limitless")
    assert f"SysAdmins: {table.sam.mention}\n" in changed.text
    assert (await table.olive.run("gm log")).refused("Only a SysAdmin")


async def test_sysadmins_come_and_go_in_public(table):
    assert (await table.ann.run("table sysadmin add", member=table.ann)).refused("Manage Server")
    assert not (await table.olive.run("table sysadmin add", member=table.ann)).private
    assert "Stephan" in (await table.ann.run("gm party")).text
    assert not (await table.sam.run("table sysadmin remove", member=table.ann)).private
    assert (await table.ann.run("gm party")).refused("Only a SysAdmin")
    assert (await table.sam.run("table sysadmin remove", member=table.ann)).refused("isn't a SysAdmin")


async def test_a_bot_can_not_be_named(table):
    robot = table.guild.add_member(table.env.create_user("Robot", bot=True))
    assert (await table.sam.run("table sysadmin add", member=robot)).refused("is a bot")


async def test_house_rules_are_read_by_all_and_changed_by_few(table):
    assert (await table.ann.run("table rules", tie="actor_wins")).refused("SysAdmin")
    assert not (await table.sam.run("table rules", tie="actor_wins")).private
    for command, options in (("table rules", {}), ("table show", {}), ("rules", {"topic": "contests"})):
        assert "A tied contest: The actor wins" in (await table.ann.run(command, **options)).text


async def test_the_nearest_table_wins_and_threads_follow_their_parent(table):
    category = table.guild.create_category("Second game")
    hall, side = (table.guild.create_text_channel(name, category=category) for name in ("hall", "side"))
    forum = table.guild.create_forum_channel("posts")
    await table.olive.at(hall).run("table setup", scope="category", rules="limitless")
    in_thread = table.olive.at(table.thread_in(side))
    question = await in_thread.run("table setup", scope="channel", sysadmin=table.cal)
    assert question.refused(f"{side.mention} is this thread's channel")
    assert "hidden rolls stay with the category's table" in question.text
    await in_thread.click(question, "Open a table for the whole channel")
    await table.ann.at(hall).run("character create", name="Wren", attributes="Agility 13")
    await table.ann.at(side).run("character create", name="Mira", level=1)

    places = {"Wren": [hall, table.thread_in(hall)], "Mira": [side, table.thread_in(side)]}
    places["Jerra"] = [table.channel, table.thread_in(forum)]
    for name, channels in places.items():
        for channel in channels:
            assert f"**{name}" in (await table.ann.at(channel).run("check", what="agility")).last.content


async def test_a_category_scope_needs_a_category(table):
    assert (await table.sam.run("table setup", scope="category")).refused("no category")


async def test_the_sysadmin_of_one_table_is_a_player_at_another(table):
    other = table.guild.create_text_channel("other")
    await table.olive.at(other).run("table setup", scope="channel", sysadmin=table.cal)
    await table.sam.run("gm check", what="might", note="first table's secret")
    assert (await table.sam.at(other).run("gm log")).refused("Only a SysAdmin")
    cal = table.cal.at(other)
    assert "no hidden rolls" in (await cal.run("gm log")).text
    assert await cal.suggestions("check", "character") == {}
    assert (await cal.run("character set", entries="Level 9", character="Jerra")).refused("There is no")


async def test_opening_a_table_makes_no_character_vanish(table):
    other = table.guild.create_text_channel("other")
    await table.cal.at(other).run("character create", **{**JERRA, "name": "Mira"})
    opened = await table.sam.run("table setup", scope="channel")
    assert [name in opened.text for name in ("Jerra", "Stephan", "Mira")] == [True, True, False]
    assert "Mira" in (await table.cal.run("check", what="strike")).text


async def test_set_up_asks_which_table_where_there_are_two(table):
    other = table.guild.create_text_channel("other")
    await table.olive.at(other).run("table setup", scope="channel")
    question = await table.olive.at(other).run("table setup", sysadmin=table.cal)
    await table.olive.at(other).click(question, "This channel's")
    assert "no hidden rolls" in (await table.cal.at(other).run("gm log")).text
    assert (await table.cal.run("gm log")).refused("Only a SysAdmin")


async def test_a_sysadmin_hears_when_a_manager_appoints_themself(table):
    await table.olive.at(table.guild.create_text_channel("quiet")).run(
        "table sysadmin add", member=table.olive
    )
    assert table.sam.dms[-1].content.startswith(f"{table.olive.mention} made themself a SysAdmin")
