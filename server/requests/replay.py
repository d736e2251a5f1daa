"""The log read back for a client. docs/programmers/replay-queries.md gives each result's shape."""

from collections.abc import Iterable
from typing import Annotated, Any, NamedTuple

from msgspec import Meta

from tabletale.domain.features.gm.bookmarks import BookmarkName
from tabletale.domain.kernel.command import ANYONE, Choices, ForGm, Name
from tabletale.domain.kernel.past import EntryNumber
from tabletale.domain.kernel.refusal import Refusal
from tabletale.domain.model.lookup import AnyCharacterName
from tabletale.domain.model.seats import SeatName
from tabletale.protocol.codecs import Frame
from tabletale.protocol.frames import Seq
from tabletale.server.log.replay import charts, story, timeline, trace
from tabletale.server.log.replay.characters import Aspect, character_named
from tabletale.server.log.replay.items import item_named
from tabletale.server.log.replay.landmarks import entry_named
from tabletale.server.log.replay.playback import Playback
from tabletale.server.log.replay.story_filter import GROUPS, story_filter_for
from tabletale.server.log.replay.viewpoint import Viewpoint, viewpoint_of
from tabletale.server.requests.base import QueryContext, ServerQuery

PAGE = 2000
"""The most entries that one page reads."""
WIDE_PAGE = 10_000
MAX_SIZE = 512 * 1024
"""A page also ends once it is about this many characters long."""

Limit = Annotated[int, Meta(ge=1, le=1000)]
AsSeat = Annotated[SeatName | None, ForGm()]

_NOTHING = "Nothing there."


class Window(NamedTuple):
    """The entries that one page may read, and whether the range asked for goes on past them."""

    first: int
    last: int
    backward: bool
    more: bool

    def paging(self) -> Frame:
        edge = self.first if self.backward else self.last
        return {"more": True, "next": edge} if self.more else {"more": False}

    def fill(self, found: Iterable[Frame], limit: int) -> tuple[list[Frame], Frame]:
        """As many as fit, oldest first, and how to ask for the rest."""
        page: list[Frame] = []
        paging, size = self.paging(), 0
        for each in found:
            if len(page) == limit or size > MAX_SIZE:
                paging = {"more": True, "next": page[-1]["seq"]}
                break
            page.append(each)
            size += len(str(each))
        return page[::-1] if self.backward else page, paging


class Paged(ServerQuery, kw_only=True):
    by = ANYONE

    before: Seq | None = None
    after: Seq | None = None

    def window(self, context: QueryContext, most: int = PAGE, since: int = 1) -> Window:
        first, last = max((self.after or 0) + 1, since), context.state.seq
        if self.before is not None:
            last = min(last, self.before - 1)
        more = last - first >= most
        if self.after is None:
            return Window(max(first, last - most + 1), last, True, more)
        return Window(first, min(last, first + most - 1), False, more)


def _playback_for(context: QueryContext, seat: str | None = None) -> tuple[Playback, Viewpoint]:
    playback = Playback(context.history, context.state)
    return playback, viewpoint_of(playback, seat, context.seat)._replace(cards=context.cards)


class Timeline(Paged, tag="timeline"):
    """List the evenings, fights, rounds, deaths, undos and bookmarks, each with its entry."""

    lines = ("timeline",)

    seat: AsSeat = None

    def answer(self, context: QueryContext) -> dict[str, Any]:
        playback, viewpoint = _playback_for(context, self.seat)
        first, last, _, _ = window = self.window(context, WIDE_PAGE)
        marks = list(timeline.marks(playback, viewpoint, first, last))
        bookmarks = timeline.bookmarks(playback, viewpoint)
        named = ({"seq": b["seq"], "text": f"Bookmark: {b['name']}"} for b in bookmarks)
        told = sorted([*marks, *named], key=lambda mark: mark["seq"])
        return {
            "head": context.state.seq,
            "first": first,
            "last": last,
            "marks": marks,
            "voids": timeline.voids(playback, viewpoint, first, last),
            "bookmarks": bookmarks,
            "text": story.in_words(mark | {"events": [mark]} for mark in told) or _NOTHING,
            **window.paging(),
        }


