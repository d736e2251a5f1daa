"""A session's queries: answered at once, or queued for a worker thread."""

from collections import deque
from typing import Any, NamedTuple

from tabletale.domain.engine import permit
from tabletale.domain.kernel.command import Query, Request
from tabletale.domain.kernel.refusal import Refusal
from tabletale.protocol.frames import result_frame
from tabletale.server.ops.runtime import Runtime
from tabletale.server.requests.base import QueryContext, ServerQuery
from tabletale.server.session.connection import SessionConnection


class _Pending(NamedTuple):
    connection: SessionConnection
    id: str
    query: Query | ServerQuery
    context: QueryContext

    def work(self) -> bytes:
        connection, id, query, context = self
        if connection.is_closed:
            return b""
        return connection.codec.encode(result_frame(id, _answer(query, context)))

    def reply(self, result: bytes | Exception) -> None:
        if isinstance(result, Exception):
            self.connection.refuse(self.id, result)
        else:
            self.connection.send(result)
            self.connection.raw.answered()


class QueryQueue:
    """One session's queries. A seat's heavy queries run one at a time, so that however many it
    sends, the other seats get their share."""

    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime
        self._waiting: dict[str, deque[_Pending]] = {}
        """For each seat with a heavy query running, those queued behind it."""

    def ask(
        self, connection: SessionConnection, id: str, query: Request, context: QueryContext
    ) -> None:
        """Answers the connection, at once or from a worker thread, or else raises."""
        if not isinstance(query, Query | ServerQuery):
            raise Refusal("bad_query", "That line is a command. Send it in a command frame.")
        permit(context.seat, query)
        self._runtime.counters.queries += 1
        pending = _Pending(connection, id, query, context._replace(runtime=self._runtime))
        if not query.heavy:
            pending.reply(pending.work())
        elif connection.seat in self._waiting:
            self._waiting[connection.seat].append(pending)
        else:
            self._waiting[connection.seat] = deque([pending])
            self._next(connection.seat)

    def forget(self, connection: SessionConnection) -> None:
        """Drops the queued queries of a connection that has closed."""
        if waiting := self._waiting.get(connection.seat):
            self._waiting[connection.seat] = deque(
                each for each in waiting if each.connection is not connection
            )

    def _next(self, seat: str) -> None:
        if not self._waiting[seat]:
            del self._waiting[seat]
            return
        pending = self._waiting[seat].popleft()

        def done(result: bytes | Exception) -> None:
            self._next(seat)
            pending.reply(result)

        self._runtime.offload(pending.work, done, pool="heavy", session=pending.connection.session)


def _answer(query: Query | ServerQuery, context: QueryContext) -> dict[str, Any]:
    if isinstance(query, ServerQuery):
        return query.answer(context)
    return query.answer(context.state, context.seat)
