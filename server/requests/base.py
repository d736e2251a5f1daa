"""Base classes for the requests that need more than the rules have, and how they are found.

A subclass in any module of this package is offered to every session.
"""

import pkgutil
from collections.abc import Callable, Iterable, Mapping
from functools import cache
from importlib import import_module
from typing import Any, ClassVar, NamedTuple, TypeVar

from tabletale.data.attachments import Fetch
from tabletale.domain.kernel.audience import Seat
from tabletale.domain.kernel.command import Command, Name, Request
from tabletale.domain.kernel.event import tag_of
from tabletale.domain.kernel.state import State
from tabletale.protocol.codecs import Frame
from tabletale.protocol.guide import with_guide
from tabletale.server.log.history import History
from tabletale.server.log.tokens import Tokens
from tabletale.server.ops.runtime import Runtime
from tabletale.server.ops.uploads import Upload

R = TypeVar("R", bound=Request)


class QueryContext(NamedTuple):
    """The seat that asks, and the session at that moment. The log may have grown since."""

    seat: Seat
    state: State
    history: History
    tokens: Tokens
    runtime: Runtime | None = None
    """For a query that makes another session. It is set whenever a connection asks."""
    add_part: Callable[[str, int, int, bytes], int] | None = None
    """`Uploads.add` for the connection that asks."""
    attachment: Fetch | None = None
    """`Reader.attachment` for this session. It checks no seat's right to see it."""
    cards: bool = False
    """Whether the connection that asks wants entries with their cards."""
    relay: Callable[[Frame, Callable[[Seat], bool]], None] | None = None
    """`Pointers.relay` for the connection that asks."""
    turn_away: Callable[[Seat, Iterable[str]], str] | None = None
    """`Door.turn_away` for this session."""


class ServerQuery(Request, kw_only=True):
    """Like a `Query`, but it can also read the log and the tokens."""

    heavy: ClassVar[bool] = True
    """Whether it runs on a worker thread, as whatever reads the log must."""

    def answer(self, context: QueryContext) -> dict[str, Any]:
        """Plain data, with the same said in words under `text`, or raises a `Refusal`."""
        raise NotImplementedError


class Prepared(NamedTuple):
    """A command, and the attachments to commit with its entry, by digest."""

    command: Command
    attachments: Mapping[str, bytes] = {}


class ServerCommand(Command, kw_only=True):
    """A command that needs work first, such as reading a pack's files. It is not itself logged."""

    def prepare(self, state: State) -> Command | Prepared:
        """The game's own command to decide and log, or a `Refusal`.

        It runs on a worker thread while the session's other commands wait, so `state` stays true.
        """
        raise NotImplementedError


class Files(NamedTuple):
    upload: Upload | None = None
    """The one that the command names, if any. It is deleted afterwards."""
    attachment: Fetch | None = None


class FileCommand(ServerCommand, kw_only=True):
    """A command with slow work on a file. Its steps are `check`, `read`, and then any `prepare`."""

    def check(self, state: State, seat: Seat) -> None:
        """Refuses what no file could make right. A client sends the command before the file, and
        uploads on `no_upload`, so this saves it the wait. It runs on the event loop."""

    def read(self, files: Files, state: State, seat: Seat) -> Prepared:
        """It runs on a worker thread while play goes on, so `state` may go out of date. What must
        see the true state belongs in the `prepare` or `decide` of the command that it gives.
        """
        raise NotImplementedError


class UploadCommand(FileCommand, kw_only=True):
    upload: Name = ""


@cache
def extra_requests() -> tuple[type[Request], ...]:
    """Everything that a seat can send and that is in no ruleset's catalogue."""
    package = "tabletale.server.requests"
    return with_guide(
        *requests_in(package, ServerQuery).values(), *requests_in(package, ServerCommand).values()
    )


@cache
def requests_in(package: str, base: type[R]) -> dict[str, type[R]]:
    """The tagged subclasses of `base` in this package's modules, by tag."""
    names = sorted(m.name for m in pkgutil.iter_modules(import_module(package).__path__))
    values = (v for name in names for v in vars(import_module(f"{package}.{name}")).values())
    classes = (v for v in values if isinstance(v, type) and issubclass(v, base))
    return {tag_of(c): c for c in classes if tag_of(c) != c.__name__}
