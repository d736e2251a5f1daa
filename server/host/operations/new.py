"""Making a session."""

from typing import Annotated, Any

from msgspec import Meta

from tabletale.data.packs.loader import Upload, read_packs
from tabletale.domain.features.table.open_session import Open
from tabletale.domain.kernel.command import Modifier, Name, Text
from tabletale.protocol.requests import check_text
from tabletale.server.host.operation import Hosting, Operation
from tabletale.server.host.operations.listing import described
from tabletale.server.log.drafts import Draft
from tabletale.server.log.opening import draft_opening, new_seed, store_opening


class New(Operation, tag="new"):
    """Make a session, and give its links. With no `seed`, it gets one that nobody can guess."""

    ruleset: Name | None = None
    title: Name = "A new tale"
    seed: Text | None = None
    options: dict[Name, bool | Modifier | Name] = {}
    packs: Annotated[tuple[Upload, ...], Meta(max_length=32)] = ()

    async def run(self, hosting: Hosting, id: str | None = None) -> dict[str, Any]:
        reader, runtime, base = hosting
        opening, warnings = await runtime.load(lambda: self._draft(runtime.now(), id))
        await runtime.write(lambda store: store_opening(store, opening))
        made = await runtime.read(lambda: described(reader, base, opening.head.session))
        return made | {"warnings": warnings}

    def _draft(self, time: int, id: str | None) -> tuple[Draft, list[str]]:
        check_text(self.title, "The title")
        shelf = read_packs(self.ruleset, self.packs)
        seed = new_seed() if self.seed is None else self.seed
        command = Open(seed, shelf.packs, self.title, self.options)
        return draft_opening(shelf.ruleset, command, time, id), [str(w) for w in shelf.warnings]
