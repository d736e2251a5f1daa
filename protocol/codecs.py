"""The two encodings of a frame, and how a socket chooses between them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import msgpack
import msgspec

from tabletale.domain.kernel.refusal import Refusal

Frame = dict[str, Any]


@dataclass(frozen=True, eq=False)
class Codec:
    """`encode` gives bytes either way. They go in a text frame, as UTF-8, unless `binary`."""

    name: str
    subprotocol: str
    binary: bool
    encode: Callable[[Any], bytes]
    _decode: Callable[[bytes], Any]

    def decode(self, data: bytes | str) -> Frame:
        """The one map in a frame, or a `Refusal`."""
        try:
            frame = self._decode(data.encode() if isinstance(data, str) else data)
        except (msgspec.DecodeError, ValueError, RecursionError) as error:
            cause = str(error).rstrip(".") or "it is malformed or nested too deeply"
            raise Refusal("bad_frame", f"That frame is not {self.name}: {cause}.") from error
        if not isinstance(frame, dict):
            raise Refusal("bad_frame", f"A frame is one {self.name} map with a type.")
        return frame


def _unpack(data: bytes) -> Any:
    # Every other length is bounded by the size of the frame itself.
    return msgpack.unpackb(data, max_ext_len=0)


JSON = Codec("JSON", "tabletale.v1.json", False, msgspec.json.encode, msgspec.json.decode)
MSGPACK = Codec("MessagePack", "tabletale.v1.msgpack", True, msgspec.msgpack.encode, _unpack)

CODECS = {codec.subprotocol: codec for codec in (MSGPACK, JSON)}


def choose(offered: Sequence[str]) -> Codec | None:
    """The first of a client's subprotocols that is ours."""
    return next((CODECS[name] for name in offered if name in CODECS), None)
