from array import array
from itertools import count
from random import Random

from hypothesis import given
from hypothesis import strategies as st

from tabletale.data.store.command_filter import BLOCK, RUN, encode_run, fingerprint, merge
from tests.data.store.logs import append_of, log, new

fingerprints = st.lists(st.integers(0, 2**32 - 1) | st.integers(0, 5))


@given(fingerprints, fingerprints)
def test_merging_is_sorting(old, more):
    assert list(merge(array("I", sorted(old)), more)) == sorted(old + more)


def test_stored_fingerprints_never_change():
    assert encode_run(array("I", [fingerprint("s1", "c1")])).hex() == "788c8417"


def test_no_id_is_missed_past_the_end_of_a_run(store):
    rows = log("a", RUN + 2 * BLOCK + 5)
    store.create(new("a"), rows[: RUN - 5])
    live = store.command_filter("a")
    store.append([append_of(*rows[RUN - 5 :])])
    for row in rows[RUN - 5 :]:
        live.add(row.seat, row.command_id)
    for known in (live, store.command_filter("a")):
        assert all(known.might_hold(row.seat, row.command_id) for row in rows)
        assert sum(known.might_hold("s9", row.command_id) for row in rows[:10_000]) <= 3
    for row in (rows[0], rows[RUN - 1], rows[RUN]):
        assert store.find_command("a", row.seat, row.command_id) == row


def twin_ids():
    seen = {}
    ids = (Random(number).randbytes(8).hex() for number in count())
    pairs = ((seen.setdefault(fingerprint("s1", each), each), each) for each in ids)
    return next((one, other) for one, other in pairs if one != other)


def test_ids_that_share_a_fingerprint_are_told_apart(store):
    one, other = twin_ids()
    rows = log("a", 2 * BLOCK)
    rows[0] = rows[0]._replace(seat="s1", command_id=one)
    rows[BLOCK] = rows[BLOCK]._replace(seat="s1", command_id=other)
    store.create(new("a"), rows[:BLOCK])
    assert store.command_filter("a").might_hold("s1", other)
    assert store.find_command("a", "s1", other) is None
    store.append([append_of(*rows[BLOCK:])])
    assert [store.find_command("a", "s1", twin).seq for twin in (one, other)] == [1, BLOCK + 1]
