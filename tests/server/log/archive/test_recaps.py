import re
from html.parser import HTMLParser

import pytest
from markdown_it import MarkdownIt

from tabletale.domain.model.seats import SEATS
from tests.server.log.archive.recording import Recording, lines_of

MARKUP = [
    "<script>alert(1)</script><img src=x onerror=alert(1)>",
    '</title></style></p>"><svg onload=alert(1)> &lt; &#60;',
    "[a](javascript:alert(1)) ![b](//x.invalid/b) <http://x.invalid> [c]: /c",
    "**a** _b_ `c` ~~d~~ | e | \\* $x$",
    "a\n# b\n- c\n+ d\n1. e\n2) f\n> g\n===\n---\n```\n\n    h",
]


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.attributes, self.text = set(), set(), ""
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.tags.add(tag)
        self.attributes |= {name for name, _ in attrs}

    def handle_data(self, data):
        self.text += data


def rendered(recording, format):
    text = recording.export(format, "Ben")
    if format == "markdown":
        text = MarkdownIt("commonmark").enable(["strikethrough", "table"]).render(text)
    return Page(text)


@pytest.mark.parametrize("format", ["markdown", "html"])
@pytest.mark.parametrize("markup", MARKUP)
def test_what_people_type_stays_text(store, format, markup):
    def telling(words):
        name = " ".join(words.split())[:30].replace('"', "'").strip()
        tale = Recording.begin(store, title=name, players=(name, "Ben"))
        tale.do(name, f"say {words}\nmore")
        tale.do(name, "roll d6")
        return rendered(tale, format)

    page, plain = telling(markup), telling("plain")
    assert (page.tags, page.attributes) == (plain.tags, plain.attributes)
    assert " ".join(markup.split()) in " ".join(page.text.split())


def test_a_recap_has_headings_and_strikes_out_what_was_undone(tale):
    tale.do("Ana", "create Ana fight=8 steal=12 cast=7")
    tale.do("GM", "spawn goblin")
    tale.do("Ana", "say oh no")
    tale.do("GM", "undo")
    tale.do("GM", "fight")
    recap = tale.export("markdown", "Ana")
    assert recap.startswith("# A new tale\n")
    assert "only what Ana saw" in recap
    assert "\n## Friday 25 December 2026\n" in recap
    assert "\n### A fight begins" in recap
    struck = re.findall(r"~~(.*)~~", recap)
    assert struck
    assert all("Goblin 2" in line for line in struck)
    assert "it tells the secrets" in tale.export("markdown")


def test_the_page_has_charts_and_needs_nothing_else(tale):
    tale.do("Ana", "create Ana fight=8 steal=12 cast=7")
    html = tale.export("html", "Ana")
    assert re.findall(r'aria-label="(\w+)', html)[:2] == ["Ana", "d6"]
    assert "d100" not in html, "the hidden roll is drawn"
    assert "d100" in tale.export("html")
    assert not re.search(r'<script|<link|src=|url\(|href="[^#]', html)


def test_a_removed_seat_saw_nothing_after_its_removal(tale, filed):
    tale.do("GM", "remove Ben")
    tale.do("Ana", "say good riddance")
    assert "Ben" not in {seat.name for seat in SEATS.of(tale.state).values()}
    for format in ("jsonl", "markdown", "html"):
        story = tale.export(format, "Ben")
        assert "well met" in story
        assert "riddance" not in story
    assert lines_of(tale.export(seat="Ben"))[-1]["type"] == "trailer"
