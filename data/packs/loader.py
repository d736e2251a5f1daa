"""Loading packs: from an upload or a folder, the starter, and all that a new session needs.

Each raises `BadPack`, a `Refusal` that lists every error, and then has loaded nothing. Reading is
slow for a large pack, so a server calls these off its event loop.
"""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from importlib import resources
from pathlib import Path
from typing import Any, NamedTuple

from tabletale.data.packs.cross_check import cross_check
from tabletale.data.packs.draft import Draft
from tabletale.data.packs.faults import Fault, in_order
from tabletale.data.packs.files import files_at, files_in
from tabletale.domain.features.table.changes import all_changes
from tabletale.domain.kernel.catalogue import catalogue
from tabletale.domain.kernel.content import Content, Layer, Pack, lay_on
from tabletale.domain.kernel.record import Record
from tabletale.domain.model.ruleset import ruleset_named

DEFAULT_RULESET = "swill"


class Loaded(NamedTuple):
    pack: Pack
    content: Content
    """The base with this pack laid on it."""
    warnings: tuple[Fault, ...]


class Upload(Record):
    """A pack's files by name, as they cross a socket. In JSON, each file is in base64."""

    name: str
    files: dict[str, bytes]


class Shelf(NamedTuple):
    ruleset: str
    packs: tuple[Pack, ...]
    """The starter and then the others, as `Open` takes them."""
    content: Content
    warnings: tuple[Fault, ...]

    def changes(self) -> Iterator[list[str]]:
        """For each pack after the starter, what it changes or sets aside of those before it."""
        kinds, before = catalogue(self.ruleset).kinds, starter_content(self.ruleset)
        for pack in self.packs[1:]:
            after = lay_on(before, Layer(pack), kinds)
            yield list(all_changes(before, after, kinds))
            before = after


def read_pack(
    files: Mapping[str, bytes], name: str, ruleset: str, base: Content, late: bool = False
) -> Loaded:
    """One pack from its files by name, checked on `base`. `late` is for a running session."""
    draft = Draft(files, name)
    (pack,), content = lay([draft], ruleset, base, late)
    return Loaded(pack, content, in_order(draft.warnings))


def upload_at(path: Path) -> Upload:
    return Upload(_name_at(path), dict(files_at(path)))


def load_packs(ruleset: str | None, paths: Sequence[Path] = ()) -> Shelf:
    """`read_packs`, from folders."""
    return read_packs(ruleset, [upload_at(path) for path in paths])


def read_packs(ruleset: str | None, uploads: Sequence[Upload] = ()) -> Shelf:
    """The starter with these on top. With no ruleset, that of the first pack to name one."""
    drafts = [Draft(upload.files, upload.name) for upload in uploads]
    ruleset = ruleset or next((d.ruleset for d in drafts if d.ruleset), DEFAULT_RULESET)
    packs, content = lay(drafts, ruleset, starter_content(ruleset), late=False)
    warnings = in_order(fault for draft in drafts for fault in draft.warnings)
    return Shelf(ruleset, (starter_pack(ruleset), *packs), content, warnings)


@cache
def starter_pack(ruleset: str) -> Pack:
    """What the ruleset ships with. Its pack entries are cross-checked by the tests, not here."""
    kinds = catalogue(ruleset).kinds
    merged: dict[str, Mapping[str, Any]] = {}
    for package in ruleset_named(ruleset).starter:
        draft = Draft(files_in(resources.files(package)), package)
        draft.read(Content(ruleset))
        draft.refuse_if_wrong()
        for name, by_id in sorted(draft.entries.items()):
            entries = {id: entry.value for id, entry in by_id.items()}
            merged[name] = kinds[name].merge(merged.get(name, {}), entries)
    return Pack.of("Starter", merged)


@cache
def starter_content(ruleset: str) -> Content:
    return lay_on(Content(ruleset), Layer(starter_pack(ruleset)), catalogue(ruleset).kinds)


def lay(
    drafts: Sequence[Draft], ruleset: str, base: Content, late: bool
) -> tuple[list[Pack], Content]:
    """Packs are checked once all are laid, so one may name what a later one holds."""
    content = base
    packs = []
    for draft in drafts:
        draft.read(content, late)
        if not draft.entries and not draft.errors:
            draft.error("There is no content in it. Add a file such as monsters.yml.")
        packs.append(draft.pack())
        content = lay_on(content, Layer(packs[-1], late), catalogue(ruleset).kinds)
    if drafts and not any(draft.incomplete for draft in drafts):
        cross_check(drafts, base, content, late)
    for draft in drafts:
        draft.refuse_if_wrong()
    return packs, content


def _name_at(path: Path) -> str:
    return path.resolve().name if path.is_dir() else path.stem
