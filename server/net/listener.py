"""The listening socket, its TLS certificate, and the URLs that reach it."""

import asyncio
import errno
import socket
import ssl
from pathlib import Path
from typing import Any

from tabletale.domain.kernel.refusal import Refusal
from tabletale.protocol.links import base_url
from tabletale.server.net.handshake import Handshake, Router
from tabletale.server.net.peers import Peers

_EVERYWHERE = ("", "0.0.0.0", "::")
_FAR_PORT = 28765


class _Listener(socket.socket):
    def accept(self) -> tuple[socket.socket, Any]:
        """Windows reports a client that has left already by errors that asyncio takes for faults,
        and logs with a traceback. It passes over this one."""
        try:
            return super().accept()
        except OSError as error:
            if error.errno in (errno.ECONNRESET, errno.ENOTCONN):
                raise ConnectionAbortedError from error
            raise


def listen(host: str, port: int) -> socket.socket:
    """A listening socket, or a `Refusal` that says why there is none."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    both = host == "::" and socket.has_dualstack_ipv6()
    try:
        made = socket.create_server((host, port), family=family, dualstack_ipv6=both)
        return _Listener(fileno=made.detach())
    except (OSError, TypeError, UnicodeError) as error:
        match getattr(error, "errno", None):
            case errno.EADDRINUSE:
                why = f"Port {port} is in use; stop what is using it, or add --port {port + 1}."
            case errno.EACCES if port > 1023:  # Windows keeps runs of a hundred for Hyper-V.
                why = f"This computer keeps port {port} for itself; add --port {_FAR_PORT}."
            case errno.EACCES:
                why = f"This user may not open port {port}; choose a --port above 1023."
            case _:
                why = f"Cannot listen on {host!r}; give --host an address of this machine."
        raise Refusal("cannot_listen", why) from error


async def accept(
    listener: socket.socket, tls: ssl.SSLContext | None, peers: Peers, route: Router
) -> asyncio.Server:
    """Serves the sockets that come to `listener`, until the result is closed."""
    seconds = peers.limits.hello_seconds if tls else None
    return await asyncio.get_running_loop().create_server(
        lambda: Handshake(peers, route),
        sock=listener,
        backlog=1024,
        ssl=tls,
        ssl_handshake_timeout=seconds,
        ssl_shutdown_timeout=seconds,
    )


def read_certificate(certificate: Path, key: Path | None) -> ssl.SSLContext:
    """Without a `key`, the certificate's own file holds it."""
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    for path in filter(None, (certificate, key)):
        if not path.is_file():
            raise Refusal("bad_certificate", f"There is no file {path}.")
    try:
        context.load_cert_chain(certificate, key, password=bytes)
    except ssl.SSLError as error:
        why = "--tls-cert and --tls-key need a PEM certificate and its own key, with no password."
        raise Refusal("bad_certificate", why) from error
    except OSError as error:
        why = f"The certificate or its key cannot be read: {error.strerror}."
        raise Refusal("bad_certificate", why) from error
    return context


def shared_base(host: str, port: int, *, secure: bool = False) -> str:
    """The start of the links that people are given."""
    return base_url(socket.gethostname() if host in _EVERYWHERE else host, port, secure=secure)


def local_base(host: str, port: int) -> str:
    """Where a program on this machine finds the server."""
    if host in _EVERYWHERE:
        host = "::1" if ":" in host else "127.0.0.1"
    return base_url(host, port)
