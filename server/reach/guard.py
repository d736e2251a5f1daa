"""Runs the program in its arguments, and kills it once standard input closes.

The system closes that pipe however the server ends, even by a kill. A tunnel that outlived its
server would show the world whatever next listens on the port. This file is run as a script.
"""

import os
import signal
import subprocess
import sys
from threading import Thread


def main() -> None:
    for number in (signal.SIGINT, signal.SIGTERM):  # The server decides when to stop.
        signal.signal(number, lambda *_: None)
    if sys.platform != "win32":  # Or a closed terminal would end this before it could kill.
        signal.signal(signal.SIGHUP, signal.SIG_IGN)
    try:
        program = subprocess.Popen(sys.argv[1:], stdin=subprocess.DEVNULL)
    except OSError as error:
        sys.exit(f"{sys.argv[1]} cannot be run: {error.strerror}")

    def kill_when_closed() -> None:
        os.read(sys.stdin.fileno(), 1)
        program.kill()

    Thread(target=kill_when_closed, daemon=True).start()
    os._exit(min(abs(program.wait()), 255))


if __name__ == "__main__":
    main()
