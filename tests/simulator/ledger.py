"""What is on disk, replayed by itself: the truth that the server and its clients are held to."""

import re
from functools import partial

from tabletale.data.chain import GENESIS, link
from tabletale.data.entries import EntryReader
from tabletale.domain.engine import Outcome
from tabletale.domain.features.gm.messages import withheld
from tabletale.domain.kernel.audience import SPECTATOR, Seat
from tabletale.domain.kernel.catalogue import catalogue
from tabletale.domain.kernel.past import advance
from tabletale.domain.kernel.state import State
from tabletale.domain.model.seats import SEATS, seat_of
from tabletale.protocol.story import story_for
from tests.random_play.counting import Counting
from tests.random_play.fog import check_tile
from tests.random_play.secrecy import Secrets
from tests.simulator.goods import check_goods
from tests.simulator.pictures import Pictures

_TILE = re.compile(r"tile ([0-9]+),([0-9]+) ")
"""How the id of a query for one begins."""


class Ledger:
    """It is its own `Past`, and uses no snapshot."""

    def __init__(self, machine, session, ruleset, seed, player):
        self.states = [State(ruleset)]
        self.entries = [None]
        self.seq_of = {}
        """By seat and command id."""
        self.hash = GENESIS
        self.tiles = 0
        """How many have been searched for an unseen pixel."""
        self.pictures = Pictures()
        self._counting = Counting(ruleset)
        self._machine = machine
        self._session = session
        self._player = player
        self._reader = EntryReader(catalogue(ruleset), lambda digest: machine.store.pack(digest))
        self._secrets = Secrets(seed)
        self._trusted = set()
        """Seats that have been a GM, and so may know the secrets of the game."""
        self.tokens = {}

    @property
    def state(self):
        return self.states[-1]

    def game_at(self, seq):
        return self.states[seq].game

    def events_at(self, seq):
        return self.entries[seq].events

    def read_on(self):
        store = self._machine.store
        for row in store.rows(self._session, len(self.entries)):
            assert row.hash == link(self.hash, row.body), "the chain is broken"
            self.hash = row.hash
            self._add(self._reader.decode(row.body))
        self.tokens = store.tokens(self._session)
        holders = {*SEATS.of(self.state), "invite", "spectator"}
        assert self.tokens.keys() == holders, "the tokens do not fit the seats"

    def _add(self, entry):
        before, key = self.state, (entry.seat, entry.id)
        assert key not in self.seq_of, f"{key} was applied twice"
        command = self._reader.command_of(entry)
        after = advance(before, entry.events, entry.roll, self)
        assert after.seq == entry.seq, "the log has a gap"
        check_goods(before, command, entry.events, after, self)
        self.seq_of[key] = entry.seq
        self.entries.append(entry)
        self.states.append(after)
        self._player.note_accepted(command)
        self._secrets.note(before, seat_of(before, entry.seat), command, entry.events)
        self.pictures.follow(after, partial(self._machine.store.attachment, self._session))
        seats = SEATS.of(after).values()
        self._trusted |= {seat.id for seat in seats if seat.is_gm}
        for seat in (*seats, SPECTATOR):
            self.keeps_secrets(entry.seq, seat.id, self.story(seat.id, entry.seq, entry.seq))
        outcome = Outcome(after, entry.events, entry.roll)
        self._counting.check(before, seat_of(before, entry.seat), command, outcome, self)

    def seat_at(self, seq, id):
        return seat_of(self.states[seq], id)

    def story(self, id, seq, at):
        """What that seat is to be told of entry `seq` when the server is `at` that entry."""
        seat, down = self.seat_at(at, id), withheld(self.states[at])
        return story_for(seat, self.events_at(seq), seq, down) if seat else []

    def keeps_secrets(self, seq, id, told, asked_at=None):
        """Of what that seat is told when the server is at that entry."""
        result = told.get("result", {}) if isinstance(told, dict) else {}
        if id == "s1" and result.get("name") == f"{self._session}.jsonl":
            return  # The owner's complete log holds everything.
        seat = Seat(id, id, "gm" if id in self._trusted else "player")
        if not seat.is_gm and result and (asked := _TILE.match(told["id"])):
            tile = int(asked[1]), int(asked[2])
            check_tile(self.states[asked_at : seq + 1], tile, result["data"])
            self.tiles += 1
        # A picture's base64 can spell a mark by chance.
        is_image = result.get("media_type", "").startswith("image/")
        text = repr(result | {"data": ""} if is_image else told)
        self._secrets.check(self.states[seq], seat, text, asked_at)
        is_picture = result and told["id"].startswith("picture ")
        self.pictures.check(seat, result if is_picture else {}, text)
        if id != "s1":
            own = "spectator" if id == SPECTATOR.id else id
            shown = {holder for holder, token in self.tokens.items() if token in text}
            assert shown <= {own}, f"{id} is told the token of {shown}"
