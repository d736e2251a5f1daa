"""Renaming, archiving, deleting and purging, while people are connected."""

from contextlib import closing

import pytest

from tabletale.data.store.location import open_reader, open_store
from tabletale.data.store.records import BIN_MS
from tabletale.protocol.links import Link
from tabletale.server.host.client import ask_host
from tabletale.server.host.operations.archive import ExportSession, VerifySession
from tabletale.server.host.operations.new import New
from tabletale.server.host.operations.rename import Rename
from tabletale.server.host.operations.statuses import Delete, Purge, Undelete
from tests.server.cluster.fixtures import postgres, postgres_url  # noqa: F401
from tests.server.cluster.members import members  # noqa: F401
from tests.server.host.test_host import host
from tests.serving import accepted, eventually

TITLE = "A new tale"


async def test_a_new_title_shows_at_once_and_nothing_puts_the_old_one_back(table):
    gm, ana, wire = await table.gm(), await table.player("Ana"), await host(table)
    await accepted(gm, "/spawn goblin")
    for bad in ("", " ", "x" * 81, "\x1b[2J"):
        assert (await wire.ask("rename", session=table.id, title=bad))["type"] == "refused"
    for _ in range(2):
        renamed = await wire.ask("rename", session=table.id, title=" The  Ruin ")
        assert (renamed["title"], renamed["entries"]) == ("The Ruin", 4)
    await accepted(gm, "/undo", "/redo", "/rewind 2")
    await ana.sync()
    assert ana.view["session"]["title"] == gm.view["session"]["title"] == "The Ruin"
    assert "# The Ruin" in str(await table.server.ask(ExportSession("the ruin", "markdown")))
    assert (await table.server.ask(VerifySession(table.id)))["ok"]
    await table.start()
    await table.server.ask(Rename(table.id, "The Keep"))  # While it is not in memory.
    assert (await table.gm()).view["session"]["title"] == "The Keep"


@pytest.mark.parametrize(
    ("away", "back", "status"),
    [("archive", "unarchive", "archived"), ("delete", "undelete", "deleted")],
)
async def test_people_are_dropped_and_told_and_come_back_by_the_same_link(
    table, away, back, status
):
    ana, wire = await table.player("Ana"), await host(table)
    token, confirm = ana.first["token"], {"confirm": TITLE} if away == "delete" else {}
    for _ in range(2):
        assert (await wire.ask(away, session=table.id, **confirm))["status"] == status
    assert (await ana.closed())["retry"]
    told = (await table.enter(token)).first
    assert (told["code"], "retry" in told) == (f"session_{status}", False)
    nowhere = await table.dial(url=Link(table.server.base, "nowhere", "").socket_url)
    assert (await table.enter("guess")).first == await nowhere.hello("guess")
    listed = await wire.ask("sessions")
    assert (listed["sessions"], listed[status], listed["unused"]) == ([], 1, False)
    assert (await wire.ask(back, session=TITLE))["status"] == "active"
    await accepted(await table.enter(token), "/roll d6")


async def test_deleting_and_purging_each_need_the_title(table):
    gm, wire = await table.gm(), await host(table)
    assert (await wire.ask("purge", session=table.id, confirm=TITLE))["code"] == "not_deleted"
    for step in "delete", "purge":
        for wrong in {}, {"confirm": "yes"}, {"confirm": table.id}:
            assert (await wire.ask(step, session=table.id, **wrong))["code"] == "confirm_needed"
        if step == "delete":
            await accepted(gm, "/roll d6")
        assert (await wire.ask(step, session=table.id, confirm=TITLE))["status"] == f"{step}d"
    assert (await table.gm()).first["code"] == "unknown_session"
    assert table.server.hosting.reader.packs() == []


async def test_a_server_finishes_a_purge_and_empties_the_bin_when_the_time_is_up(table):
    ids = [table.id] + [(await table.server.ask(New()))["session"] for _ in range(2)]
    now = table.server.hosting.runtime.now()
    await table.stop()
    with closing(open_store(table.db)) as store:
        old = now - BIN_MS * 3 // 2
        store.set_status(ids[0], "active", "deleted", old)
        for week in range(1, 6):
            store.expire(old + week * BIN_MS // 4 - 1000)
        store.set_status(ids[1], "active", "deleted", 0)  # By a clock that had been reset.
        store.set_status(ids[2], "active", "purged", now)
        assert len(store.sessions()) == 2
    await table.start()
    with closing(open_reader(table.db)) as reader:
        await eventually(lambda: not reader.tokens(ids[0]) and not reader.tokens(ids[2]))
        assert [info.id for info in reader.sessions()] == [ids[1]]


async def test_on_a_cluster_any_server_or_none_can_do_it(members):  # noqa: F811
    owner, other = await members.start(), await members.start()
    gm, ana = await members.gm(owner), await members.player(other, "Ana")
    await owner.ask(Rename(members.id, "One"))
    await ana.sync()
    assert ana.view["session"]["title"] == "One"

    await other.ask(Rename(members.id, "Two"))
    assert (await ana.closed())["retry"]
    gm, ben = await members.gm(owner), await members.player(other, "Ben")
    assert gm.view["session"]["title"] == "Two"

    await ask_host(members.db, Delete(members.id, "Two"))
    logged = members.logged()
    await gm.send(type="command", id="late", line="/roll d6")
    assert (await gm.closed())["retry"]
    assert (await ben.closed())["retry"]
    for server in owner, other:
        assert (await members.gm(server)).first["code"] == "session_deleted"
    assert members.logged() == logged

    await other.ask(Undelete(members.id))
    gm = await members.gm(other)
    await accepted(gm, "/roll d6")
    await owner.ask(Delete(members.id, "Two"))
    await owner.ask(Purge(members.id, "Two"))
    await gm.closed()
    assert (await members.gm(other)).first["code"] == "unknown_session"
