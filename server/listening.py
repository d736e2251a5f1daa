"""Taking a port, and saying where others can reach it."""

import errno
import socket

from tabletale.domain.kernel.refusal import Refusal
from tabletale.protocol.links import base_url

_EVERYWHERE = ("", "0.0.0.0", "::")


def listen(host: str, port: int) -> socket.socket:
    """A listening socket, or a `Refusal` that says why there is none."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    both = host == "::" and socket.has_dualstack_ipv6()
    try:
        return socket.create_server((host, port), family=family, dualstack_ipv6=both)
    except (OSError, TypeError, UnicodeError) as error:
        match getattr(error, "errno", None):
            case errno.EADDRINUSE:
                why = f"Port {port} is in use; stop what is using it, or choose another --port."
            case errno.EACCES:
                why = f"This user may not open port {port}; choose a --port above 1023."
            case _:
                why = f"Cannot listen on {host!r}; give --host an address of this machine."
        raise Refusal("cannot_listen", why) from error


def shared_base(host: str, port: int) -> str:
    """The start of the links that people are given."""
    return base_url(socket.gethostname() if host in _EVERYWHERE else host, port)


def local_base(host: str, port: int) -> str:
    """Where a program on this machine finds the server."""
    if host in _EVERYWHERE:
        host = "::1" if ":" in host else "127.0.0.1"
    return base_url(host, port)
