"""An inbox gives whole messages, and holds no more than its limits."""

import asyncio
import random
from itertools import pairwise

import pytest
from websockets.frames import Frame, Opcode
from websockets.protocol import Protocol, Side

from tabletale.server.net.inbox import SLICE_BYTES, Inbox
from tabletale.server.ops.limits import Limits

SIZES = (0, 1, 20, 125, 126, 127, 300, SLICE_BYTES - 8, SLICE_BYTES, 65_535, 65_536)


def sent(payload, opcode=Opcode.BINARY, fin=True):
    return Frame(opcode, payload, fin).serialize(mask=True)


class Transport:
    def __init__(self):
        self.is_reading = True

    def is_closing(self):
        return False

    def pause_reading(self):
        self.is_reading = False

    def resume_reading(self):
        self.is_reading = True


class Reader:
    def __init__(self, **limits):
        self.transport = Transport()
        self.protocol = Protocol(Side.SERVER)
        self.inbox = Inbox(self.transport, self.protocol, Limits(rate=0, **limits), lambda: None)

    async def read(self, *reads):
        taken = []
        for data in reads:
            self.inbox.feed(data)
            while (message := self.inbox.take()) is not None or not self.transport.is_reading:
                if message is not None:
                    taken.append(message)
                    self.inbox.answered()
                await asyncio.sleep(0)
        return taken


def conversation(chance):
    """Messages, and their frames: whole or in fragments, with pings anywhere."""
    messages, frames = [], []
    for _ in range(12):
        message = chance.randbytes(chance.choice(SIZES))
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


@pytest.mark.parametrize("fragment", [1, 999, 5000, 9000])
async def test_a_message_may_have_its_limit_and_not_a_byte_more(fragment):
    def frames(size):
        return b"".join(
            sent(bytes(min(fragment, size - at)), Opcode(0 if at else 2), at + fragment >= size)
            for at in range(0, size, fragment)
        )

    reader = Reader(oversize_bytes=5000)
    assert await reader.read(frames(5000), frames(5001) + sent(b"after")) == [bytes(5000)]
    assert reader.protocol.close_sent.code == 1009


async def test_a_frame_past_the_limit_is_refused_without_waiting_for_its_end():
    reader = Reader(oversize_bytes=5000)
    await reader.read(sent(b"x") + sent(bytes(100_000))[: 5000 + 2 * SLICE_BYTES + 1])
    assert reader.protocol.close_sent.code == 1009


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
async def test_a_faulty_frame_closes_the_connection_and_nothing_follows_it(reads):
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
