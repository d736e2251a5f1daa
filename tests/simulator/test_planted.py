"""The simulator must be able to fail: each test plants a bug in the product and sees it caught."""

import pytest

from tabletale.data.store.sqlite import writer
from tabletale.domain.features.gm.messages import NOTHING
from tabletale.domain.features.maps import showing, survey
from tabletale.domain.kernel import decision
from tabletale.domain.kernel.audience import Seat
from tabletale.domain.kernel.event import Event
from tabletale.domain.kernel.record import replace
from tabletale.domain.model.item import Goods
from tabletale.protocol.story import telling
from tabletale.server.log import history
from tabletale.server.log.replay import playback, viewpoint
from tabletale.server.log.tokens import Tokens
from tabletale.server.requests import archive, maps, pictures
from tabletale.server.session import broadcast, connection, journal
from tabletale.server.session.connection import SessionConnection
from tabletale.server.session.journal import Journal
from tests.simulator.simulation import simulate

OWNER = Seat("s1", "GM", "gm")


def acknowledge_before_the_disk(self, drafted, done):
    self._runtime.commit(drafted.append, lambda outcome: None)
    pending = journal._Pending(drafted.append, drafted.head, [], done)
    self._runtime.later(0, lambda: self._committed(pending, None))


def take_an_unknown_outcome_for_a_failure(self, pending, failure):
    pending.done(failure)


def tell_the_backlog_to_anyone(seat, events, seq, down):
    return [wire for _, wire in telling(events, seq, down)]


def overtake_the_backlog(self, frame):
    if not self.is_closed:
        self.raw.send(frame)


def never_patch_a_removal(changes, seats, patches=broadcast.patches):
    def kept(patch):
        return {k: kept(v) if isinstance(v, dict) else v for k, v in patch.items() if v is not None}

    return [*map(kept, patches(changes, seats))]


def start_the_dice_over(state, encode=history.encode_state):
    return encode(replace(state, rolls=0))


def give_everyone_the_gms_links(self, seat, links_for=Tokens.links_for):
    return links_for(self, OWNER)


def give_a_co_gm_the_links(self, seat, links_for=Tokens.links_for):
    return links_for(self, OWNER if seat.is_gm else seat)


def export_for_a_co_gm_as_for_the_owner(self, context, answer=archive.Export.answer):
    return answer(self, context._replace(seat=OWNER) if context.seat.is_gm else context)


def replay_taken_down(self, *arguments, init=playback.Playback.__init__):
    init(self, *arguments)
    self.down = NOTHING


def forget_the_fog(*arguments, shown_to=maps.shown_to):
    shown = shown_to(*arguments)
    return shown and shown._replace(seen=None)


def know_every_door(ground):
    return dict.fromkeys(ground.map.door, False)


PLANTED = {
    "whole tiles": (maps, "shown_to", forget_the_fog, "an unseen pixel"),
    "any picture": (pictures, "_may_fetch", lambda *_: True, "a secret picture"),
    "every door": (showing, "doors_known", know_every_door, "an unseen wall or door"),
    "through walls": (survey, "shows", lambda *_: True, "no line to"),
    "a retry runs again": (
        writer, "_repeats", lambda *_: set(), "applied twice|a stored command was refused"
    ),
    "early ack": (Journal, "commit", acknowledge_before_the_disk, "ahead of the disk|before it"),
    "doubt": (Journal, "_settle", take_an_unknown_outcome_for_a_failure, "refused, and is in the"),
    "backlog leak": (
        connection, "story_for", tell_the_backlog_to_anyone, "a secret|private|wrongly"
    ),
    "disorder": (SessionConnection, "send", overtake_the_backlog, "missed entry"),
    "silence": (SessionConnection, "refuse", lambda *_: None, "the table is stuck"),
    "stale view": (broadcast, "patches", never_patch_a_removal, "view is off"),
    "bad snapshot": (history, "encode_state", start_the_dice_over, "differs from|not its state"),
    "duplicated loot": (Goods, "minus", lambda self, *_: self, "goods are not conserved"),
    "hidden name": (decision, "_names_the_hidden", lambda event: False, "a secret|nobody has seen"),
    "token leak": (Tokens, "links_for", give_everyone_the_gms_links, "is told the token"),
    "co-GM's links": (Tokens, "links_for", give_a_co_gm_the_links, "is told the token"),
    "co-GM's seed": (
        archive.Export, "answer", export_for_a_co_gm_as_for_the_owner, "the seed|private|taken down"
    ),
    "borrowed ears": (Event, "is_kept_from", lambda *_: False, "is told private words"),
    "as a seat": (viewpoint, "without_private_notes", lambda state, _: state, "told private words"),
    "taken down": (playback.Playback, "__init__", replay_taken_down, "told what was taken down"),
}  # fmt: skip


def search():
    for seed in range(100):
        simulate("swill", seed, 150)


@pytest.mark.parametrize("bug", PLANTED)
def test_a_planted_bug_is_caught_with_the_seed_that_repeats_it(bug, monkeypatch):
    *plant, complaint = PLANTED[bug]
    monkeypatch.setattr(*plant)
    with pytest.raises(AssertionError, match=complaint) as caught:
        search()
    assert "python -m tests.simulator --rules swill --seed" in caught.value.__notes__[-1]
