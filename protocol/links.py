"""Links: `http://HOST:PORT/s/SESSION#TOKEN` for a seat, `http://HOST:PORT/host#TOKEN` for the host.

The token is the fragment, which browsers never send, so it stays out of request logs. For the
same reason no message or repr here shows it.
"""

import re
from dataclasses import dataclass, field
from urllib.parse import quote, unquote, urlsplit

from tabletale.domain.kernel.refusal import Refusal

_SEAT_SHAPE = "http://HOST:PORT/s/SESSION#TOKEN"
_HOST_SHAPE = "http://HOST:PORT/host#TOKEN"
_SEAT_PATH = re.compile(r"(?P<prefix>.*)/s/(?P<session>[^/]+)/?")
_HOST_PATH = re.compile(r"(?P<prefix>.*)/host/?")


class BadLink(Refusal):
    def __init__(self, message: str) -> None:
        super().__init__("bad_link", message)


@dataclass(frozen=True)
class Link:
    """A way into one session; `str(link)` is what people pass around.

    `base` is the server's address with any path that a proxy adds: `https://example.org/rpg`.
    """

    base: str
    session: str
    token: str = field(repr=False)

    def __str__(self) -> str:
        return f"{self.base.rstrip('/')}/s/{_escape(self.session)}#{_escape(self.token)}"

    @property
    def socket_url(self) -> str:
        return f"{_socket_base(self.base)}/ws/{_escape(self.session)}"


@dataclass(frozen=True)
class HostLink:
    """The way into a server's host page and socket, which belong to no session."""

    base: str
    token: str = field(repr=False)

    def __str__(self) -> str:
        return f"{self.base.rstrip('/')}/host#{_escape(self.token)}"

    @property
    def socket_url(self) -> str:
        return f"{_socket_base(self.base)}/host"


@dataclass
class Bases:
    """How one server's links start. The two differ under `serve --lan` and `serve --share`."""

    own: str
    """For the host and the first GM, who sit at the server."""
    shared: str
    """For everyone else. A new tunnel changes it while the server runs, so keep no copy."""
    is_down: bool = False
    """Whether `shared` leads nowhere, because its tunnel has closed and the next is not open."""

    @classmethod
    def at(cls, base: str) -> "Bases":
        return cls(base, base)


def base_url(host: str, port: int, *, secure: bool = False) -> str:
    """The `base` of links to a server that is reached directly."""
    name = f"[{host}]" if ":" in host and not host.startswith("[") else host
    return f"{'https' if secure else 'http'}://{name}:{port}"


def parse_link(text: str) -> Link:
    """Read a link to a session, or raise `BadLink`."""
    origin, path, token = _split(text, _SEAT_SHAPE)
    if found := _SEAT_PATH.fullmatch(path):
        return Link(origin + found["prefix"], unquote(found["session"]), _token(token))
    if _HOST_PATH.fullmatch(path):
        raise BadLink(f"That is the host's link. A link to a session looks like {_SEAT_SHAPE}.")
    raise BadLink(f"That link names no session. A link looks like {_SEAT_SHAPE}.")


def parse_host_link(text: str) -> HostLink:
    """Read the host's link, or raise `BadLink`."""
    origin, path, token = _split(text, _HOST_SHAPE)
    if found := _HOST_PATH.fullmatch(path):
        return HostLink(origin + found["prefix"], _token(token))
    raise BadLink(f"That is not the host's link, which looks like {_HOST_SHAPE}.")


def _split(text: str, shape: str) -> tuple[str, str, str]:
    """The origin, path and fragment of a link, less the quotes that chat programs put round it."""
    text = text.strip().strip("<>\"'")
    if not text.isprintable() or " " in text:
        raise BadLink(f"A link has no spaces or control characters. It looks like {shape}.")
    try:
        parts = urlsplit(text)
        port = parts.port
        host = (parts.hostname or "").encode("idna")
    except ValueError:
        raise BadLink(f"That link's host or port cannot be read. It looks like {shape}.") from None
    if parts.scheme not in ("http", "https"):
        raise BadLink(f"A link starts with http:// or https://, as in {shape}.")
    if not host or port == 0:
        raise BadLink(f"That link names no server. A link looks like {shape}.")
    return f"{parts.scheme}://{parts.netloc}", parts.path, parts.fragment


def _token(fragment: str) -> str:
    if not fragment:
        raise BadLink("That link has lost its token, the part after #. Copy all of it, in quotes.")
    return unquote(fragment)


def _socket_base(base: str) -> str:
    return "ws" + base.rstrip("/").removeprefix("http")


def _escape(text: str) -> str:
    return quote(text, safe="")
