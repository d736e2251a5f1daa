"""What must hold for every command and query of every installed ruleset."""

from contextlib import suppress
from random import Random

import msgspec
import pytest

from tabletale.domain.kernel.catalogue import catalogue, ruleset_packages
from tabletale.domain.kernel.event import tag_of
from tabletale.domain.kernel.refusal import Refusal
from tabletale.domain.kernel.state import State
from tabletale.protocol.fields import fields_of
from tabletale.protocol.forms import Keyword, Maybe, Slot, forms_of
from tabletale.protocol.lines import parse_line
from tabletale.protocol.requests import check_text, read_command, read_query
from tabletale.protocol.vocabulary import vocabulary
from tabletale.server.requests.base import extra_requests
from tabletale.server.requests.packs import LoadPack
from tabletale.server.requests.uploads import UploadPart
from tests.protocol.toy import EXTRA, GM

QUERIES = extra_requests()

SCRAPS = (
    *("a", "Ana", "goblin", "2", "-1", "1,000", "9" * 40, "d6", "true", "é", "🎲", "", "/"),
    *(",", "=", ":", '"', "'", "“", "”", '"a b"', 'k="', "x=1", "as=b", "as", "\n", "\0", "\ud800"),
)
VALUES = [*SCRAPS, None, True, 0, -1, 2**70, 1.5, b"x", [], ["a"], [[1]], {}, {"a": 1}, {1: 2}]


@pytest.fixture(params=ruleset_packages())
def book(request):
    return catalogue(request.param)


def sample(field):
    if "text" in field.kinds:
        return "xyzzy"
    return str(field.values[0] if field.values else True if field.is_flag else field.maximum)


def example(form, whole):
    """A line in this form, with all of its optional parts or with none."""
    words, index = [], 0
    while index < len(form.steps):
        match form.steps[index]:
            case Maybe(end) if not whole:
                index = end - 1
            case Keyword(word):
                words.append(word)
            case Slot(field):
                words.append(sample(field))
        index += 1
    return " ".join(words)


def test_each_has_help_and_a_line(book):
    requests = (*book.commands.values(), *book.queries.values(), *QUERIES)
    lacking = [tag_of(r) for r in requests if not r.__doc__ or (r.by and not forms_of(r))]
    assert lacking == [
        "put_several",
        "map_tile",
        "picture",
        "point",
        "upload_part",
    ]  # A list of maps, or a file's bytes.


def test_no_command_and_query_share_a_type(book):
    tags = [*book.commands, *book.queries, *map(tag_of, QUERIES)]
    assert [tag for tag in tags if tags.count(tag) > 1] == []


def test_a_lone_word_in_brackets_is_a_field_or_a_particle(book):
    particles = {"a", "as", "at", "by", "for", "from", "in", "of", "on", "the", "to", "up", "with"}
    for forms in vocabulary(book, QUERIES).verbs.values():
        for form in forms:
            assert {w for w in form.joints if f"[{w}]" in form.usage} <= particles, form.usage


def test_every_form_can_be_typed_and_none_shadows_another(book):
    for request in vocabulary(book, QUERIES).requests:
        for form in forms_of(request):
            for line in (example(form, whole=True), example(form, whole=False)):
                assert type(parse_line(line, book, QUERIES)) is request, line


def test_every_text_and_number_is_bounded(book):
    unbounded = [
        f"{tag_of(request)}.{field.name}"
        for request in vocabulary(book, QUERIES).requests
        for field in fields_of(request).values()
        if ("text" in field.kinds and field.max_length is None)
        or ("integer" in field.kinds and None in (field.minimum, field.maximum))
    ]
    assert unbounded == []


def read_or_refused(read, *arguments):
    """Whether it was read. What is read can be logged, and a refusal is safe to show."""
    try:
        request = read(*arguments)
    except Refusal as refusal:
        check_text(refusal.message, "A refusal")
        return False
    assert msgspec.msgpack.decode(msgspec.msgpack.encode(request), type=type(request)) == request
    return True


def test_any_line_is_read_or_refused(book):
    random, known, outcomes = Random(1), vocabulary(book, EXTRA), set()
    for _ in range(3000):
        form = random.choice(random.choice(list(known.verbs.values())))
        pairs = [f"{name}={random.choice(SCRAPS)}" for name in form.fields]
        words = random.choices([*SCRAPS, *pairs * 3, *form.fields, *sorted(form.joints)], k=6)
        words = [random.choice(["", "", "", "as Ana", "as"]), *form.phrase, *words]
        line = random.choice("    \t,").join(words[: random.randint(1, len(words))])
        outcomes.add(read_or_refused(parse_line, line, book, EXTRA))
        with suppress(Refusal):
            query = read_query({"type": "complete", "line": line}, book, EXTRA)
            assert 0 <= query.answer(State(book.name), GM)["start"] <= len(line)
    assert outcomes == {True, False}


def test_any_map_is_read_or_refused(book):
    random, known, outcomes = Random(2), vocabulary(book, EXTRA), set()
    for _ in range(3000):
        request = random.choice(known.requests)
        names = [name for name in fields_of(request) if random.random() < 0.7]
        names += random.sample(["type", "\ud800", 5, *[None] * 20], 1)
        sent = {"type": tag_of(request)} | {n: random.choice(VALUES) for n in names if n}
        outcomes.add(read_or_refused(read_command, sent, book))
        outcomes.add(read_or_refused(read_query, sent, book, EXTRA))
    assert outcomes == {True, False}


def test_a_field_of_bytes_is_not_described_as_a_map():
    assert fields_of(UploadPart)["data"].takes == "bytes (base64 in JSON)"
    assert fields_of(LoadPack)["files"].takes.endswith("each bytes (base64 in JSON)")
