"""Serves the host's connection, at `/host`."""

from websockets.exceptions import ConnectionClosed

from tabletale.domain.kernel.refusal import Refusal
from tabletale.protocol.codecs import Frame
from tabletale.protocol.frames import BadFrame, refused_frame, result_frame
from tabletale.server.host.context import JobContext
from tabletale.server.host.operation import Hosting, read_operation
from tabletale.server.log.tokens import is_token
from tabletale.server.net.admission import Admission
from tabletale.server.net.connection import Connection
from tabletale.server.ops.refusals import refusal_for
from tabletale.server.session.connection import read_request_frame


async def serve_host(
    connection: Connection, hosting: Hosting, token: str, admission: Admission
) -> None:
    """Runs the host's operations, one after another, until the connection closes."""
    context = JobContext(lambda: connection.is_open)
    try:
        if not is_token((await connection.hello()).token, token):
            wrong = Refusal("bad_token", "That is not the host link that this server printed.")
            raise admission.guessed(connection.address, wrong)
        connection.allow_uploads(True)
        reply: Frame = {"type": "welcome", "role": "host"}
        while True:
            connection.send(connection.codec.encode(reply))
            connection.answered()
            reply = await _reply_to(await connection.receive(), connection, context, hosting)
    except Refusal as refusal:
        connection.reject(refusal)
    except ConnectionClosed:
        pass
    finally:
        context.close()


async def _reply_to(
    data: bytes, connection: Connection, context: JobContext, hosting: Hosting
) -> Frame:
    try:
        frame = read_request_frame(data, connection.codec)
    except BadFrame as refusal:
        return refused_frame(refusal.id, refusal)
    progress = {"type": "progress", "id": frame.id}
    context.report = lambda done, total: connection.send(
        connection.codec.encode(progress | {"done": done, "total": total})
    )
    try:
        return result_frame(frame.id, await read_operation(frame.body).run_in(context, hosting))
    except Exception as error:
        return refused_frame(frame.id, refusal_for(error, "an operation of the host's"))
