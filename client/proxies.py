"""Which proxy, if any, the environment or the system's settings give for an address."""

import ipaddress
from urllib.parse import urlsplit
from urllib.request import getproxies, proxy_bypass

from websockets.exceptions import InvalidProxy
from websockets.proxy import get_proxy, parse_proxy
from websockets.uri import parse_uri


def proxy_for(url: str) -> str | None:
    """As the library chooses, and else ALL_PROXY, which is the usual way to name a SOCKS proxy."""
    uri = parse_uri(url)
    if is_loopback(url) or proxy_bypass(f"{uri.host}:{uri.port}"):
        return None
    if not (proxy := get_proxy(uri) or getproxies().get("all")):
        return None
    scheme, _, address = proxy.rpartition("://")
    # The settings of Windows and GNOME give no version of SOCKS, and people often give no scheme.
    proxy = {"socks": "socks5h", "": "http"}.get(scheme, scheme) + f"://{address}"
    try:
        parse_proxy(proxy)
    except ValueError as error:
        raise InvalidProxy(proxy, "it should look like socks5://host:1080") from error
    return proxy


def is_loopback(url: str) -> bool:
    """Whether this address is the machine itself, which a proxy would take to mean the proxy."""
    host = (urlsplit(url).hostname or "").removesuffix(".")
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")
    address = getattr(address, "ipv4_mapped", None) or address
    return address.is_loopback or address.is_unspecified
