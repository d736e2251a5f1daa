"""Whatever one client does, it gets a clear answer and the session goes on."""

import sqlite3
from contextlib import closing

import msgpack
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tabletale.protocol.codecs import JSON, MSGPACK
from tabletale.protocol.frames import BadFrame, digest_of, read_frame


def command(**fields):
    return msgpack.packb({"type": "command", "id": "x", "command": {"type": "say", **fields}})


MALFORMED = {
    "json": [
        ("", None),
        ("{", None),
        ("[1]", None),
        (b"\xff\xfe", None),
        ("[" * 30_000, None),
        ('{"type": ["command"], "id": "x"}', "x"),
        ('{"type": "command", "line": "say hi"}', None),
        ('{"type": "command", "id": 7, "line": "say hi"}', None),
        ('{"type": "command", "id": "x"}', "x"),
        ('{"type": "command", "id": "x", "line": "say a", "command": {}}', "x"),
        ('{"type": "command", "id": "x", "line": "say \\ud83d"}', "x"),
        ('{"type": "command", "id": "x", "command": {"n": NaN}}', "x"),
        ('{"type": "command", "id": "x", "command": {"n": 1' + "0" * 400 + "}}", "x"),
        ('{"type": "query", "id": "x", "query": {"n": ' + "[" * 40 + "]" * 40 + "}}", "x"),
        ('{"type": "hello", "token": "again"}', None),
        ('{"type": "command", "id": "x", "line": "' + "a" * 70_000 + '"}', None),
    ],
    "msgpack": [
        (b"\xc1", None),
        (b"\xdd\xff\xff\xff\xff", None),
        (b"\x91" * 30_000, None),
        (b"\x81\x91\x01\x01", None),
        ('{"type": "command"}', None),
        (command(text=float("nan")), "x"),
        (command(text=2**60), "x"),
        (command(text={b"key": 1}), "x"),
        (command(text=msgpack.ExtType(5, b"")), "x"),
        (command(text=msgpack.Timestamp(1)), None),
    ],
}


@pytest.mark.parametrize("encoding", MALFORMED)
async def test_a_malformed_frame_is_refused_and_nothing_is_logged(table, encoding, caplog):
    ana = await table.player("Ana", encoding)
    for data, id in MALFORMED[encoding]:
        await ana.socket.send(data)
        refused = await ana.read()
        assert (refused["code"], refused["id"]) == ("bad_frame", id), data[:80]
    assert (await ana.do("say still here"))["seq"] == 3
    assert not caplog.records


PLAIN = st.recursive(
    st.none() | st.booleans() | st.integers(-(2**63), 2**64 - 1) | st.floats() | st.text(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(), inner, max_size=3),
    max_leaves=5,
)
SHAPED = st.fixed_dictionaries(
    {"type": st.sampled_from(["hello", "command", "query"]), "id": st.just("x") | PLAIN},
    optional=dict.fromkeys(["token", "after", "line", "command", "query"], PLAIN),
)


@given(st.sampled_from([JSON, MSGPACK]), st.binary() | SHAPED)
def test_only_frames_and_refusals_come_out_of_the_reader(codec, sent):
    try:
        frame = read_frame(sent if isinstance(sent, bytes) else codec.encode(sent), codec)
    except BadFrame as refusal:
        told = codec.encode([refusal.id, refusal.message])
    else:
        told = digest_of(frame)
    assert told


@pytest.mark.parametrize(
    ("sent", "code"),
    [
        ({"type": "fly"}, "unknown_command"),
        ({"type": "roll"}, "bad_field"),
        ("invite Ben", "forbidden"),
        ("whisper Nobody hi", "not_found"),
    ],
)
async def test_a_wrong_command_is_refused_with_a_sentence(table, sent, code):
    ana = await table.player("Ana")
    refused = await ana.do(sent)
    assert (refused["code"], "retry" in refused) == (code, False)
    assert refused["message"]
    assert (await ana.do("say sorry"))["seq"] == 3


async def test_no_seat_can_send_the_servers_own_commands(table):
    gm = await table.gm()
    for sent in {"type": "join", "name": "Eve"}, {"type": "open", "seed": "x", "packs": []}:
        assert (await gm.do(sent))["type"] == "refused"


async def test_hostile_text_is_refused_or_stays_text_and_the_session_loads(table):
    for name in "\x1b[2JEve", "a\0b", "two\nlines", "x" * 500, "  ":
        assert (await table.player(name)).first["type"] == "refused"
    markup = "<script>alert(1)</script> '); DROP TABLE entries;--"
    eve = await table.player("<b>Eve</b>")
    assert (await eve.do("say \x1b]0;owned\x07"))["code"] == "bad_text"
    await eve.do(f"say {markup}", id="\0'\"")
    await table.start()
    eve = await table.enter(eve.first["token"], after=2)
    assert (await eve.do(f"say {markup}", id="\0'\""))["seq"] == 3
    assert [event["text"] for event in eve.events] == [f"<b>Eve</b>: {markup}"]


async def test_a_name_with_half_a_character_gets_no_seat(table):
    assert (await table.player("Eve\ud800")).first["type"] == "refused"
    assert (await table.gm()).first["seq"] == 1


async def test_dice_that_would_never_finish_are_refused_and_use_up_no_roll(table):
    gm, ana = await table.gm(), await table.player("Ana")
    endless = ("d1!", "100000000d20", "(" * 5000)
    for number, dice in enumerate(endless):
        await ana.send(type="command", id=f"e{number}", command={"type": "roll", "dice": dice})
    assert (await gm.do("roll d1000000"))["seq"] == 3
    assert [(await ana.until(id=f"e{n}"))["type"] for n in range(3)] == ["refused"] * 3
    await table.new(seed="test")
    fresh = await table.gm()
    await fresh.do("roll d1000000")
    assert fresh.events[-1]["roll"] == gm.events[-1]["roll"]


async def test_a_damaged_session_harms_no_other(table):
    damaged = table.made
    await table.new()
    await table.stop()
    with closing(sqlite3.connect(table.db)) as db, db:
        db.execute("UPDATE entries SET body = x'c1' WHERE session = ?", [damaged["session"]])
    await table.start()
    assert (await (await table.gm()).do("say fine"))["type"] == "ack"
    table.made = damaged
    assert (await table.gm()).first["message"].startswith("Entry 1 is damaged")
