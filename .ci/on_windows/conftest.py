"""Real `tabletale` processes, each in a console of its own, for a user with an awkward name."""

import json
import subprocess
import sys
from pathlib import Path
from subprocess import CREATE_NO_WINDOW, PIPE

import pytest

from tabletale.cli.main import run

TABLETALE = [sys.executable, "-m", "tabletale"]


class Running(subprocess.Popen):
    def __init__(self, command, **options):
        pipes = {"stdin": PIPE, "stdout": PIPE, "stderr": PIPE, "encoding": "utf-8"}
        super().__init__(command, creationflags=CREATE_NO_WINDOW, **pipes, **options)

    def read_until(self, text):
        """The first line that has it."""
        for line in self.stdout:
            if text in line:
                return line
        pytest.fail(f"It ended without printing {text!r}: {self.stderr.read()}")

    def receive(self, event):
        """Sends a console's event. Gives the exit status, and all that went to standard error."""
        console = [
            sys.executable,
            Path(__file__).with_name("console.py"),
            str(self.pid),
            str(event),
        ]
        subprocess.run(console, input=b"", stdout=PIPE, check=True)
        return self.wait(60), self.stderr.read()


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    home = tmp_path / "Zoë & Łukasz #1"
    home.mkdir()
    monkeypatch.chdir(home)
    monkeypatch.setenv("TABLETALE_DB", str(home / "game.db"))
    monkeypatch.setenv("TABLETALE_STATE", str(home / "state"))
    monkeypatch.setenv("TABLETALE_PORT", "0")
    monkeypatch.setenv("TABLETALE_OPEN", "0")
    return home


@pytest.fixture
def start():
    started = []

    def start(*arguments, program=TABLETALE, **options):
        started.append(Running([*program, *map(str, arguments)], **options))
        return started[-1]

    yield start
    for process in started:
        process.kill()
        process.wait()


@pytest.fixture
def serve(start):
    """Gives a server, with the links of its first session."""

    def serve(*arguments):
        server = start("serve", "--json", *arguments)
        server.ready = json.loads(server.read_until("{"))
        server.session = server.ready["sessions"][0]["session"]
        server.links = server.ready["sessions"][0]["links"]
        return server

    return serve


@pytest.fixture
def tabletale(capsys):
    """Runs a command and gives what it printed. It is in this process, as Wine is slow to start."""

    def tabletale(*arguments, status=0):
        ended = run(list(map(str, arguments)))
        out, err = capsys.readouterr()
        assert ended == status, err
        return err if status else out

    return tabletale
