"""An export, a page at a time. A cursor holds all that the next page needs, so nothing is kept."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import Any, Literal, NamedTuple

from tabletale.data.chain import GENESIS, checked
from tabletale.data.entries import Damaged
from tabletale.data.logfile import lines
from tabletale.data.logfile.lines import Header, Plain
from tabletale.domain.kernel.audience import HOST, Seat
from tabletale.domain.kernel.refusal import Refusal
from tabletale.server.log.archive import markdown, webpage
from tabletale.server.log.archive.attachments import attachment_lines, require_stored
from tabletale.server.log.archive.log import Log, Progress, unwatched
from tabletale.server.log.archive.pack_export import pack_page
from tabletale.server.log.archive.recap import passages
from tabletale.server.log.archive.references import References
from tabletale.server.log.archive.seat_story import seen_by
from tabletale.server.log.history import History

Format = Literal["jsonl", "markdown", "html", "pack"]

PAGE_ENTRIES = 2048
PAGE_TEXT = 256 * 1024
"""A page ends after so many entries of the log, or once it has so many characters."""

_FILES = {
    "jsonl": ("jsonl", "application/jsonl"),
    "markdown": ("md", "text/markdown"),
    "html": ("html", "text/html"),
}


_NUMBER = "([0-9]{1,16})"
_CURSOR = re.compile(
    rf"{_NUMBER}\.{_NUMBER}\.([0-9a-f]{{8}}|)(?:\.([0-9a-f]{{64}})\.{_NUMBER}\.{_NUMBER}\.{_NUMBER})?"
)


class _Attached(NamedTuple):
    """How far the attachments have come, which a log file has before its entries."""

    digest: str
    offset: int
    """With `digest`, the last line written."""
    done: int
    total: int
    """In bytes."""


class _Cursor(NamedTuple):
    done: int
    head: int
    check: str = ""
    """Of the last line written, in a partial log file."""
    attached: _Attached | None = None


class _Piece(NamedTuple):
    """What one entry adds to the file, which may be nothing, or else one line of an attachment."""

    text: str
    check: str = ""
    attached: _Attached | None = None


def export_page(
    log: Log,
    format: Format,
    seat: Seat | None = None,
    cursor: str | None = None,
    progress: Progress = unwatched,
    asker: Seat = HOST,
) -> dict[str, Any]:
    """The page at `cursor`, of everything or else of what `seat` saw and `asker` may know.

    `progress` hears of the pass over the whole log that an HTML page's charts need.
    """
    if log.file:
        log.file.require_complete()
    if format == "pack":
        if seat and not seat.is_gm:
            raise Refusal("forbidden", "Only a GM can download what the GM has prepared.")
        return pack_page(log, cursor)
    at = _Cursor(0, log.head) if cursor is None else _read_cursor(cursor, log.head)
    log = log._replace(head=at.head)
    if format != "jsonl":
        pieces = _recap(log, seat, asker, at, format, progress)
    else:
        pieces = _partial(log, seat, asker, at) if seat else _complete(log, at)
    texts, size = [], 0
    for piece in islice(pieces, PAGE_ENTRIES):
        texts.append(piece.text)
        at = _Cursor(0 if piece.attached else at.done + 1, at.head, piece.check, piece.attached)
        if (size := size + len(piece.text)) >= PAGE_TEXT:
            break
    if not texts:
        raise Damaged("The log", f"entry {at.done + 1} is missing")
    suffix, media_type = _FILES[format]
    page = {
        "data": "".join(texts),
        "name": f"{log.history.session}{f'-{seat.id}' if seat else ''}.{suffix}",
        "media_type": media_type,
        "done": at.done,
        "total": at.head,
    }
    if at.attached:
        page["attachments"] = {"done": at.attached.done, "total": at.attached.total}
    if at.done < at.head:
        page["next"] = ".".join(map(str, (at.done, at.head, at.check, *(at.attached or ()))))
    return page


def _read_cursor(cursor: str, head: int) -> _Cursor:
    if read := _CURSOR.fullmatch(cursor):
        attached = _Attached(read[4], *map(int, read.groups()[4:])) if read[4] else None
        at = _Cursor(int(read[1]), int(read[2]), read[3], attached)
        if at.done < at.head <= head and bool(at.done) != bool(attached):
            return at
    raise Refusal("bad_field", "That cursor is not the `next` of a page of this export.")


def _header(log: Log, seat: Seat | None, *, has_attachments: bool = False) -> Plain:
    header = Header(
        session=log.history.session,
        title=log.title,
        ruleset=log.history.ruleset,
        head=log.head,
        partial=seat is not None,
        seat=seat,
    )
    return lines.header_line(header, has_attachments=has_attachments)


def _complete(log: Log, at: _Cursor) -> Iterator[_Piece]:
    """It checks as it goes, so that damage is met now and not on the day the file is needed."""
    history, header = log.history, ""
    if not at.done:
        attached = at.attached
        if not attached:
            sizes = history.source.attachments(history.session)
            header = lines.written(_header(log, None, has_attachments=bool(sizes)))
            attached = _Attached("", 0, 0, sum(sizes.values())) if sizes else None
        for piece in _attachments(history, attached) if attached else ():
            yield piece._replace(text=header + piece.text)
            header = ""
    previous = next((row.hash for row in history.rows(at.done, at.done)), GENESIS)
    references = References(history)
    for row in checked(history.rows(at.done + 1, log.head), at.done, previous, last=log.head):
        packs, pictures = references.of(row)
        for picture in pictures:
            require_stored(history, row.seq, picture)
        some = [*(lines.pack_line(*pack) for pack in packs.items()), lines.entry_line(row)]
        if row.seq == log.head:
            some.append(lines.trailer_line(log.head, row.hash))
        yield _Piece(header + "".join(map(lines.written, some)))
        header = ""


def _attachments(history: History, at: _Attached) -> Iterator[_Piece]:
    for line in attachment_lines(history, at.digest, at.offset):
        done = at.done + len(line.data)
        at = _Attached(line.digest, line.offset, done, max(done, at.total))
        yield _Piece(lines.attachment_text(line), attached=at)


def _partial(log: Log, seat: Seat, asker: Seat, at: _Cursor) -> Iterator[_Piece]:
    check = at.check
    for frame in seen_by(log, seat, at.done + 1, asker, cards=True):
        some = [_header(log, seat)] if frame["seq"] == 1 else []
        if frame["events"]:
            some.append(frame)
        if frame["seq"] == log.head:
            some.append(lines.trailer_line(log.head))
        for line in some:
            line["check"] = check = lines.checksum(check, line)
        yield _Piece("".join(map(lines.written, some)), check)


def _recap(
    log: Log, seat: Seat | None, asker: Seat, at: _Cursor, format: Format, progress: Progress
) -> Iterator[_Piece]:
    style = markdown.STYLE if format == "markdown" else webpage.STYLE
    for seq, told in enumerate(passages(log, seat or HOST, at.done + 1, asker), at.done + 1):
        opening = style.opening(log, seat, asker, progress) if seq == 1 else ""
        closing = style.closing if seq == log.head else ""
        yield _Piece(opening + "".join(map(style.passage, told)) + closing)
