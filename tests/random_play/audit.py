"""What must hold after every step of any game."""

from hashlib import blake2b

import msgspec

from tabletale.data.entries import Entry, EntryReader, encode
from tabletale.data.snapshots import decode_state, encode_state
from tabletale.domain import engine
from tabletale.domain.features.gm.messages import withheld
from tabletale.domain.kernel.audience import SPECTATOR
from tabletale.domain.kernel.catalogue import catalogue
from tabletale.domain.kernel.dice.stream import HIDDEN, OPEN, SECRET, Die
from tabletale.domain.kernel.past import advance
from tabletale.domain.kernel.refusal import Refusal
from tabletale.domain.model.seats import SEATS
from tabletale.protocol import patch
from tabletale.protocol.completion import choices_for
from tabletale.protocol.fields import fields_of
from tabletale.protocol.story import cards_for, story_for
from tabletale.server.session.broadcast import Broadcaster
from tests.random_play.counting import Counting
from tests.random_play.fog import check_squares
from tests.random_play.game import Timeline
from tests.random_play.secrecy import Secrets, within

_THOROUGH = 10
"""Entries between the slow checks: snapshots, choices and queries."""


def _sent(value):
    return msgspec.json.decode(msgspec.json.encode(value))


def news_in(changes, held):
    """A patch without its removals of what the seat had, as when a GM is demoted."""
    if not (isinstance(changes, dict) and isinstance(held, dict)):
        return changes
    news = {key: each for key, each in changes.items() if each is not None or key not in held}
    return {key: news_in(each, held.get(key)) for key, each in news.items()}


class Audit:
    """Follows a game as a store and each seat's client would, and asserts what they rely on."""

    def __init__(self, game):
        self.digest = blake2b(digest_size=16)
        """Of every entry so far."""
        self._game = game
        self._book = catalogue(game.ruleset)
        self._packs = {}
        self._reader = EntryReader(self._book, self._packs.get)
        self._replayed = Timeline(game.ruleset)
        self._counting = Counting(game.ruleset)
        self._held = {}
        self._broadcaster = Broadcaster(game.ruleset)
        self._secrets = Secrets(game.seed)

    def run(self, steps):
        for step in self._game.play(steps):
            try:
                self.check(step)
            except Exception as error:
                where = f"{self._game.ruleset}, {self._game.seed}, entry {step.before.seq + 1}"
                error.add_note(f"{where}: {step.seat} {step.command}")
                raise
        return self

    def check(self, step):
        if isinstance(step.result, Refusal):
            assert not step.drawn, "a refusal followed a die"
            self._secrets.check(step.before, step.seat, step.result.message)
            return
        state, events, _ = step.result
        entry = self._stored(step)
        self._replays(entry, state)
        self._records_its_dice(entry, step.drawn)
        self._secrets.note(step.before, step.seat, step.command, events)
        seats = (*SEATS.of(state).values(), SPECTATOR)
        down, before = withheld(state), withheld(step.before)
        newly = (down.messages - before.messages) | (down.maps.entries - before.maps.entries)
        first = min(newly, default=state.seq)
        for seat in seats:
            for seq in range(first, state.seq + 1):
                told = seat, self._replayed.events_at(seq), seq, down
                self._secrets.check(state, seat, (story_for(*told), cards_for(*told)))
        self._follow_views(step.before, state, entry, afresh=seats[state.seq % len(seats)])
        self._counting.check(step.before, step.seat, step.command, step.result, self._replayed)
        if state.seq % _THOROUGH == 0:
            self._decides_alike_from_a_snapshot(step, entry)
            self._offers_no_secret(state, seats[-1 - state.seq // _THOROUGH % len(seats)])
            self._answers_or_refuses(state)

    def _stored(self, step):
        state, events, roll = step.result
        entry = Entry(state.seq, 0, step.seat.id, "c", "", step.command, events, 1, roll)
        body, packs = encode(entry)
        self._packs |= packs
        self.digest.update(body)
        stored = self._reader.decode(body)
        assert stored.events == events, "the events changed in storage"
        return stored

    def _replays(self, entry, live):
        replayed = advance(self._replayed.state, entry.events, entry.roll, self._replayed)
        self._replayed.add(replayed, entry.events)
        assert replayed == live, "the replayed state differs from the live one"

    def _records_its_dice(self, entry, drawn):
        draws = {each.draw for each in within(entry.events) if isinstance(each, Die)}
        unbroken = [draw for draw in draws if draw in (OPEN, SECRET, HIDDEN) or draw - 1 in draws]
        assert len(unbroken) >= drawn, "a die is in no event"
        assert bool(entry.roll) == bool(drawn)

    def _follow_views(self, before, state, entry, afresh):
        online = (*SEATS.of(before).values(), SPECTATOR)
        if before.seq:
            for seat in online:
                if seat.id not in self._held:
                    self._held[seat.id] = _sent(self._broadcaster.view(before, online, seat))
                    self._secrets.check(before, seat, self._held[seat.id])
            for frame, seats in self._broadcaster.frames(before, state, entry, online):
                changes = _sent(frame.get("changes", {}))
                for seat in seats:
                    self._secrets.check(state, seat, news_in(changes, self._held[seat.id]))
                    self._held[seat.id] = patch.apply(self._held[seat.id], changes)
        if held := self._held.get(SPECTATOR.id):
            check_squares(state, held)
        if held := self._held.get(afresh.id):
            fresh = _sent(engine.view(state, afresh))
            assert all(each is not None for each in within(fresh)), "the view holds a null"
            assert held == fresh, (
                f"{afresh.name}'s patched view is off by {patch.diff(held, fresh)}"
            )

    def _decides_alike_from_a_snapshot(self, step, entry):
        restored = decode_state(encode_state(step.before), self._packs.get)
        assert restored == step.before, "the state changed in a snapshot"
        again = engine.decide(restored, step.seat, self._reader.command_of(entry), self._replayed)
        assert again.events == entry.events, "the stored command now has another outcome"

    def _offers_no_secret(self, state, seat):
        for request in (*self._book.commands.values(), *self._book.queries.values()):
            if seat.role in request.by and not seat.is_gm:
                for field in fields_of(request).values():
                    if field.choices:
                        offered = choices_for(request, field, {}, state, seat)
                        self._secrets.check(state, seat, offered)

    def _answers_or_refuses(self, state):
        seat, query = self._game.player.question(state)
        try:
            answer = engine.answer(state, seat, query)
        except Refusal as refusal:
            answer = refusal.message
        self._secrets.check(state, seat, answer)
