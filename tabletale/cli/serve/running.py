"""One run of `serve`: start the server, open the way in, say so, and wait to be stopped."""

import asyncio
from collections.abc import AsyncGenerator, Sequence
from contextlib import AbstractAsyncContextManager, AsyncExitStack, aclosing, suppress
from dataclasses import dataclass
from functools import partial

from tabletale.cli.output import say, warn
from tabletale.cli.packs import shelf_from
from tabletale.cli.serve.announce import Announcer
from tabletale.cli.serve.browser import is_at_desktop, open_browser
from tabletale.cli.serve.first_run import is_first_run, session_for
from tabletale.data.packs.loader import Shelf
from tabletale.data.store.host_file import find_host
from tabletale.data.store.location import describe, shared_address
from tabletale.domain.kernel.refusal import Refusal
from tabletale.protocol.links import HostLink
from tabletale.server.app import Server
from tabletale.server.ops.process import stop_signal
from tabletale.server.reach.lan import LanAddress
from tabletale.server.reach.tunnel import tunnel_addresses


@dataclass(frozen=True)
class Run:
    db: str | None
    shelves: list[Shelf]
    """The one from --pack, if any. It is popped, so that its pictures do not stay in memory."""
    lan: Sequence[LanAddress]
    cloudflared: str | None
    browse: bool | None
    """None leaves it to whether somebody is there."""
    as_json: bool

    async def until_stopped(self, serving: AbstractAsyncContextManager[Server]) -> None:
        stop = stop_signal()
        async with AsyncExitStack() as stack:
            try:
                server = await stack.enter_async_context(serving)
            except Refusal as refusal:
                if refusal.code in ("cannot_listen", "store_locked"):
                    self._refuse_if_running()
                raise
            tunnels = None
            if self.cloudflared:
                on_down = partial(server.sessions.share_at, None)
                addresses = tunnel_addresses(self.cloudflared, server.port, on_down)
                tunnels = await stack.enter_async_context(aclosing(addresses))
            hosting = asyncio.create_task(self._host(server, tunnels))
            stopped = asyncio.create_task(stop.wait())
            await asyncio.wait((hosting, stopped), return_when=asyncio.FIRST_COMPLETED)
            stopped.cancel()
            hosting.cancel()
            with suppress(asyncio.CancelledError):
                await hosting

    async def _host(self, server: Server, tunnels: AsyncGenerator[str] | None) -> None:
        """Runs until it is cancelled."""
        if tunnels:
            if not self.as_json:
                warn("Asking Cloudflare for an address...")
            server.sessions.share_at(await anext(tunnels))
        announcer = await self._begin(server)
        while tunnels:
            server.sessions.share_at(await anext(tunnels))
            with suppress(OSError, Refusal):  # A closed output is no reason to end the game.
                await announcer.moved()
        await asyncio.Future()

    async def _begin(self, server: Server) -> Announcer:
        is_new = await is_first_run(server)
        opening = self._may_browse()  # The host link is new, so no bookmark or old tab would do.
        if is_new and not (opening or self.shelves):  # Nobody is led through the host page.
            self.shelves.append(shelf_from(None, None))
        first = await session_for(server, self.shelves.pop()) if self.shelves else ""
        announcer = Announcer(server, self.as_json, first)
        await announcer.ready(describe(self.db), self.lan, opening)
        if opening:
            open_browser(str(server.host_link))
        return announcer

    def _may_browse(self) -> bool:
        return not self.as_json and is_at_desktop() if self.browse is None else self.browse

    def _refuse_if_running(self) -> None:
        """Whoever starts it twice has usually lost the first window, and wants its links."""
        if shared_address(self.db) or not (host := find_host(self.db)):
            return
        link = str(HostLink(host.address, host.token))
        if not self.as_json:
            say(f"Your host page: {link}", flush=True)
        if self._may_browse():
            open_browser(link)
        raise Refusal(
            "store_locked",
            f"Another Tabletale process already serves these games, at {host.address}. "
            "To start afresh, first press Ctrl-C in its window.",
        )
