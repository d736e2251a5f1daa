"""The server's end of the host's socket."""

from websockets.exceptions import ConnectionClosed

from tabletale.domain.kernel.refusal import Refusal
from tabletale.protocol.codecs import Frame
from tabletale.protocol.frames import BadFrame, Hello, read_frame, refused_frame, result_frame
from tabletale.server.faults import refusal_for
from tabletale.server.gate import Gate
from tabletale.server.host.operation import Hosting, read_operation
from tabletale.server.host.visit import Visit
from tabletale.server.sockets import Socket
from tabletale.server.tokens import is_token


async def attend(link: Socket, hosting: Hosting, token: str, gate: Gate) -> None:
    """Runs the host's operations, one after another, until the socket closes."""
    visit = Visit(lambda: link.is_open)
    try:
        if not is_token((await link.hello()).token, token):
            wrong = Refusal("bad_token", "That is not the host link that this server printed.")
            raise gate.guessed(link.address, wrong)
        link.take_uploads(True)
        reply: Frame = {"type": "welcome", "role": "host"}
        while True:
            link.send(link.codec.encode(reply))
            link.answered()
            reply = await _reply_to(await link.receive(), link, visit, hosting)
    except Refusal as refusal:
        link.turn_away(refusal)
    except ConnectionClosed:
        pass
    finally:
        visit.close()


async def _reply_to(data: bytes, link: Socket, visit: Visit, hosting: Hosting) -> Frame:
    try:
        frame = read_frame(data, link.codec)
        if isinstance(frame, Hello):
            raise BadFrame("This socket has said hello already. Send a command or a query.")
    except BadFrame as refusal:
        return refused_frame(refusal.id, refusal)
    progress = {"type": "progress", "id": frame.id}
    visit.report = lambda done, total: link.send(
        link.codec.encode(progress | {"done": done, "total": total})
    )
    try:
        return result_frame(frame.id, await read_operation(frame.body).run_in(visit, hosting))
    except Exception as error:
        return refused_frame(frame.id, refusal_for(error, "an operation of the host's"))
