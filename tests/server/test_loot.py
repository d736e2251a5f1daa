"""Loot and money under races, retries and crashes."""

import asyncio
from contextlib import suppress

from websockets.exceptions import ConnectionClosed

from tests.server.processes import enter, served
from tests.serving import accepted

NAMES = ("Ana", "Ben", "Cy", "Di")


async def hero(table, name):
    player = await table.player(name)
    await accepted(player, f"create {name} fight=27")
    return player


def holders(view):
    return [*view["characters"].values(), *view["piles"].values()]


async def test_of_four_seats_that_take_the_one_sword_at_once_one_gets_it(table):
    gm, players = await table.gm(), [await hero(table, name) for name in NAMES]
    await accepted(gm, "pile Altar", "add long sword to Altar", "reveal pile")
    replies = await asyncio.gather(*(player.do("take long sword") for player in players))
    assert sorted(reply["type"] for reply in replies) == ["ack", "refused", "refused", "refused"]
    await gm.sync()
    items = [(h["name"], item["name"]) for h in holders(gm.view) for item in h["items"].values()]
    winner = NAMES[[reply["type"] for reply in replies].index("ack")]
    assert [holder for holder, name in items if name == "Long sword"] == [winner]


async def test_a_buy_sent_again_after_a_restart_is_one_purchase(table):
    gm, ana = await table.gm(), await hero(table, "Ana")
    await accepted(gm, "shop Odo", "stock spyglass for 20 gc")
    await ana.send(type="command", id="once", line="buy spyglass")
    first = await gm.until(type="entry")
    await table.start()
    ana = await table.enter(ana.first["token"])
    assert await ana.do("buy spyglass", id="once") == {
        "type": "ack",
        "id": "once",
        "seq": first["seq"],
    }
    (buyer,) = ana.view["characters"].values()
    assert buyer["coins"] == {"gc": 30}
    assert [item["name"] for item in buyer["items"].values()].count("Spyglass") == 1


async def test_a_kill_during_splits_leaves_each_whole_or_undone(tmp_path):
    async with served(tmp_path / "game.db") as (process, ready):
        gm = await enter(ready["sessions"][0]["links"]["gm"])
        await accepted(gm, *(f"create {name} fight=27" for name in NAMES))
        for n in range(150):
            await gm.send(type="command", id=f"add{n}", line="add 4 cc to stash")
            await gm.send(type="command", id=f"split{n}", line="split stash")
        start = (await gm.until(id="add0"))["seq"] - 1
        await gm.until(id="split20")
        process.kill()
        await process.wait()
    with suppress(ConnectionClosed):
        await gm.closed()

    async with served(tmp_path / "game.db") as (_, again):
        after = await enter(again["sessions"][0]["links"]["gm"])
        await after.socket.close()
    assert after.first["seq"] >= max(frame["seq"] for frame in gm.frames if frame["type"] == "ack")
    splits, waiting = divmod(after.first["seq"] - start, 2)
    assert [each["coins"]["cc"] for each in after.view["characters"].values()] == [splits] * 4
    assert after.view["stash"]["coins"].get("cc", 0) == 4 * waiting


async def test_no_frame_carries_what_an_unidentified_item_is(table):
    gm, ana, ben = await table.gm(), await hero(table, "Ana"), await hero(table, "Ben")
    await accepted(gm, "pile Tomb", "add ember blade to Tomb", "reveal pile", "shop Odo")
    await accepted(ana, "take warm sword", "stash warm", "take warm from stash", "trade Ben")
    await accepted(ana, "offer warm")
    await accepted(ben, "accept")
    await accepted(ana, "accept")
    await accepted(ben, "examine warm", "give ember blade to Ana")
    assert (await ana.do("sell warm"))["code"] == "unidentified"
    await ana.ask("complete", line="drop ")
    await ana.ask("history")
    returned, watcher = (
        await table.enter(ana.first["token"], after=0),
        await table.spectator(after=0),
    )
    for wire in (ana, returned, watcher):
        await wire.sync()
        frames = repr(wire.frames).lower()
        assert "warm sword" in frames
        assert not any(secret in frames for secret in ("ember blade", "ember-blade", "900 gc"))
    assert "Ember blade" in repr(ben.frames)
