"""A pack that has been read, but not yet checked against the content that it is laid on."""

from collections.abc import Mapping
from typing import Annotated, Any

from msgspec import Meta

from tabletale.data.packs.convert import FAILED, Converter, shape_of
from tabletale.data.packs.faults import BadPack, Fault, Report, escaped, quote, suggest
from tabletale.data.packs.file_reader import READERS, read_tree
from tabletale.data.packs.files import (
    MANIFEST,
    check_sizes,
    is_unremarkable,
    split_name,
    why_unread,
)
from tabletale.data.packs.layouts import Written, read_entries
from tabletale.data.packs.tree import Node, fold, pair_in
from tabletale.domain.kernel.catalogue import catalogue, ruleset_packages
from tabletale.domain.kernel.content import Content, Kind, Pack
from tabletale.domain.kernel.names import key_of
from tabletale.domain.kernel.record import Record
from tabletale.domain.model.ruleset import title_of

_NAME_LENGTH = 60


class Manifest(Record):
    """What `pack.yml` may say. The last three are for people, and are not kept."""

    name: Annotated[str, Meta(max_length=_NAME_LENGTH)] = ""
    ruleset: str = ""
    standalone: bool = False
    replace: bool = False
    description: str = ""
    author: str = ""
    version: str = ""


class Draft:
    """One pack's files. Making it reads the manifest, and `read` reads the rest."""

    def __init__(self, files: Mapping[str, bytes], name: str) -> None:
        check_sizes(name, files)
        self._files = {file: files[file] for file in sorted(files) if not is_unremarkable(file)}
        self._general = Report("")
        self._reports = [self._general]
        self._manifest_at = (self._general, 0)
        self.manifest = self._read_manifest()
        self.name = escaped(" ".join((self.manifest.name or name).split()))[:_NAME_LENGTH] or "pack"
        self.entries: dict[str, dict[str, Written]] = {}
        #: Whether so much failed to load that cross-checking pack entries would give false errors.
        self.incomplete = False

    @property
    def errors(self) -> list[Fault]:
        return [fault for report in self._reports for fault in report.errors]

    @property
    def warnings(self) -> list[Fault]:
        return [fault for report in self._reports for fault in report.warnings]

    @property
    def ruleset(self) -> str | None:
        """The installed ruleset that the pack says it is for."""
        return {fold(name): name for name in ruleset_packages()}.get(fold(self.manifest.ruleset))

    def read(self, base: Content, late: bool = False) -> None:
        """Reads the files as additions to `base`, and edits of it."""
        ruleset = base.ruleset
        kinds = catalogue(ruleset).kinds
        report, line = self._manifest_at
        if self.manifest.ruleset and self.ruleset != ruleset:
            report.error(line, ("ruleset",), self._other_ruleset(ruleset))
            self.incomplete = True
            return  # Its files would only add faults that all have this cause.
        if late and self.manifest.standalone:
            report.warn(0, ("standalone",), "In a running session a pack only adds and changes.")
        by_stem = {fold(name): kind for name, kind in kinds.items()}
        trees = []
        for file, data in self._files.items():
            stem, extension = split_name(file)
            if stem in by_stem and extension in READERS:
                report = self._report(file)
                trees.append((read_tree(data, extension, report), by_stem[stem], report))
            elif not _is_manifest(file):
                self._report(file).warn(0, (), why_unread(file, kinds))
        # Displaced pack entries cannot be edited, so the kinds that displace are read first.
        existing = {} if self.manifest.standalone and not late else dict(base.entries)
        for tree, kind, report in sorted(trees, key=lambda each: not each[1].displaces):
            displaced = () if late else kind.displaces
            own = {} if kind.name in displaced else existing.get(kind.name, {})
            self._take(tree, kind, report, own)
            for name in displaced if kind.name in self.entries else ():
                existing.pop(name, None)

    def add(self, kind: Kind[Any], tree: Node, base: Content) -> None:
        """Adds pack entries that come from no file."""
        self._take(tree, kind, self._general, base.entries.get(kind.name, {}))

    def pack(self) -> Pack:
        """The pack entries with no errors, sorted so that file names do not affect the digest."""
        entries = {
            kind: {id: entry.value for id, entry in by_id.items() if entry.value is not FAILED}
            for kind, by_id in sorted(self.entries.items())
        }
        return Pack.of(self.name, entries, self.manifest.standalone)

    def error(self, message: str) -> None:
        """An error of the pack as a whole."""
        self._general.error(0, (), message)

    def warn(self, message: str) -> None:
        self._general.warn(0, (), message)

    def refuse_if_wrong(self) -> None:
        if self.errors:
            raise BadPack(self.name, self.errors, self.warnings)

    def _report(self, file: str) -> Report:
        self._reports.append(Report(file))
        return self._reports[-1]

    def _read_manifest(self) -> Manifest:
        manifest = Manifest()
        for index, file in enumerate(filter(_is_manifest, self._files)):
            report = self._report(file)
            if index:
                report.error(0, (), "A pack has one such file, and this is a second. Remove one.")
            elif tree := read_tree(self._files[file], split_name(file)[1], report):
                stated = pair_in(tree, "ruleset")
                self._manifest_at = (report, stated[0].line if stated else 0)
                read = Converter(report, key_of).convert(tree, shape_of(Manifest))
                manifest = manifest if read is FAILED else read
        return manifest

    def _other_ruleset(self, ruleset: str) -> str:
        if self.ruleset:
            theirs, ours = title_of(self.ruleset), title_of(ruleset)
            return f"This pack is for {theirs}, not {ours}. Use it with those rules."
        stated = self.manifest.ruleset
        return f"There is no ruleset {quote(stated)}. {suggest(stated, ruleset_packages())}"

    def _take(
        self, tree: Node | None, kind: Kind[Any], report: Report, existing: Mapping[str, Any]
    ) -> None:
        self.incomplete |= tree is None
        found = False
        replacing = self.manifest.replace
        for entry in read_entries(tree, kind, report, existing, replacing) if tree else ():
            found = True
            self.incomplete |= entry.value is FAILED and bool(kind.displaces)
            first = self.entries.setdefault(kind.name, {}).setdefault(entry.id, entry)
            if first is not entry:
                where = "" if first.report is report else f" of {first.report.file}"
                report.error(
                    entry.key.line,
                    (),
                    f"{quote(entry.key.text)} has the same id as {quote(first.key.text)} on line "
                    f"{first.key.line}{where}. Remove or rename one of them.",
                )
        if not found and not report.errors:
            report.warn(0, (), f"This file has no {kind.noun} in it, so it changes nothing.")


def _is_manifest(file: str) -> bool:
    stem, extension = split_name(file)
    return stem == MANIFEST and extension in ("yml", "yaml", "json")
