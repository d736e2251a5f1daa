"""Three real servers under load, behind a real HAProxy. Leaving the crowd audits every log."""

import asyncio
from contextlib import closing, nullcontext
from http.client import HTTPConnection

import pytest

from tabletale.protocol.links import Link
from tests.server.cluster.crowd import all_play
from tests.server.cluster.guide import guided_crowd
from tests.server.cluster.postgres import PASSWORD
from tests.server.cluster.processes import Cluster, find_haproxy
from tests.serving import Wire, eventually
from tests.tools import need


@pytest.fixture
def start(postgres_url, tmp_path):
    need(find_haproxy(), "haproxy is not installed")
    started = []

    def start(lease):
        options = "--lease", str(lease), "--trust-proxy", "127.0.0.1", "--log-level", "info"
        started.append(Cluster(postgres_url, tmp_path, *options))
        return started[0]

    yield start
    for cluster in started:
        cluster.close()
        for server in cluster.servers:
            log = server.log.read_text()
            assert "Traceback" not in log, log
            assert PASSWORD not in log


def ways(cluster):
    """Most come through HAProxy. Of the rest, some are at the owner and some are passed on."""
    return [cluster.haproxy.base] * 2 + [server.base for server in cluster.servers]


def not_at(server, players):
    return [player for player in players if player.client.link.base != server.base]


async def kill_the_owner(cluster, players, guide):
    owner = cluster.owner_of(guide.session)
    async with guide.uploading():
        owner.close()
        await all_play(not_at(owner, players))
    assert cluster.owner_of(guide.session) is not owner
    owner.start()
    await asyncio.to_thread(owner.ready)
    await all_play(players)


async def freeze_the_owner(cluster, players, guide):
    """It wakes after its lease, and must answer nothing."""
    owner = cluster.owner_of(guide.session)
    gm = await Wire.open(Link(owner.base, guide.session, "").socket_url, max_queue=None)
    await gm.hello(guide.token)
    async with guide.uploading():
        owner.freeze()
        await gm.send(type="query", id="stale query", query={"type": "links"})
        await gm.send(type="command", id="stale command", line="say Is anybody there?")
        await all_play(not_at(owner, players))
        assert cluster.owner_of(guide.session) is not owner
        owner.wake()
    assert (await gm.closed())["retry"]
    assert not any(frame["type"] in ("ack", "result") for frame in gm.frames)
    await all_play(players)


async def test_play_goes_on_when_an_owner_is_killed_and_the_next_one_freezes(start):
    cluster = start(lease=3)
    async with guided_crowd(cluster.db, 4, ways(cluster)) as (players, guide):
        await kill_the_owner(cluster, players, guide)
        await freeze_the_owner(cluster, players, guide)


async def test_play_resumes_by_itself_when_postgresql_is_back(start, postgres):
    cluster = start(lease=3)
    async with guided_crowd(cluster.db, 3, ways(cluster)) as (players, guide):
        for outlasts_the_leases in False, True:
            async with guide.uploading():
                await asyncio.to_thread(postgres.crash)
                if outlasts_the_leases:
                    await eventually(lambda: all(p.client.status != "connected" for p in players))
                await asyncio.to_thread(postgres.start)
            await all_play(players)


async def test_a_rolling_restart_waits_for_no_lease(start):
    cluster = start(lease=600)
    async with guided_crowd(cluster.db, 3, [cluster.haproxy.base] * 3) as (players, guide):
        first = cluster.owner_of(guide.session)
        for server in cluster.servers:
            async with guide.uploading() if server is first else nullcontext():
                server.process.terminate()
                assert await asyncio.to_thread(server.process.wait, 30) == 0
            await all_play(players)
            server.start()
            await asyncio.to_thread(server.ready)

    for path, status in (f"/s/{guide.session}", 200), ("/metrics", 403):
        with closing(HTTPConnection("127.0.0.1", cluster.haproxy.port)) as browser:
            browser.request("GET", path, headers={"Tabletale-Lease": "dropped on the way"})
            assert browser.getresponse().status == status
