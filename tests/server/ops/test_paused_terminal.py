import os
import pty
import subprocess
import sys
import termios

SCRIPT = """
import logging
from tabletale.server.ops.logs import start_logging
start_logging("warning", as_json=False)
logging.warning("Too many joins", extra={"address": "::1"})
print("going on", flush=True)
"""


def test_the_log_waits_for_a_paused_terminal_and_the_program_does_not():
    screen, terminal = pty.openpty()
    termios.tcflow(terminal, termios.TCOOFF)
    command = [sys.executable, "-c", SCRIPT]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=terminal) as program:
        try:
            assert program.stdout.readline() == b"going on\n"
        finally:
            termios.tcflow(terminal, termios.TCOON)
    assert os.read(screen, 200).endswith(b' WARNING Too many joins address="::1"\r\n')
    os.close(screen)
    os.close(terminal)
