"""The audit must be able to fail: each test plants a fault in the game and sees it caught."""

import pytest

from tabletale.domain.features.table.chat import Say, Whispered
from tabletale.domain.kernel import decision, view_cache
from tabletale.domain.kernel.event import Event
from tabletale.domain.model import lookup
from tabletale.domain.model.character import CHARACTERS
from tabletale.protocol import story
from tests.random_play.audit import Audit
from tests.random_play.game import Game


def caught(message):
    with pytest.raises(AssertionError, match=message):
        Audit(Game("swill", 0)).run(3000)


def test_a_hidden_name_in_an_event_is_caught(monkeypatch):
    monkeypatch.setattr(decision, "_names_the_hidden", lambda event: False)
    caught("is told a secret")


def test_a_hidden_name_among_the_choices_is_caught(monkeypatch):
    monkeypatch.setattr(lookup, "visible_to", lambda state, seat: CHARACTERS.of(state).values())
    caught("is told a secret")


def test_a_whisper_that_reaches_the_gm_is_caught(monkeypatch):
    monkeypatch.setattr(Whispered, "is_for", Event.is_for)
    caught("is told private words")


def test_a_message_that_outlives_its_removal_is_caught(monkeypatch):
    monkeypatch.setattr(story, "left_of", lambda event, seq, down: event)
    caught("is told what was taken down")


def test_an_unrecorded_die_is_caught(monkeypatch):
    monkeypatch.setattr(Say, "decide", lambda self, now: now.roll("d6"))
    caught("a die is in no event")


def test_a_change_without_an_event_is_caught(monkeypatch):
    def cheat(self, now):
        now.state = CHARACTERS.put(now.state, {})

    monkeypatch.setattr(Say, "decide", cheat)
    caught("the replayed state differs")


def test_a_stale_row_of_a_view_is_caught(monkeypatch):
    monkeypatch.setattr(
        view_cache, "_differing", lambda old, new: [*{*(old or ())} ^ {*(new or ())}]
    )
    caught("patched view is off")
