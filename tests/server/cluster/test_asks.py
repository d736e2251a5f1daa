async def test_an_ask_through_one_server_outlasts_the_owner_of_its_session(members):
    async def ask(server):
        wire = await members.dial(server)
        await wire.hello(members.made["invite_token"], seat="Ana", join="ana's own long secret")
        return wire

    owner, other = await members.start(), await members.start()
    gm = await members.gm(owner)
    await gm.do("invite Ana")
    ana = await ask(other)
    code = ana.first["code"]
    assert (await gm.until(type="asks"))["asks"][0]["code"] == code
    await members.stop(owner)
    await ana.closed()
    gm, third = await members.gm(other), await members.start()
    ana = await ask(third)
    assert (await gm.do(f"let in {code}"))["type"] == "ack"
    assert (await ana.until(type="welcome"))["seat"] == "s2"
    assert (await ana.do("say Back"))["type"] == "ack"
    await members.stop(other)
    assert (await ask(third)).first["seat"] == "s2"
