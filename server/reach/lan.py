"""Which of this computer's addresses a phone on the same Wi-Fi can reach.

It is judged from the list of adapters alone, and nothing is sent. The default route would be a
worse guide: a VPN takes it, and a network without the internet has none.
"""

import re
from collections.abc import Iterable
from ipaddress import IPv4Address, IPv4Network
from typing import NamedTuple

import ifaddr

from tabletale.domain.kernel.refusal import Refusal

# Windows describes an adapter by its driver. Linux and macOS give only a short name.
_VIRTUAL = re.compile(
    r"hyper-v|vethernet|\bwsl|virtualbox|vmware|parallels|docker|bluetooth|loopback"
    r"|vpn|tunnel|wireguard|wintun|\btap\b|tailscale|zerotier|hamachi|nordlynx|\bwarp\b"
    r"|anyconnect|pangp|fortinet"
    r"|^(br-|veth|virbr|vboxnet|vmnet|vnic|lx[cd]br|cni|podman|bridge|u?tun|tap|wg|zt|ppp|ipsec)",
    re.IGNORECASE,
)
_HOTSPOT = re.compile(r"wi-fi direct", re.IGNORECASE)
_WIRELESS = re.compile(r"wi-?fi|wireless|wlan|802\.11|^wl|^en0$", re.IGNORECASE)
_HOME_NETWORKS = tuple(map(IPv4Network, ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")))


class LanAddress(NamedTuple):
    ip: str
    adapter: str
    """Its name in the system's network settings."""
    is_virtual: bool
    """A VPN's or a virtual machine's, which a phone in the room is unlikely to reach."""


def lan_addresses(adapters: Iterable[ifaddr.Adapter], chosen: str | None) -> list[LanAddress]:
    """The address for links, and then the others that are worth a try."""
    found = [address for _, address in sorted(_ranked(adapters))]
    if not found:
        message = "This computer is on no network. Join your players' Wi-Fi, and try again."
        raise Refusal("no_network", message)
    if chosen is None:
        return [each for each in found if not each.is_virtual] or found
    if ours := [each for each in found if each.ip == chosen.strip()]:
        return ours[:1]
    known = ", ".join(f"{each.ip} ({each.adapter})" for each in found)
    raise Refusal("bad_option", f"--lan-address takes one of this computer's addresses: {known}.")


def _ranked(adapters: Iterable[ifaddr.Adapter]) -> Iterable[tuple[tuple[int, ...], LanAddress]]:
    for adapter in adapters:
        for each in adapter.ips:
            if not isinstance(each.ip, str):  # IPv6, which makes a link that nobody can type.
                continue
            ip = IPv4Address(each.ip)
            if ip.is_loopback or ip.is_link_local or ip.is_unspecified:
                continue
            names = (each.nice_name, adapter.nice_name)
            is_virtual = any(map(_VIRTUAL.search, names))
            rank = (
                is_virtual,
                any(map(_HOTSPOT.search, names)),
                not any(map(_WIRELESS.search, names)),
                [*(ip in network for network in _HOME_NETWORKS), True].index(True),
            )
            yield rank, LanAddress(each.ip, each.nice_name, is_virtual)
