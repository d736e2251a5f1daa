"""Playing a seat by tactics."""

from collections.abc import Sequence

from tabletale.client import Client, Refused, Reply
from tabletale.client.bots.tactics import TACTICS, Tactic


async def act(client: Client, tactics: Sequence[Tactic] = TACTICS) -> Reply | None:
    """Make the first move that the server accepts. None if there is nothing to do just now."""
    for tactic in tactics:
        async for command in tactic(client):
            try:
                return await client.send(command)
            except Refused:
                continue
    return None


async def keep_playing(client: Client, tactics: Sequence[Tactic] = TACTICS) -> None:
    """Act whenever there is something to do, until cancelled or `Disconnected`."""
    while True:
        seen = client.view
        if not await act(client, tactics):
            while client.view is seen:
                await client.changed()
