"""The hash chain: each entry's hash covers its own bytes and, through the last hash, all before."""

from collections.abc import Iterable, Iterator
from hashlib import sha256
from typing import Protocol, TypeVar

from tabletale.domain.kernel.refusal import Refusal

GENESIS = bytes(32)
"""Stands for the hash before entry 1."""


class Linked(Protocol):
    @property
    def seq(self) -> int: ...
    @property
    def body(self) -> bytes: ...
    @property
    def hash(self) -> bytes: ...


L = TypeVar("L", bound=Linked)


class BrokenChain(Refusal):
    """`seq` is the first entry that cannot be trusted."""

    def __init__(self, seq: int, fault: str) -> None:
        super().__init__("broken_chain", f"Entry {seq} {fault}.")
        self.seq = seq


def link(previous_hash: bytes, body: bytes) -> bytes:
    """The hash of the entry whose canonical encoding is `body`."""
    return sha256(previous_hash + body).digest()


def checked(
    rows: Iterable[L], after: int = 0, previous_hash: bytes = GENESIS, *, last: int = 0
) -> Iterator[L]:
    """Pass on each row once it is known to follow the last; raise `BrokenChain` if one does not.

    To start in the middle of a log, give the seq and hash of the entry before the first row.
    The rows must go on as far as `last`.
    """
    seq = after
    for seq, row in enumerate(rows, after + 1):
        if row.seq != seq:
            raise BrokenChain(seq, f"is missing or out of order: entry {row.seq} is in its place")
        if row.hash != link(previous_hash, row.body):
            raise BrokenChain(seq, "does not match its hash: it was changed after it was written")
        previous_hash = row.hash
        yield row
    if seq < last:
        raise BrokenChain(seq + 1, "is missing")
