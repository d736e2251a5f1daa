"""One owner at a time: hand-over, a cut-off owner, and a database that goes away."""

import asyncio
from base64 import b64encode

from tests.server.cluster.members import tally
from tests.server.cluster.postgres import sql, wait_until
from tests.serving import eventually

LONG, SHORT = {"lease_seconds": 600}, {"lease_seconds": 1.5}


async def health(server):
    reader, writer = await asyncio.open_connection("127.0.0.1", server.port)
    writer.write(b"GET /healthz HTTP/1.1\r\nHost: localhost\r\n\r\n")
    status = int((await reader.read()).split()[1])
    writer.close()
    return status


async def healthy(server):
    async with asyncio.timeout(30):
        while await health(server) != 200:  # noqa: ASYNC110
            await asyncio.sleep(0.02)


async def test_a_server_that_stops_hands_over_without_waiting_for_its_lease(members):
    owner, other = await members.start(limits=LONG), await members.start(limits=LONG)
    direct, passed = await members.gm(owner), await members.gm(other)
    ack = await direct.do("roll d20", "first")
    await members.stop(owner)
    for wire in direct, passed:
        assert (await wire.closed())["retry"]
        assert wire.socket.close_code == 1012
    again = await members.gm(other)
    assert await again.do("roll d20", "first") == ack
    assert (await again.do("roll d20", "second"))["seq"] == ack["seq"] + 1


async def test_a_cut_off_owner_writes_nothing_even_if_its_commit_arrives_later(members, relay):
    owner = await members.start(relay.to(members.db), SHORT)
    other = await members.start()
    gm = await members.gm(owner)
    await gm.do("say One.", "before")
    relay.cut()
    await gm.send(type="command", id="stale", line="say Two.")
    await eventually(lambda: any(b64encode(b"stale") in data for data in relay.held))
    assert (await gm.closed())["retry"]
    assert not any(frame.get("id") == "stale" for frame in gm.frames)
    assert await health(owner) == 503

    # The new owner has written nothing, so the head still matches, and only the epoch is left.
    heir = await members.gm(other)
    relay.mend()
    await healthy(owner)
    await owner.hosting.runtime.write(lambda _: None)
    assert members.logged() == ["before"]

    back = await members.gm(owner)
    assert (await back.do("say Two.", "stale"))["seq"] == 3
    await heir.until(type="entry", seq=3)
    assert (tally(owner).lost_leases, tally(owner).forwarded) == (1, 1)


async def test_an_owner_whose_lease_was_ended_for_it_acknowledges_nothing(members):
    owner, other = await members.start(limits=LONG), await members.start(limits=LONG)
    gm = await members.gm(owner)
    sql(members.db, "DELETE FROM tabletale.leases WHERE address = %s", owner.base)
    await members.gm(other)
    assert (await gm.do("roll d20"))["retry"]
    assert members.logged() == []


async def test_a_busy_event_loop_keeps_its_lease_and_a_stuck_one_loses_it(members):
    gm = await members.gm(await members.start(limits=SHORT))

    def held_until():
        return sql(members.db, "SELECT expires FROM tabletale.leases WHERE expires > now()")

    # These waits block the loop that the server shares with this test.
    first = held_until()
    wait_until(lambda: held_until() > first)
    assert (await gm.do("roll d20"))["type"] == "ack"
    wait_until(lambda: not held_until())
    assert (await gm.closed())["retry"]


async def test_a_commit_whose_answer_is_lost_is_settled_from_the_log(members, relay):
    gm = await members.gm(await members.start(relay.to(members.db), LONG))
    await gm.do("say The statement is prepared by now.", "first")
    relay.lose_answer_to = b64encode(b"doubtful")
    assert await gm.do("roll d20", "doubtful") == {"type": "ack", "id": "doubtful", "seq": 3}
    assert relay.answers_lost == 1
    await gm.do("roll d20", "next")
    assert members.logged() == ["first", "doubtful", "next"]
    assert [entry["seq"] for entry in gm.entries] == [2, 3, 4]


async def test_a_short_outage_refuses_commands_and_keeps_the_sockets(members, postgres, caplog):
    owner, other = await members.start(limits=LONG), await members.start(limits=LONG)
    direct, passed = await members.gm(owner), await members.gm(other)
    await asyncio.to_thread(postgres.crash)
    for wire in direct, passed:
        refusal = await wire.do("roll d20", "patient")
        assert (refusal["code"], refusal["retry"]) == ("unavailable", True)
        assert "127.0.0.1" not in refusal["message"]
    failed = [line for line in caplog.messages if line.startswith("A commit failed")]
    assert f"port {postgres.port} failed" in failed[-1]
    await asyncio.to_thread(postgres.start)
    assert (await passed.do("roll d20", "patient"))["seq"] == 2
    await direct.until(type="entry", seq=2)


async def test_a_long_outage_sends_everyone_away_until_it_is_over(members, postgres):
    server = await members.start(limits=SHORT)
    gm = await members.gm(server)
    await gm.do("roll d20")
    await asyncio.to_thread(postgres.crash)
    assert (await gm.closed())["retry"]
    assert (await members.gm(server)).first["retry"]
    assert await health(server) == 503
    await asyncio.to_thread(postgres.start)
    await healthy(server)
    assert (await (await members.gm(server)).do("roll d20"))["seq"] == 3
