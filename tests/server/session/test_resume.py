"""Coming back: after a dropped socket, a restart, or a long time away."""

import asyncio

from tabletale.server.requests import history


def seqs(entries):
    return [entry["seq"] for entry in entries]


async def rolls(wire, times):
    for _ in range(times):
        await wire.do("roll d1000000")
    return [event["total"] for event in wire.events]


async def test_the_dice_go_on_over_a_restart(table):
    before = await rolls(await table.gm(), 5)
    await table.start()
    after = await rolls(await table.gm(), 5)
    await table.new(seed="test")
    assert await rolls(await table.gm(), 10) == before + after


async def test_two_new_sessions_roll_differently(table):
    await table.new()
    first = await rolls(await table.gm(), 5)
    await table.new()
    assert await rolls(await table.gm(), 5) != first


async def test_a_retry_after_a_restart_gets_the_first_ack_in_either_encoding(table):
    gm, watcher = await table.gm(), await table.spectator()
    await gm.send(type="command", id="x", command={"type": "roll", "dice": "d6"})
    await watcher.until(type="entry")
    await table.start()
    gm = await table.gm("msgpack")
    await gm.do("say since then")
    ack = await gm.do({"dice": "d6", "type": "roll"}, id="x")
    assert ack == {"type": "ack", "id": "x", "seq": 2}
    assert (await table.gm()).first["seq"] == 3


async def test_joining_during_fifty_commands_reflects_each_once_and_in_order(table):
    gm = await table.gm()

    async def arrive(at):
        await watchers[at].until(seq=at)
        fresh, resumed = await table.spectator(), await table.spectator(after=1)
        return fresh, resumed

    async def invite():
        for n in range(50):
            await gm.do(f"invite SessionConnection{n}")

    watchers = {at: await table.spectator() for at in (2, 10, 25, 40)}
    *pairs, _ = await asyncio.gather(*map(arrive, watchers), invite())
    final = (await table.spectator()).view
    assert any(fresh.first["seq"] < 51 for fresh, _ in pairs)
    for fresh, resumed in pairs:
        await fresh.sync()
        await resumed.sync()
        assert seqs(fresh.entries) == list(range(fresh.first["seq"] + 1, 52))
        assert seqs(resumed.entries) == list(range(2, 52))
        assert fresh.view == resumed.view == final


async def test_a_long_absence_leaves_a_gap_that_history_fills(table):
    await table.start(backlog=10)
    await rolls(await table.gm(), 30)
    back = await table.gm(after=5)
    assert back.first["gap"] == {"after": 5, "before": 22}
    missed = await back.ask("history", **back.first["gap"])
    assert seqs(missed["entries"] + back.entries) == list(range(6, 32))
    assert "gap" not in (await table.gm(after=21)).first
    assert "gap" not in (await table.gm(after=1000)).first


async def test_history_pages_in_both_directions(table):
    gm = await table.gm()
    await rolls(gm, 9)
    latest = await gm.ask("history", limit=4)
    assert (latest["entries"], latest["more"]) == (gm.entries[-4:], True)
    assert latest["text"].startswith("7. GM rolls")
    rest = await gm.ask("history", before=latest["next"], limit=6)
    assert (seqs(rest["entries"]), rest["more"]) == ([1, 2, 3, 4, 5, 6], False)
    forward = await gm.ask("history", after=2, limit=2)
    assert (seqs(forward["entries"]), forward["next"]) == ([3, 4], 4)
    assert (await gm.ask("history", before=0))["entries"] == []


async def test_history_does_bounded_work_for_a_seat_that_sees_little(table, monkeypatch):
    monkeypatch.setattr(history, "MAX_SCANNED", 5)
    gm, watcher = await table.gm(), await table.spectator()
    for _ in range(7):
        await gm.do("hiddenroll d6")
    page = await watcher.ask("history")
    assert (page["entries"], page["more"], page["next"]) == ([], True, 4)
    assert seqs((await watcher.ask("history", before=4))["entries"]) == [1]


async def test_an_idle_session_leaves_memory_and_comes_back(table):
    await table.start(idle_seconds=0.01)
    busy = await table.gm()
    await table.new()
    gm = await table.gm()
    await gm.do("invite Ana")
    await gm.socket.close()
    async with asyncio.timeout(10):
        while len(table.server.sessions) > 1:
            await busy.sync()
    assert (await table.gm()).view == gm.view
    assert (await busy.do("say still here"))["type"] == "ack"


async def test_a_fight_goes_on_after_a_restart_with_or_without_its_snapshot(table, caplog):
    gm, ana = await table.gm(), await table.player("Ana")
    await ana.do("create Ana fight=8 steal=12 cast=7")
    await gm.do("spawn goblin 2")
    assert (await gm.do("fight"))["seq"] == 5
    await table.start()
    assert (await table.gm()).view == gm.view
    await table.server.hosting.runtime.write(lambda store: store.delete_snapshots())
    await table.start()
    assert (await table.gm()).view == gm.view
    assert not caplog.records
