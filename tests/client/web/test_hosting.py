"""The page over TLS, behind the manual's proxy, and from another site."""

import asyncio
import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest
from websockets.asyncio.client import connect
from websockets.exceptions import InvalidStatus

from tests.client.web.browsing import tabletale
from tests.server.cluster.postgres import free_port
from tests.tools import need

MANUAL = Path(__file__).parents[3] / "docs/hosts/hosting.md"
LOCALLY = """{
    admin off
    local_certs
    skip_install_trust
    auto_https disable_redirects
    default_bind 127.0.0.1
}
"""


async def talk(host, person, base):
    links = await host.new()
    assert links["invite"].startswith(f"{base}/s/")
    ana = await person(ignore_https_errors=True)
    await ana.join(links["invite"], "Ana")
    await ana.type("Can you hear me?")
    await ana.hears("Ana: Can you hear me?")
    await ana.page.goto(host.ready["host"])
    await ana.sees("Last played")


@pytest.fixture
def certificate(tmp_path):
    openssl = need(shutil.which("openssl"), "openssl is not installed")
    line = "req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -keyout key.pem -out cert.pem"
    subprocess.run([openssl, *line.split()], cwd=tmp_path, check=True, capture_output=True)
    return tmp_path / "cert.pem", tmp_path / "key.pem"


async def test_with_a_certificate_of_its_own(host, person, certificate):
    await host.kill()
    await host.start("--tls-cert", certificate[0], "--tls-key", certificate[1])
    await talk(host, person, f"https://127.0.0.1:{host.ready['port']}")


async def test_a_certificate_without_its_key_is_refused(certificate, tmp_path, capfd):
    db = tmp_path / "none.db"
    process = await tabletale("serve", "--db", db, "--port", 0, "--tls-cert", certificate[0])
    await process.communicate()
    assert process.returncode == 1
    assert "its own key" in capfd.readouterr().err
    assert not db.exists()


@pytest.fixture
async def proxy(host, tmp_path):
    """Caddy with the manual's configuration, but for its name, ports and certificate."""
    caddy = need(shutil.which("caddy"), "Caddy is not installed")
    site = f"localhost:{free_port()}"
    written = re.search("```caddyfile\n(.*?)```", MANUAL.read_text("utf-8"), re.DOTALL)[1]
    written = written.replace("table.example.org", site).replace("8765", str(host.ready["port"]))
    (tmp_path / "Caddyfile").write_text(LOCALLY + written)
    homes = dict.fromkeys(("XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(tmp_path))
    process = await asyncio.create_subprocess_exec(
        caddy, "run", cwd=tmp_path, env=os.environ | homes, stderr=subprocess.PIPE
    )
    while b"certificate obtained" not in (line := await process.stderr.readline()):
        assert line, "Caddy refused its configuration"
    yield f"https://{site}/game"
    process.kill()
    await process.communicate()


async def test_under_a_prefix_behind_the_manuals_proxy(host, person, proxy):
    await host.kill()
    await host.start("--public-url", proxy, "--trust-proxy", "127.0.0.1")
    await talk(host, person, proxy)


async def test_only_our_own_page_opens_a_socket(host):
    await host.kill()
    await host.start("--public-url", "https://table.example.org/game")
    here = f"127.0.0.1:{host.ready['port']}"

    async def status(path, origin):
        try:
            async with connect(f"ws://{here}{path}", origin=origin, proxy=None) as socket:
                return socket.response.status_code
        except InvalidStatus as refused:
            return refused.response.status_code

    expected = {
        None: 101,
        f"http://{here}": 101,
        "https://table.example.org": 101,
        "https://table.example.org:8443": 403,
        "https://table.example.org.elsewhere.example": 403,
        "http://127.0.0.1:1": 403,
        "null": 403,
    }
    for path in ("/host", "/ws/any"):
        assert {origin: await status(path, origin) for origin in expected} == expected
