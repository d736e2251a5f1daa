"""Past each limit comes a clear refusal, and the table plays on."""

import gc
import weakref

from tabletale.domain.features.table.seat_commands import MAX_SEATS
from tests.serving import eventually


def test_a_full_table_says_so(world):
    ears = [world.player(f"Player {n}") for n in range(MAX_SEATS)]
    assert ears[-2].frames[0]["type"] == "welcome"
    assert ears[-1].frames[0]["code"] == "table_full"


def test_spectators_have_a_limit_of_their_own(world):
    world.load(spectators=2)
    firsts = [world.enter("spectator").frames[0] for _ in range(3)]
    assert [first.get("code") for first in firsts] == [None, None, "too_many_sockets"]


def test_spectators_share_a_rate_as_well_as_having_their_own(world):
    world.load(rate=1, burst_seconds=1, flood=2)
    answers = [world.enter("spectator").do("options") for _ in range(3)]
    assert [answer.get("code") for answer in answers] == [None, None, "rate_limited"]
    assert world.enter().do("options")["type"] == "result"


def test_a_seat_has_one_heavy_query_at_work_and_those_of_a_closed_socket_lapse(world):
    gm, ana = world.enter(), world.player("Ana")
    for _ in range(20):
        ana.post("history")
    gm.post("history")
    world.step()
    world.step()
    assert (len(ana.heard("result")), len(gm.heard("result"))) == (1, 1)
    world.session.disconnect(ana.attached)
    world.step()
    assert not world.steps


async def test_an_idle_session_is_freed_with_all_that_it_held(table):
    await table.start(idle_seconds=0.05)
    ana = await table.player("Ana", after=0)
    await ana.do("roll d6")
    await ana.ask("history")
    session = weakref.ref(await table.server.sessions.get(table.id))
    room, journal = weakref.ref(session()._presence), weakref.ref(session()._journal)
    gc.disable()  # A busy server seldom makes a full collection.
    try:
        await ana.socket.close()
        await eventually(lambda: not table.server.sessions)
        await eventually(lambda: session() is journal() is None)
    finally:
        gc.enable()
    await eventually(lambda: gc.collect() >= 0 and room() is None)
