"""JSON with lines. Comments and trailing commas are let through: they can mean one thing only.

The standard parser gives no positions, and a YAML parser is far slower and reads some JSON wrongly.
"""

import json
import re
from collections.abc import Iterator

from tabletale.data.packs.faults import Report, Unreadable, quote
from tabletale.data.packs.tree import List, Node, Scalar, check_depth, map_of

_SPACE = re.compile(r"(?:\s+|//[^\n]*|/\*.*?\*/)*+", re.DOTALL)
_TOKEN = re.compile(r'"(?:[^"\\\n]|\\.)*+"|[^\s"\[\]{}:,/]+|.|')
_BARE = re.compile(r"-?[0-9]+(\.[0-9]+)?([eE][-+]?[0-9]+)?|true|false|null")


def read_json(text: str, report: Report) -> Node:
    parser = _Parser(text, report)
    if not parser.token:
        return Scalar(1, "", null=True)
    node = parser.value(1)
    if parser.token:
        raise parser.unexpected("the end of the file", "A file holds one map or one list.")
    return node


class _Parser:
    """Recursive descent, one token ahead. The token is empty at the end of the text."""

    def __init__(self, text: str, report: Report) -> None:
        self._text = text
        self._report = report
        self._end = 0
        self._line = 1
        self.token = ""
        self._advance()

    def value(self, depth: int) -> Node:
        line = self._line
        if self.token == "[":
            return List(line, tuple(self.value(depth + 1) for _ in self._members("]", depth)))
        if self.token == "{":
            pairs = [(self._key(), self.value(depth + 1)) for _ in self._members("}", depth)]
            return map_of(line, pairs, self._report)
        if self.token.startswith('"'):
            return self._string()
        if not _BARE.fullmatch(self.token):
            raise self.unexpected("a value", 'Text goes in straight double quotes, "like this".')
        scalar = Scalar(line, self.token, null=self.token == "null")
        self._advance()
        return scalar

    def unexpected(self, wanted: str, mend: str) -> Unreadable:
        if not self.token:
            return Unreadable(self._line, f"The file ends before {wanted}. Was it cut short?")
        return Unreadable(self._line, f"Expected {wanted}, but found {quote(self.token)}. {mend}")

    def _members(self, close: str, depth: int) -> Iterator[None]:
        """Stops at each member of a list or map, for the caller to read it."""
        opened = self._line
        check_depth(depth, opened)
        self._advance()
        while self.token != close:
            yield
            if self.token == ",":
                self._advance()
            elif self.token != close:
                wanted = f"a comma or the {close} for the bracket on line {opened}"
                raise self.unexpected(wanted, "Add the one that is missing before it.")
        self._advance()

    def _key(self) -> Scalar:
        if not self.token.startswith('"'):
            raise self.unexpected("a key", 'Keys go in straight double quotes, "like this".')
        key = self._string()
        if self.token != ":":
            raise self.unexpected(f"a colon after {quote(key.text)}", "Add one.")
        self._advance()
        return key

    def _string(self) -> Scalar:
        if self.token == '"':
            raise Unreadable(self._line, "These quotes do not close on their line. Close them.")
        try:
            scalar = Scalar(self._line, json.loads(self.token, strict=False))
        except ValueError:
            message = "This text has an escape that JSON does not know. Write a backslash as \\\\."
            raise Unreadable(self._line, message) from None
        self._advance()
        return scalar

    def _advance(self) -> None:
        space = _SPACE.match(self._text, self._end)
        assert space  # Both patterns match the empty string.
        token = _TOKEN.match(self._text, space.end())
        assert token
        self._line += space[0].count("\n")
        self.token, self._end = token[0], token.end()
