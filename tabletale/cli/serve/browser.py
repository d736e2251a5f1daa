"""Opening a link in the browser of the person who started the server."""

import os
import subprocess
import sys
from collections.abc import Mapping
from threading import Thread


def is_at_desktop() -> bool:
    return sys.stdout.isatty() and has_desktop(sys.platform, os.environ)


def has_desktop(platform: str, environment: Mapping[str, str]) -> bool:
    if environment.get("SSH_CONNECTION") or environment.get("SSH_TTY"):
        return False
    display = environment.get("DISPLAY") or environment.get("WAYLAND_DISPLAY")
    return platform in ("win32", "darwin") or bool(display)


def open_browser(link: str) -> None:
    """In a process apart, so that a browser cannot hold the server up, write on its terminal, or
    be closed by its Ctrl-C. Without TERM, `webbrowser` passes over the text browsers."""
    opener = subprocess.Popen(
        [sys.executable, "-I", "-m", "webbrowser", "-t", link],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        env={name: value for name, value in os.environ.items() if name != "TERM"},
        start_new_session=True,
    )
    Thread(target=opener.wait, name="browser", daemon=True).start()
