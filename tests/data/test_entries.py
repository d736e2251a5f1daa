import json

import msgpack
import msgspec
import pytest

from tabletale.data.entries import Damaged, Entry, EntryReader, encode
from tabletale.data.snapshots import decode_state, encode_state, snapshot_version
from tabletale.domain.engine import decide
from tabletale.domain.features.table.open_session import Open
from tabletale.domain.kernel.audience import HOST
from tabletale.domain.kernel.catalogue import Catalogue, catalogue
from tabletale.domain.kernel.content import Pack
from tabletale.domain.kernel.event import Event
from tabletale.domain.kernel.record import Record
from tabletale.domain.kernel.state import Part, State
from tabletale.domain.kernel.upcast import upcasts

PACK = Pack.of("Mine", {})
PACKS = {PACK.digest: PACK.body}
OPEN = Open("seed", (PACK,))


class Rang(Event, tag="rang"):
    times: int


@upcasts("rang")
def _once_or_twice(plain):
    return {"type": "rang", "times": 1 + plain["twice"]} if "twice" in plain else plain


@pytest.fixture
def opened():
    return decide(State("swill"), HOST, OPEN)


@pytest.fixture
def body(opened):
    return encode(Entry(1, 99, "host", "open", "abc", OPEN, opened.events, 1, 0)).body


def edited(body, **changes):
    return msgpack.packb(msgpack.unpackb(body) | changes)


def test_an_entry_reads_back_with_its_packs_written_as_digests(opened, body):
    reader = EntryReader(catalogue("swill"), PACKS.get)
    entry = reader.decode(body)
    assert entry.events == opened.events
    assert reader.command_of(entry) == OPEN
    assert msgpack.unpackb(body)["command"]["packs"] == [PACK.digest]
    assert encode(entry).packs == PACKS


def test_the_encoding_survives_json_and_another_library(body):
    assert msgpack.packb(json.loads(json.dumps(msgpack.unpackb(body)))) == body


def test_events_are_read_although_the_command_is_gone_from_the_rules(opened, body):
    reader = EntryReader(catalogue("swill"), PACKS.get)
    entry = reader.decode(edited(body, command={"type": "forgotten"}))
    assert entry.events == opened.events
    with pytest.raises(Damaged, match="command of entry 1"):
        reader.command_of(entry)


def test_an_old_shape_is_upcast_on_read(body):
    reader = EntryReader(Catalogue("bells", __name__), PACKS.get)
    events = [{"type": "rang", "twice": True}, {"type": "rang", "times": 5}]
    assert reader.decode(edited(body, events=events)).events == (Rang(2), Rang(5))


@pytest.mark.parametrize(
    ("damage", "packs", "cause"),
    [
        (lambda body: body[:-9], PACKS, "truncated"),
        (lambda body: edited(body, events=[{"type": "unheard_of"}]), PACKS, "unheard_of"),
        (lambda body: body, {}, "is missing"),
        (lambda body: body, {PACK.digest: Pack.of("Other", {}).body}, "does not match"),
    ],
)
def test_what_cannot_be_read_is_called_damaged(body, damage, packs, cause):
    with pytest.raises(Damaged, match=cause):
        EntryReader(catalogue("swill"), packs.get).decode(damage(body))


def test_a_state_survives_a_snapshot(opened):
    assert decode_state(encode_state(opened.state), PACKS.get) == opened.state


def test_the_snapshot_version_follows_the_shape_of_every_part():
    def version(*fields):
        book = Catalogue("swill", __name__)
        bell = msgspec.defstruct("Bell", fields, bases=(Record,))
        book.parts["swill"] = Part("bells", "game", dict[str, tuple[bell, ...]], {})
        return snapshot_version(book)

    assert version(("size", int)) == version(("size", int))
    shapes = [("size", int), ("size", str), ("weight", int), ("size", int, 1), ("size", int, 2)]
    assert len({version(shape) for shape in shapes}) == len(shapes)


def test_a_record_of_many_fields_is_written_in_its_shortest_form():
    fields = [(f"field{number}", int, 0) for number in range(16)]
    wide = msgspec.defstruct("Wide", fields, omit_defaults=True)(field3=1)
    for body in (
        encode(Entry(1, 0, "s1", "c", "", wide, (), 1, 0)).body,
        Pack.of("Wide", {"things": {"thing": wide}}).body,
    ):
        assert msgspec.msgpack.encode(msgspec.msgpack.decode(body)) == body
