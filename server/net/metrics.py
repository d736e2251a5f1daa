"""`/metrics`: the counters in Prometheus's format, for this machine or the holder of a token."""

from collections.abc import Iterator
from http import HTTPStatus
from ipaddress import ip_address

from prometheus_client import CollectorRegistry, ProcessCollector, generate_latest
from prometheus_client.core import (
    CounterMetricFamily,
    GaugeMetricFamily,
    HistogramMetricFamily,
    Metric,
)
from prometheus_client.registry import Collector
from websockets.http11 import Request, Response

from tabletale.server.log.tokens import is_token
from tabletale.server.net.admission import Admission
from tabletale.server.net.http import File, response
from tabletale.server.ops.counters import Counters
from tabletale.server.session.sessions import Sessions

PATH = "/metrics"

_BUCKETS_MS = (1, 2, 5, 10, 25, 50, 100, 250, 1000, 5000)
_LOCAL_NAMES = ("localhost", "127.0.0.1", "[::1]")
_PROXY_HEADERS = ("Forwarded", "X-Forwarded-For", "X-Real-IP", "Via")
_PRIVATE = "Metrics are private. Set --metrics-token, and send it as Authorization: Bearer.\n"


class Metrics(Collector):
    """With a `token`, only its holder may read. Without, this machine may, unless `proxied`."""

    def __init__(
        self,
        counters: Counters,
        sessions: Sessions,
        admission: Admission,
        token: str | None,
        *,
        proxied: bool,
    ) -> None:
        self._counters = counters
        self._sessions = sessions
        self._admission = admission
        self._token = token
        self._proxied = proxied
        self._registry = CollectorRegistry()
        self._registry.register(self)
        ProcessCollector(registry=self._registry)

    def respond(self, address: str, request: Request) -> Response:
        if not self._may_read(address, request):
            return response(request, HTTPStatus.FORBIDDEN, File(_PRIVATE.encode()))
        metrics = File(generate_latest(self._registry), "text/plain; version=0.0.4; charset=utf-8")
        return response(request, HTTPStatus.OK, metrics)

    def _may_read(self, address: str, request: Request) -> bool:
        if self._token:
            given = "".join(request.headers.get_all("Authorization")).encode(errors="replace")
            return is_token(given.decode(), f"Bearer {self._token}")
        # A proxy on this machine connects from loopback too, on behalf of anyone.
        host = "".join(request.headers.get_all("Host"))
        return (
            not self._proxied
            and ip_address(address.partition("/")[0]).is_loopback
            and (host in _LOCAL_NAMES or host.rpartition(":")[0] in _LOCAL_NAMES)
            and not any(name in request.headers for name in _PROXY_HEADERS)
        )

    def collect(self) -> Iterator[Metric]:
        counters = self._counters
        entries = sum(counters.commit_ms.values())
        for name, meaning, now in (
            ("sessions", "Sessions in memory.", len(self._sessions)),
            ("connections", "Open connections.", self._admission.connections),
        ):
            yield GaugeMetricFamily(f"tabletale_{name}", meaning, now)
        for name, meaning, total in (
            ("entries", "Commands and joins that were stored.", entries),
            ("retries", "Commands that came again and got their first answer.", counters.retries),
            ("queries", "Queries that were asked.", counters.queries),
            ("slow_readers", "Connections cut off for not reading.", counters.slow_readers),
            ("passed_on", "Connections forwarded to another server.", counters.forwarded),
            ("lost_leases", "Times that this server's lease ran out.", counters.lost_leases),
        ):
            yield CounterMetricFamily(f"tabletale_{name}", meaning, total)
        refusals = CounterMetricFamily("tabletale_refusals", "Refusals, by code.", labels=["code"])
        for code, total in sorted(counters.refusals.items()):
            refusals.add_metric([code], total)
        yield refusals
        times = counters.commit_ms.items()
        buckets = [(str(b / 1000), sum(n for ms, n in times if ms <= b)) for b in _BUCKETS_MS]
        yield HistogramMetricFamily(
            "tabletale_commit_seconds",
            "From the start of a command's decision until it is on disk.",
            [*buckets, ("+Inf", entries)],
            sum(ms * n for ms, n in times) / 1000,
        )
