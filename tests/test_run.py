"""run.py, with real environments and pip, on a project so small that it needs no network."""

import os
import pty
import re
import shutil
import subprocess
import sys
from pathlib import Path
from subprocess import PIPE

import pytest

RUN = Path(__file__).parents[1] / "run.py"
PROJECT = {
    "constraints.txt": "",
    "pyproject.toml": 'build-system = {requires=[], build-backend="backend", backend-path=["."]}',
    "tabletale/__main__.py": "import sys; print(__file__, *sys.argv[1:])",
    # An editable installation, which like that of setuptools leads to where it was made.
    "backend.py": """
import os, zipfile
def build_editable(folder, *_, **__):
    assert not os.environ.get("OFFLINE")
    metadata = "Metadata-Version: 2.1\\nName: tabletale\\nVersion: 1"
    with zipfile.ZipFile(f"{folder}/tabletale-1-py3-none-any.whl", "w") as wheel:
        wheel.writestr("tabletale.pth", f"import sys; sys.path.append({os.getcwd()!a})")
        wheel.writestr("tabletale-1.dist-info/METADATA", metadata)
        wheel.writestr("tabletale-1.dist-info/WHEEL", "Wheel-Version: 1.0")
        wheel.writestr("tabletale-1.dist-info/RECORD", "tabletale.pth,,")
    return "tabletale-1-py3-none-any.whl"
""",
}


@pytest.fixture
def folder(tmp_path):
    folder = tmp_path / "Zoë's games"
    (folder / "tabletale").mkdir(parents=True)
    for name, text in PROJECT.items():
        (folder / name).write_text(text)
    shutil.copy(RUN, folder)
    return folder


def start(folder, *arguments, stdin=subprocess.DEVNULL, **settings):
    env = os.environ | {"PYTHONPATH": "", "PIP_NO_INDEX": "1", "PYTHONUTF8": "1", **settings}
    command = [sys.executable, folder / "run.py", *arguments]
    return subprocess.Popen(
        command, env=env, stdin=stdin, stdout=PIPE, stderr=PIPE, encoding="utf-8"
    )


def installs(folder):
    """Whether it installed before it served, with this folder's own code."""
    out, err = start(folder).communicate()
    assert out == f"{folder / 'tabletale' / '__main__.py'} serve\n", err
    return "takes a minute" in err


def test_it_installs_once_and_again_for_a_copy_or_another_python(folder):
    clicks = [start(folder, "roll", "d6") for _ in range(2)]
    assert all(each.communicate()[0].endswith(" roll d6\n") for each in clicks)
    assert not installs(folder)

    copy = shutil.copytree(folder, folder.with_name("copy"), symlinks=True)
    (kept := copy / ".venv" / "kept").touch()
    assert installs(copy)
    assert kept.exists()
    assert not installs(folder)

    settings = copy / ".venv" / "pyvenv.cfg"
    settings.write_bytes(re.sub(rb"version = 3\.\d+", b"version = 3.1", settings.read_bytes()))
    assert installs(copy)
    assert not kept.exists()


def test_a_first_installation_that_failed_is_begun_afresh_and_a_terminal_gets_the_question(folder):
    failing = start(folder, OFFLINE="1")
    assert failing.communicate()[1].endswith("check the connection, and start Tabletale again.\n")
    assert failing.returncode == 1
    (half := folder / ".venv" / "half written").touch()
    assert installs(folder)
    assert not half.exists()

    keyboard, terminal = pty.openpty()
    for typed, served in (b"1\n", " --lan"), (b"far\n 2.\n", " --share"), (b"\n", ""):
        os.write(keyboard, typed)
        out, err = start(folder, stdin=terminal).communicate()
        assert "Where are your players?" in err
        assert out.endswith(f" serve{served}\n")
    os.close(keyboard)
    os.close(terminal)


def test_opened_inside_a_zip_it_says_to_extract_it(tmp_path):
    shutil.copy(RUN, tmp_path)
    assert "Extract All" in start(tmp_path).communicate()[1]
    assert list(tmp_path.iterdir()) == [tmp_path / "run.py"]


def test_a_postgresql_address_brings_its_driver(folder):
    start(folder, "sessions", "--db", "postgresql://localhost/games").communicate()
    assert (folder / ".venv" / "installed").read_text().endswith("[postgres]")
    assert not installs(folder)
