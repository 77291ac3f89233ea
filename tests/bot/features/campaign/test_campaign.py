async def test_a_manager_who_runs_a_gm_command_takes_an_empty_seat_and_is_told(server):
    made = await server.owner.run("challenge new", name="Court")
    assert "now this table's GM" in made.after[0].words
    assert (await server.ann.run("sign")).buttons == []


async def test_managing_the_server_changes_the_list_but_shows_no_secrets(table):
    await table.gm.run("challenge new", name="Court")
    assert (await table.owner.run("challenge show")).refused("Only a GM")
    await table.owner.run("campaign gm", user=table.gm.actor, remove=True)
    assert (await table.gm.run("challenge show")).refused("Only a GM")
    assert (await table.gm.run("undo")).refused("only a GM")
    assert (await table.gm.run("campaign gm", user=table.gm.actor)).refused("Manage Server")


async def test_a_role_can_hold_the_seat(table):
    role = table.role("Storytellers")
    teller = table.join("Tess", roles=[role])
    await table.gm.run("campaign gm", role=role)
    assert (await teller.run("challenge new", name="Court")).refused("Portents 0 of 9")
    assert f"<@&{role.id}>" in (await table.ann.run("campaign gm")).words


async def test_the_seat_is_taken_once(server):
    first, second = await server.ann.run("sign"), await server.bob.run("campaign gm")
    await server.ann.tap(first, "I am the GM")
    assert (await server.bob.tap(second, "I am the GM")).refused("has been taken")


async def test_a_plain_member_cannot_seat_someone_else(server):
    assert (await server.ann.run("campaign gm", user=server.bob.actor)).refused("no GM yet")


async def test_a_table_whose_gms_role_is_deleted_can_name_another(server):
    role = server.role("Masters")
    await server.owner.run("campaign gm", role=role)
    await server.env.bot.get_guild(server.guild.id).get_role(role.id).delete()
    assert (await server.owner.run("sign")).refused("/campaign gm")
    card = await server.owner.run("campaign gm", user=server.gm.actor)
    assert (str(server.gm.id) in card.text, str(role.id) in card.text) == (True, False)


async def test_nothing_waits_on_a_member_who_left(table):
    await table.ann.adventurer("Mara")
    await table.ann.run("battle", stance="focused")
    table.guild.remove_member(table.ann.actor)
    await table.gm.run("fight begin")
    assert "Round 2" in (await table.gm.run("fight next")).words
    await table.gm.run("character give", who="Mara", user=table.bob.actor)
    assert "Mara" in await table.bob.sheet()
