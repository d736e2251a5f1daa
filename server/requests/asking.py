"""Questions that the server answers, because they need the log or the tokens."""

from functools import cache
from typing import Any, ClassVar, NamedTuple

from tabletale.domain.kernel.audience import Seat
from tabletale.domain.kernel.command import Request
from tabletale.domain.kernel.state import State
from tabletale.protocol.guide import with_guide
from tabletale.server.log.history import History
from tabletale.server.log.tokens import Tokens
from tabletale.server.ops.runtime import Runtime
from tabletale.server.requests.discovery import requests_in
from tabletale.server.requests.preparing import ServerCommand


class Asker(NamedTuple):
    """A seat, and the session as it was when the seat asked. The log may have grown since."""

    seat: Seat
    state: State
    history: History
    tokens: Tokens
    runtime: Runtime | None = None
    """For a query that makes another session. It is there whenever a socket asks."""


class ServerQuery(Request, kw_only=True):
    """Like a `Query`, with more to look at. Put each in a module of `server/queries`."""

    heavy: ClassVar[bool] = True
    """Whether it runs on a worker thread, as whatever reads the log must."""

    def answer(self, asker: Asker) -> dict[str, Any]:
        """Plain data, with the same said in words under `text`, or raises a `Refusal`."""
        raise NotImplementedError


@cache
def extra_requests() -> tuple[type[Request], ...]:
    """Everything that a seat can send and that is in no ruleset's catalogue."""
    return with_guide(
        *requests_in("tabletale.server.requests.queries", ServerQuery).values(),
        *requests_in("tabletale.server.requests.commands", ServerCommand).values(),
    )
