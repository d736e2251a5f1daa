"""The server keeps its port, and stops when it is told to."""

import os
import socket
import struct
import sys
from contextlib import ExitStack, suppress
from pathlib import Path

import pytest
from console import CLOSE, CTRL_C
from seats import say, seated
from websockets.exceptions import ConnectionClosed

from tests.server.reach import cloudflared


def reset(raw):
    raw.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("HH", 1, 0))
    raw.close()


def test_resets_and_a_crowd_leave_the_port_open_until_ctrl_c(serve):
    server = serve()
    address = "127.0.0.1", server.ready["port"]
    for _ in range(200):
        reset(socket.create_connection(address))
    reset(seated(server.links["gm"]).socket)
    with ExitStack() as stack:
        for _ in range(600):  # More than one `select` takes.
            stack.enter_context(socket.create_connection(address))
        say(seated(server.links["gm"]), "still here")
    assert server.receive(CTRL_C) == (0, "")


def test_closing_the_window_tells_the_players_and_makes_a_backup(serve, home):
    server = serve()
    say(gm := seated(server.links["gm"]), "goodnight")
    assert server.receive(CLOSE)[1] == ""
    with suppress(ConnectionClosed):
        list(gm)
    assert gm.close_code in (1001, 1012)
    assert not [*home.glob("*-host"), *home.glob("*-wal")]
    assert [*home.glob("*-backups/*.db")]


def test_share_runs_cloudflared_until_ctrl_c(serve, tmp_path, monkeypatch):
    (tmp_path / "cloudflared.cmd").write_text(f'@"{sys.executable}" "{cloudflared.__file__}" %*')
    Path("script").write_text("works")
    monkeypatch.setenv("STAND_IN", "script")
    monkeypatch.setenv("PATH", str(tmp_path), prepend=os.pathsep)
    server = serve("--share")
    assert ".trycloudflare.com/" in server.links["invite"]
    port = int(server.links["invite"].split("-")[1])
    socket.create_connection(("127.0.0.1", port)).close()
    assert server.receive(CTRL_C) == (0, "")
    with pytest.raises(ConnectionRefusedError):
        socket.create_connection(("127.0.0.1", port))
