"""`serve --share`, against a stand-in for cloudflared."""

import asyncio
import json
import os
import re
import signal
import socket
import sys
from contextlib import aclosing
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from tabletale.domain.kernel.refusal import Refusal
from tabletale.protocol.links import parse_link
from tabletale.server.ops.limits import Limits
from tabletale.server.reach import cloudflared, tunnel
from tests.client.running import tabletale
from tests.server.processes import enter, served
from tests.serving import Wire, accepted, eventually

pytestmark = pytest.mark.skipif(os.name != "posix", reason="The stand-in starts from a script")


@pytest.fixture
def stand_in(tmp_path, monkeypatch):
    """Installs it, with what each of its runs is to do."""

    def install(acts):
        program, source = tmp_path / "cloudflared", Path(__file__).with_name("cloudflared.py")
        program.write_text(f'#!/bin/sh\nexec "{sys.executable}" -I -S "{source}" "$@"\n')
        program.chmod(0o755)
        (tmp_path / "acts").write_text(acts)
        monkeypatch.setenv("STAND_IN", str(tmp_path / "acts"))
        monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")
        monkeypatch.setenv("TUNNEL_LOGLEVEL", "error")
        return str(program)

    return install


def number(name, address):
    return int(re.search(rf"{name}-(\d+)", address)[1])


def is_running(address):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", number("port", address))) == 0


async def through(link, player="203.0.113.9", token=None, **hello):
    """As a browser at the tunnel's address, though the socket goes straight to the stand-in."""
    link = parse_link(link)
    wire = await Wire.open(
        link.socket_url.replace("wss:", "ws:"),
        sock=socket.create_connection(("127.0.0.1", number("port", link.base))),
        origin=link.base,
        additional_headers={"Player": player},
    )
    await wire.hello(token or link.token, **hello)
    return wire


async def status_of(base, path):
    reader, writer = await asyncio.open_connection("127.0.0.1", number("port", base))
    writer.write(f"GET {path} HTTP/1.1\r\nHost: localhost\r\n\r\n".encode())
    status = int((await reader.read()).split()[1])
    writer.close()
    return status


async def test_an_evening_through_a_tunnel_that_dies_once(stand_in, tmp_path):
    stand_in("work work")
    async with served(tmp_path / "t.db", share=1, rate_limit=30) as (process, ready):
        first, links = ready["shared_url"], ready["sessions"][0]["links"]
        assert {urlsplit(each).hostname for each in (links["gm"], ready["host"])} == {"127.0.0.1"}
        assert {parse_link(links[each]).base for each in ("invite", "spectator")} == {first}
        gm, ana = await enter(links["gm"]), await through(links["invite"], name="Ana")
        await accepted(ana, "roll d6")
        assert gm.first["reach"] == {"url": first, "down": False}
        assert "reach" not in ana.first
        assert [await status_of(first, path) for path in ("/healthz", "/metrics")] == [200, 403]

        for _ in range(2 * Limits.wrong_tokens):
            guess = await through(links["invite"], "198.51.100.1", "wrong")
            await guess.socket.close()
            if guess.first["code"] == "rate_limited":
                break
        other = await through(links["invite"], "198.51.100.2", "wrong")
        assert guess.first["code"] == "rate_limited" != other.first["code"]

        os.kill(number("pid", first), signal.SIGKILL)
        await accepted(gm, "roll d6")
        second = json.loads(await process.stdout.readline())["shared_url"]
        assert second != first
        assert b"The tunnel has closed" in await process.stderr.readuntil(b"a new one")
        told = [(await gm.until(type="reach"))["reach"] for _ in range(2)]
        assert told == [{"url": first, "down": True}, {"url": second, "down": False}]
        now = (await gm.ask("links"))["links"]
        assert now.pop(gm.first["seat"]) == links["gm"]
        assert {parse_link(link).base for link in now.values()} == {second}
        await accepted(await through(now[ana.first["seat"]]), "roll d6")
        listed = await tabletale("sessions", "--links", "--db", tmp_path / "t.db")
        assert links["gm"] in listed.out
        assert links["invite"].replace(first, second) in listed.out

        process.terminate()
        assert await process.wait() == 0
        assert not is_running(second)


async def test_a_killed_server_leaves_no_tunnel(stand_in, tmp_path):
    stand_in("work")
    async with served(tmp_path / "t.db", share=1) as (_, ready):
        assert is_running(ready["shared_url"])
    await eventually(lambda: not is_running(ready["shared_url"]))


@pytest.mark.parametrize(
    ("act", "cause"),
    [
        ("offline", "Check that this computer is online"),
        ("busy", "Wait a few minutes"),
        ("blocked", "This network blocks the tunnel"),
        ("odd", "cloudflared stopped.\ncloudflared said: Incorrect Usage"),
    ],
)
async def test_a_first_tunnel_that_fails_names_the_cause(stand_in, monkeypatch, act, cause):
    monkeypatch.setattr(tunnel, "OPENING_SECONDS", 3 if act == "blocked" else 60)
    with pytest.raises(Refusal, match=cause):
        await anext(tunnel.tunnel_addresses(stand_in(act), 0))


async def test_a_forgotten_tunnel_is_replaced_however_many_tries_it_takes(
    stand_in, monkeypatch, caplog
):
    monkeypatch.setattr(tunnel, "FIRST_PAUSE_SECONDS", 0.01)
    async with aclosing(tunnel.tunnel_addresses(stand_in("forgotten offline work"), 0)) as tunnels:
        first, second = await anext(tunnels), await anext(tunnels)
        assert (is_running(first), is_running(second)) == (False, True)
    assert "Check that this computer is online" in caplog.text


def test_it_is_found_where_an_installer_puts_it(stand_in, tmp_path, monkeypatch):
    program = stand_in("")
    monkeypatch.setenv("PATH", str(tmp_path / "empty"))
    monkeypatch.setattr(cloudflared, "_usual_folders", lambda: [str(tmp_path)])
    assert cloudflared.find_cloudflared() == program


@pytest.mark.parametrize(
    ("platform", "how"), [("win32", "winget"), ("darwin", "brew"), ("linux", "package")]
)
def test_without_it_the_gm_is_told_how_to_get_it(platform, how, monkeypatch):
    monkeypatch.setattr(cloudflared.shutil, "which", lambda *_, **__: None)
    with monkeypatch.context() as patch, pytest.raises(Refusal, match=how):  # noqa: PT012
        patch.setattr(sys, "platform", platform)
        cloudflared.find_cloudflared()
