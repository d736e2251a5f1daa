"""Lines from standard input, as editors and shells really write them."""

import codecs
import io
import re
from collections.abc import Iterable, Iterator
from itertools import chain

_LINE_END = re.compile(r"\r\n|\r|\n")
_UNDECODED = re.compile("[\udc80-\udcff]")


class UnknownEncoding(ValueError):
    """Its message is for the user."""


class PipedLines(io.StringIO):
    """Only `readline` works. It holds no lock, so a thread may be waiting in it at exit."""

    def __init__(self, raw: io.RawIOBase) -> None:
        super().__init__()
        self._lines = _lines(iter(lambda: raw.read(2**16) or b"", b""))

    def readline(self, size: int = -1, /) -> str:  # type: ignore[override]
        line = next(self._lines, "")
        if _UNDECODED.search(line):
            # It may be in any of Windows's code pages, and a wrong guess would stay in the log.
            shown = _UNDECODED.sub("?", line).strip()[:60]
            raise UnknownEncoding(f"Stopped at {shown!r}, which is not UTF-8. Save it as UTF-8.")
        return line


def _lines(chunks: Iterator[bytes]) -> Iterator[str]:
    first = next(chunks, b"")
    # As `>` writes it in Windows PowerShell.
    wide = first.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    how = ("utf-16", "replace") if wide else ("utf-8-sig", "surrogateescape")
    yield from _split(codecs.iterdecode(chain([first], chunks), *how))


def _split(texts: Iterable[str]) -> Iterator[str]:
    pieces: list[str] = []
    for text in texts:
        *ends, rest = _LINE_END.split(text)
        for end in ends:
            yield "".join([*pieces, end, "\n"])
            pieces = []
        pieces.append(rest)
    yield "".join(pieces)
