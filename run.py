"""Runs Tabletale from a clone or a download, with nothing installed but Python 3.11+ and pip.

    python3 run.py            asks where the players are, and serves; so does a double click
    python3 run.py demo       or any other `tabletale` command
    python3 run.py test       the tests; further arguments go to pytest

The first run makes `.venv` beside this file, and installs the pinned libraries there. Python 3.8
must get as far as the message that it is too old, so this file uses no later syntax.
"""

from __future__ import annotations

import hashlib
import io
import os
import re
import shutil
import signal
import sqlite3
import subprocess
import sys
import venv
from contextlib import closing, suppress
from importlib.util import find_spec
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
REQUIREMENTS = [ROOT / "pyproject.toml", ROOT / "constraints.txt"]
INSTALLED = VENV / "installed"
"""Says what was installed, and from which folder."""
UNFINISHED = VENV / "unfinished"
"""Lies there from the making of `.venv` until its first installation succeeds."""
LOCK = ROOT / ".venv-lock"

QUESTION = """
Where are your players?
  1  In this room, on my Wi-Fi
  2  Elsewhere, over the internet
  3  Nobody yet: just this computer (Enter alone chooses this)"""
WAYS_IN = {"1": ["--lan"], "2": ["--share"], "3": [], "": []}
INTERRUPTED = 130


class CannotStart(Exception):
    """Its message says why, and what to do."""


def say(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


def is_sound() -> bool:
    """Whether `.venv` was finished, and still has the Python that it was made with."""
    ask = [str(PYTHON), "-I", "-S", "-c", "import sys; print(*sys.version_info[:2], sep='.')"]
    try:
        version = subprocess.run(ask, input=b"", capture_output=True, check=True).stdout.strip()
        made_with = re.search(rb"version\w* = (\d+\.\d+)", (VENV / "pyvenv.cfg").read_bytes())
    except (OSError, subprocess.CalledProcessError):
        return False
    return made_with is not None and made_with[1] == version and not UNFINISHED.exists()


def stamp(extras: str) -> bytes:
    """An installation leads to its folder, so one that was moved or copied does not count."""
    wanted = os.fsencode(ROOT) + b"".join(path.read_bytes() for path in REQUIREMENTS)
    return (hashlib.sha256(wanted).hexdigest() + extras).encode()


def is_installed(extras: str) -> bool:
    return INSTALLED.exists() and INSTALLED.read_bytes().startswith(stamp(extras)) and is_sound()


def pip_install(*wanted: str) -> None:
    # Debian ships pip without ensurepip, and some others ensurepip without pip.
    outside = [sys.executable, "-m", "pip", "--python", str(PYTHON)]
    pip = outside if find_spec("pip") else [str(PYTHON), "-m", "pip"]
    options = ["--quiet", "--disable-pip-version-check", "-c", "constraints.txt"]
    if subprocess.call([*pip, "install", *options, *wanted], cwd=ROOT, stdout=2):
        raise CannotStart(
            "The installation failed, for the reason above. It needs the internet: "
            "check the connection, and start Tabletale again."
        )


def install(extras: str) -> None:
    import tomllib

    if not is_sound():
        if VENV.exists():
            shutil.rmtree(VENV)
        VENV.mkdir()
        UNFINISHED.touch()
        venv.create(VENV, with_pip=not find_spec("pip"), symlinks=os.name != "nt")
    INSTALLED.unlink(missing_ok=True)
    # With the build tools kept in .venv, a folder that has only moved needs no internet.
    if tools := tomllib.loads(REQUIREMENTS[0].read_text("utf-8"))["build-system"]["requires"]:
        pip_install(*tools)
    pip_install("--no-build-isolation", "-e", f".{extras}")
    INSTALLED.write_bytes(stamp(extras))
    UNFINISHED.unlink(missing_ok=True)


def prepare(extras: str) -> None:
    if sys.hexversion < 0x030B0000:
        raise CannotStart("Tabletale needs Python 3.11 or later, from python.org/downloads.")
    if not all(path.exists() for path in REQUIREMENTS):
        raise CannotStart(
            "run.py needs the rest of Tabletale's folder beside it. If you opened it inside a zip, "
            "right-click the zip, choose Extract All, and open run.py in the folder that appears."
        )
    if is_installed(extras):
        return
    say("Installing what Tabletale needs, inside its own folder. This takes a minute ...")
    # A second double click waits for the first. Only SQLite has a lock that is the same everywhere.
    with closing(sqlite3.connect(LOCK, timeout=1)) as lock:
        while not takes(lock):
            pass
        if not is_installed(extras):
            install(extras)


def takes(lock: sqlite3.Connection) -> bool:
    try:
        lock.execute("BEGIN EXCLUSIVE")
    except sqlite3.OperationalError as error:
        if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
            raise
    return lock.in_transaction


def ask_way_in() -> list[str]:
    """The options of `serve`, for somebody who came by a double click and could type none."""
    if not os.isatty(0):
        return []
    say(QUESTION)
    with suppress(EOFError):
        while (answer := input("Type 1, 2 or 3, and press Enter: ").strip(" .")) not in WAYS_IN:
            pass
        return WAYS_IN[answer]
    return []


def run(arguments: list[str]) -> int:
    if arguments[:1] == ["test"]:
        prepare("[test]")
        os.chdir(ROOT)
        command = [str(PYTHON), "-m", "pytest", "-n", "auto", *arguments[1:]]
    else:
        given = " ".join([*arguments, os.environ.get("TABLETALE_DB", "")])
        prepare("[postgres]" if re.search(r"postgres(ql)?://", given) else "")
        arguments = arguments or ["serve", *ask_way_in()]
        # -P keeps the clone's top-level folders, such as `data`, off the import path.
        command = [str(PYTHON), "-P", "-m", "tabletale", *arguments]
    if sys.platform == "win32":
        # No process can become another here. Both get Ctrl-C, and this one waits for the other.
        for number in (signal.SIGINT, signal.SIGBREAK):
            signal.signal(number, lambda *_: None)
        return subprocess.call(command)
    return os.execv(PYTHON, command)


def main(arguments: list[str]) -> int:
    if isinstance(sys.stderr, io.TextIOWrapper) and not sys.stderr.isatty():
        sys.stderr.reconfigure(encoding="utf-8", errors="backslashreplace")  # As `tabletale` does.
    status = 1
    try:
        status = run(arguments)
    except KeyboardInterrupt:
        say("\nInterrupted.")
        return INTERRUPTED
    except CannotStart as error:
        say(str(error))
    except (OSError, ValueError, sqlite3.Error, subprocess.CalledProcessError) as error:
        say(f"Tabletale cannot be installed in {ROOT}: {error}")
        say("Close any other window of it, or move its folder to one of your own, and try again.")
    if status not in (0, INTERRUPTED) and os.name == "nt" and not arguments and os.isatty(0):
        # The window that a double click opened would close before this could be read.
        say(f"\nTo give a `tabletale` command, open a terminal in {ROOT}")
        say("and type `py run.py` in place of `tabletale`. Press Enter to close this window.")
        signal.signal(signal.SIGINT, signal.default_int_handler)
        with suppress(EOFError, KeyboardInterrupt):
            input()
    return status


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
