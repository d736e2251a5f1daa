"""A retry is decided like any command, and only then found out. Its sender cannot tell."""

from contextlib import closing

import pytest

from tabletale.data.store.failures import StoreFailure
from tests.server.cluster.fixtures import postgres, postgres_url  # noqa: F401
from tests.server.stepping import World


@pytest.fixture(params=["sqlite", "postgres"])
def world(request, tmp_path):
    is_file = request.param == "sqlite"
    world = World(
        tmp_path / "t.db" if is_file else request.getfixturevalue("postgres_url"), "swill"
    )
    with closing(world.store):
        yield world


def test_a_new_command_needs_no_worker_thread(world):
    assert world.enter().do("roll d6")["seq"] == 2
    assert world.pools == []


@pytest.mark.parametrize("line", ["roll d6", "dismiss Goblin", "undo"])
def test_a_retry_gets_its_first_ack_and_nothing_else_whatever_the_rules_now_say(world, line):
    gm, ana = world.enter(), world.player("Ana")
    gm.do("spawn goblin")
    ack = gm.do(line, id="x")
    world.enter().do("say Later")
    head, heard, sent = world.head, len(ana.frames), len(gm.frames)
    gm.do(line, id="x")
    assert (ack["type"], gm.frames[sent:]) == ("ack", [ack])
    assert (world.head, len(ana.frames)) == (head, heard)


@pytest.mark.parametrize("line", ["roll d8", "dismiss Nobody", "gibberish"])
def test_another_line_with_a_used_id_is_refused_for_that(world, line):
    gm = world.enter()
    gm.do("roll d6", id="x")
    assert (gm.do(line, id="x")["code"], world.head) == ("id_reused", 2)


def test_a_retry_is_acknowledged_on_a_full_disk_and_past_the_rate_limit(world):
    world.load(rate=1)
    gm = world.enter()
    ack = gm.do("roll d6", id="x")
    world.time += 60_000
    world.faults.append((StoreFailure("store_full", "The disk is full."), False))
    assert [gm.do("roll d6", id="x") for _ in range(30)] == [ack] * 30
    assert not world.faults
    assert gm.do("roll d6")["code"] == "rate_limited"
