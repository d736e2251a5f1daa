"""Every line that the manual shows is accepted from some seat, at some point of a staged game.

The points are those of `stages.py`, and those that the page's earlier lines lead to.
"""

import re
from contextlib import closing, suppress
from copy import copy
from functools import cache, partial

import pytest

from tabletale.domain import engine
from tabletale.domain.kernel.audience import HOST
from tabletale.domain.kernel.catalogue import catalogue
from tabletale.domain.kernel.command import Command, Query
from tabletale.domain.kernel.refusal import Refusal
from tabletale.domain.model.place import place_names
from tabletale.protocol.lines import parse_line
from tabletale.protocol.vocabulary import vocabulary
from tabletale.server.requests.base import ServerCommand, extra_requests
from tests.manual.reading import PAGES, blocks, pack_files, page, spans
from tests.manual.stages import STAGES, moves
from tests.server.stepping import World
from tests.table import Table

SEATS = ("GM", "Ana", "Ben")
PLACEHOLDER = re.compile(r"[{…]|\b[A-Z]{3,}\b| --")
NOT_LINES = {"kill -9", "brew install cloudflared", "heal 1d10", "fight 2", "look [name]"}
NOT_LINES |= {f"forget {what}" for what in ("handout", "note", "bookmark", "macro")}
NOT_RUN_HERE = {"load marsh", "reveal key", "go to here"}
"""They need a terminal, a confirmation and a waiting plan. Other tests have each."""
NOT_RUN_HERE |= {"map Tomb from tomb.dd2vtt", "line up Crypt 32 across"}
"""They need a file."""
LATEST_ENTRY = " 57"


def ruleset_of(name):
    return name if name in STAGES else "swill"


def lines_of(name, text):
    verbs = {"as", *vocabulary(catalogue(ruleset_of(name)), extra_requests()).verbs}
    shown = [line.split("  ")[0] for body in blocks(text, "", "text") for line in body.splitlines()]
    shown += (span for span in spans(text) if " " in span)
    return [
        line
        for line in dict.fromkeys(shown)
        if line.partition(" ")[0] in verbs
        and not PLACEHOLDER.search(line)
        and line not in NOT_LINES | NOT_RUN_HERE
    ]


LINES = {each.stem: lines_of(each.stem, each.read_text("utf-8")) for each in PAGES}
del LINES["commands"]  # It is made from the definitions, whose forms tests/protocol tries.
del LINES["systems"]  # Its game is its own, and test_own_system.py plays it.


def branch(table):
    other = copy(table)
    other.states, other.log = [*table.states], [*table.log]
    return other


@cache
def staged(ruleset):
    points = [Table(ruleset, files=pack_files(page(ruleset)))]
    for seat, line in moves(ruleset):
        points.append(branch(points[-1]))
        points[-1].do(seat, line)
    return points


def played(table, seat, request):
    table = branch(table)
    if isinstance(request, Query):
        engine.answer(table.state, table.seat(seat), request)
    elif isinstance(request, ServerCommand):
        table.send(table.seat(seat), request.prepare(table.state))
    else:
        table.send(table.seat(seat), request)
    return table


def first_to_accept(points, line, book):
    for table in reversed(points):
        typed = line.replace(LATEST_ENTRY, f" {table.state.seq}")
        places = partial(place_names, table.state, HOST)
        for seat in SEATS:
            with suppress(Refusal):
                return played(table, seat, parse_line(typed, book, extra_requests(), places))
    return None


@pytest.fixture(scope="module")
def live_gm(tmp_path_factory):
    """For the queries that only a server answers: the same game, with an undo at its end."""
    world = World(tmp_path_factory.mktemp("manual") / "game.db", "swill")
    with closing(world.store):
        ears = {"GM": world.enter(), "Ana": world.player("Ana"), "Ben": world.player("Ben")}
        hag = ("GM", "invent monster Marsh hag health=90")
        for seat, line in hag, *moves("swill"), ("GM", "undo"):
            assert ears[seat].do(line)["type"] == "ack", line
        yield ears["GM"]


@pytest.mark.parametrize("name", [name for name, lines in LINES.items() if lines])
def test_the_lines_of_a_page_are_accepted(name, live_gm):
    book, points = catalogue(ruleset_of(name)), [*staged(ruleset_of(name))]
    refused = []
    for line in LINES[name]:
        request = parse_line(line, book, extra_requests(), lambda: {"l1": "Cellar"})
        if (
            not isinstance(request, Command | ServerCommand)
            and type(request) not in book.queries.values()
        ):
            if live_gm.do(line)["type"] != "result":
                refused.append(line)
        elif after := first_to_accept(points, line, book):
            points.append(after)
        else:
            refused.append(line)
    assert refused == []


def test_a_wrong_example_would_be_found():
    (line,) = lines_of("swill", "Type `spawn unicorn`, or `spawn NAME`.")
    assert first_to_accept(staged("swill"), line, catalogue("swill")) is None
    assert sum(map(len, LINES.values())) > 200
