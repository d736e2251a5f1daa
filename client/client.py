"""A seat at a table, for programs: its view, its entries, and the commands that it sends."""

import asyncio
import secrets
from collections.abc import AsyncGenerator, AsyncIterator, Callable, Mapping
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field, replace
from io import BytesIO
from typing import IO, Any, Literal, TypeVar

import msgspec

from tabletale.client.asks import Ask, Waiting, asks_in
from tabletale.client.channel import Channel, Status
from tabletale.client.errors import Disconnected
from tabletale.client.feed import Entry, Event, Feed, entry_of
from tabletale.client.transfers import PLAYER_PART, download, send_with_file
from tabletale.protocol.codecs import JSON, MSGPACK, Frame
from tabletale.protocol.frames import MAX_PART
from tabletale.protocol.links import BadLink, Link, parse_link
from tabletale.protocol.patch import apply

View = Mapping[str, Any]
T = TypeVar("T")

_PARTING_SECONDS = 2


@dataclass(frozen=True)
class Reply:
    """The answer to `send`."""

    seq: int | None = None
    """The command's entry; None if the line was a query."""
    events: tuple[Event, ...] = ()
    """What this seat was told of it."""
    result: Mapping[str, Any] | None = None
    """The answer to a line that was a query, with its words under `text`."""
    link: str | None = field(default=None, repr=False)
    """The link that `invite` or `reissue` made."""


@asynccontextmanager
async def connect(
    link: str | Link,
    *,
    name: str | None = None,
    join: str | None = None,
    after: int | None = None,
    encoding: Literal["msgpack", "json"] = "msgpack",
    patience: float | None = None,
    cards: bool = False,
    seat: str | None = None,
    on_waiting: Callable[[Waiting], None] | None = None,
) -> AsyncIterator["Client"]:
    """Take the seat behind a link, or raise `Disconnected`.

    An invite needs a `name`. Its `join` secret, random unless given, leads back to the same seat
    each time that it is used. `after` is where `entries()` starts, the present unless given. A lost
    connection is restored for ever, or until an outage has lasted `patience` seconds. With
    `cards`, each entry also has its story as cards, for showing to a person.

    In place of a `name`, an invite can ask for a `seat` that is there already. The call then waits
    for the first GM's answer, and tells `on_waiting` how it stands. Cancelling it ends the ask.
    """
    try:
        link = parse_link(link) if isinstance(link, str) else link
    except BadLink as error:
        raise Disconnected("bad_link", str(error)) from None
    wanted = {key: value for key, value in (("name", name), ("seat", seat)) if value is not None}
    if join or wanted:
        wanted["join"] = join or secrets.token_urlsafe(24)
    client = Client(link, wanted, after, encoding, cards, on_waiting)
    client._channel.start(patience)
    try:
        await client.until(lambda _: client.seat)
        yield client
    finally:
        gave_up = seat is not None and not client.seat and client.status != "closed"
        await client.close()
        if gave_up:
            await _withdraw(link, wanted["join"])


async def _withdraw(invite: Link, join: str) -> None:
    """A hello with the same secret and no seat ends an ask. Failing that, the ask expires."""
    with suppress(Disconnected, TimeoutError):
        async with asyncio.timeout(_PARTING_SECONDS), connect(invite, join=join):
            pass


