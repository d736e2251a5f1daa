"""Real servers and a real HAProxy, as processes on loopback, for tests and benchmarks."""

import json
import os
import re
import shutil
import signal
import socket
import subprocess
import sys
from collections.abc import Sequence
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Any

from tests.server.cluster.postgres import free_port, sql, wait_until

SHIPPED = Path(__file__).parents[3] / "deploy" / "haproxy.cfg"


class Serve:
    """`tabletale serve`. It starts at once; `ready` waits for it."""

    def __init__(self, db: str, folder: Path, *options: str) -> None:
        self.port = free_port()
        self.base = f"http://127.0.0.1:{self.port}"
        self.log = folder / f"server-{self.port}.log"
        self._command = [sys.executable, "-m", "tabletale", "serve", "--json", "--db", db]
        self._command += ["--port", str(self.port), "--rate-limit", "0", *options]
        self.start()

    def start(self) -> None:
        env = os.environ | {"XDG_DATA_HOME": str(self.log.with_name("user"))}  # For its backups.
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                self._command, stdout=subprocess.PIPE, stderr=log, env=env
            )

    def ready(self) -> Any:
        """What it printed."""
        assert self.process.stdout
        with self.process.stdout as output:
            return json.loads(output.readline() or self.log.read_text())

    def freeze(self) -> None:
        self.process.send_signal(signal.SIGSTOP)

    def wake(self) -> None:
        self.process.send_signal(signal.SIGCONT)

    def close(self) -> None:
        self.process.kill()
        self.process.wait()


def find_haproxy() -> str | None:
    return shutil.which("haproxy") or shutil.which("haproxy", path="/usr/sbin")


class HAProxy:
    """With the shipped configuration, but for its addresses, certificate and user."""

    def __init__(self, servers: Sequence[Serve], folder: Path) -> None:
        self.port = free_port()
        self.base = f"http://127.0.0.1:{self.port}"
        ports = iter(server.port for server in servers)
        text = re.sub(r"(?m)^ +(user|group) .*", "", SHIPPED.read_text())
        text = re.sub(r"(?m)^( +bind) .*", rf"\1 127.0.0.1:{self.port}", text)
        text = re.sub(r"(?m)^( +server \w+) \S+", lambda m: f"{m[1]} 127.0.0.1:{next(ports)}", text)
        (folder / "haproxy.cfg").write_text(text)
        command = [str(find_haproxy()), "-db", "-n", "2000", "-f", str(folder / "haproxy.cfg")]
        self._log = folder / "haproxy.log"
        with self._log.open("w") as log:
            self.process = subprocess.Popen(command, stdout=log, stderr=log)
        wait_until(self._is_listening)

    def close(self) -> None:
        self.process.kill()
        self.process.wait()

    def _is_listening(self) -> bool:
        assert self.process.poll() is None, self._log.read_text()
        with socket.socket() as probe:
            return not probe.connect_ex(("127.0.0.1", self.port))


class Cluster:
    """Three servers, started at once, and HAProxy before them."""

    def __init__(self, db: str, folder: Path, *options: str) -> None:
        self.db = db
        with ExitStack() as stack:
            self.servers = [
                stack.enter_context(closing(Serve(db, folder, *options))) for _ in range(3)
            ]
            for server in self.servers:
                server.ready()
            self.haproxy = stack.enter_context(closing(HAProxy(self.servers, folder)))
            self.close = stack.pop_all().close

    def owner_of(self, session: str) -> Serve:
        found = sql(
            self.db,
            "SELECT address FROM tabletale.sessions s JOIN tabletale.leases l ON l.id = lease"
            " WHERE s.id = %s",
            session,
        )
        (owner,) = (server for server in self.servers if (server.base,) in found)
        return owner
