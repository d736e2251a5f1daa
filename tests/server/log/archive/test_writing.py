"""Markdown, the journal and dice in chat, as the log's exports, forks and checks have them."""

import pytest

from tabletale.domain.features.table.journal.pages import PAGES
from tabletale.server.log.archive.dice_check import check_dice
from tabletale.server.log.archive.seat_story import seat_named, seen_by
from tabletale.server.log.replay.playback import Playback
from tabletale.server.log.replay.story import moment
from tabletale.server.log.replay.viewpoint import viewpoint_of
from tests.server.log.archive.recording import Recording
from tests.server.log.archive.test_recaps import MARKUP, rendered

WRITERS = {
    "scene": ["scene {}"],
    "handout": ["handout Map {}", "show Map"],
    "place": ["place Crypt", "rewrite place Crypt as {}", "go to Crypt"],
    "journal": ["page Day {}"],
    "me": ["me {} [[d6]]"],
}


@pytest.mark.parametrize("format", ["markdown", "html"])
@pytest.mark.parametrize("lines", WRITERS.values(), ids=WRITERS)
def test_what_people_write_stays_text_in_a_recap(store, format, lines):
    def telling(words):
        tale = Recording.begin(store)
        for line in lines:
            tale.do("GM", line.format(f"{words}\nmore"))
        return rendered(tale, format)

    kept = [each for each in MARKUP if "](" not in each] + ["=1+1 [red]a[/red]"]
    page, plain = telling("\n".join([*kept, "![b](https://x.invalid/b)"])), telling("plain")
    assert (page.tags, page.attributes) == (plain.tags, plain.attributes)
    for markup in kept:
        assert " ".join(markup.split()) in " ".join(page.text.split())


@pytest.mark.parametrize("format", ["markdown", "html"])
def test_a_drawn_row_and_an_edited_recap_stay_text(store, format):
    def telling(words):
        tale = Recording.begin(store)
        for line in (
            "table Rumours {}",
            "draw Rumours",
            "show draw",
            "end evening",
            "edit recap as {}",
        ):
            tale.do("GM", line.format(words))
        return rendered(tale, format)

    page, plain = telling(f"{MARKUP[0]} **a** ![b](https://x.invalid/b)"), telling("plain")
    assert (page.tags, page.attributes) == (plain.tags, plain.attributes)
    assert MARKUP[0] in page.text


@pytest.mark.parametrize("format", ["jsonl", "markdown", "html"])
def test_a_players_export_has_no_secret_target_and_no_page_that_is_down(tale, format):
    for line in ("place Crypt", "scene Down [the stair](Crypt).", "handout Map Up", "show Map"):
        tale.do("GM", line)
    tale.do("GM", "rewrite handout Map as By [the urn](Crypt).")
    tale.do("Ben", "page Rude words")
    tale.do("Ben", "forget page Rude")
    tale.do("GM", "take down page Rude")
    exported = tale.export(format, "Ben")
    assert "the stair" in exported
    assert "the urn" in exported
    assert "Crypt" not in exported
    assert "Rude" not in exported


def test_a_replay_of_an_earlier_moment_lacks_a_page_that_is_down(tale):
    tale.do("Ana", "page Kind words")
    tale.do("Ana", "rewrite page Kind as deeds")
    tale.do("Ben", "page Rude words")
    at = tale.do("Ben", "rewrite page Rude as gestures").seq
    tale.do("GM", "take down page Rude")
    playback = Playback(tale.history, tale.state)
    then = moment(playback, viewpoint_of(playback, "Ana"), at)
    assert [page["name"] for page in then["view"]["journal"]["pages"].values()] == ["Kind"]
    assert [page["name"] for page in then["view"]["binned_pages"].values()] == ["Kind"]


def test_a_fork_from_before_a_page_was_taken_down_lacks_it(tale):
    at = tale.do("Ben", "page Rude words").seq
    tale.do("GM", "take down page Rude")
    fork = tale.fork(at)
    assert PAGES.of(fork.state) == {}
    assert "Rude" not in fork.export("jsonl", "Ben")


def test_the_dice_check_covers_the_inline_rolls_that_a_seat_heard(store):
    tale = Recording.begin(store)
    tale.do("Ana", "say [[d20]] and [[2d6]]")
    tale.do("Ana", "whisper GM [[d20]]")
    tale.do("GM", "reveal key confirm")

    def checked(name):
        first, *_ = check_dice(lambda: seen_by(tale.log, seat_named(tale.log, name))).epochs
        assert first.key
        return first.rolls

    assert (checked("Ana"), checked("Ben")) == (3, 2)
