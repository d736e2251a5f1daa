"""One entry of the log, and its canonical encoding: the bytes that are stored and hashed.

An entry is one MessagePack map, with its keys in the order written and every value in its shortest
form. So the bytes can be rebuilt from the same plain data, also after a trip through JSON.
"""

from collections.abc import Callable, Iterable
from functools import cache, cached_property, reduce
from operator import or_
from typing import Any, NamedTuple
from weakref import WeakValueDictionary

import msgspec
from msgspec import Raw
from msgspec.msgpack import Decoder
from msgspec.structs import astuple, replace

from tabletale.domain.engine import Versions
from tabletale.domain.kernel.catalogue import Catalogue
from tabletale.domain.kernel.command import Command
from tabletale.domain.kernel.content import Pack
from tabletale.domain.kernel.event import Event
from tabletale.domain.kernel.record import Record
from tabletale.domain.kernel.refusal import Refusal
from tabletale.domain.kernel.upcast import Upcast

PackLookup = Callable[[str], bytes | None]
"""From a pack's digest to its body."""

_LONG_MAP = b"\xde\x00"


class Entry(Record):
    """One accepted command, and all that came of it."""

    seq: int
    time: int
    """Milliseconds since 1970, UTC."""
    seat: str
    id: str
    digest: str
    """Of the command as it was sent, to tell a retry from another use of the same `id`."""
    command: Command | Raw
    """Left encoded when an entry is read, since replay needs only events. See `command_of`."""
    events: tuple[Event, ...]
    rules: int
    """The version of the shared rules."""
    roll: int
    """The roll number, or 0 if no dice were drawn."""
    ruleset_version: int = 1

    @property
    def versions(self) -> Versions:
        return Versions(self.rules, self.ruleset_version)


class Encoded(NamedTuple):
    body: bytes
    packs: dict[str, bytes]
    """The bodies of the packs that `body` cites, by digest. They must be stored with it."""


class Damaged(Refusal):
    """Stored bytes that this release cannot read."""

    def __init__(self, what: str, cause: object) -> None:
        super().__init__("damaged", f"{what} is damaged or from a newer release: {cause}.")


def encode(value: object) -> Encoded:
    """An entry, or any other record, with each `Pack` in it written as its digest."""
    packs: dict[str, bytes] = {}

    def cite(pack: object) -> str:
        if not isinstance(pack, Pack):
            raise TypeError(f"A {type(pack).__name__} cannot be stored.")
        packs[pack.digest] = pack.body
        return pack.digest

    body = msgspec.msgpack.encode(value, enc_hook=cite)
    # msgspec sizes a record's header before it leaves out defaults, so one of 16 fields or more
    # can get a longer header than the same map would have after a trip through JSON.
    if isinstance(value, Entry) and _LONG_MAP in body:
        body = msgspec.msgpack.encode(msgspec.msgpack.decode(body))
    return Encoded(body, packs)


def pack_reader(look_up: PackLookup, remember: bool = False) -> Callable[[type, Any], Pack]:
    """The msgspec `dec_hook` that turns a digest back into its pack."""
    known = WeakValueDictionary[str, Pack]()

    def read(kind: type, digest: Any) -> Pack:
        if isinstance(digest, str) and (pack := known.get(digest)):
            return pack
        body = look_up(digest) if isinstance(digest, str) else None
        if body is None:
            raise ValueError(f"the pack {digest} is missing")
        pack = Pack.shared(body)
        if pack.digest != digest:
            raise ValueError(f"the pack {digest} does not match its digest")
        if remember:
            known[digest] = pack
        return pack

    return read


class EntryReader:
    """Reads the entries of one ruleset. Any thread may call it.

    If it may `remember`, it does not look a pack up again while that pack is in use.
    """

    def __init__(self, book: Catalogue, packs: PackLookup, remember: bool = True) -> None:
        self._book = book
        self._hook = pack_reader(packs, remember)
        self._current = Decoder(_stored_as(_union(book.events.values())), dec_hook=self._hook)

    def decode(self, body: bytes) -> Entry:
        """The entry with its events in today's shapes, or `Damaged`."""
        try:
            try:
                return Entry(*astuple(self._current.decode(body)))
            except msgspec.ValidationError:
                old = msgspec.msgpack.decode(body, type=_stored_as(dict[str, Any]))
                events = tuple(map(self.event_from, old.events))
                return Entry(*astuple(replace(old, events=events)))
        except (msgspec.DecodeError, ValueError, RecursionError) as error:
            raise Damaged("An entry", error) from error

    def event_from(self, plain: dict[str, Any]) -> Event:
        """An event from its stored shape, new or old. Raises `msgspec.ValidationError`."""
        union = _union(self._book.events.values())
        try:
            event: Event = msgspec.convert(plain, union, dec_hook=self._hook)
        except msgspec.ValidationError:
            for upcast in self._book.declared(Upcast):
                if plain.get("type") == upcast.tag:
                    plain = upcast.run(plain)
            event = msgspec.convert(plain, union, dec_hook=self._hook)
        return event

    def command_of(self, entry: Entry) -> Command:
        """The entry's command, or `Damaged` if today's rules have no such command."""
        if isinstance(entry.command, Command):
            return entry.command
        try:
            command: Command = self._commands.decode(entry.command)
        except (msgspec.DecodeError, ValueError, RecursionError) as error:
            raise Damaged(f"The command of entry {entry.seq}", error) from error
        return command

    @cached_property
    def _commands(self) -> "Decoder[Any]":
        return Decoder(_union(self._book.commands.values()), dec_hook=self._hook)


def _union(types: Iterable[type]) -> Any:
    return _union_of(tuple(types))


@cache
def _union_of(types: tuple[type, ...]) -> Any:
    return reduce(or_, types)


@cache
def _stored_as(event: Any) -> Any:
    """The type of an entry whose command stays encoded, and whose events are of type `event`."""
    fields = [("command", Raw), ("events", tuple[event, ...])]
    return msgspec.defstruct("StoredEntry", fields, bases=(Entry,))
