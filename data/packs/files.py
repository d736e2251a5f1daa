"""Which files of a pack hold content, and fetching them from a folder within the limits."""

import re
from collections.abc import Iterable, Mapping
from importlib.resources.abc import Traversable
from itertools import islice
from pathlib import Path

from tabletale.data.packs.faults import BadPack, Fault, escaped, nearest, quote
from tabletale.data.packs.file_reader import READERS
from tabletale.data.packs.limits import MAX_FILE_BYTES, MAX_FILES, MAX_PACK_BYTES
from tabletale.data.packs.tree import fold
from tabletale.domain.kernel.names import listed
from tabletale.domain.kernel.refusal import Refusal

MANIFEST = "pack"

# What systems and editors leave in a folder, and what an author writes for people.
_UNREMARKABLE = re.compile(
    r"\.|~\$|__|.*~$|(thumbs\.db|desktop\.ini)$|(readme|licen[cs]e|copying|changelog)\b",
    re.IGNORECASE,
)


def split_name(file: str) -> tuple[str, str]:
    """A file's name to compare by, and its extension. An upload may put folders before it."""
    stem, dot, extension = _base(file).rpartition(".")
    return (fold(stem), extension.strip().lower()) if dot else (fold(extension), "")


def is_unremarkable(file: str) -> bool:
    return bool(_UNREMARKABLE.match(_base(file)))


def why_unread(file: str, kinds: Iterable[str]) -> str:
    """What to say of a file that is not named for a kind, or not in a known format."""
    names = [*sorted(kinds), MANIFEST]
    stem, extension = split_name(file)
    near = next((name for name in names if fold(name) in stem), None) or nearest(stem, names)
    if near is None:
        return f"This was not read. A pack's files are named {listed(names, 'or')}."
    if extension in READERS:
        return f"This was not read. Did you mean to name it {quote(f'{near}.{extension}')}?"
    return f"This was not read. Save it as {near}.yml, {near}.json or {near}.csv."


def check_sizes(name: str, files: Mapping[str, bytes]) -> None:
    faults = [
        Fault(
            escaped(file),
            0,
            "",
            f"A file may have {_size(MAX_FILE_BYTES)} at most. Split the pack.",
        )
        for file, data in files.items()
        if len(data) > MAX_FILE_BYTES
    ]
    if len(files) > MAX_FILES:
        message = f"A pack may have {MAX_FILES} files at most. Give it a folder of its own."
        faults.append(Fault("", 0, "", message))
    elif not faults and sum(map(len, files.values())) > MAX_PACK_BYTES:
        faults.append(
            Fault("", 0, "", f"A pack may have {_size(MAX_PACK_BYTES)} at most. Split it.")
        )
    if faults:
        raise BadPack(name, faults)


def files_at(path: Path) -> dict[str, bytes]:
    """The files of a pack that is a folder, or a single file, by the paths that messages give."""
    try:
        if path.is_dir():
            return {str(path / name): data for name, data in files_in(path).items()}
        if path.exists():
            return {str(path): _contents(path)}
    except OSError as error:
        message = f"Cannot read {escaped(str(error.filename or path))}: {error.strerror}."
        raise Refusal("no_pack", message) from None
    raise Refusal("no_pack", f"There is no pack at {escaped(str(path))}. Give a folder or a file.")


def files_in(folder: Traversable) -> dict[str, bytes]:
    files = (file for file in folder.iterdir() if not is_unremarkable(file.name))
    # One more than the limit, here and for bytes, is enough for `check_sizes` to refuse.
    return {file.name: _contents(file) for file in islice(files, MAX_FILES + 1)}


def _contents(file: Traversable) -> bytes:
    """Nothing for what will not be read: a folder, a pipe, the picture of a map."""
    if not file.is_file() or split_name(file.name)[1] not in READERS:
        return b""
    with file.open("rb") as stream:
        return stream.read(MAX_FILE_BYTES + 1)


def _base(file: str) -> str:
    return re.split(r"[/\\]", file)[-1]


def _size(count: int) -> str:
    return f"{count // 2**20} MiB"
