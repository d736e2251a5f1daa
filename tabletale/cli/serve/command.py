"""The options of `tabletale serve`, and the server that they describe."""

from ipaddress import ip_network
from pathlib import Path
from typing import Annotated, Literal

import typer

from tabletale.cli.packs import shelf_from
from tabletale.cli.serve.options import check_one_way_in, checked_network, checked_url
from tabletale.cli.sessions import DB_HELP
from tabletale.domain.kernel.refusal import Refusal
from tabletale.server.ops.limits import DEFAULT_HOST, DEFAULT_PORT, Limits


def serve(
    lan: Annotated[
        bool, typer.Option("--lan", envvar="TABLETALE_LAN", help="Let in players on your Wi-Fi.")
    ] = False,
    share: Annotated[
        bool,
        typer.Option(
            "--share",
            envvar="TABLETALE_SHARE",
            help="Let in players anywhere, through Cloudflare's free program cloudflared.",
        ),
    ] = False,
    lan_address: Annotated[
        str | None,
        typer.Option(
            envvar="TABLETALE_LAN_ADDRESS",
            metavar="ADDRESS",
            help="Like --lan, with this address of the computer in the links.",
        ),
    ] = None,
    browse: Annotated[
        bool | None,
        typer.Option(
            "--open/--no-open",
            envvar="TABLETALE_OPEN",
            help="Open the host page in your browser. By default, if you are at a desktop.",
            show_default=False,
        ),
    ] = None,
    db: Annotated[str | None, typer.Option(envvar="TABLETALE_DB", help=DB_HELP)] = None,
    pack: Annotated[
        list[Path] | None,
        typer.Option(help="Make a session with this pack, unless one has its name. May repeat."),
    ] = None,
    host: Annotated[
        str | None,
        typer.Option(
            envvar="TABLETALE_HOST", help=f"The address to listen on, if not {DEFAULT_HOST}."
        ),
    ] = None,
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

    import ifaddr

    from tabletale.cli.serve.running import Run
    from tabletale.client.web.pages import page_files
    from tabletale.data.store.location import shared_address
    from tabletale.server.app import serving
    from tabletale.server.net.http import File
    from tabletale.server.net.listener import read_certificate
    from tabletale.server.ops.logs import start_logging
    from tabletale.server.ops.process import fastest_loop, tune_process
    from tabletale.server.reach.cloudflared import find_cloudflared
    from tabletale.server.reach.lan import lan_addresses

    start_logging(log_level, as_json=log_format == "json")
    tune_process()
    lan = lan or lan_address is not None
    by_hand = {
        "--host": host,
        "--public-url": public_url,
        "--tls-cert": tls_cert,
        "a PostgreSQL --db": shared_address(db),
    }
    check_one_way_in(lan, share, by_hand)
    if browse and as_json:
        raise Refusal("bad_option", "--json is for programs, so it cannot go with --open.")
    if tls_key and not tls_cert:
        raise Refusal("bad_certificate", "--tls-key needs --tls-cert as well.")
    proxies = tuple(map(checked_network, trust_proxy or ()))
    if share:  # cloudflared connects from loopback, and names each player in X-Forwarded-For.
        proxies += (ip_network(DEFAULT_HOST),)
    addresses = lan_addresses(ifaddr.get_adapters(), lan_address) if lan else []
    server = serving(
        db,
        "0.0.0.0" if lan else DEFAULT_HOST if host is None else host,
        port,
        limits=Limits(rate=rate_limit, lease_seconds=lease, proxies=proxies),
        files={path: File(*file) for path, file in page_files().items()},
        public_url=None if public_url is None else checked_url("--public-url", public_url),
        metrics_token=metrics_token,
        tls=read_certificate(tls_cert, tls_key) if tls_cert else None,
        advertise=None if advertise is None else checked_url("--advertise", advertise),
        lan_address=addresses[0].ip if lan else None,
        tunnelled=share,
    )
    cloudflared = find_cloudflared() if share else None
    shelves = [shelf_from(None, pack)] if pack else []
    run = Run(db, shelves, addresses, cloudflared, browse, as_json)
    with asyncio.Runner(loop_factory=fastest_loop) as runner:
        runner.run(run.until_stopped(server))