class Client:
    """Made by `connect`. Any number of tasks on its event loop may use it."""

    link: Link
    """This seat's own link, even if it came by an invite."""
    seat: str
    view: View
    """What this seat may see now. Each change makes a new one; never alter it."""
    seq: int
    """The latest entry that the view is known to reflect."""
    online: frozenset[str]
    """The seats that are connected; none while this one is not."""
    asks: tuple[Ask, ...]
    """For the first GM, those who wait to be let into a seat."""

    def __init__(
        self,
        link: Link,
        newcomer: Mapping[str, str],
        after: int | None,
        encoding: str,
        cards: bool,
        on_waiting: Callable[[Waiting], None] | None,
    ) -> None:
        self.link = link
        self.seat = ""
        self.view = {}
        self.seq = 0
        self.online = frozenset()
        self.asks = ()
        self._newcomer = newcomer
        self._on_waiting = on_waiting
        self._start = after
        self._cards = cards
        self._feed = Feed(after or 0)
        self._changed = asyncio.Event()
        self._sending = asyncio.Lock()
        self._uploading = asyncio.Lock()
        self._downloading = asyncio.Lock()
        codec = {"msgpack": MSGPACK, "json": JSON}[encoding]
        self._channel = Channel(link, codec, self._hello, self._hear, self._on_status)

    @property
    def status(self) -> Status:
        return self._channel.status

    @property
    def role(self) -> str:
        return str(self.view["you"]["role"])

    async def send(self, command: str | Mapping[str, Any]) -> Reply:
        """Send a typed line or a command's map, and wait until it is in the log and the view.

        Raises `Refused`. Commands go one at a time, in the order of the calls, and each happens
        once whatever the network does. If the call is cancelled, it may or may not have happened.
        """
        async with self._sending:
            reply = await self._channel.request(_frame("command", command))
        if reply["type"] == "result":
            return Reply(result=reply["result"])
        return Reply(reply["seq"], self._feed.events_at(reply["seq"]), link=reply.get("link"))

    async def send_file(self, command: Mapping[str, Any], file: bytes | IO[bytes]) -> Reply:
        """Like `send`, for a command that takes an `upload`. Other calls go on meanwhile.

        Files go one at a time. If the connection drops, the file starts again.
        """
        source = BytesIO(file) if isinstance(file, bytes) else file
        async with self._uploading:
            most = MAX_PART if self.role == "gm" else PLAYER_PART
            return await send_with_file(self.send, self.query, command, source, most)

    async def set_picture(self, of: str, file: bytes | IO[bytes], name: str = "") -> Reply:
        """Give the thing of this name a picture. `name` is what a refusal calls the file."""
        return await self.send_file({"type": "set_picture", "of": of, "file": name}, file)

    async def picture(self, of: str | Mapping[str, Any], *, at: int | None = None) -> bytes:
        """A picture as WebP, by a view's `picture` field or by the name of what it shows.

        For a field from a past view, give that view's entry as `at`. Raises `Refused`.
        """
        which = {"of": of} if isinstance(of, str) else {"digest": of["digest"], "at": at}
        async with self._downloading:  # Many at once would pass the limit on unread bytes.
            return await download(self.query, {"type": "picture", **which})

    async def set_map(self, name: str, file: bytes | IO[bytes], /, **fields: Any) -> Reply:
        """Keep a Universal VTT file or a plain picture as the map of this name.

        `fields` are those of `set_map`, such as `place` and `grid`.
        """
        return await self.send_file({"type": "set_map", "name": name, **fields}, file)

    async def map_tile(self, tile: str, **fields: Any) -> bytes:
        """One of `view["map"]["tiles"]`, as WebP or JPEG. `fields` are those of `map_tile`."""
        async with self._downloading:
            result = await self.query({"type": "map_tile", "tile": tile, **fields})
        return msgspec.convert(result["data"], bytes)

    async def query(self, query: str | Mapping[str, Any]) -> Mapping[str, Any]:
        """Ask, by a typed line or a query's map. Nothing is logged. Raises `Refused`."""
        result: Frame = (await self._channel.request(_frame("query", query)))["result"]
        return result

    async def history(self, *, before: int | None = None, limit: int = 50) -> list[Entry]:
        """The latest entries that this seat may know, oldest first."""
        bounds = {} if before is None else {"before": before}
        page = await self.query({"type": "history", "limit": limit, **bounds})
        return [entry_of(each) for each in page["entries"]]

    async def entries(self, after: int | None = None) -> AsyncGenerator[Entry, None]:
        """Every entry that this seat may know, once each and in order, and then live ones.

        It starts after that seq (0 for the whole story), or else where `connect` did. What the
        client missed, or no longer holds, it fetches. It ends when the client is closed, and
        raises `Disconnected` if the client stops for any other reason.
        """
        cursor = (self._start or 0) if after is None else after
        feed = self._feed
        try:
            while True:
                if feed is not self._feed:
                    feed, cursor = self._feed, min(cursor, self._feed.floor)
                start, takedowns = cursor, feed.takedowns
                if cursor < feed.floor:
                    batch, cursor = await self._fetch(cursor, feed.floor)
                elif batch := feed.after(cursor):
                    cursor = batch[-1].seq
                else:
                    await self.changed()
                for entry in batch:
                    if feed.takedowns != takedowns:
                        cursor = start
                        break
                    start = entry.seq
                    yield entry
        except Disconnected as error:
            if error.code != "closed":
                raise

    async def until(self, condition: Callable[[View], T | None]) -> T:
        """Wait until `condition(view)` is true, and return its value.

        It is tried at once and after every change, to presence and status too. Changes that
        arrive together are seen together: to see each step, read `entries()`.
        """
        while not (value := condition(self.view)):
            await self.changed()
        return value

    async def changed(self) -> None:
        """Wait for the next entry, or change of presence, asks or status. Raises `Disconnected`."""
        self._channel.check()
        await self._changed.wait()

    async def sync(self) -> None:
        """Wait until the view reflects every command, from any seat, acknowledged so far."""
        await self.history(limit=1)

    async def close(self) -> None:
        """Leave. Whatever still waits raises `Disconnected`."""
        await self._channel.close()

    async def _fetch(self, after: int, last: int) -> tuple[list[Entry], int]:
        """A page of the entries up to `last`, and the seq that it reaches."""
        page = await self.query({"type": "history", "after": after, "before": last + 1})
        entries = [entry_of(each) for each in page["entries"]]
        return entries, page.get("next", last)

    def _hello(self) -> Frame:
        hello: Frame = {"type": "hello", "token": self.link.token, **self._newcomer}
        if self._cards:
            hello["cards"] = True
        if self._start is not None:
            hello["after"] = self._feed.head
        return hello

    def _hear(self, frame: Frame) -> None:
        match frame.get("type"):
            case "welcome":
                self._welcome(frame)
            case "entry":
                if changes := frame.get("changes"):
                    self.view = apply(self.view, changes)
                self.seq = max(self.seq, frame["seq"])
                self._feed.add(entry_of(frame))
            case "presence":
                self.online = frozenset(frame["online"])
            case "asks":
                self.asks = asks_in(frame)
            case "waiting" if self._on_waiting:
                self._on_waiting(Waiting(frame["code"], frame["name"], frame["gm_online"]))
            case "ack" if "link" in frame:
                self._follow_own_link(frame)
            case _:
                return
        self._wake()

    def _follow_own_link(self, ack: Frame) -> None:
        """A GM who reissues their own link keeps the seat."""
        for event in self._feed.events_at(ack["seq"]):
            if event["type"] == "link_replaced" and event["holder"]["id"] == self.seat:
                self.link = replace(self.link, token=parse_link(ack["link"]).token)

    def _welcome(self, frame: Frame) -> None:
        self.seat, self.view, self.seq = frame["seat"], frame["view"], frame["seq"]
        self.online = frozenset(frame.get("online", ()))
        self.asks = asks_in(frame)
        self.link = replace(self.link, token=frame.get("token") or self.link.token)
        self._newcomer = {}
        if self._start is None:
            self._start = self.seq
            self._feed.skip_to(self.seq)
        elif self.seq < self._feed.head:  # The server went back to a backup.
            self._feed = Feed(self.seq)
        elif gap := frame.get("gap"):
            self._feed.skip_to(gap["before"] - 1)

    def _on_status(self) -> None:
        if self.status != "connected":
            self.online = frozenset()
        self._wake()

    def _wake(self) -> None:
        self._changed.set()
        self._changed = asyncio.Event()


def _frame(kind: str, request: str | Mapping[str, Any]) -> Frame:
    body = {"line": request} if isinstance(request, str) else {kind: dict(request)}
    return {"type": kind, **body}
