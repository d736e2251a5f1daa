"""Our short cuts past the websockets library read and write just what it would."""

import asyncio
import random
from itertools import pairwise

import pytest
from websockets.frames import DATA_OPCODES, Frame, Opcode
from websockets.protocol import OPEN, Protocol, Side

from tabletale.server.framing import header, lone_message
from tabletale.server.inbox import SLICE_BYTES, Inbox
from tabletale.server.outbox import Outbox

SIZES = (0, 1, 20, 125, 126, 127, 300, SLICE_BYTES - 8, SLICE_BYTES, 65_535, 65_536)


def sent(payload, opcode=Opcode.BINARY, fin=True):
    return Frame(opcode, payload, fin).serialize(mask=True)


class Transport:
    def __init__(self):
        self.is_reading = True
        self.writes = []
        self.unread = 0

    def is_closing(self):
        return False

    def pause_reading(self):
        self.is_reading = False

    def resume_reading(self):
        self.is_reading = True

    def write(self, data):
        self.writes.append(data)

    def get_write_buffer_size(self):
        return self.unread


class Reader:
    """An inbox on the library's parser, joined as a connection joins them."""

    def __init__(self):
        self.transport = Transport()
        self.protocol = Protocol(Side.SERVER)
        self.inbox = Inbox(self.transport, lambda data: self.parse(data))
        self.parsed = None
        self.inbox.feed(b"GET / HTTP/1.1\r\n\r\n")
        self.inbox.is_open = True
        self.taken = []

    def parse(self, data):
        if self.parsed is None:
            self.parsed = 0
            return
        self.parsed += len(data)
        self.protocol.receive_data(data)
        self.inbox.is_open = self.protocol.state is OPEN
        for frame in self.protocol.events_received():
            if frame.opcode in DATA_OPCODES:
                self.inbox.add(frame)

    async def read(self, *reads):
        for data in reads:
            self.inbox.feed(data)
            while self.inbox.messages or not self.transport.is_reading:
                if self.inbox.messages:
                    self.taken.append(self.inbox.take())
                await asyncio.sleep(0)
        return self.taken


def conversation(chance):
    """Messages, and their frames: whole or in fragments, with pings anywhere."""
    messages, frames = [], []
    for _ in range(12):
        # A payload that looks like a frame catches a reader that has lost its place.
        message = chance.choice([chance.randbytes(chance.choice(SIZES)), sent(b"decoy")])
        cuts = sorted(chance.randint(0, len(message)) for _ in range(chance.choice([0, 0, 1, 3])))
        for n, (start, end) in enumerate(pairwise([0, *cuts, len(message)])):
            opcode = Opcode.CONT if n else Opcode.BINARY
            frames.append(sent(message[start:end], opcode, fin=n == len(cuts)))
            frames += [sent(b"ping", Opcode.PING)] * (chance.random() < 0.2)
        messages.append(message)
    return messages, frames


@pytest.mark.parametrize("seed", range(40))
async def test_messages_come_whole_and_in_order_however_the_network_cuts_them(seed):
    chance = random.Random(seed)
    messages, frames = conversation(chance)
    reads = [b""]
    for frame in frames:
        cut = chance.choice([0, 0, 0, 1, 2, 3, 6, chance.randrange(len(frame))])
        reads[-1] += frame[:cut]
        reads += [frame[cut:]] + [b""] * (chance.random() < 0.7)
    assert await Reader().read(*filter(None, reads)) == messages


async def test_a_short_message_needs_no_parser_even_after_one_that_did():
    reader, split = Reader(), sent(b"two")
    assert await reader.read(sent(b"one"), split[:7], split[7:], sent(b"3")) == [
        b"one",
        b"two",
        b"3",
    ]
    assert reader.parsed == len(split)


@pytest.mark.parametrize("cut", [1, 2, 3, 8])
async def test_the_rest_of_a_frame_is_never_taken_for_a_frame(cut):
    decoy = sent(b"decoy")
    message = bytes(200) + decoy
    frame = b"\x82\xfe" + len(message).to_bytes(2) + bytes(4) + message
    assert await Reader().read(frame[:cut], frame[cut : -len(decoy)], decoy) == [message]


@pytest.mark.parametrize(
    "reads",
    [
        pytest.param([Frame(Opcode.TEXT, b"unmasked").serialize(mask=False)], id="unmasked"),
        pytest.param([b"\x81\x01abcde"], id="unmasked, at a masked frame's length"),
        pytest.param([b"\xc1" + sent(b"x")[1:]], id="a reserved bit"),
        pytest.param([b"\x83" + sent(b"x")[1:]], id="an unknown opcode"),
        pytest.param([sent(b"x", Opcode.CONT)], id="a fragment of nothing"),
        pytest.param([sent(b"", fin=False), sent(b"x")], id="a message inside another"),
    ],
)
async def test_a_faulty_frame_is_left_to_the_library_and_nothing_follows_it(reads):
    reader = Reader()
    assert await reader.read(*reads, sent(b"after")) == []
    assert reader.protocol.close_sent.code == 1002


async def test_reading_stops_while_messages_wait():
    reader = Reader()
    for _ in range(5):
        assert reader.transport.is_reading
        reader.inbox.feed(sent(b"x"))
    assert not reader.transport.is_reading
    reader.inbox.take()
    assert reader.transport.is_reading


@pytest.mark.parametrize("size", SIZES)
def test_each_form_of_length_is_read_and_written(size):
    message = random.Random(size).randbytes(size)
    assert lone_message(sent(message)) == message
    assert lone_message(sent(message)[:-1]) is lone_message(sent(message) + b"\x81") is None
    assert header(Opcode.BINARY, size) + message == Frame(Opcode.BINARY, message).serialize(
        mask=False
    )


def test_all_that_one_turn_posts_is_one_write_unless_the_reader_is_behind():
    transport, chores, cut_off = Transport(), [], []
    outbox = Outbox(transport, chores.append, 100, lambda: cut_off.append(True))
    outbox.is_open = True
    outbox.post((b"a", b"bc"))
    outbox.post((b"d",))
    (flush,) = chores
    flush()
    transport.unread = 101
    outbox.post((b"e",))
    flush()
    assert (transport.writes, cut_off) == ([b"\x81\x01a\x81\x02bc\x81\x01d"], [True])
