"""The order of work, and what happens when a step of it fails."""

import pytest

from tabletale.data.store.failures import StoreFailure
from tabletale.protocol.codecs import MSGPACK
from tabletale.protocol.links import Bases
from tabletale.server.ops.limits import Limits
from tabletale.server.session.journal import Journal
from tabletale.server.session.live import LiveSession
from tests.server.counting import TALLY, UNSHOWABLE

FULL = StoreFailure("disk_full", "The disk is full.")
UNKNOWN = StoreFailure("store_failed", "The disk failed.", outcome_unknown=True)


def test_nobody_sees_what_is_not_on_disk(world):
    gm = world.enter()
    gm.post("tally 2")
    late = [world.enter(), world.enter("spectator")]
    assert gm.heard("entry") == []
    assert [ear.frames[0]["view"]["tally"] for ear in late] == [{"now": 0}] * 2
    world.step()
    assert world.head == 2
    for ear in gm, *late:
        assert ear.heard("entry")[0]["changes"] == {"tally": {"now": 2}}


def test_an_entry_is_serialised_once_for_all_who_hear_it(world):
    gm, ana, ben = world.enter(), world.player("Ana"), world.player("Ben")
    ana.do("tally 1")
    *_, entry, _ack = ana.pages[-1]
    assert gm.pages[-1][-1] is entry
    assert ben.pages[-1][-1] is entry


def test_a_change_with_no_sentence_still_reaches_the_view(world):
    gm = world.enter()
    gm.do("tally 7")
    (entry,) = gm.heard("entry")
    assert (entry["events"], entry["changes"]) == ([], {"tally": {"now": 7}})


def test_a_retry_of_a_command_in_flight_runs_once(world):
    first, second = world.enter(), world.enter()
    first.post("tally 1", id="x")
    second.post("tally 1", id="x")
    second.post("tally 2", id="x")
    world.run()
    assert first.heard("ack") == second.heard("ack") == [{"type": "ack", "id": "x", "seq": 2}]
    assert second.frames[-1]["code"] == "id_reused"
    assert (world.head, first.owed, second.owed) == (2, 0, 0)


def test_each_seat_has_its_own_ids(world):
    gm, ana = world.enter(), world.player("Ana")
    assert [ear.do("tally 1", id="x")["seq"] for ear in (gm, ana)] == [3, 4]


def test_a_retry_is_recognised_before_any_other_check(world):
    world.load(rate=1, burst_seconds=1)
    gm = world.enter()
    ack = gm.do("invite Ana", id="x")
    assert gm.do("say more")["code"] == "rate_limited"
    assert gm.do("invite Ana", id="x") == ack
    assert gm.do("gibberish", id="x")["code"] == "id_reused"


def test_the_rate_limit_is_for_a_seat_and_refills(world):
    world.load(rate=2, burst_seconds=1)
    one, two, ana = world.enter(), world.enter(), world.player("Ana")
    assert [ear.do("say hi")["type"] for ear in (one, two, ana)] == ["ack"] * 3
    refused = one.do("say hi", id="x")
    assert (refused["code"], refused["retry"]) == ("rate_limited", True)
    world.time += 500
    assert one.do("say hi", id="x")["type"] == "ack"


@pytest.mark.parametrize("failure", [FULL, UNKNOWN])
def test_a_failed_commit_changes_nothing_and_can_be_retried(world, failure):
    gm, before = world.enter(), world.session.state
    world.faults.append((failure, False))
    refused = gm.do("tally 5", id="x")
    assert (refused["code"], refused["retry"]) == ("unavailable", True)
    assert world.session.state is before
    assert gm.heard("entry") == []
    assert gm.do("tally 5", id="x")["seq"] == 2
    assert gm.heard("entry")[0]["changes"] == {"tally": {"now": 5}}


@pytest.mark.parametrize("line", ["tally 5", f"tally {UNSHOWABLE}"])
def test_what_was_never_stored_shows_in_no_later_view(world, line):
    gm = world.enter()
    world.faults.append((FULL, False))
    assert gm.do(line)["type"] == "refused"
    world.faults.clear()
    gm.do("say nothing happened")
    assert "changes" not in gm.heard("entry")[0]
    assert world.enter().frames[0]["view"]["tally"] == {"now": 0}


def test_a_seat_that_comes_back_during_a_commit_hears_of_it_in_its_own_encoding(world):
    gm, ana = world.enter(), world.player("Ana")
    gm.post("tally 2")
    world.session.disconnect(ana.attached)
    back = world.enter("s2", codec=MSGPACK)
    world.run()
    assert (back.frames[0]["view"]["tally"], ana.heard("entry")) == ({"now": 0}, [])
    assert back.heard("entry") == gm.heard("entry")[-1:]
    assert back.heard("entry")[0]["changes"] == {"tally": {"now": 2}}


def test_a_failed_commit_revokes_no_link(world):
    gm, ana = world.enter(), world.player("Ana")
    world.faults.append((FULL, False))
    gm.do("remove Ana")
    assert ana.do("say still here")["type"] == "ack"


