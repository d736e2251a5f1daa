"""Checks on the options of `serve`, made before anything is opened."""

from collections.abc import Mapping
from ipaddress import IPv4Network, IPv6Network, ip_network
from urllib.parse import urlsplit

from tabletale.domain.kernel.refusal import Refusal


def checked_url(option: str, url: str) -> str:
    try:
        parts = urlsplit(url)
        _ = parts.port  # Reading it checks it.
        if parts.scheme in ("http", "https") and parts.hostname and not set(url) & set("?# "):
            return url.rstrip("/")
    except ValueError:
        pass
    raise Refusal("bad_url", f"{option} takes an address such as https://example.org:8765.")


def checked_network(text: str) -> IPv4Network | IPv6Network:
    try:
        return ip_network(text, strict=False)
    except ValueError:
        message = f"--trust-proxy takes an address or a network such as 10.0.0.0/24, not {text!r}."
        raise Refusal("bad_option", message) from None


def check_one_way_in(lan: bool, share: bool, by_hand: Mapping[str, object]) -> None:
    """`by_hand` has the value of each option that does a part of what those two do."""
    if lan and share:
        message = "Choose --lan or --share, not both. --share serves players in the room too."
        raise Refusal("bad_option", message)
    given = [option for option, value in by_hand.items() if value is not None]
    if given and (lan or share):
        flag = "--lan" if lan else "--share"
        message = f"{flag} sets the address by itself, so it cannot go with {given[0]}."
        raise Refusal("bad_option", f"{message} Leave one of them out.")
