"""Cloudflare's `cloudflared`: where it is installed, how it is run, and what its log means."""

import os
import re
import shutil
import sys

from tabletale.domain.kernel.refusal import Refusal

# The address stands alone in a box. Errors quote api.trycloudflare.com, which is no tunnel.
ADDRESS = re.compile(r"\|\s+(https://[a-z0-9-]+\.trycloudflare\.com)\s+\|")
CONNECTED = "Registered tunnel connection"
"""The address comes earlier, but leads to an error page until this."""
FORGOTTEN = 'error="Unauthorized'
"""Cloudflare drops a tunnel that was away for long, and the program then retries for ever."""

_ROUTINE = re.compile(r"^\S+ (INF|WRN|DBG) |Configuration file .* was empty|^$")
_DOWNLOADS = "https://github.com/cloudflare/cloudflared/releases"
_INSTALL = {
    "win32": "To get it, type: winget install --id Cloudflare.cloudflared",
    "darwin": f"To get it, type `brew install cloudflared`, or download it from {_DOWNLOADS}",
}
_CAUSES = {
    "429 Too Many": "Cloudflare has given this network too many addresses. Wait a few minutes.",
    "failed to request quick": "Cloudflare cannot be reached. Check that this computer is online.",
    ":7844": "This network blocks the tunnel (outgoing port 7844). Try another network.",
}


def find_cloudflared() -> str:
    """A window that was open during the installation has an old PATH, so look further."""
    folders = [*os.get_exec_path(), *_usual_folders()]
    if found := shutil.which("cloudflared", path=os.pathsep.join(folders)):
        return found
    how = _INSTALL.get(sys.platform, f"Install your system's package of it from {_DOWNLOADS}")
    raise Refusal(
        "no_cloudflared",
        "--share needs cloudflared, a free program from Cloudflare that takes no account.\n"
        f"{how}\nThen start Tabletale again. Players on your own Wi-Fi need only --lan.",
    )


def _usual_folders() -> list[str]:
    windows = (
        r"%ProgramFiles(x86)%\cloudflared",
        r"%ProgramFiles%\cloudflared",
        r"%LOCALAPPDATA%\Microsoft\WinGet\Links",
    )
    others = ("/opt/homebrew/bin", "/usr/local/bin", "/home/linuxbrew/.linuxbrew/bin")
    return list(map(os.path.expandvars, windows if sys.platform == "win32" else others))


def arguments(port: int) -> list[str]:
    return [
        "tunnel",
        *("--config", os.devnull),  # The user's own config.yml would stop a quick tunnel working.
        "--no-autoupdate",  # An update restarts it, with another address.
        *("--protocol", "http2"),  # Many networks block QUIC, and some releases never fall back.
        *("--url", f"http://127.0.0.1:{port}"),
    ]


def environment() -> dict[str, str]:
    """Without its settings, which could pick another tunnel or silence the log."""
    return {name: value for name, value in os.environ.items() if not name.startswith("TUNNEL_")}


def is_complaint(line: str) -> bool:
    return not _ROUTINE.search(line)


def explain(complaints: list[str], otherwise: str) -> str:
    """Why there is no tunnel, in plain words and then in the program's own."""
    for sign, cause in _CAUSES.items():
        if said := next((line for line in reversed(complaints) if sign in line), None):
            return f"{cause}\ncloudflared said: {said}"
    return f"{otherwise}\ncloudflared said: {complaints[-1]}" if complaints else otherwise
