"""The little of RFC 6455 that the server reads and writes itself, since each command pays for it.

All the rest is left to the websockets library: the handshake, pings, fragments, faults and closing.
"""

from functools import lru_cache

from websockets.frames import Frame, Opcode

try:
    from websockets.speedups import apply_mask
except ImportError:
    from websockets.utils import apply_mask

_FINAL, _MASKED = 0x80, 0x80
_WHOLE_MESSAGE = (_FINAL | Opcode.TEXT, _FINAL | Opcode.BINARY)
_MORE_LENGTH = {126: 2, 127: 8}
"""The first byte of a length is the length, unless it says how many more bytes hold it."""


def extent(data: bytes, at: int = 0) -> tuple[int, int] | None:
    """Where the payload starts and ends, of the client's frame that starts `at`.

    None if `data` stops before the end of its length.
    """
    if len(data) < at + 2:
        return None
    size, mask = data[at + 1] & ~_MASKED, at + 2
    if size in _MORE_LENGTH:
        mask += _MORE_LENGTH[size]
        if len(data) < mask:
            return None
        size = int.from_bytes(data[at + 2 : mask])
    return mask + 4, mask + 4 + size


def lone_message(data: bytes) -> bytes | None:
    """The message, if `data` is exactly one well-formed frame that holds all of one."""
    payload = extent(data)
    if payload and payload[1] == len(data) and data[0] in _WHOLE_MESSAGE and data[1] & _MASKED:
        start = payload[0]
        return apply_mask(data[start:], data[start - 4 : start])
    return None


@lru_cache(maxsize=4096)
def header(opcode: Opcode, size: int) -> bytes:
    """Of a server's frame. It has no mask and no extension, so only the size matters."""
    whole = Frame(opcode, bytes(size)).serialize(mask=False)
    return whole[: len(whole) - size]
