"""What `serve` prints: what to open, what to send, and who can reach it."""

import asyncio
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from io import StringIO
from typing import Any
from urllib.parse import urlsplit

from tabletale.cli.output import can_show, console, say, say_json
from tabletale.domain.model.ruleset import title_of
from tabletale.server.app import Server
from tabletale.server.host.operations.listing import ListSessions, SessionLinks
from tabletale.server.reach.lan import LanAddress

_IN_JSON = 3
_LOOPBACK = ("127.0.0.1", "localhost", "::1")


@dataclass(frozen=True)
class Announcer:
    server: Server
    as_json: bool
    first: str
    """The session to show before the last played, if any."""

    async def ready(self, database: str, lan: Sequence[LanAddress], opening: bool) -> None:
        if self.as_json:
            await self._say_json()
            return
        say(f"Tabletale is running. Its games are kept in {database}")
        for line in self._who_can_join(lan):
            say(line)
        say()
        for session in await self._latest(1, self.first):
            if lan:
                _say_qr_code(session["links"]["invite"])
            _say_session(session)
        now = " (opening in your browser)" if opening else ""
        say(f"Your host page{now}, to start a game or invite players to one:")
        say(f"  {self.server.host_link}\n")
        say("Keep this window open while you play. Ctrl-C stops; every move is saved.", flush=True)

    async def moved(self) -> None:
        """The tunnel has a new address."""
        if self.as_json:
            await self._say_json()
            return
        # A Windows console holds up whoever prints while text is selected in it.
        await asyncio.to_thread(self._say_moved, await self._latest(1))

    def _say_moved(self, sessions: list[dict[str, Any]]) -> None:
        say(f"\nThe players' address is now {self.server.hosting.bases.shared}")
        say("Their old links no longer work. Send the invite again, and let each back in.\n")
        for session in sessions:
            _say_session(session)
        sys.stdout.flush()

    def _who_can_join(self, lan: Sequence[LanAddress]) -> list[str]:
        bases = self.server.hosting.bases
        if lan:
            return _on_the_network(bases.shared, lan)
        if bases.shared != bases.own:
            return [
                f"Players anywhere can reach it at {bases.shared}",
                "That address is new each time, so send the invite each time.",
            ]
        if urlsplit(bases.shared).hostname in _LOOPBACK:
            return [
                "Only this computer can reach it. To let players in, stop it and start it again",
                "with `serve --lan` if they are on your Wi-Fi, or `serve --share` if elsewhere.",
            ]
        return [f"Players reach it at {bases.shared}"]

    async def _say_json(self) -> None:
        server = self.server
        ready = {
            "url": server.base,
            "shared_url": server.hosting.bases.shared,
            "port": server.port,
            "host": str(server.host_link),
            "sessions": await self._latest(_IN_JSON, self.first),
        }
        say_json(ready, flush=True)

    async def _latest(self, count: int, first: str = "") -> list[dict[str, Any]]:
        known = [each["session"] for each in (await self.server.ask(ListSessions()))["sessions"]]
        known.sort(key=lambda id: id != first)
        return [await self.server.ask(SessionLinks(id)) for id in known[:count]]


def _on_the_network(base: str, lan: Sequence[LanAddress]) -> list[str]:
    used, *others = lan
    lines = [
        f"Players on your network ({used.adapter}) can reach it at {base}",
        "If they cannot, let Python through this computer's firewall.",
    ]
    if used.is_virtual:
        lines.append(f"{used.adapter} looks like a VPN or a virtual machine, not your Wi-Fi.")
    return lines + [f"Or try --lan-address {each.ip} ({each.adapter})." for each in others]


def _say_session(session: dict[str, Any]) -> None:
    say(f"{session['title']} ({title_of(session['ruleset'])})")
    say(f"  Open as GM (secret): {session['links']['gm']}")
    say(f"  Send to players:     {session['links']['invite']}\n")


def _say_qr_code(link: str) -> None:
    if not (sys.stdout.isatty() and can_show("▀▄█")):
        return
    import segno

    say("Players can scan this to join:")
    drawn = StringIO()
    segno.make_qr(link, error="L").terminal(drawn, compact=True, border=2)
    # The blocks are the light squares, so a pale terminal would show a negative.
    console().print(drawn.getvalue(), style="bright_white on black", end="", soft_wrap=True)
