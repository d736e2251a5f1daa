"""A state as bytes. Snapshots are a cache: one that cannot be read is as good as none."""

import re
from functools import cache
from hashlib import blake2b
from typing import Any

import msgspec
from msgspec import Raw
from msgspec.inspect import type_info

from tabletale.data.entries import Damaged, PackLookup, encode, pack_reader
from tabletale.domain.engine import versions
from tabletale.domain.kernel.catalogue import Catalogue, catalogue
from tabletale.domain.kernel.record import Record
from tabletale.domain.kernel.state import State


class _Stored(Record):
    ruleset: str
    seq: int = 0
    rolls: int = 0
    table: dict[str, Raw] = {}
    game: dict[str, Raw] = {}


@cache
def snapshot_version(book: Catalogue) -> str:
    """Changes with the rules' versions, and with any field, type or default in any part."""
    parts = sorted(book.parts.values(), key=lambda part: part.name)
    shapes = repr([(p.name, p.half, type_info(p.shape), p.empty) for p in parts])
    stable = re.sub(r" at 0x\w+", "", shapes)
    return f"{versions(book.name)}-{blake2b(stable.encode(), digest_size=8).hexdigest()}"


def encode_state(state: State) -> bytes:
    return encode(state).body


def decode_state(body: bytes, packs: PackLookup) -> State:
    """The state that was encoded, or `Damaged`."""
    hook = pack_reader(packs)
    try:
        stored = msgspec.msgpack.decode(body, type=_Stored)
        parts = catalogue(stored.ruleset).parts

        def read(half: dict[str, Raw]) -> dict[str, Any]:
            return {
                name: msgspec.msgpack.decode(raw, type=parts[name].shape, dec_hook=hook)
                for name, raw in half.items()
            }

        return State(
            stored.ruleset, stored.seq, stored.rolls, read(stored.table), read(stored.game)
        )
    except (msgspec.DecodeError, KeyError, ValueError, RecursionError) as error:
        raise Damaged("A snapshot", error) from error
