"""What the peers on Node.js share: their packages, and how they are started."""

import shutil
import subprocess
from contextlib import AbstractAsyncContextManager
from pathlib import Path

from bench.processes import Process, started

PACKAGES = {
    "boardgame.io": "0.50.2",
    "node-persist": "3.1.0",  # 3.1.3 queues its writes, and leaves some waiting for a second.
    "@colyseus/core": "0.18.17",
    "@colyseus/schema": "5.0.34",
    "@colyseus/ws-transport": "0.18.4",
}
_HERE = Path(__file__).parent


def is_ready(peer: str, oldest_node: int = 0) -> bool:
    """Installs the packages from npm, beside this file, or else says what the peer needs."""
    if not (shutil.which("node") and shutil.which("npm")) or _major_version() < oldest_node:
        needed = f"Node.js {oldest_node} or later" if oldest_node else "Node.js"
        print(f"  Install {needed} and npm to compare with {peer}.")
        return False
    if not all((_HERE / "node_modules" / name).exists() for name in PACKAGES):
        # All at once, since npm removes whatever it was not asked for.
        packages = [f"{name}@{version}" for name, version in PACKAGES.items()]
        quietly = ("--no-save", "--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=error")
        subprocess.run(["npm", "install", "--prefix", _HERE, *quietly, *packages], check=True)
    return True


def node(script: str, *arguments: str) -> AbstractAsyncContextManager[Process]:
    return started("env", "NODE_ENV=production", "node", _HERE / script, *arguments)


def _major_version() -> int:
    version = subprocess.check_output(["node", "--version"], text=True)
    return int(version.removeprefix("v").partition(".")[0])
