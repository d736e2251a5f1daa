"""Admission control: the limits on each address's connections, joins and wrong tokens."""

import logging
from collections import Counter, OrderedDict
from collections.abc import Callable
from ipaddress import IPv6Address, IPv6Network, ip_address

from websockets.http11 import Request

from tabletale.domain.kernel.refusal import Refusal
from tabletale.server.ops.limits import Limits, RateLimiter

FORWARDED_FOR = "X-Forwarded-For"
REMEMBERED = 10_000
"""How many addresses have a rate limiter. The least recently used is dropped first."""

log = logging.getLogger(__name__)


def address_of(ip: str) -> str:
    """One IPv6 customer has a whole /64 to choose from, so that counts as one address."""
    address = ip_address(ip.partition("%")[0])
    if isinstance(address, IPv6Address) and not address.is_loopback:
        return str(address.ipv4_mapped or IPv6Network((address, 64), strict=False))
    return str(address)


class _PerAddress:
    """A rate limiter for each address."""

    def __init__(self, rate: int, burst: int) -> None:
        self._rate, self._burst = rate, burst
        self._kept: OrderedDict[str, RateLimiter] = OrderedDict()

    def spend(self, address: str, now: int) -> bool:
        limiter = self._kept.pop(address, None) or RateLimiter(self._rate, self._burst)
        self._kept[address] = limiter
        if len(self._kept) > REMEMBERED:
            self._kept.popitem(last=False)
        return limiter.spend(now)

    def is_spent(self, address: str, now: int) -> bool:
        return address in self._kept and self._kept[address].is_spent(now)


class Admission:
    def __init__(self, limits: Limits, now: Callable[[], int]) -> None:
        self.connections = 0
        self._limits = limits
        self._now = now
        self._open: Counter[str] = Counter()
        self._joins = _PerAddress(1 if limits.rate else 0, limits.joins_per_address)
        self._guesses = _PerAddress(1, limits.wrong_tokens)

    def connect(self, address: str) -> Refusal | None:
        """Counts a connection until `disconnect`, or else says why there is no room for it."""
        limits = self._limits
        if self.connections >= limits.connections:
            why = f"This server has its {limits.connections:,} connections."
        elif limits.rate and self._open[address] >= limits.connections_per_address:
            why = f"Your address has {limits.connections_per_address:,} connections open."
        else:
            self.connections += 1
            self._open[address] += 1
            return None
        log.warning("Too many connections", extra={"address": address})
        return Refusal("rate_limited", f"{why} Try again when one has closed.")

    def disconnect(self, address: str) -> None:
        self.connections -= 1
        self._open[address] -= 1
        if not self._open[address]:
            del self._open[address]

    def is_proxy(self, ip: str) -> bool:
        address = ip_address(ip.partition("%")[0])
        address = getattr(address, "ipv4_mapped", None) or address
        return any(address in network for network in self._limits.proxies)

    def forwarded_client(self, request: Request) -> str | None:
        """The address that a trusted proxy's request names, if it names one.

        Each proxy appends to the list, so a client can forge all that precedes our proxies' part.
        """
        hops = [hop.strip() for hop in ",".join(request.headers.get_all(FORWARDED_FOR)).split(",")]
        try:
            return address_of(next((ip for ip in reversed(hops) if not self.is_proxy(ip)), hops[0]))
        except ValueError:
            return None

    def join(self, address: str) -> None:
        """Counts an attempt to take a new seat or ask for an old one, or refuses it."""
        if not self._joins.spend(address, self._now()):
            log.warning("Too many joins", extra={"address": address})
            raise Refusal("rate_limited", "Too many have joined from your address. Wait a moment.")

    def guessed(self, address: str, refusal: Refusal) -> Refusal:
        """Counts a wrong token or session id. Gives `refusal`, or past the limit, another."""
        if self._guesses.spend(address, self._now()):
            return refusal
        log.warning("Too many wrong tokens", extra={"address": address})
        return _guessing()

    def look_up(self, address: str) -> None:
        """Refuses to read the database for an address that keeps guessing.

        A right token for a session in memory is never refused: a whole table can share an address
        with the guesser, and a token is too long to be found by trying.
        """
        if self._guesses.is_spent(address, self._now()):
            raise _guessing()


def _guessing() -> Refusal:
    return Refusal("rate_limited", "Too many wrong links came from your address. Wait a moment.")
