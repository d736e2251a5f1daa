"""A session's content is worked out once, shares what it can, and goes with the session."""

import gc
import weakref

from tabletale.data.packs.loader import starter_content, starter_pack
from tabletale.data.snapshots import decode_state, encode_state
from tabletale.domain.features.table.pack_additions import AddPack
from tabletale.domain.kernel.content import Content, Pack, per_content
from tabletale.domain.kernel.record import replace
from tabletale.domain.model.material import Cabinet
from tabletale.domain.model.packs import LAYERS, content_of
from tests.table import Table


def invent(table, id, kind="items", **fields):
    pack = Pack.of(id, {kind: {id: fields}})
    table.send(table.seat("GM"), AddPack(pack, invented=True))
    return pack


def contents_alive():
    gc.collect()
    return sum(type(each) is Content for each in gc.get_objects())


def test_no_number_of_sessions_makes_one_work_its_content_out_again():
    tables = [Table(players=()) for _ in range(300)]
    for number, table in enumerate(tables):
        invent(table, f"pebble-{number}")
    contents = [content_of(table.state) for table in tables]
    assert all(content_of(t.state) is content for t, content in zip(tables, contents, strict=True))


def test_sessions_share_all_of_the_starter_that_they_have_not_changed():
    table, starter = Table(), starter_content("swill")
    assert content_of(table.state) is starter
    dirt = Cabinet(table.state)["dirt"]
    invent(table, "pebble")
    entries = content_of(table.state).entries
    assert entries["monsters"] is starter.entries["monsters"]
    assert entries["items"]["axe"] is starter.entries["items"]["axe"]
    assert "pebble" not in starter.entries["items"]
    assert Cabinet(table.state)["dirt"] is dirt
    assert Pack.shared(bytes(bytearray(starter_pack("swill").body))) is starter_pack("swill")
    invent(table, "dirt", "materials", attributes={"hardness": 900})
    assert Cabinet(table.state)["dirt"].attributes == {"hardness": 900}


def test_earlier_states_and_snapshots_have_the_content_of_their_own_layers():
    table = Table()
    for value in "123":
        invent(table, "pebble", value=value)
    states = table.states[-3:]
    assert [content_of(each).entries["items"]["pebble"].value for each in states] == list("123")
    packs = {layer.pack.digest: layer.pack.body for layer in LAYERS.of(table.state)}
    assert content_of(decode_state(encode_state(table.state), packs.get)) == content_of(table.state)


def test_inventions_have_no_limit_and_leave_no_old_content_behind():
    table = Table()
    before = contents_alive()
    for number in range(600):
        invent(table, f"pebble-{number}")
    del table.states[:-1], table.log[:]
    assert contents_alive() - before <= 600 + 1  # Each pack's own, and the session's.


def test_a_pack_goes_with_its_last_session():
    table = Table()
    pack = weakref.ref(invent(table, "one-of-a-kind"))
    assert pack() is not None
    del table
    assert pack() is None


def test_what_is_worked_out_from_content_is_no_part_of_it():
    kinds = per_content(lambda content: list(content.entries))
    content = Content("none", {"items": {}})
    assert kinds(content) is kinds(content)
    assert content == Content("none", {"items": {}})
    assert kinds(replace(content, entries={"spells": {}})) == ["spells"]
