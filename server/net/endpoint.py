"""Checks a connection's hello, and attaches it to its session."""

import logging
from functools import partial

from websockets.exceptions import ConnectionClosed

from tabletale.data.store.records import INVITE
from tabletale.domain.kernel.refusal import Refusal
from tabletale.protocol.frames import Hello
from tabletale.server.net.admission import Admission
from tabletale.server.net.connection import Connection
from tabletale.server.ops.refusals import bad_token, refusal_for
from tabletale.server.session.live import LiveSession
from tabletale.server.session.sessions import PutAway, Sessions

log = logging.getLogger(__name__)


async def serve_session(
    connection: Connection, id: str, sessions: Sessions, admission: Admission
) -> None:
    """Returns once the connection is attached to the session `id`, or has been refused."""
    try:
        hello = await connection.hello()
        session = await authenticate(hello, id, connection.address, sessions, admission)
    except ConnectionClosed:
        return
    except Exception as error:
        connection.reject(refusal_for(error, "loading a session", session=id))
        return
    attach(connection, hello, session)


async def authenticate(
    hello: Hello, id: str, address: str, sessions: Sessions, admission: Admission
) -> LiveSession:
    """The session that this hello's token opens, or a `Refusal`."""
    if id not in sessions:
        admission.look_up(address)
    try:
        session = await sessions.get(id)
    except Refusal as refusal:
        if isinstance(refusal, PutAway) and refusal.tokens.holder(hello.token):
            raise refusal.reason from None
        if refusal.code == "unknown_session":
            raise admission.guessed(address, refusal) from None
        raise
    holder = session.tokens.holder(hello.token)
    if holder is None:
        raise admission.guessed(address, bad_token())
    if (
        holder == INVITE
        and (hello.name or hello.seat)
        and not session.tokens.joined_with(hello.join)
    ):
        admission.join(address)
    return session


def attach(connection: Connection, hello: Hello, session: LiveSession) -> None:
    attached = session.connect(connection, hello, connection.address)
    fields = {"session": session.id, "address": connection.address}
    log.info("Connection opened", extra=fields)

    def detach() -> None:
        session.disconnect(attached)
        log.info("Connection closed", extra={**fields, "seat": attached.seat})

    connection.subscribe(partial(session.receive, attached), detach)