def test_an_unknown_outcome_is_settled_from_the_log(world):
    gm = world.enter()
    world.faults.append((UNKNOWN, True))
    assert gm.do("tally 5")["seq"] == 2
    assert gm.do("tally 1")["seq"] == 3
    assert TALLY.of(world.session.state) == 6


def test_while_the_log_cannot_be_read_the_doubtful_command_waits(world, monkeypatch):
    def unreadable(*args):
        raise FULL

    gm = world.enter()
    world.faults.append((UNKNOWN, True))
    with monkeypatch.context() as patch:
        patch.setattr(world.store, "rows", unreadable)
        gm.post("tally 5", id="doubtful")
        assert gm.do("tally 1", id="next")["code"] == "unavailable"
    assert [frame["id"] for frame in gm.frames[1:]] == ["next"]
    world.timers.pop()()
    world.run()
    assert gm.frames[-1] == {"type": "ack", "id": "doubtful", "seq": 2}


def test_a_session_whose_log_has_moved_on_sends_everyone_to_reconnect(world):
    stale, gm = world.session, world.enter()
    journal = Journal(world.store, world.id, world, Limits(), Bases.at("http://table.test"))
    world.session = LiveSession(journal, world, Limits())
    world.enter().do("tally 1")
    world.session = stale
    assert gm.do("tally 2")["code"] == "unavailable"
    assert (gm.reconnect, stale.is_open, world.head) == (True, False, 2)


def test_a_retry_that_another_owner_stored_is_not_acknowledged_before_its_entry(world):
    stale, gm = world.session, world.enter()
    world.faults.append((FULL, False))
    gm.do("tally 1", id="x")
    world.load()
    world.enter().do("tally 1", id="x")
    world.session = stale
    assert gm.do("tally 1", id="x")["code"] == "unavailable"
    assert (gm.heard("ack"), gm.reconnect, stale.is_open) == ([], True, False)


@pytest.mark.parametrize("line", ["crash", "misfit", f"tally {UNSHOWABLE}"])
def test_a_bug_in_one_command_is_logged_and_refused_and_harms_nothing(world, caplog, line):
    gm = world.enter()
    refused = gm.do(line)
    assert refused["code"] == "server_fault"
    assert "shaman" not in refused["message"]
    assert caplog.records[-1].exc_info
    assert gm.do("tally 1")["seq"] == 2
    assert gm.heard("entry")[0]["changes"] == {"tally": {"now": 1}}


def test_a_heavy_query_holds_up_no_command(world):
    gm = world.enter()
    gm.post("ponder", id="slow")
    pondering = world.steps.pop()
    assert gm.do("tally 1")["type"] == "ack"
    pondering()
    assert gm.frames[-1]["result"]["tally"] == 0


def test_a_command_about_the_past_is_decided_away_while_the_line_waits(world):
    gm = world.enter()
    gm.do("tally 1")
    gm.do("tally 10")
    gm.post("back_to 2")
    gm.post("tally 100")
    world.step()
    assert (world.head, world.pools) == (3, ["slow"])
    world.run()
    assert [entry["changes"]["tally"]["now"] for entry in gm.heard("entry")] == [1, 11, 1, 101]


def test_commands_left_behind_by_a_removed_seat_lapse(world, caplog):
    gm, ana = world.enter(), world.player("Ana")
    gm.post("remove Ana")
    ana.post("tally 1")
    world.session.disconnect(ana.attached)
    world.run()
    assert (world.head, caplog.records) == (3, [])


def test_a_join_that_waits_behind_a_new_invite_is_refused(world):
    world.enter().post("reissue invite")
    assert world.player("Eve").frames[0]["code"] == "bad_token"


def test_live_entries_and_acks_wait_behind_the_backlog(world):
    gm = world.enter()
    for _ in range(250):
        gm.do("tally 1")
    back = world.enter(after=1)
    back.post("tally 1")
    world.run()
    assert [entry["seq"] for entry in back.heard("entry")] == list(range(2, 253))
    assert ["changes" in entry for entry in back.heard("entry")] == [False] * 250 + [True]
    assert back.frames[-1]["type"] == "ack"


def test_a_backlog_that_is_not_read_is_paced_and_then_cut_off(world):
    world.load(unsent_bytes=1000)
    gm = world.enter()
    for _ in range(150):
        gm.do("say a")
    slow = world.enter(after=1)
    slow.stalled = True
    for _ in range(20):
        assert gm.do("say b")["type"] == "ack"
    assert (len(slow.heard("entry")), slow.reconnect) == (100, True)


def test_no_page_of_a_backlog_is_enough_to_cut_its_reader_off(world):
    gm = world.enter()
    for _ in range(80):
        gm.do("say " + "🎲" * 3990)
    back = world.enter(after=1)
    world.run()
    assert [entry["seq"] for entry in back.heard("entry")] == list(range(2, 82))
    assert max(sum(map(len, page)) for page in back.pages) < Limits.unsent_bytes / 4
