"""What the prompt and the pipe share: running a typed line, and printing new entries."""

import asyncio
from collections.abc import Callable, Coroutine, Iterable
from typing import Any

from rich.text import Text

from tabletale.client import Client, Entry, Refused, Reply
from tabletale.client.terminal import local
from tabletale.client.terminal.asks import AskNotices
from tabletale.client.terminal.maps import run_map_line
from tabletale.client.terminal.pictures import run_picture_line
from tabletale.client.terminal.prose import answered
from tabletale.client.terminal.recaps import last_recap, recap_follows
from tabletale.client.terminal.story import told
from tabletale.client.terminal.text import text
from tabletale.client.terminal.uploads import run_load_line
from tabletale.domain.kernel.refusal import Refusal

ON_ARRIVAL = 20
"""How many entries of the past are shown on arrival."""
_REDRAWN = 200


class Shell:
    """`show` prints lines, and `complain` is given each refused line with the reason.

    `wipe` clears what was shown, where that can be done, when a message is taken down.
    """

    def __init__(
        self,
        client: Client,
        show: Callable[[Iterable[Text]], None],
        complain: Callable[[str, str], None],
        wipe: Callable[[], None] | None = None,
    ) -> None:
        self.leaving = False
        self._client = client
        self._show = show
        self._complain = complain
        self._wipe = wipe
        self._arrived_at = client.seq
        self._recapping = asyncio.Lock()
        self._notices = AskNotices()
        self._sums = False
        self._last_summed: Entry | None = None

    async def recap(self) -> None:
        """The latest entries, with the last evening's recap where tonight begins."""
        past = await self._client.history(before=self._arrived_at + 1, limit=ON_ARRIVAL)
        at, recap = recap_follows(self._client), await last_recap(self._client)
        before = [line for entry in past if entry.seq <= at for line in told(entry, self._sums)]
        after = [line for entry in past if entry.seq > at for line in told(entry, self._sums)]
        self._show([*before, *recap, *after, *self._notices.news(self._client.asks)])
        for entry in past:
            self._note_sums(entry)

    def _note_sums(self, entry: Entry) -> None:
        """Keeps the latest entry that has arithmetic, until any message is taken down."""
        if any(card.get("working") for card in entry.cards):
            self._last_summed = entry
        elif any(event["type"] == "taken_down" for event in entry.events):
            self._last_summed = None

    def _show_sums(self, setting: str) -> None:
        if setting:
            self._sums = setting == "on"
            self._show([text(f"The arithmetic is now {'shown' if self._sums else 'left out'}.")])
        elif self._last_summed:
            self._show(told(self._last_summed, sums=True))
        else:
            self._show([text("Nothing has been rolled lately.")])

    async def _show_history(self, before: int, limit: int) -> None:
        past = await self._client.history(before=before, limit=limit)
        self._show([line for entry in past for line in told(entry, self._sums)])

    async def follow(self) -> None:
        """Show each entry as it comes, until the client stops."""
        async for entry in self._client.entries(self._arrived_at):
            if self._wipe and any(event["type"] == "taken_down" for event in entry.events):
                self._wipe()
                await self._show_history(entry.seq, _REDRAWN)
            self._show(told(entry, self._sums))
            self._note_sums(entry)
            if any(event["type"] == "evening_began" for event in entry.events):
                async with self._recapping:
                    self._show(await last_recap(self._client))

    async def watch_the_door(self) -> None:
        """Show each ask for a seat as it comes, until the client stops."""
        while True:
            self._show(self._notices.news(self._client.asks))
            await self._client.changed()

    async def run_line(self, line: str) -> None:
        """Do what the line says, and wait until that is done."""
        if self.run_locally(line):
            return
        try:
            reply = (
                await run_load_line(self._client, line)
                or await run_picture_line(self._client, line)
                or await run_map_line(self._client, line)
                or await self._client.send(self._notices.in_full(local.in_full(line)))
            )
        except (Refusal, Refused) as refusal:
            self._complain(line, refusal.message)
        else:
            await self.settle()
            self._show(_answer(line, reply))

    def run_locally(self, line: str) -> bool:
        """Runs the line if it needs no server, and returns whether it did."""
        if local.is_quit(line):
            self.leaving = True
            return True
        if (setting := local.sums_setting(line)) is not None:
            self._show_sums(setting)
            return True
        try:
            drawn = local.answer(line, self._client.view, self._client.online)
        except Refusal as refusal:
            self._complain(line, refusal.message)
            return True
        self._show(drawn or ())
        return drawn is not None

    async def settle(self) -> None:
        """Give `follow` its turn to show the entries that have already arrived."""
        await asyncio.sleep(0)
        async with self._recapping:
            pass


async def first_to_end(*jobs: Coroutine[Any, Any, None]) -> None:
    """Run these together until one ends, and end as it did."""
    tasks = [asyncio.create_task(job) for job in jobs]
    try:
        done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
    next(task for task in tasks if task in done).result()


def _answer(line: str, reply: Reply) -> list[Text]:
    if reply.link:
        return [text("The link: ", (reply.link, "underline"))]
    if reply.result is None:
        return []
    return answered(reply.result) + local.help_after(line)
