"""`tabletale serve`: the server, until it is told to stop."""

import sys
from contextlib import suppress
from ipaddress import IPv4Network, IPv6Network, ip_network
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal
from urllib.parse import urlsplit

import typer

from tabletale.cli.output import say, say_json, warn
from tabletale.cli.packs import shelf_from
from tabletale.cli.sessions import DB_HELP, say_links
from tabletale.domain.kernel.refusal import Refusal
from tabletale.server.ops.limits import DEFAULT_HOST, DEFAULT_PORT, Limits

if TYPE_CHECKING:
    from tabletale.data.packs.loader import Shelf
    from tabletale.server.app import Server

_SHOWN = 3
_BEGIN = (
    "Begin with this half-hour adventure. Open the GM's link, and send the invite\n"
    "to two to four players. Your notes, under GM, say what to do next."
)


def serve(
    db: Annotated[str | None, typer.Option(envvar="TABLETALE_DB", help=DB_HELP)] = None,
    pack: Annotated[
        list[Path] | None,
        typer.Option(help="Make a session with this pack, unless one has its name. May repeat."),
    ] = None,
    host: Annotated[
        str,
        typer.Option(
            envvar="TABLETALE_HOST", help="The address to listen on. 0.0.0.0 lets others in."
        ),
    ] = DEFAULT_HOST,
    port: Annotated[
        int, typer.Option(envvar="TABLETALE_PORT", min=0, max=65535, help="0 takes a free port.")
    ] = DEFAULT_PORT,
    public_url: Annotated[
        str | None,
        typer.Option(
            envvar="TABLETALE_PUBLIC_URL", help="The start of links, if players come another way."
        ),
    ] = None,
    trust_proxy: Annotated[
        list[str] | None,
        typer.Option(
            envvar="TABLETALE_TRUST_PROXY",
            metavar="ADDRESS",
            help="Believe the X-Forwarded-For of this address or network. May repeat.",
        ),
    ] = None,
    advertise: Annotated[
        str | None,
        typer.Option(
            envvar="TABLETALE_ADVERTISE",
            metavar="URL",
            help="On PostgreSQL, where the other servers reach this one, if not at its own "
            "host and port.",
        ),
    ] = None,
    lease: Annotated[
        int,
        typer.Option(
            envvar="TABLETALE_LEASE",
            min=1,
            max=600,
            metavar="SECONDS",
            help="On PostgreSQL, how long a silent server keeps its sessions.",
        ),
    ] = int(Limits.lease_seconds),
    tls_cert: Annotated[
        Path | None,
        typer.Option(envvar="TABLETALE_TLS_CERT", help="Serve HTTPS with this PEM certificate."),
    ] = None,
    tls_key: Annotated[
        Path | None,
        typer.Option(envvar="TABLETALE_TLS_KEY", help="Its key, if that is in another file."),
    ] = None,
    rate_limit: Annotated[
        int,
        typer.Option(
            envvar="TABLETALE_RATE_LIMIT",
            min=0,
            help="Commands a second for each seat. 0 lifts that limit, and those on the joins "
            "and connections of one address.",
        ),
    ] = Limits.rate,
    metrics_token: Annotated[
        str | None,
        typer.Option(
            envvar="TABLETALE_METRICS_TOKEN",
            help="Serve /metrics to whoever sends this bearer token, and to nobody else.",
        ),
    ] = None,
    log_level: Annotated[
        Literal["info", "warning", "error"],
        typer.Option(envvar="TABLETALE_LOG_LEVEL", help="info adds each session and socket."),
    ] = "warning",
    log_format: Annotated[
        Literal["text", "json"],
        typer.Option(envvar="TABLETALE_LOG_FORMAT", help="Of the log, on standard error."),
    ] = "text",
    as_json: Annotated[
        bool,
        typer.Option("--json", envvar="TABLETALE_JSON", help="Print one JSON object when ready."),
    ] = False,
) -> None:
    """Serve every session in the database, and print the links."""
    import asyncio

    from tabletale.client.web.pages import page_files
    from tabletale.server.app import serving
    from tabletale.server.net.http import File
    from tabletale.server.net.listener import read_certificate
    from tabletale.server.ops.logs import start_logging
    from tabletale.server.ops.process import fastest_loop, stop_signal, tune_process

    start_logging(log_level, as_json=log_format == "json")
    tune_process()
    base = None if public_url is None else _checked_url("--public-url", public_url)
    address = None if advertise is None else _checked_url("--advertise", advertise)
    proxies = tuple(map(_checked_network, trust_proxy or ()))
    if tls_key and not tls_cert:
        raise Refusal("bad_certificate", "--tls-key needs --tls-cert as well.")
    tls = read_certificate(tls_cert, tls_key) if tls_cert else None
    shelves = [shelf_from(None, pack)] if pack else []
    files = {path: File(*file) for path, file in page_files().items()}

    async def run() -> None:
        stop = stop_signal()
        limits = Limits(rate=rate_limit, lease_seconds=lease, proxies=proxies)
        async with serving(
            db,
            host,
            port,
            limits=limits,
            files=files,
            public_url=base,
            metrics_token=metrics_token,
            tls=tls,
            advertise=address,
        ) as server:
            # Popped, so that its pictures are not kept in memory while the server runs.
            first = await _session_for(server, shelves.pop()) if shelves else ""
            await _announce(server, db, first, as_json)
            await stop.wait()

    with asyncio.Runner(loop_factory=fastest_loop) as runner:
        runner.run(run())


