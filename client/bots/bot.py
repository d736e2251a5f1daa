"""Playing a seat by tactics."""

from collections.abc import Sequence

from tabletale.client import Client, Refused, Reply
from tabletale.client.bots.tactics import TACTICS, Tactic


async def act(client: Client, tactics: Sequence[Tactic] = TACTICS) -> Reply | None:
    """Make the first move that the server accepts. None if there is nothing to do just now."""
    view = client.view
    for tactic in tactics:
        for command in tactic(view):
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


async def choices(client: Client, command: str, field: str, **given: str) -> dict[str, str]:
    """What this seat could put in that field of that command: labels by id."""
    query = {"type": "choices", "command": command, "field": field, "given": given}
    return {each["id"]: each["label"] for each in (await client.query(query))["choices"]}
