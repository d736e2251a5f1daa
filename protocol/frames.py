"""The frames of the wire protocol: those that a client may send, and those that it gets."""

import json
from collections.abc import Iterable, Sequence
from contextlib import suppress
from hashlib import blake2b
from math import isfinite
from typing import Annotated, Any

import msgspec
from msgspec import Meta

from tabletale.domain.kernel.audience import Seat
from tabletale.domain.kernel.refusal import Refusal
from tabletale.protocol.codecs import JSON, Codec, Frame
from tabletale.protocol.shapes.door import Reach, SeatAsk
from tabletale.protocol.story import WireEvent

MAX_DEPTH = 32
MAX_INTEGER = 2**53 - 1
MAX_ID = 128
MAX_PART = 512 * 1024
"""The bytes of a file that one frame carries, either way."""

RETRYABLE = frozenset({"unavailable", "rate_limited"})
"""The codes of refusals after which the very same frame may be sent again."""

Id = Annotated[str, Meta(min_length=1, max_length=MAX_ID)]
Part = Annotated[bytes, Meta(max_length=MAX_PART)]
Secret = Annotated[str, Meta(max_length=256)]
SeatName = Annotated[str, Meta(max_length=256)]
Seq = Annotated[int, Meta(ge=0, le=MAX_INTEGER)]


class _Sent(msgspec.Struct, frozen=True, omit_defaults=True, tag_field="type"):
    """Unknown fields are ignored, so that a newer client can talk to an older server."""


class Hello(_Sent, frozen=True, tag="hello"):
    token: Secret
    name: str | None = None
    after: Seq | None = None
    join: Secret | None = None
    cards: bool = False
    seat: SeatName | None = None


class CommandFrame(_Sent, frozen=True, tag="command"):
    id: Id
    command: dict[str, Any] | None = None
    line: str | None = None

    @property
    def body(self) -> dict[str, Any] | None:
        return self.command


class QueryFrame(_Sent, frozen=True, tag="query"):
    id: Id
    query: dict[str, Any] | None = None
    line: str | None = None

    @property
    def body(self) -> dict[str, Any] | None:
        return self.query


ClientFrame = Hello | CommandFrame | QueryFrame

_TYPES: dict[str, type[ClientFrame]] = {
    "hello": Hello,
    "command": CommandFrame,
    "query": QueryFrame,
}


class BadFrame(Refusal):
    """`id` is the frame's own, if that much could be read."""

    def __init__(self, message: str, id: object = None) -> None:
        super().__init__("bad_frame", message)
        usable = isinstance(id, str) and len(id) <= MAX_ID and id.isprintable()
        self.id = str(id) if usable else None


class SeatRefusal(Refusal):
    """A refusal of the invite's holder, with the seats that they might mean to ask for."""

    def __init__(self, code: str, message: str, seats: Iterable[Seat]) -> None:
        super().__init__(code, message)
        self.seats = [{"id": seat.id, "name": seat.name} for seat in seats]


def read_frame(data: bytes | str, codec: Codec) -> ClientFrame:
    """What a client sent, as bounded plain data, or `BadFrame`."""
    try:
        plain = codec.decode(data)
    except Refusal as refusal:
        raise BadFrame(refusal.message, _salvage_id(data, codec)) from refusal
    type, id = plain.get("type"), plain.get("id")
    if not isinstance(type, str) or type not in _TYPES:
        raise BadFrame("A frame's type is hello, command or query.", id)
    try:
        _check(plain, MAX_DEPTH)
        frame = msgspec.convert(plain, _TYPES[type])
    except (msgspec.ValidationError, ValueError) as error:
        raise BadFrame(f"That {type} frame cannot be read: {error}.", id) from error
    if not isinstance(frame, Hello) and (frame.body is None) == (frame.line is None):
        raise BadFrame(f"A {type} frame has either a {type} or a line.", id)
    return frame


def _check(value: Any, depth: int) -> None:
    kind = type(value)
    if not depth and (kind is dict or kind is list):
        raise ValueError(f"it is nested more than {MAX_DEPTH} deep")
    if kind is dict:
        for key, each in value.items():
            if type(key) is not str:
                raise ValueError("a map's keys must be text")
            if type(each) is not str:
                _check(each, depth - 1)
    elif kind is list:
        for each in value:
            _check(each, depth - 1)
    elif kind is int or kind is float:
        if abs(value) > MAX_INTEGER or not isfinite(value):
            raise ValueError("numbers must be finite and below 2^53")
    elif value is not None and kind not in (str, bool, bytes):
        raise ValueError("extension types are not used")


def _salvage_id(data: bytes | str, codec: Codec) -> object:
    """A browser can send half an emoji. Its sender still needs to hear which frame was refused."""
    if codec is JSON:
        with suppress(ValueError, RecursionError, AttributeError):
            return json.loads(data).get("id")
    return None


def digest_of(sent: object) -> str:
    """Of a command's map or line: the same in either encoding, and for any order of keys."""
    return blake2b(msgspec.msgpack.encode(sent, order="sorted"), digest_size=16).hexdigest()


def entry_frame(
    seq: int, time: int, events: Sequence[WireEvent], changes: Frame | None = None
) -> Frame:
    frame = {"type": "entry", "seq": seq, "time": time, "events": events}
    if changes:
        frame["changes"] = changes
    return frame


def ack_frame(id: str, seq: int, link: str | None = None) -> Frame:
    frame = {"type": "ack", "id": id, "seq": seq}
    if link:
        frame["link"] = link
    return frame


def refused_frame(id: str | None, refusal: Refusal) -> Frame:
    frame: Frame = {"type": "refused", "id": id, "code": refusal.code, "message": refusal.message}
    if refusal.code in RETRYABLE:
        frame["retry"] = True
    if isinstance(refusal, SeatRefusal):
        frame["seats"] = refusal.seats
    return frame


def result_frame(id: str, result: Frame) -> Frame:
    return {"type": "result", "id": id, "result": result}


def presence_frame(online: Sequence[str]) -> Frame:
    return {"type": "presence", "online": online}


def waiting_frame(code: str, seat: Seat, gm_online: bool) -> Frame:
    asked = {"code": code, "seat": seat.id, "name": seat.name}
    return {"type": "waiting", **asked, "gm_online": gm_online}


def reach_frame(reach: Reach) -> Frame:
    return {"type": "reach", "reach": reach}


def asks_frame(asks: Sequence[SeatAsk]) -> Frame:
    return {"type": "asks", "asks": asks}
