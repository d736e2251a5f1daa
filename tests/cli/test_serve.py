"""What `serve` opens, makes and prints for a person."""

import io
import json
import os
import re
import sys

import pytest
import segno

from tabletale.cli.serve.announce import Announcer
from tabletale.cli.serve.browser import has_desktop
from tabletale.cli.serve.options import check_one_way_in
from tabletale.domain.kernel.refusal import Refusal
from tabletale.server.app import serving
from tabletale.server.host.operations.new import New
from tabletale.server.reach.lan import LanAddress
from tests.client.running import finish, start, tabletale
from tests.serving import eventually

SERVE = ("serve", "--db=t.db", "--port=0")


@pytest.fixture(autouse=True)
def opened(tmp_path, monkeypatch):
    """A desktop, whose browser notes down what it is asked to open."""
    monkeypatch.chdir(tmp_path)
    browser = tmp_path / "browser"
    browser.write_text(f'#!/bin/sh\necho "$1" >> "{tmp_path}/opened"\n')
    browser.chmod(0o755)
    (tmp_path / "opened").touch()
    monkeypatch.setenv("BROWSER", str(browser))
    monkeypatch.setenv("DISPLAY", ":99")
    for name in ("SSH_CONNECTION", "SSH_TTY"):
        monkeypatch.delenv(name, raising=False)
    return lambda: (tmp_path / "opened").read_text().split()


@pytest.fixture
def at_a_terminal():
    """Starts `serve` on a terminal, and gives what it prints. It is stopped by the next."""
    pty = pytest.importorskip("pty")
    from subprocess import Popen

    running = []

    def stop():
        for process, screen in running:
            process.terminate()
            process.wait()
            os.close(screen)
        running.clear()

    def serve(*options):
        stop()
        screen, terminal = pty.openpty()
        command = [sys.executable, "-m", "tabletale", *SERVE, *options]
        running.append((Popen(command, stdout=terminal), screen))
        os.close(terminal)
        shown = b""
        while b"Ctrl-C" not in shown:
            shown += os.read(screen, 4096)
        return shown.decode()

    yield serve
    stop()


async def test_the_browser_opens_at_each_start_and_for_a_second_window(at_a_terminal, opened):
    first = at_a_terminal()
    await eventually(opened)
    assert opened() == re.findall(r"http\S+", first)
    assert "/host#" in opened()[0]
    assert "serve --lan" in first

    made = json.loads((await tabletale("new", "--db=t.db", "--title=Friday", "--json")).out)
    later = at_a_terminal()
    assert re.search(f"Friday.*\n.*GM.*{made['gm_token']}.*\n.*Send.*{made['invite_token']}", later)
    assert "A new tale" not in later
    (link,) = re.findall(r"http\S+/host#\w+", later)
    await eventually(lambda: opened()[1:])

    again = await tabletale(*SERVE, "--open")
    assert (again.status, again.out) == (1, f"Your host page: {link}\n")
    assert "already serves these games" in again.err
    await eventually(lambda: opened()[2:])
    assert opened()[1:] == [link, link]


async def test_with_no_terminal_a_first_run_makes_a_session_and_opens_nothing(opened):
    process = await start("-m", "tabletale", *SERVE)
    printed = (await process.stdout.readuntil(b"Ctrl-C")).decode()
    process.terminate()
    await finish(process)
    assert "A new tale" in printed
    assert ("opening in your browser" in printed, opened()) == (False, [])


@pytest.mark.parametrize(
    ("platform", "environment", "wanted"),
    [
        ("win32", {}, True),
        ("darwin", {}, True),
        ("darwin", {"SSH_TTY": "/dev/ttys001"}, False),
        ("linux", {}, False),
        ("linux", {"WAYLAND_DISPLAY": "wayland-0"}, True),
        ("linux", {"DISPLAY": "localhost:10", "SSH_CONNECTION": "a 1 b 22"}, False),
    ],
)
def test_a_desktop_is_one_that_the_person_sits_at(platform, environment, wanted):
    assert has_desktop(platform, environment) is wanted


@pytest.mark.parametrize(
    ("lan", "share", "host", "cause"),
    [
        (True, True, None, "not both"),
        (True, False, "127.0.0.1", "--lan .* cannot go with --host"),
        (False, True, "", "--share .* cannot go with --host"),
    ],
)
def test_options_that_disagree_are_refused(lan, share, host, cause):
    with pytest.raises(Refusal, match=cause):
        check_one_way_in(lan, share, {"--public-url": None, "--host": host})


class Terminal(io.StringIO):
    encoding = "utf-8"

    def isatty(self):
        return True


async def test_on_a_network_the_invite_is_a_qr_code_and_other_addresses_are_named(monkeypatch):
    lan = [LanAddress("192.0.2.5", "Wi-Fi", False), LanAddress("192.0.2.6", "Ethernet", False)]
    async with serving("t.db", lan_address=lan[0].ip) as server:
        links = (await server.ask(New()))["links"]
        monkeypatch.setattr(sys, "stdout", screen := Terminal())
        await Announcer(server, as_json=False, first="").ready("t.db", lan, opening=False)
    shown = re.sub(r"\x1b\[[\d;]*m", "", screen.getvalue())
    assert links["invite"].startswith(f"http://192.0.2.5:{server.port}/")
    assert links["gm"].startswith("http://127.0.0.1:")
    for words in (links["invite"], links["gm"], "firewall", "--lan-address 192.0.2.6 (Ethernet)"):
        assert words in shown
    drawn = [line[2:-2] for line in shown.splitlines() if line.startswith("██")]
    dark = [[each not in light for each in line] for line in drawn for light in ("▀█", "▄█")]
    code = segno.make_qr(links["invite"], error="L").matrix
    assert dark[2 : 2 + len(code)] == [list(map(bool, row)) for row in code]
