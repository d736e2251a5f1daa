"""Reading the journal. The view lists the latest pages; the rest, and all text, come by query."""

from collections.abc import Iterable
from itertools import islice
from typing import Any, cast

from tabletale.domain.features.table.journal.pages import (
    BIN,
    PAGES,
    PARTY,
    Page,
    PageName,
    find_page,
)
from tabletale.domain.features.table.takedowns import TAKEN_DOWN
from tabletale.domain.kernel.audience import Seat
from tabletale.domain.kernel.checkpoint import checkpoint
from tabletale.domain.kernel.command import ANYONE, PLAYING, Name, Query
from tabletale.domain.kernel.past import EntryNumber
from tabletale.domain.kernel.state import State
from tabletale.domain.kernel.view import View, present, section
from tabletale.domain.model.prose import prose

IN_VIEW = 10
LISTED = 50


def _heading(page: Page) -> View:
    return present(
        name=page.name,
        author=page.author.name,
        editor=page.editor.id != page.author.id and page.editor.name,
        revision=page.revision,
    )


def _byline(page: Page) -> str:
    edited = f", edited by {page.editor}" if page.editor.id != page.author.id else ""
    return f"{page.name} (by {page.author}{edited})"


def _latest_first(state: State) -> Iterable[tuple[str, Page]]:
    return reversed(cast("dict[str, Page]", PAGES.of(state)).items())


@section("journal", PAGES, TAKEN_DOWN)
def _view(state: State, seat: Seat) -> View | None:
    """A replay's state may still hold a page that has since been taken down."""
    down = TAKEN_DOWN.of(state)
    standing = ((id, page) for id, page in _latest_first(state) if page.entry not in down)
    latest = {id: _heading(page) for id, page in islice(standing, IN_VIEW)}
    return {"count": len(PAGES.of(state)), "pages": latest} if latest else None


@section(BIN.name, BIN, TAKEN_DOWN, per="seat")
def _binned(state: State, seat: Seat) -> View | None:
    versions, down = BIN.versions(state, PARTY).items(), TAKEN_DOWN.of(state)
    standing = {key: each.view() for key, each in versions if each.value.entry not in down}
    return standing if standing and seat.role in PLAYING else None


class ListPages(Query, tag="journal"):
    """List the journal's pages, the last changed first, or find those with some words in them."""

    lines = ("journal", "pages [search...]")
    by = ANYONE
    heavy = True

    search: Name = ""
    before: EntryNumber | None = None

    def answer(self, state: State, seat: Seat) -> dict[str, Any]:
        words = self.search.casefold().split()
        found = (
            (id, page)
            for id, page in _latest_first(state)
            if (not self.before or page.revision < self.before) and _holds(page, words)
        )
        pages = list(islice(found, LISTED))
        more = next(found, None) and pages[-1][1].revision
        lines = [_byline(page) for _, page in pages]
        if more:
            lines.append(f"For earlier ones: /pages before={more} {self.search}".rstrip())
        if pages:
            lines.append("To read one: /read page NAME")
        lack = "No page fits." if PAGES.of(state) else "The journal is empty. Try: /journal TEXT"
        listed = [{"id": id, **_heading(page)} for id, page in pages]
        return present(pages=listed, next=more, text="\n".join(lines) or lack)


def _holds(page: Page, words: list[str]) -> bool:
    checkpoint()
    text = f"{page.name} {page.text}".casefold() if words else ""
    return all(word in text for word in words)


class ReadPage(Query, tag="read_page"):
    """Read a page of the journal."""

    lines = ("read page <page>",)
    by = ANYONE

    page: PageName

    def answer(self, state: State, seat: Seat) -> dict[str, Any]:
        id, page = find_page(state, self.page)
        shown = prose(state, seat, page.text)
        source = present(source=seat.role in PLAYING and page.text)
        whole = {"id": id, **_heading(page), **shown, **source}
        return {"page": whole, "text": f"{_byline(page)}\n{shown['text']}"}
