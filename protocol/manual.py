"""The page `docs/players/commands.md`, written from the definitions of every installed ruleset."""

from collections.abc import Iterator, Sequence

from tabletale.domain.kernel.catalogue import OWN_SYSTEM, catalogue, every_ruleset, ruleset_packages
from tabletale.domain.kernel.command import ANYONE, Command, Request
from tabletale.domain.kernel.event import tag_of
from tabletale.protocol.fields import fields_of
from tabletale.protocol.lines import MAX_LINE
from tabletale.protocol.reference import (
    TYPING,
    default_note,
    grouped,
    heading_of,
    manual_of,
    usage_of,
)
from tabletale.protocol.vocabulary import vocabulary
from tabletale.protocol.words import MAX_WORDS

_INTRODUCTION = """\
# Every command

These are all the lines that you can type at the table, in groups. Each says who may use it. A
*command* changes the game, and a *query* only looks something up. At the table, `help` lists those
that you may use, and `help attack` explains one.

<!-- This page is generated. To change it, edit the definitions and run
`tabletale schema --markdown > docs/players/commands.md`. -->"""

_LIMITS = f"""\
- Numbers may have a sign and separators: `+3`, `1,000`. Quotes may be straight or curly.
- Before free text, only `field=value` pairs are read as fields. After dice they are too:
  `roll d20 show=gm`.
- A line has at most {MAX_LINE:,} characters, and {MAX_WORDS} words apart from its free text.
  Control characters and changes of writing direction are refused; free text may hold newlines and
  tabs."""


def manual(extra: Sequence[type[Request]] = ()) -> str:
    books = [vocabulary(catalogue(ruleset), tuple(extra)) for ruleset in ruleset_packages()]
    groups = grouped(dict.fromkeys(request for book in books for request in book.requests))
    names = sorted(groups, key=lambda name: name in every_ruleset())
    # Numbered, since a group may share its name, and so its anchor, with a command.
    titles = {name: f"{number}. {_title(name)}" for number, name in enumerate(names, 1)}
    blocks = [
        _INTRODUCTION,
        " · ".join(f"[{title}](#{_anchor(title)})" for title in titles.values()),
        "## Typing",
        "\n".join([*(f"- {rule}" for rule in TYPING), _LIMITS]),
    ]
    for name in names:
        blocks.append(f"## {titles[name]}")
        if name == OWN_SYSTEM:
            link = "[system file](../authors/system-reference.md)"
            blocks.append(f"Only under d20, moves, pool and free, or a {link} of your own.")
        elif name in ruleset_packages():
            blocks.append(f"Only in games that play {heading_of(name)}.")
        blocks += (block for request in groups[name] for block in _section(request))
    return "\n\n".join(blocks)


def _title(group: str) -> str:
    return "Systems" if group == OWN_SYSTEM else heading_of(group)


def _anchor(title: str) -> str:
    return title.lower().replace(".", "").replace(" ", "-")


def _section(request: type[Request]) -> Iterator[str]:
    kind = "Command" if issubclass(request, Command) else "Query"
    roles = {"gm": "the GM", "player": "players", "spectator": "spectators"}
    who = "anyone" if request.by == ANYONE else " and ".join(roles[role] for role in request.by)
    yield f"### `{tag_of(request)}`"
    if usage := usage_of(request):
        yield "\n".join(["```", *usage, "```"])
    summary, *more = manual_of(request)
    yield f"{summary} *{kind}, for {who}.*"
    yield from more
    if fields := fields_of(request).values():
        rows = (f"| `{f.name}` | {f.takes} | {default_note(f)} |" for f in fields)
        yield "\n".join(["| Field | Takes | Need |", "|---|---|---|", *rows])
