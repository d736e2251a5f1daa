"""Markdown as a small tree of allowed nodes, so that no client ever parses markup.

A node is a string of plain text, or a map with a `type`. docs/programmers/markdown.md lists them.
"""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from tabletale.domain.kernel.record import Record

Node = str | dict[str, Any]

MAX_DEPTH = 10
"""Each level takes two of a frame's 32. A text with deeper blocks is shown as typed."""
MAX_MARKS = 4000
"""A text with more lines, table cells and marks than this is shown as typed."""

_MARK = re.compile(r"\r\n?|[\n|>]|[*_`]+|[-+.)] ")
_TIMES = re.compile(r"(?<=[A-Za-z0-9)])\*+(?=[A-Za-z0-9(])")
_ADDRESS = re.compile(r"(https?://[A-Za-z0-9](?:[\w#$%&+,./:;=?@~-]|\([\w%,.-]*\))*(?<![,.:;?]))")
_TYPES = {
    "p": "paragraph",
    "em": "emphasis",
    "strong": "strong",
    "blockquote": "quote",
    "ul": "list",
    "ol": "list",
    "li": "item",
    "table": "table",
    "tr": "row",
    "th": "cell",
    "td": "cell",
} | {f"h{level}": "heading" for level in range(1, 7)}

# Links go through the parser between two code points that Unicode reserves for such use.
_OPEN, _CLOSE = "\ufdd0", "\ufdd1"
_RESERVED = str.maketrans(_OPEN + _CLOSE, "\ufffd\ufffd")
_EDGE = re.compile(rf"{_OPEN}(\d+)[(\[]|[)\]]?{_CLOSE}")
_EDGE_IN_CODE = re.compile(rf"{_OPEN}\d+\(?|\)?{_CLOSE}")


class Link(Record):
    """The characters from `start` to `end` of a text stand for the thing `id`."""

    start: int
    end: int
    noun: str
    id: str


def _times_sign(state: StateInline, silent: bool) -> bool:
    """The stars in `2*3*4` are arithmetic, not emphasis."""
    if found := _TIMES.match(state.src, state.pos, state.posMax):
        state.pending += "" if silent else found[0]
        state.pos = found.end()
    return bool(found)


_BLOCKS = ("heading", "lheading", "list", "blockquote", "fence", "table", "hr")
_PARSER = MarkdownIt("zero", {"maxNesting": MAX_DEPTH + 2}).enable(
    [*_BLOCKS, "emphasis", "backticks", "escape", "newline"]
)
_PARSER.inline.ruler.before("emphasis", "times_sign", _times_sign)


@lru_cache(maxsize=512)
def tree(text: str, links: tuple[Link, ...] = ()) -> list[Node]:
    """The result is shared, and must never be changed."""
    marked = "".join(_marked(text.translate(_RESERVED), links))
    tokens = _PARSER.parse(marked) if _cost(text) <= MAX_MARKS else None
    if tokens is None or any(token.level > MAX_DEPTH for token in tokens):
        return [{"type": "code_block", "text": text}]
    builder = _Builder(links)
    builder.add(tokens)
    return builder.nodes


def _cost(text: str) -> int:
    """A table's short rows are filled out, so each line counts for the widest row above it."""
    cells = width = 0
    for line in re.split(r"\r\n?|\n", text):
        bars = line.count("|")
        width = max(width, bars) if line.strip(" \t") else 0
        cells += width - bars
    return cells + len(_MARK.findall(text))


def _marked(text: str, links: Sequence[Link]) -> Iterator[str]:
    at = 0
    for index, link in enumerate(links):
        label = text[link.start : link.end]
        bracketed = label if label[0] + label[-1] == "[]" else f"({label})"
        yield f"{text[at : link.start]}{_OPEN}{index}{bracketed}{_CLOSE}"
        at = link.end
    yield text[at:]


class _Builder:
    """Turns the parser's flat list of tokens into nodes."""

    def __init__(self, links: Sequence[Link]) -> None:
        self.nodes: list[Node] = []
        self._links = links
        self._link: Link | None = None
        self._open: list[tuple[list[Node], int]] = [(self.nodes, 0)]
        """The children of each open node, with its depth."""

    def add(self, tokens: Sequence[Token]) -> None:
        for token in tokens:
            children, depth = self._open[-1]
            if token.nesting > 0:
                self._enter(token, children, depth)
            elif token.nesting < 0:
                self._open.pop()
                if token.tag == "ol":
                    _count_up(children)
            elif token.type == "inline":
                self.add(token.children or ())
                self._link = None
            else:
                children += self._leaves(token)

    def _enter(self, token: Token, siblings: list[Node], depth: int) -> None:
        kind = _TYPES.get(token.tag)
        if kind is None or (depth >= MAX_DEPTH and not token.block):
            self._open.append((siblings, depth))
            return
        node: dict[str, Any] = {"type": kind, "children": []}
        if kind == "heading":
            node["level"] = int(token.tag[1])
        elif kind == "item" and token.info:
            node["number"] = int(token.info)
        elif token.tag == "th":
            node["header"] = True
        siblings.append(node)
        self._open.append((node["children"], depth + 1))

    def _leaves(self, token: Token) -> Iterator[Node]:
        if token.type == "text":
            for index, piece in enumerate(_EDGE.split(token.content)):
                if index % 2:
                    self._link = self._links[int(piece)] if piece else None
                elif piece:
                    yield from self._words(piece)
        elif token.tag == "code":
            kind = "code_block" if token.block else "code"
            yield {"type": kind, "text": _EDGE_IN_CODE.sub("", token.content).removesuffix("\n")}
        else:
            yield {"type": "rule" if token.block else "break"}

    def _words(self, text: str) -> Iterator[Node]:
        if link := self._link:
            yield {"type": "link", "noun": link.noun, "id": link.id, "text": text}
            return
        for index, piece in enumerate(_ADDRESS.split(text)):
            if piece:
                yield {"type": "web_link", "url": piece} if index % 2 else piece


def _count_up(items: list[Any]) -> None:
    """Items keep the numbers that were typed, unless those are all the same: `1.`, `1.`, `1.`."""
    if len({item["number"] for item in items}) == 1:
        for index, item in enumerate(items):
            item["number"] += index


def first_words(text: str, length: int) -> str:
    """The start of the first line without its markup, cut between words where it can be."""
    nodes = tree(text[: 10 * length])
    line = "".join(_plain(nodes)).strip().partition("\n")[0]
    words = " ".join(line.split())
    return words if len(words) <= length else words[: length + 1].rsplit(" ", 1)[0][:length]


def _plain(nodes: Sequence[Node]) -> Iterator[str]:
    for node in nodes:
        if isinstance(node, str):
            yield node
        else:
            yield node.get("text") or node.get("url", "")
            yield from _plain(node.get("children", ()))
            yield "\n" * (node["type"] not in ("emphasis", "strong", "code", "link", "web_link"))