class Moment(ServerQuery, tag="moment"):
    """See the table as it was just after an entry, a bookmark, or a landmark such as `round 3`.

    The GM may look as any `seat`.
    """

    lines = ("moment <at>", "moment <bookmark>")
    by = ANYONE

    at: EntryNumber | None = None
    seat: AsSeat = None
    bookmark: BookmarkName | None = None

    def answer(self, context: QueryContext) -> dict[str, Any]:
        if (self.at is None) == (self.bookmark is None):
            raise Refusal("bad_query", "Give either an entry's number or a bookmark.")
        # The asker names the entry, so the GM's secret bookmarks serve for any seat's view.
        at = self.at or entry_named(*_playback_for(context), self.bookmark or "")
        moment = story.moment(*_playback_for(context, self.seat), at)
        lines = [story.in_words([moment]) or f"Entry {at} of {context.state.seq}."]
        for each in moment["view"].get("characters", {}).values():
            health = each["health"]
            shown = f"{health['now']}/{health['max']}" if "now" in health else health["word"]
            lines.append(f"{each['name']}: {shown}")
        return moment | {"text": "\n".join(lines)}


class Story(Paged, tag="story"):
    """Search the story, or read only what concerns one `character` or one `kind` of event."""

    lines = ("story", "find <search...>")

    search: Annotated[str, Meta(max_length=200)] = ""
    character: AnyCharacterName = ""
    kind: Annotated[Name, Choices(lambda *_: {kind: kind.capitalize() for kind in GROUPS})] = ""
    seat: AsSeat = None
    limit: Limit = 50
    changes: bool = False

    def answer(self, context: QueryContext) -> dict[str, Any]:
        playback, viewpoint = _playback_for(context, self.seat)
        filters = self.character, self.kind, self.search
        if self.changes and (self.after is None or any(filters)):
            raise Refusal("bad_query", "With changes, give after and no filter.")
        window = self.window(context)
        transitions = playback.transitions(window.first, window.last, backward=window.backward)
        if self.changes:
            found = story.as_played(transitions, viewpoint)
        else:
            found = filter(
                story_filter_for(playback, viewpoint, *filters), map(viewpoint.told, transitions)
            )
        entries, paging = window.fill(found, self.limit)
        return {"entries": entries, "text": story.in_words(entries) or _NOTHING, **paging}


class Trace(Paged, tag="trace"):
    """Follow every change to a character, or an item from hand to hand, with who, when and why.

    `what` narrows it to health, money, experience, items, conditions or sheet.
    """

    lines = (
        "trace item <item> [of <character>]",
        "trace <what> of <character>",
        "trace <character>",
    )

    character: Name | None = None
    item: Name | None = None
    what: Aspect | None = None
    at: EntryNumber | None = None
    seat: AsSeat = None
    limit: Limit = 50

    def answer(self, context: QueryContext) -> dict[str, Any]:
        playback, viewpoint = _playback_for(context, self.seat)
        if self.character and not self.item:
            subject = character_named(playback, viewpoint, self.character, self.at, PAGE)
        elif self.item and not self.what:
            subject = item_named(
                playback, viewpoint, self.item, self.character or "", self.at, PAGE
            )
        else:
            raise Refusal("bad_query", "Trace either a character, or an item with no `what`.")
        window = self.window(context, since=subject.since)
        transitions = playback.transitions(window.first, window.last, backward=window.backward)
        steps, paging = window.fill(
            trace.steps(transitions, viewpoint, subject, self.what or ""), self.limit
        )
        return {
            "subject": {"id": subject.id, "name": subject.name, "kind": subject.kind},
            "steps": steps,
            "text": "\n".join(map(trace.in_words, steps)) or _NOTHING,
            **paging,
        }


class Charts(Paged, tag="charts"):
    """Show each hero's health over time, and each seat's dice against expectation."""

    lines = ("charts", "luck")

    character: Name | None = None
    seat: AsSeat = None

    def answer(self, context: QueryContext) -> dict[str, Any]:
        playback, viewpoint = _playback_for(context, self.seat)
        only = (
            character_named(playback, viewpoint, self.character, reach=PAGE).id
            if self.character
            else ""
        )
        first, last, _, _ = window = self.window(context, WIDE_PAGE)
        drawn = charts.charts(playback.transitions(first, last), viewpoint, only)
        words = charts.in_words(drawn) or _NOTHING
        return {"first": first, "last": last, **drawn, "text": words, **window.paging()}


class Voided(Paged, tag="voided"):
    """List the entries that have been undone."""

    lines = ("voided",)

    def answer(self, context: QueryContext) -> dict[str, Any]:
        playback, viewpoint = _playback_for(context)
        first, last, _, _ = window = self.window(context)
        spans = playback.spans(first, last)
        if spans:
            first, last = max(first, spans[0].first), min(last, spans[-1].last)
        transitions = playback.transitions(first, last) if spans else ()
        seqs = [
            transition.seq
            for transition in transitions
            if transition.void and viewpoint.events(transition)
        ]
        words = f"Void: {', '.join(map(str, seqs))}." if seqs else "Nothing there is void."
        return {"seqs": seqs, "text": words, **window.paging()}
