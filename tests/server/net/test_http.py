"""Plain HTTP on the WebSocket port, and the handshake."""

import asyncio
import json

import pytest
from websockets.frames import Frame, Opcode

from tabletale.server.net import http
from tabletale.server.net.http import File
from tests.serving import PATIENCE

UPGRADE = (
    "Host: localhost\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n"
    "Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n"
)


async def fetch(table, request):
    reader, writer = await asyncio.open_connection("127.0.0.1", table.server.port)
    writer.write(f"{request} HTTP/1.1\r\nHost: localhost\r\n\r\n".encode())
    head, _, body = (await reader.read()).partition(b"\r\n\r\n")
    writer.close()
    return int(head.split()[1]), body


async def test_only_the_health_check_and_the_given_files_are_served(table):
    page = File(b"<p>", "text/html")
    await table.start(files={"/s/": page, "/host": page, "/app.js": File(b"1", "text/javascript")})
    for request, response in {
        "GET /healthz": (200, b"ok\n"),
        "HEAD /healthz": (200, b""),
        "GET /s/any": (200, b"<p>"),
        "GET /host": (200, b"<p>"),
        "GET /app.js?v=2": (200, b"1"),
    }.items():
        assert await fetch(table, request) == response
    for path in "/table.db", "/s/../table.db", "/ws/any":
        assert (await fetch(table, f"GET {path}"))[0] == 404
    assert (await fetch(table, "DELETE /healthz"))[0] == 405


async def test_a_large_file_arrives_whole_though_the_client_sends_more(table):
    large = bytes(8_000_000)
    await table.start(files={"/large": File(large)})
    assert await fetch(table, "GET /large HTTP/1.1\r\n\r\nGET /large") == (200, large)


@pytest.mark.parametrize(
    ("sent", "answer"),
    [
        pytest.param("", b"", id="silence"),
        pytest.param("GET /healthz HTTP/1.1\r\n", b"", id="half a request"),
        pytest.param("hello\r\n", b"", id="not HTTP"),
        pytest.param("GET /" + "x" * 9000, b"HTTP/1.1 414", id="a long path"),
        pytest.param("GET / HTTP/1.1\r\n" + "A: b\r\n" * 200, b"HTTP/1.1 431", id="many headers"),
        pytest.param(
            "GET /host HTTP/1.1\r\n" + UPGRADE.replace("13", "8"), b"HTTP/1.1 400", id="old version"
        ),
    ],
)
async def test_a_bad_request_is_closed_and_gives_up_its_place(table, caplog, sent, answer):
    await table.start(hello_seconds=0.5)
    reader, writer = await asyncio.open_connection("127.0.0.1", table.server.port)
    writer.write(sent.encode())
    assert (await reader.read())[:12] == answer
    writer.close()
    assert not caplog.records
    async with asyncio.timeout(PATIENCE):
        while b"tabletale_connections 1.0" not in (await fetch(table, "GET /metrics"))[1]:
            pass


async def test_a_hello_may_come_with_the_request_in_any_pieces(table):
    hello = json.dumps({"type": "hello", "token": table.made["gm_token"]}).encode()
    request = f"GET /ws/{table.id} HTTP/1.1\r\n{UPGRADE}".encode()
    reader, writer = await asyncio.open_connection("127.0.0.1", table.server.port)
    writer.write(request[:-1])
    await fetch(table, "GET /healthz")
    writer.write(request[-1:] + Frame(Opcode.TEXT, hello).serialize(mask=True))
    assert (await reader.readuntil(b'"welcome"')).startswith(b"HTTP/1.1 101")
    writer.close()


async def test_a_fault_in_a_request_is_logged_and_answered(table, monkeypatch, caplog):
    monkeypatch.setattr(http, "respond", lambda *_: 1 / 0)
    assert (await fetch(table, "GET /healthz"))[0] == 500
    assert "ZeroDivisionError" in caplog.text
