import json
import os
from pathlib import Path

import pytest
from jsonschema import Draft202012Validator

from tabletale.cli.main import run
from tabletale.domain.engine import decide
from tabletale.domain.features.table.open_session import Open
from tabletale.domain.kernel.audience import HOST
from tabletale.domain.kernel.catalogue import ruleset_packages
from tabletale.domain.kernel.refusal import Refusal
from tabletale.domain.kernel.state import State
from tabletale.protocol import frames
from tabletale.protocol.lines import parse_line
from tabletale.protocol.schema import schema_of
from tabletale.protocol.story import story_for
from tests.protocol.toy import BOOK, EXTRA, GM

PAGE = Path(__file__).parents[2] / "docs/players/commands.md"


@pytest.fixture(scope="module")
def fits():
    return Draft202012Validator(schema_of(BOOK, EXTRA)).is_valid


@pytest.mark.parametrize("ruleset", ruleset_packages())
def test_each_ruleset_prints_a_valid_schema(ruleset, capsys):
    assert run(["schema", "--rules", ruleset]) == 0
    schema = json.loads(capsys.readouterr().out)
    Draft202012Validator.check_schema(schema)
    fits = Draft202012Validator(schema).is_valid
    assert fits({"type": "query", "id": "q", "query": {"type": "help"}})
    assert not fits({"type": "query", "id": "q", "query": {"type": "say", "text": "hi"}})


def test_an_unknown_ruleset_is_one_sentence(capsys):
    assert run(["schema", "--rules", "chess"]) == 1
    assert capsys.readouterr().err.startswith("There is no ruleset 'chess'.")


@pytest.mark.parametrize(
    ("frame", "valid"),
    [
        ({"type": "command", "line": "roll d6"}, True),
        ({"type": "command", "command": {"type": "roll", "dice": "d6"}}, True),
        ({"type": "command", "command": {"type": "roll"}}, False),
        ({"type": "command", "command": {"type": "join", "name": "Ana"}}, False),
        ({"type": "command"}, False),
        ({"type": "query", "query": {"type": "zap", "spell": "x", "targets": ["a"] * 100}}, True),
        ({"type": "query", "query": {"type": "zap", "spell": "x", "targets": ["a"] * 101}}, False),
    ],
)
def test_the_schema_agrees_on_what_a_client_may_send(fits, frame, valid):
    assert fits({"id": "c1", **frame}) is valid


def test_what_the_server_sends_fits_the_schema(fits):
    state, events, _ = decide(State("swill"), HOST, Open(seed="x", packs=()))
    for line in ("invite Ana", "roll 4d6D1+2", "gmroll d6", "whisper Ana psst"):
        state, more, _ = decide(state, GM, parse_line(line, BOOK))
        events += more
    entry = json.loads(json.dumps(frames.entry_frame(1, 0, story_for(GM, events), {"a": 1})))
    assert fits(entry)
    assert not fits({**entry, "events": [{"type": "said", "text": "Ana: hi"}]})
    assert fits(frames.ack_frame("c1", 2, "link"))
    assert fits(frames.refused_frame(None, Refusal("unavailable", "Try again.")))
    assert fits(frames.result_frame("q1", {}))
    assert fits(frames.presence_frame(["s1"]))


@pytest.mark.skipif(not os.environ.get("CI"), reason="compared only where CI is set")
def test_the_commands_page_is_current(capsys):
    assert run(["schema", "--markdown"]) == 0
    current = capsys.readouterr().out == PAGE.read_text(encoding="utf-8")
    assert current, "Run: tabletale schema --markdown > docs/players/commands.md"
