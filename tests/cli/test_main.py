import os
import signal
import subprocess
import sys
from subprocess import PIPE

import pytest

from tabletale import __version__
from tabletale.cli import dice
from tabletale.cli.main import run

TABLETALE = [sys.executable, "-m", "tabletale"]
ENDLESS = [*TABLETALE, "roll", "d6", "--times", "100000000"]
posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals and pipes")


def test_version(capsys):
    assert run(["--version"]) == 0
    assert capsys.readouterr().out == f"tabletale {__version__}\n"


@pytest.mark.parametrize("arguments", [[], ["-h"], ["--help"]])
def test_help_lists_the_commands(arguments, capsys):
    assert run(arguments) == 0
    assert "Roll dice" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("arguments", "status", "told"),
    [
        (["roll", "4d6q1", "--json"], 1, 'at "q"'),
        (["odds", "100d100"], 1, "too long"),
        (["rolll"], 2, "Did you mean 'roll'?"),
        (["roll"], 2, "Missing argument 'EXPR'. See 'tabletale roll --help'."),
        (["roll", "d6", "--times", "0"], 2, "--times"),
        (["roll", "d6", "--tims", "2"], 2, "No such option: --tims."),
        (["roll", "d6", "--x\x1b[2J"], 2, r"--x\x1b[2J"),
    ],
)
def test_bad_input_is_one_line_on_standard_error(arguments, status, told, capsys):
    assert run(arguments) == status
    out, err = capsys.readouterr()
    assert (out, err.count("\n")) == ("", 1)
    assert told in err


def break_rolling(monkeypatch, error):
    def fail(*given):
        raise error

    monkeypatch.setattr(dice, "parse_typed", fail)


@pytest.mark.parametrize(
    ("error", "told"),
    [
        (PermissionError(13, "Permission denied", "a.db"), "Cannot use a.db: Permission denied.\n"),
        (OSError(28, "No space left on device"), "No space left on device.\n"),
        (TimeoutError(), "TimeoutError.\n"),
        (KeyError("goblin"), "a fault of its own: KeyError('goblin')"),
    ],
)
def test_any_error_is_a_sentence(error, told, monkeypatch, capsys):
    monkeypatch.delenv("TABLETALE_DEBUG", raising=False)
    break_rolling(monkeypatch, error)
    assert run(["roll", "d6"]) == 1
    assert told in capsys.readouterr().err


def test_debugging_lets_a_fault_through(monkeypatch):
    monkeypatch.setenv("TABLETALE_DEBUG", "1")
    break_rolling(monkeypatch, KeyError("goblin"))
    with pytest.raises(KeyError):
        run(["roll", "d6"])


@posix
def test_ctrl_c():
    def listen():  # A background job inherits an ignored SIGINT.
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    with subprocess.Popen(ENDLESS, stdout=PIPE, stderr=PIPE, preexec_fn=listen) as process:
        process.stdout.readline()
        process.send_signal(signal.SIGINT)
        assert process.communicate()[1] == b"Interrupted.\n"
    assert process.returncode == 130


@posix
def test_a_broken_pipe():
    with subprocess.Popen(ENDLESS, stdout=PIPE, stderr=PIPE) as process:
        process.stdout.readline()
        process.stdout.close()
        assert process.stderr.read() == b"Stopped, because the output was closed.\n"
    assert process.returncode == 141


@posix
def test_a_closed_standard_output_is_no_fault():
    done = subprocess.run([*TABLETALE, "roll", "d6"], stderr=PIPE, preexec_fn=lambda: os.close(1))
    assert (done.returncode, done.stderr) == (0, b"")


def test_a_narrow_encoding_still_gets_all_the_output():
    narrow = os.environ | {"PYTHONIOENCODING": "cp1252"}
    done = subprocess.run([*TABLETALE, "odds", "d2 # 🎲"], capture_output=True, env=narrow)
    assert (done.returncode, done.stderr) == (0, b"")
    assert rb"\U0001f3b2" in done.stdout
    assert b"####" in done.stdout


def test_a_pipe_gets_utf_8_whatever_the_system_s_own_encoding():
    narrow = os.environ | {"LC_ALL": "POSIX", "PYTHONUTF8": "0", "PYTHONIOENCODING": ""}
    assert "−" in subprocess.check_output([*TABLETALE, "roll", "99dF"], env=narrow).decode()


def test_start_up_leaves_slow_libraries_alone():
    script = "import sys, tabletale.cli.main; print(*sys.modules)"
    loaded = set(subprocess.check_output([sys.executable, "-c", script], text=True).split())
    assert "typer" in loaded
    assert not loaded & {"icepool", "prompt_toolkit", "rich", "sqlite_utils", "websockets"}
