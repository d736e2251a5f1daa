"""Dialling where a proxy is set. The proxy and the server are both on loopback."""

import asyncio
import os

import pytest

from tabletale.client import Disconnected
from tabletale.client.proxies import proxy_for


@pytest.fixture(autouse=True)
def _no_proxy_of_this_machine(monkeypatch):
    for name in list(os.environ):
        if name.lower().endswith("_proxy"):
            monkeypatch.delenv(name)


@pytest.fixture
async def socks(table):
    """A SOCKS5 proxy that leads every name to the table, and lists the names that it was asked."""

    async def copy(reader, writer):
        while data := await reader.read(2**16):
            writer.write(data)
        writer.close()

    async def serve(reader, writer):
        await reader.readexactly((await reader.readexactly(2))[1])
        writer.write(b"\5\0")
        name = await reader.readexactly((await reader.readexactly(5))[4] + 2)
        server.asked.append(name[:-2].decode())
        writer.write(b"\5\0\0\1" + bytes(6))
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", table.server.port)
        await asyncio.gather(copy(reader, far_writer), copy(far_reader, writer))

    server = await asyncio.start_server(serve, "127.0.0.1", 0)
    server.asked, server.address = [], f"127.0.0.1:{server.sockets[0].getsockname()[1]}"
    yield server
    server.close()


def far_link(table):
    return table.made["links"]["gm"].replace("127.0.0.1", "table.invalid")


@pytest.mark.parametrize(("name", "scheme"), [("https_proxy", "socks5h"), ("ALL_PROXY", "socks")])
async def test_a_socks_proxy_carries_all_but_loopback(socks, sit, table, monkeypatch, name, scheme):
    monkeypatch.setenv(name, f"{scheme}://{socks.address}")
    for link in "gm", far_link(table):
        assert (await (await sit(link)).send("say hello")).seq
    assert socks.asked == ["table.invalid"]


async def test_a_proxy_that_fails_is_named_without_its_password(socks, sit, table, monkeypatch):
    socks.close()
    for proxy, told in (
        (f"socks5h://ana:hunter2@{socks.address}", socks.address),
        ("socks5://ana:hunter2@127.0.0.1:port", "proxy setting is wrong"),
        (f"gopher://ana:hunter2@{socks.address}", "proxy setting is wrong"),
    ):
        monkeypatch.setenv("https_proxy", proxy)
        with pytest.raises(Disconnected, match=told) as failure:
            await sit(far_link(table))
        assert "hunter2" not in failure.value.message


def test_which_addresses_go_through_it(monkeypatch):
    monkeypatch.setenv("all_proxy", "127.0.0.1:3128")
    monkeypatch.setenv("no_proxy", "near.invalid")
    assert proxy_for("wss://far.invalid/") == "http://127.0.0.1:3128"
    for host in "near.invalid", "localhost.", "127.0.0.2", "[::ffff:127.0.0.1]", "0.0.0.0":
        assert proxy_for(f"ws://{host}:8765/") is None
