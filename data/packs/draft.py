"""A pack that has been read, but not yet checked against the content that it is laid on."""

from collections.abc import Callable, Mapping
from typing import Annotated, Any

from msgspec import Meta

from tabletale.data.packs.attached import Attached, map_in, picture_in
from tabletale.data.packs.convert import FAILED, Converter, shape_of
from tabletale.data.packs.faults import BadPack, Fault, Report, escaped, quote, suggest
from tabletale.data.packs.file_reader import READERS, read_tree
from tabletale.data.packs.foreign import Foreign, import_faults, imported, imports_in, matched
from tabletale.data.packs.layouts import Written, read_entries
from tabletale.data.packs.limits import MAX_STORED_BYTES
from tabletale.data.packs.parsing import Parsed, kind_of, parse, unread
from tabletale.data.packs.source import MANIFEST, MARKDOWN, TABLES, File, Source
from tabletale.data.packs.texts import Texts
from tabletale.data.packs.tree import Map, Node, Scalar, fold, pair_in
from tabletale.domain.kernel.catalogue import OWN_SYSTEM, catalogue, every_ruleset, ruleset_packages
from tabletale.domain.kernel.content import Content, Entries, Kind, Pack
from tabletale.domain.kernel.names import key_of
from tabletale.domain.kernel.record import Record
from tabletale.domain.kernel.refusal import Refusal
from tabletale.domain.model.map import PACK_MAPS
from tabletale.domain.model.pictures import PACK_PICTURES
from tabletale.domain.model.ruleset import title_of

_NAME_LENGTH = 60


class Manifest(Record):
    """What `pack.yml` may say. The last three are for people, and are not kept."""

    name: Annotated[str, Meta(max_length=_NAME_LENGTH)] = ""
    ruleset: str = ""
    standalone: bool = False
    replace: bool = False
    loose_links: bool = False
    """Whether a link may lead to what the pack lacks, as one written during play may."""
    description: str = ""
    author: str = ""
    version: str = ""


