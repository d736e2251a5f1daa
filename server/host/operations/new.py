"""Making a session."""

from contextlib import ExitStack, closing
from typing import Annotated, Any

from msgspec import Meta

from tabletale.data.adventures import adventure_folder
from tabletale.data.packs.files import source_at, source_in, source_of
from tabletale.data.packs.loader import Shelf, read_packs
from tabletale.domain.features.table.open_session import Open
from tabletale.domain.kernel.command import Modifier, Name, Text
from tabletale.domain.kernel.record import Record
from tabletale.protocol.requests import check_text
from tabletale.server.host.context import JobContext
from tabletale.server.host.operation import Hosting, Operation
from tabletale.server.host.operations.listing import described
from tabletale.server.log.drafts import Draft
from tabletale.server.log.opening import draft_opening, new_seed, store_opening

UNTITLED = "A new tale"


class SentPack(Record):
    """A pack's `files` by path, in base64 on a JSON socket, or else the `upload` of its zip."""

    name: str
    files: dict[str, bytes] = {}
    upload: str = ""


class New(Operation, tag="new"):
    """Make a session, and give its links. With no `seed`, it gets one that nobody can guess.

    An `adventure` is one that comes with Tabletale. It lies under the `packs`, and gives the
    session its title if there is none.
    """

    ruleset: Name | None = None
    title: Name | None = None
    seed: Text | None = None
    options: dict[Name, bool | Modifier | Name] = {}
    packs: Annotated[tuple[SentPack, ...], Meta(max_length=32)] = ()
    adventure: Name | None = None

    async def run(self, hosting: Hosting) -> dict[str, Any]:
        with closing(JobContext()) as context:
            return await self.run_in(context, hosting)

    async def run_in(self, context: JobContext, hosting: Hosting) -> dict[str, Any]:
        return await self.make(hosting, await hosting.runtime.load(lambda: self._shelf(context)))

    async def make(self, hosting: Hosting, shelf: Shelf, id: str | None = None) -> dict[str, Any]:
        """The session, with packs that have been read."""
        reader, runtime, bases = hosting.reader, hosting.runtime, hosting.bases
        opening = await runtime.load(lambda: self._draft(shelf, runtime.now(), id))
        async with runtime.staging(opening.head.session, shelf.attachments):
            await runtime.write(lambda store: store_opening(store, opening, shelf.attachments))
        made = await runtime.read(lambda: described(reader, bases, opening.head.session))
        return made | {"warnings": [str(warning) for warning in shelf.warnings]}

    def _shelf(self, context: JobContext) -> Shelf:
        check_text(self.title or "", "The title")
        with ExitStack() as stack:
            sources = []
            if self.adventure is not None:
                sources.append(stack.enter_context(source_at(adventure_folder(self.adventure))))
            for pack in self.packs:
                if pack.upload:
                    upload = stack.enter_context(closing(context.uploads.take(pack.upload)))
                    sources.append(source_in(upload.file, pack.name))
                else:
                    sources.append(source_of(pack.files, pack.name))
            return read_packs(self.ruleset, sources)

    def _draft(self, shelf: Shelf, time: int, id: str | None) -> Draft:
        seed = new_seed() if self.seed is None else self.seed
        default = shelf.packs[1].name if self.adventure else UNTITLED
        title = default if self.title is None else self.title
        command = Open(seed, shelf.packs, title, self.options)
        return draft_opening(shelf.ruleset, command, time, id)