def _checked_url(option: str, url: str) -> str:
    try:
        parts = urlsplit(url)
        _ = parts.port  # Reading it checks it.
        if parts.scheme in ("http", "https") and parts.hostname and not set(url) & set("?# "):
            return url.rstrip("/")
    except ValueError:
        pass
    raise Refusal("bad_url", f"{option} takes an address such as https://example.org:8765.")


def _checked_network(text: str) -> IPv4Network | IPv6Network:
    try:
        return ip_network(text, strict=False)
    except ValueError:
        message = f"--trust-proxy takes an address or a network such as 10.0.0.0/24, not {text!r}."
        raise Refusal("bad_option", message) from None


async def _session_for(server: "Server", shelf: "Shelf") -> str:
    """The session that has the last pack's name for its title. It is made if there is none."""
    from tabletale.data.store.failures import SessionExists
    from tabletale.server.host.operations.listing import ListSessions
    from tabletale.server.host.operations.new import UNTITLED, New
    from tabletale.server.log.opening import first_session_id

    title = shelf.packs[-1].name if shelf.packs[1:] else UNTITLED
    for known in (await server.ask(ListSessions()))["sessions"]:
        if known["title"] == title:
            warn(f"{title} has a session already. To bring in changes, /load the pack there.")
            return str(known["session"])
    id = first_session_id(server.host_link.token, title)
    with suppress(SessionExists):  # A server that started at the same time has made it.
        await New(title=title).make(server.hosting, shelf, id)
    return id


async def _announce(server: "Server", db: str | None, first: str, as_json: bool) -> None:
    from tabletale.data.adventures import FIRST, adventure_folder
    from tabletale.data.store.location import describe
    from tabletale.server.host.operations.listing import ListSessions, SessionLinks

    adventure = ""
    if not (known := (await server.ask(ListSessions()))["sessions"]):
        known = [{"session": await _session_for(server, shelf_from(None, None))}]
        if not as_json:  # A script gets only the empty session.
            adventure = await _session_for(server, shelf_from(None, [adventure_folder(FIRST)]))
            known.insert(0, {"session": adventure})
    known.sort(key=lambda each: each["session"] != first)
    shown = [await server.ask(SessionLinks(each["session"])) for each in known[:_SHOWN]]
    if as_json:
        host_link = str(server.host_link)
        say_json({"url": server.base, "port": server.port, "host": host_link, "sessions": shown})
    else:
        say(f"Serving {describe(db)} at {server.base}")
        for session in shown:
            say()
            if adventure:
                say(_BEGIN if session["session"] == adventure else "Or begin with an empty table:")
            say_links(session)
        if more := len(known) - len(shown):
            say(f"\n`tabletale sessions --links` shows {more:,} more.")
        say(f"\nHost link, to make and list sessions: {server.host_link}")
        say("Press Ctrl-C to stop. Every move is already saved.")
    sys.stdout.flush()
