"""Runs Tabletale from a clone, with nothing installed but Python 3.11+ and pip.

    python3 run.py serve      or any other `tabletale` command
    python3 run.py test       the tests; further arguments go to pytest

The first run makes `.venv` beside this file, and installs the pinned libraries there.
"""

import hashlib
import os
import subprocess
import sys
import venv
from importlib.util import find_spec
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def install(extras: str) -> None:
    """Does nothing if this was installed before and the requirements are unchanged."""
    wanted = b"".join((ROOT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt"))
    stamp = VENV / f"installed-{hashlib.sha256(wanted + extras.encode()).hexdigest()[:12]}"
    if stamp.exists():
        return
    # Debian ships pip without ensurepip. There, the system's pip installs into the environment.
    own_pip = find_spec("ensurepip") is not None
    if not PYTHON.exists():
        venv.create(VENV, with_pip=own_pip, symlinks=os.name != "nt")
    python = str(PYTHON)
    pip = [python, "-m", "pip"] if own_pip else [sys.executable, "-m", "pip", "--python", python]
    print("Installing into .venv ...", file=sys.stderr)
    options = ["--quiet", "--disable-pip-version-check", "-c", "constraints.txt"]
    if subprocess.call([*pip, "install", *options, "-e", f".{extras}"], cwd=ROOT, stdout=2):
        sys.exit("The installation failed. pip's message is above.")
    stamp.touch()


def main(arguments: list[str]) -> None:
    if sys.hexversion < 0x030B0000:
        sys.exit("Tabletale needs Python 3.11 or later.")
    if arguments[:1] == ["test"]:
        install("[test]")
        os.chdir(ROOT)
        command = [str(PYTHON), "-m", "pytest", "-n", "auto", *arguments[1:]]
    else:
        install("")
        # -P keeps the clone's top-level folders, such as `data`, off the import path.
        command = [str(PYTHON), "-P", "-m", "tabletale", *arguments]
    if os.name == "nt":
        sys.exit(subprocess.call(command))
    os.execv(PYTHON, command)


if __name__ == "__main__":
    main(sys.argv[1:])
