"""Finds the packs that an entry refers to, which an export or a copy must include."""

from contextlib import suppress

from tabletale.data.entries import Damaged, EntryReader
from tabletale.data.store.records import Row
from tabletale.domain.kernel.catalogue import catalogue
from tabletale.server.log.history import History


class PackReferences:
    def __init__(self, history: History) -> None:
        self._source = history.source
        self._reader = EntryReader(catalogue(history.ruleset), self._look_up)
        self._found: dict[str, bytes] = {}

    def of(self, row: Row) -> dict[str, bytes]:
        """By digest."""
        self._found = {}
        try:
            entry = self._reader.decode(row.body)
        except Damaged as damage:
            raise Damaged(f"Entry {row.seq}", damage.__cause__) from damage
        with suppress(Damaged):  # A command that today's rules lack is still copied.
            self._reader.command_of(entry)
        return self._found

    def _look_up(self, digest: str) -> bytes | None:
        body = self._found.get(digest) or self._source.pack(digest)
        if body is not None:
            self._found[digest] = body
        return body
