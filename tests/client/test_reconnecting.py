import asyncio
import shutil
from random import Random

import pytest

from tabletale.client import Disconnected, transport
from tests.client.test_client import words


@pytest.fixture(autouse=True)
def _short_waits(monkeypatch):
    monkeypatch.setattr(transport, "_LONGEST_DELAY", 0.02)


async def test_a_command_whose_ack_is_lost_happens_once(sit, proxy):
    gm = await sit(proxy.link("gm"))
    proxy.drop_first(b"\xa3ack")
    reply = await gm.send("roll d20")
    assert (proxy.dropped, reply.seq, reply.events[0]["type"]) == (1, 2, "rolled")
    assert [entry.seq for entry in await gm.history()] == [1, 2]


async def test_a_lost_welcome_makes_one_seat(sit, proxy):
    proxy.drop_first(b"welcome")
    ana = await sit(proxy.link("invite"), name="Ana")
    assert proxy.dropped == 1
    assert [seat["name"] for seat in ana.view["seats"].values()] == ["GM", "Ana"]


async def test_a_command_sent_while_the_server_is_down_waits_for_it(sit, table):
    ana = await sit("invite", name="Ana")
    await ana.send("say before")
    await table.stop()
    await ana.until(lambda _: ana.status == "reconnecting")
    sending = asyncio.create_task(ana.send("say during"))
    await table.start()
    assert (await sending).seq == 4
    assert await words(ana.entries(), 2) == ["before", "during"]


async def test_what_is_past_the_backlog_comes_from_the_history(sit, table, proxy):
    await table.start(backlog=5)
    gm, ana = await sit("gm"), await sit(proxy.link("invite"), name="Ana")
    proxy.go_down()
    for n in range(60):
        await gm.send(f"say {n}")
        await gm.send("hiddenroll d6")
    await gm.send("invite Ben")
    proxy.is_down = False
    await ana.send("say back")
    assert await words(ana.entries(), 61) == [*map(str, range(60)), "back"]
    assert ana.view == (await sit(ana.link)).view


async def test_on_bad_wifi_everything_happens_once_and_is_heard_in_order(sit, proxy):
    seats = [await sit(proxy.link("invite"), name=name) for name in ("Ana", "Ben")]
    gm, luck = await sit("gm"), Random(1)
    proxy.drops = lambda data: luck.random() < 0.15

    async def chatter(client):
        for n in range(25):
            await client.send(f"say {client.seat} {n}")

    await asyncio.gather(*map(chatter, seats))
    truth = await words(gm.entries(), 50)
    assert proxy.dropped > 3
    assert gm.seq == 53
    for client in seats:
        assert await words(client.entries(), 50) == truth
        own = [said for said in truth if said.startswith(client.seat)]
        assert own == [f"{client.seat} {n}" for n in range(25)]


async def test_a_link_replaced_during_an_outage_stops_the_client(sit, proxy):
    gm, ana = await sit("gm"), await sit(proxy.link("invite"), name="Ana")
    proxy.go_down()
    await gm.send("reissue Ana")
    proxy.is_down = False
    with pytest.raises(Disconnected, match="wrong or was replaced"):
        await ana.send("say hello?")


async def test_patience_runs_out(sit, table):
    gm = await sit("gm", patience=0.05)
    await table.stop()
    with pytest.raises(Disconnected, match="out of reach"):
        await gm.send("say hello?")


async def test_entries_go_on_after_the_server_returns_to_a_backup(sit, table, tmp_path):
    await table.stop()
    backup = shutil.copy(table.db, tmp_path / "backup")
    await table.start()
    gm = await sit("gm")
    entries = gm.entries()
    for n in range(3):
        await gm.send(f"say {n}")
    assert await words(entries, 3) == ["0", "1", "2"]
    await table.stop()
    shutil.copy(backup, table.db)
    await table.start()
    assert (await gm.send("say anew")).seq == 2
    assert await words(entries, 1) == ["anew"]
