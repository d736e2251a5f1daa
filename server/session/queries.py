"""A session's queries: answered at once, or queued for a worker thread."""

from collections import deque
from typing import Any, NamedTuple

from tabletale.domain.engine import permit
from tabletale.domain.kernel.command import Query, Request
from tabletale.domain.kernel.refusal import Refusal
from tabletale.protocol.frames import result_frame
from tabletale.server.ops.runtime import Runtime
from tabletale.server.requests.asking import Asker, ServerQuery
from tabletale.server.session.guests import Guest


class _Question(NamedTuple):
    guest: Guest
    id: str
    query: Query | ServerQuery
    asker: Asker

    def work(self) -> bytes:
        guest, id, query, asker = self
        return b"" if guest.gone else guest.codec.encode(result_frame(id, _answer(query, asker)))

    def reply(self, result: bytes | Exception) -> None:
        if isinstance(result, Exception):
            self.guest.refuse(self.id, result)
        else:
            self.guest.send(result)
            self.guest.listener.answered()


class Questions:
    """One session's queries. A seat has one heavy query at work at a time, so that however many
    it asks, another seat's waits for no more than one of them."""

    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime
        self._waiting: dict[str, deque[_Question]] = {}
        """For each seat that has one at work, those behind it."""

    def ask(self, guest: Guest, id: str, query: Request, asker: Asker) -> None:
        """Answers the guest, at once or from a worker thread, or else raises."""
        if not isinstance(query, Query | ServerQuery):
            raise Refusal("bad_query", "That line is a command. Send it in a command frame.")
        permit(asker.seat, query)
        self._runtime.counters.queries += 1
        question = _Question(guest, id, query, asker._replace(runtime=self._runtime))
        if not query.heavy:
            question.reply(question.work())
        elif guest.seat in self._waiting:
            self._waiting[guest.seat].append(question)
        else:
            self._waiting[guest.seat] = deque([question])
            self._next(guest.seat)

    def forget(self, guest: Guest) -> None:
        """Drops what a guest who has left was waiting to ask."""
        if waiting := self._waiting.get(guest.seat):
            self._waiting[guest.seat] = deque(each for each in waiting if each.guest is not guest)

    def _next(self, seat: str) -> None:
        if not self._waiting[seat]:
            del self._waiting[seat]
            return
        question = self._waiting[seat].popleft()

        def done(result: bytes | Exception) -> None:
            self._next(seat)
            question.reply(result)

        self._runtime.offload(question.work, done, pace="heavy")


def _answer(query: Query | ServerQuery, asker: Asker) -> dict[str, Any]:
    if isinstance(query, ServerQuery):
        return query.answer(asker)
    return query.answer(asker.state, asker.seat)
