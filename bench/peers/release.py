"""An earlier release, taken from this clone's history, to be measured beside this one."""

import json
import subprocess
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from bench.load import SESSIONS, Load
from bench.processes import started
from bench.tables import Script, Workload, seated

COMMIT = "39e55ff"

_SCRIPTS = """
import itertools, json, sys
from bench.adventure import adventure
for number in range({sessions}):
    print(json.dumps(list(itertools.islice(adventure(f"bench {{number}}"), {commands}))))
"""


@asynccontextmanager
async def release(workload: Workload | None = None, commands: int = 0) -> AsyncIterator[Load]:
    """With no `workload`, its tables play so many `commands` of its own `adventure`, since one
    seed gives other loot under its rules."""
    with TemporaryDirectory() as folder:
        _check_out(folder)
        python = ("env", "-C", folder, f"PYTHONPATH={folder}", sys.executable)
        if workload is None:
            workload = partial(_scripted, _scripts(python, commands))
        serve = ("serve", "--json", "--port", "0", "--rate-limit", "0", "--db", "bench.db")
        async with (
            started(*python, "-m", "tabletale", *serve) as server,
            seated(f"Tabletale at {COMMIT}", [server], workload) as load,
        ):
            yield load


def _check_out(folder: str) -> None:
    archive = ("git", "-C", str(Path(__file__).parents[2]), "archive", COMMIT)
    files = subprocess.run(archive, check=True, stdout=subprocess.PIPE).stdout
    subprocess.run(("tar", "-x", "-C", folder), input=files, check=True)


def _scripts(python: tuple[str, ...], commands: int) -> dict[str, str]:
    program = _SCRIPTS.format(sessions=SESSIONS, commands=commands)
    printed = subprocess.run((*python, "-c", program), check=True, stdout=subprocess.PIPE).stdout
    return {f"bench {number}": line for number, line in enumerate(printed.decode().splitlines())}


def _scripted(scripts: dict[str, str], seed: str) -> Script:
    return ((sender, command) for sender, command in json.loads(scripts[seed]))
