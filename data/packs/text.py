"""From bytes to text, whichever editor saved them."""

import codecs
import re

from tabletale.data.packs.faults import Unreadable

# UTF-32 comes first, because its little-endian mark begins with that of UTF-16.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8"),
)
_NOT_TEXT = {
    b"PK\x03\x04": "a workbook, document or zip archive",
    b"\xd0\xcf\x11\xe0": "an Office document",
    b"\x1f\x8b": "a gzip archive",
    b"%PDF": "a PDF",
    b"{\\rtf": "rich text",
}
# Controls but tab and newline, overrides of the writing direction, surrogates, non-characters.
_FORBIDDEN = re.compile(
    r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
)
_FENCED = re.compile(r"(\s*+)```\w*( *\n.*\n) *```", re.DOTALL)
_UTF8_LETTER = re.compile(rb"[\xc2-\xdf][\x80-\xbf]|[\xe0-\xef][\x80-\xbf]{2}")


def decode(data: bytes) -> str:
    """The text of a file, with plain newlines and no byte-order mark."""
    for magic, what in _NOT_TEXT.items():
        if data.startswith(magic):
            raise Unreadable(0, f"This file is {what}. Save it as plain YAML, JSON or CSV text.")
    encoding = _encoding(data)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        line = data[: error.start].decode(encoding, "replace").count("\n") + 1
        message = f"The file looks like {encoding.upper()}, but this line is not. Save it as UTF-8."
        raise Unreadable(line, message) from None
    text = re.sub(r"\r{0,2}\n|[\r\u2028\u2029]", "\n", text)
    # Joining files leaves marks in the middle, and DOS programs end a file with Ctrl-Z.
    text = text.replace("\ufeff", "").removesuffix("\x1a")
    if fenced := _FENCED.fullmatch(text.rstrip()):  # As copied from a chat. Its lines stay put.
        text = fenced[1] + fenced[2]
    if found := _FORBIDDEN.search(text):
        raise Unreadable(text.count("\n", 0, found.start()) + 1, _remove(found[0]))
    return text


def forbidden_character(text: str) -> str | None:
    """Why a pack may not hold this text, if so. Escapes can spell what `decode` refuses."""
    found = _FORBIDDEN.search(text)
    return _remove(found[0]) if found else None


def _remove(character: str) -> str:
    what = "half of a character" if "\ud800" <= character <= "\udfff" else "a control character"
    return f"The text holds {what}, U+{ord(character):04X}. Remove it."


def _encoding(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    # Without a mark, UTF-16 shows in the zero half of each ASCII character.
    start = data[:400]
    if start[1::2].count(0) * 4 > len(start):
        return "utf-16-le"
    if start[0::2].count(0) * 4 > len(start):
        return "utf-16-be"
    try:
        data.decode("utf-8")
    except UnicodeDecodeError:
        # Reading damaged UTF-8 as Windows text would garble the letters that are still whole.
        return "utf-8" if _UTF8_LETTER.search(data) else "windows-1252"
    return "utf-8"
