"""run.py, in the folder that a downloaded zip gives: no git, and each symlink a file of text."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from console import CTRL_C

CHECKOUT = Path(__file__).parents[2]
LAYERS = ["domain", "protocol", "data", "server", "client"]
AT_THE_KEYBOARD = """
import os, runpy
os.dup2(os.open("CONIN$", os.O_RDWR), 0)
runpy.run_path("run.py", run_name="__main__")
"""


def unzip_into(folder):
    for name in *LAYERS, "tabletale":
        left_out = shutil.ignore_patterns("__pycache__", *(LAYERS if name == "tabletale" else ()))
        shutil.copytree(CHECKOUT / name, folder / name, ignore=left_out)
    for name in LAYERS:
        (folder / "tabletale" / name).write_text(f"../{name}")
    for name in "run.py", "setup.py", "pyproject.toml", "constraints.txt", "README.md":
        shutil.copy(CHECKOUT / name, folder)


def test_it_installs_and_serves_after_its_folder_has_moved(home, start, monkeypatch):
    for name in ["PYTHONPATH", *(name for name in os.environ if name.startswith("PIP_"))]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_NO_COMPILE", "0")  # pip reads this one inverted.
    unzip_into(first := home / "Téléchargements")
    wheels = os.environ | {"PIP_FIND_LINKS": Path(os.environ["WINDOWS_WHEELS"]).as_uri()}
    rolling = start("roll", "40dF", program=[sys.executable, first / "run.py"], env=wheels)
    out, err = rolling.communicate()
    assert "−" in out, err

    moved = first.rename(home / "My games")
    server = start(program=[sys.executable, moved / "run.py"])  # Now with no wheels to be had.
    assert "takes a minute" in server.stderr.readline()
    server.read_until("Ctrl-C")
    assert server.receive(CTRL_C) == (0, "")


def test_after_a_double_click_a_failure_waits_to_be_read(home, start):
    shutil.copy(CHECKOUT / "run.py", home)  # All that Explorer unpacks, to open it inside a zip.
    window = start("-c", AT_THE_KEYBOARD, program=[sys.executable])
    assert "Extract All" in window.stderr.readline()
    assert any("Press Enter" in line for line in window.stderr)
    with pytest.raises(subprocess.TimeoutExpired):
        window.wait(3)
