"""Choosing the address for `serve --lan`, from lists of adapters as each system gives them."""

import pytest
from ifaddr import IP, Adapter

from tabletale.domain.kernel.refusal import Refusal
from tabletale.server.reach.lan import lan_addresses


def adapter(name, ip, driver=None):
    ips = [IP(("fe80::1", 0, 4), 64, name), IP(ip, 24, name)]
    return Adapter(name, driver or name, ips)


WIFI = adapter("WLAN", "10.0.0.23", "Intel(R) Wi-Fi 6 AX201 160MHz")
CABLE = adapter("Ethernet", "192.168.1.20", "Realtek PCIe GbE Family Controller")
WSL = adapter("vEthernet (WSL)", "172.22.16.1", "Hyper-V Virtual Ethernet Adapter")
NO_NETWORK = [
    adapter("Loopback Pseudo-Interface 1", "127.0.0.1", "Software Loopback Interface 1"),
    adapter("Ethernet 4", "169.254.10.7", "USB Ethernet"),
]
CLUTTER = [
    *NO_NETWORK,
    WSL,
    adapter("Ethernet 2", "192.168.56.1", "VirtualBox Host-Only Ethernet Adapter"),
    adapter("Ethernet 3", "10.8.0.6", "TAP-Windows Adapter V9"),
    adapter("Work", "10.20.0.4", "Cisco AnyConnect Secure Mobility Client Virtual Miniport"),
    adapter("Tailscale", "100.101.1.2", "Tailscale Tunnel"),
]
HOTSPOT = adapter("Local Area Connection* 2", "192.168.137.1", "Microsoft Wi-Fi Direct Virtual")
LINUX = {
    "docker0": "172.17.0.1",
    "virbr0": "192.168.122.1",
    "wg0": "10.9.0.2",
    "wlp2s0": "10.1.1.5",
}
MAC = {"bridge100": "192.168.64.1", "utun3": "10.8.0.2", "en0": "172.20.10.2"}


@pytest.mark.parametrize(
    ("adapters", "wanted"),
    [
        ([*CLUTTER, WIFI], ["10.0.0.23"]),
        ([*CLUTTER, CABLE], ["192.168.1.20"]),
        ([HOTSPOT, CABLE, WIFI], ["10.0.0.23", "192.168.1.20", "192.168.137.1"]),
        ([WSL, adapter("Wi-Fi", "198.51.100.7")], ["198.51.100.7"]),
        ([WSL, adapter("vEthernet (External)", "192.168.1.9")], ["192.168.1.9", "172.22.16.1"]),
        ([adapter(*each) for each in LINUX.items()], ["10.1.1.5"]),
        ([adapter(*each) for each in MAC.items()], ["172.20.10.2"]),
    ],
)
def test_the_likeliest_address_comes_first_and_virtual_ones_only_for_want_of_others(
    adapters, wanted
):
    for listed in (adapters, adapters[::-1]):
        assert [each.ip for each in lan_addresses(listed, None)] == wanted


def test_the_gm_may_choose_any_of_the_computers_addresses_and_no_other():
    assert [each.adapter for each in lan_addresses([*CLUTTER, WIFI], "100.101.1.2")] == [
        "Tailscale"
    ]
    with pytest.raises(Refusal, match=r"10.0.0.23 \(WLAN\)"):
        lan_addresses([WIFI], "10.0.0.24")


def test_a_computer_on_no_network_is_told_so():
    with pytest.raises(Refusal, match="on no network"):
        lan_addresses(NO_NETWORK, None)