class Draft:
    """One pack's files. Making it reads the manifest, `parse` the rest, and `read` the entries."""

    def __init__(self, source: Source) -> None:
        name, self._files = source
        self._general = Report("")
        self._reports = [self._general]
        self._manifest_at = (self._general, 0)
        self.manifest = self._read_manifest()
        self.name = escaped(" ".join((self.manifest.name or name).split()))[:_NAME_LENGTH] or "pack"
        self.entries: dict[str, dict[str, Written]] = {}
        #: Whether so much failed to load that cross-checking pack entries would give false errors.
        self.incomplete = False
        #: The bytes of its pictures and maps as they are stored, by digest.
        self.attachments: dict[str, bytes] = {}
        self.texts = Texts(())
        self._base = Content("")
        self._first: set[str] = set()
        self._extra_text = 0
        self._parsed: list[Parsed] = []
        self._markdown: list[tuple[File, bytes, Report]] = []
        self._foreign: list[Foreign] = []

    @property
    def errors(self) -> list[Fault]:
        return [fault for report in self._reports for fault in report.errors]

    @property
    def warnings(self) -> list[Fault]:
        return [fault for report in self._reports for fault in report.warnings]

    @property
    def ruleset(self) -> str | None:
        """The installed ruleset that the pack says it is for."""
        return {fold(name): name for name in every_ruleset()}.get(fold(self.manifest.ruleset))

    @property
    def has_system(self) -> bool:
        return any(_is_named(file, OWN_SYSTEM) for file in self._files)

    def parse(self, ruleset: str) -> None:
        """Does all that needs the files, which may then be closed."""
        report, line = self._manifest_at
        if self.manifest.ruleset and self.ruleset != ruleset:
            report.error(line, ("ruleset",), self._other_ruleset(ruleset))
            self.incomplete = True
            self._files = []  # They would only add faults that all have this cause.
        kinds = catalogue(ruleset).kinds
        if self.has_system and OWN_SYSTEM not in kinds:
            self.error(
                f"Its system.yml brings its own rules, so it cannot be played under "
                f"{title_of(ruleset)}. Make a new session with it, and pick no other system "
                "(in a terminal, leave out --rules)."
            )
            self.incomplete, self._files = True, []
        for file in self._files:
            kind = kind_of(file, kinds)
            if file.is_picture:
                self._attach(file, PACK_PICTURES, picture_in)
            elif file.is_map:
                self._attach(file, PACK_MAPS, map_in)
            elif file.extension in MARKDOWN and not (kind and kind.name == TABLES):
                self._markdown.append((file, file.read(), self._report(file)))
            elif kind:
                self._parsed.append(parse(file, file.read(), kind, self._report(file)))
            elif file.extension in READERS and not file.folder and OWN_SYSTEM in kinds:
                self._foreign.append(Foreign(file, file.read(), self._report(file)))
        self.texts = Texts(self._markdown)

    def read(self, base: Content, late: bool = False) -> None:
        """Reads what was parsed as additions to `base`, and edits of it."""
        kinds = catalogue(base.ruleset).kinds
        if late and self.manifest.standalone:
            message = "In a running session a pack only adds and changes."
            self._manifest_at[0].warn(0, ("standalone",), message)
        # Displaced pack entries cannot be edited, so the kinds that displace are read first.
        # So is a system, which says what the other files' columns are.
        existing = {} if self.manifest.standalone and not late else dict(base.entries)
        self._base = Content(base.ruleset, existing, base.extras)
        self._first = {name for name, kind in kinds.items() if kind.displaces or kind.whole_if}
        in_turn = sorted(self._parsed, key=lambda each: each.kind.name not in self._first)
        for _, kind, tree, report in in_turn:
            if kind.columns and self.has_system and not self._system_is_read():
                continue  # Every field of that system would be taken for a mistake.
            displaced = () if late else kind.displaces
            own = {} if kind.name in displaced else existing.get(kind.name, {})
            self._take(tree, kind, report, own)
            for name in displaced if kind.name in self.entries else ():
                existing.pop(name, None)
        imported_files = self._import(kinds, existing)
        # A Markdown file is an entry of its own only if no entry has named it.
        for file, data, report in self._markdown:
            if file.shown not in self.texts.used and (its := kind_of(file, kinds)):
                self.texts.used.add(file.shown)
                self._take_markdown(parse(file, data, its, report), existing.get(its.name, {}))
        read = self.texts.used | imported_files | {each.file.shown for each in self._parsed}
        left = [f for f in self._files if not (f.shown in read or f.is_attached or _is_manifest(f))]
        self._reports += unread(left, kinds)

    def add(self, kind: Kind[Any], tree: Node, base: Content) -> None:
        """Adds pack entries that come from no file."""
        self._base = base
        self._take(tree, kind, self._general, base.entries.get(kind.name, {}))

    def pack(self) -> Pack:
        """The pack entries with no errors, sorted so that file names do not affect the digest."""
        entries = {
            kind: {id: entry.value for id, entry in by_id.items() if entry.value is not FAILED}
            for kind, by_id in sorted(self.entries.items())
        }
        extras = {
            kind: {
                id: each.extras for id, each in by_id.items() if each.extras and id in entries[kind]
            }
            for kind, by_id in sorted(self.entries.items())
        }
        pack = Pack.of(self.name, entries, self.manifest.standalone, extras)
        if len(pack.body) > MAX_STORED_BYTES:
            raise self._too_large()
        return pack

    def _system_is_read(self) -> bool:
        own = self.entries.get(OWN_SYSTEM, {}).get(OWN_SYSTEM)
        return own.value is not FAILED if own else not self.incomplete

    def _too_large(self) -> BadPack:
        most = f"{MAX_STORED_BYTES // 2**20} MiB"
        message = f"A pack may take {most} once it is read. Split it, or leave out some columns."
        return BadPack(self.name, [Fault("", 0, "", message)])

    def error(self, message: str) -> None:
        """An error of the pack as a whole."""
        self._general.error(0, (), message)

    def warn(self, message: str) -> None:
        self._general.warn(0, (), message)

    def refuse_if_wrong(self) -> None:
        if self.errors:
            raise BadPack(self.name, self.errors, self.warnings)

    def _report(self, file: File) -> Report:
        self._reports.append(Report(file.shown))
        return self._reports[-1]

    def _read_manifest(self) -> Manifest:
        manifest = Manifest()
        for index, file in enumerate(filter(_is_manifest, self._files)):
            report = self._report(file)
            if index:
                report.error(0, (), "A pack has one such file, and this is a second. Remove one.")
            elif tree := read_tree(file.read(), file.extension, report):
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

    def _attach(self, file: File, kind: Kind[Any], read: Callable[[File, bytes], Attached]) -> None:
        report, key, data = self._report(file), Scalar(0, file.stem), file.read()
        try:
            name, entry, attachments = read(file, data)
            self.attachments.update(attachments)
        except Refusal as refusal:
            report.error(0, (), refusal.message)
            name, entry = file.stem, FAILED
        self._keep(kind, Written(key_of(name), entry, report, key, key))

    def _take(
        self, tree: Node | None, kind: Kind[Any], report: Report, existing: Mapping[str, Any]
    ) -> None:
        self.incomplete |= tree is None
        found = False
        replacing, content = self.manifest.replace, self._so_far()
        for entry in (
            read_entries(tree, kind, report, existing, replacing, self.texts, content)
            if tree
            else ()
        ):
            found = True
            self.incomplete |= entry.value is FAILED and bool(kind.displaces or kind.whole_if)
            self._keep(kind, entry)
            self._extra_text += sum(map(len, (*entry.extras, *entry.extras.values())))
            if self._extra_text > MAX_STORED_BYTES:
                raise self._too_large()
        if not found and not report.errors:
            report.warn(0, (), f"This file has no {kind.noun} in it, so it changes nothing.")

    def _import(self, kinds: Mapping[str, Kind[Any]], existing: Entries) -> set[str]:
        """Takes the files that the system's `imports` name, and returns their names."""
        imports, own = imports_in(self._so_far()), self.entries.get(OWN_SYSTEM, {}).get(OWN_SYSTEM)
        faults = list(import_faults(imports, kinds)) if own else []
        if own:
            for path, message in faults:
                own.report.error(own.line_of(path), path, message)

        def held(kind: str, id: str) -> bool:
            return id in self.entries.get(kind, {}) or id in existing.get(kind, {})

        files = list(
            matched([each for each in self._foreign if not _is_manifest(each.file)], imports)
        )
        for foreign, id in () if faults else files:
            tree, into = imported(foreign, id, imports[id], held), imports[id].into
            self._take(tree, kinds[into], foreign.report, existing.get(into, {}))
        return {foreign.file.shown for foreign, _ in files}

    def _so_far(self) -> Content:
        """The base with this pack's attributes or system, which say what other files may hold."""
        entries = dict(self._base.entries)
        for name, by_id in self.entries.items():
            if name in self._first:
                sound = {id: each.value for id, each in by_id.items() if each.value is not FAILED}
                entries[name] = {**entries.get(name, {}), **sound}
        return Content(self._base.ruleset, entries, self._base.extras)

    def _take_markdown(self, parsed: Parsed, existing: Mapping[str, Any]) -> None:
        """`places/Crypt.md` is an entry, or else adds its fields to the Crypt of `places.yml`."""
        file, kind, tree, report = parsed
        entries = self.entries.get(kind.name, {})
        first = entries.get(key_of(file.stem))
        if first is None or not isinstance(tree, Map):
            self._take(tree, kind, report, existing)
            return
        own = tree.pairs[0][1]
        for key, value in own.pairs if isinstance(own, Map) else ():
            if fold(key.text) != "name" and (other := pair_in(first.node, key.text)):
                where = f"line {other[1].line} of {first.report.file}"
                report.error(value.line, (), f"{quote(key.text)} is also on {where}. Remove one.")
        if first.value is not FAILED:
            for entry in read_entries(
                tree,
                kind,
                report,
                {first.id: first.value},
                False,
                self.texts,
                Content(self._base.ruleset),
            ):
                entries[first.id] = first._replace(
                    value=entry.value, extras={**first.extras, **entry.extras}
                )

    def _keep(self, kind: Kind[Any], entry: Written) -> None:
        first = self.entries.setdefault(kind.name, {}).setdefault(entry.id, entry)
        if first is not entry:
            line = f" on line {first.key.line}" if first.key.line else ""
            file = "" if first.report is entry.report else f" of {first.report.file}"
            entry.report.error(
                entry.key.line,
                (),
                f"{quote(entry.key.text)} has the same id as {quote(first.key.text)}{line}{file}. "
                "Remove or rename one of them.",
            )


def _is_manifest(file: File) -> bool:
    return _is_named(file, MANIFEST)


def _is_named(file: File, stem: str) -> bool:
    return not file.folder and fold(file.stem) == stem and file.extension in ("yml", "yaml", "json")
