"""Clients that behave as the protocol asks, over sockets that stall and drop."""

from collections import Counter, deque

import msgspec

from tabletale.domain import engine
from tabletale.domain.features.table.seat_commands import Readmitted
from tabletale.protocol import patch
from tabletale.protocol.codecs import JSON, MSGPACK
from tabletale.protocol.frames import Hello
from tests.random_play.fog import check_squares

_VIEW_CHECKS = 0.05
"""How often a patched view is compared with a fresh one. An error stays until it is found."""
_SHUT_OUT = ("bad_token", "link_revoked", "name_taken", "table_full")
_NOT_LET_IN = ("turned_away", "ask_ended", "no_such_seat")


class Broken(BaseException):
    """Carries a failed check out through the session, which would catch any `Exception`."""


def plain(value):
    return msgspec.json.decode(msgspec.json.encode(value))


class Pipe:
    """A `Connection`. Frames wait in it in both directions, and are lost if it drops."""

    def __init__(self, person, session, codec, cap):
        self.codec = codec
        self.session = session
        self.attached = None
        self.to_server = deque()
        self.to_client = deque()
        self.owed = 1
        self.closed = False
        self.is_welcomed = False
        self.drained = None
        self.asked_at = {}
        """The session's last entry when each frame reached it, by id; the hello's is under None."""
        self._person = person
        self._cap = cap

    def send(self, frame):
        if sum(map(len, self.to_client)) > self._cap:
            self._person.luck.struck["cut off"] += not self.closed
            self.closed = True
        if not self.closed:
            self.to_client.append(frame)
            try:
                self._person.overhear(self, self.codec.decode(frame))
            except AssertionError as error:
                raise Broken from error

    def answered(self):
        self.owed -= 1
        if self.owed < 0:
            raise Broken from AssertionError("a frame was answered twice")

    def allow_uploads(self, allowed):
        pass

    def when_drained(self, then):
        self.drained = then

    def close(self, *, reconnect):
        self.closed = True


class Person:
    """One client of the seat that `holder` names, or a newcomer with the invite and a `name`."""

    def __init__(self, ledger, luck, holder, name=None):
        self.luck = luck
        self.holder = holder
        self.seat = None
        self.pipe = None
        self.stalled = 0
        self.has_left = False
        self.pending = {}
        """Frames by id, sent again until they get a final answer."""
        self.done = []
        self.refused = set()
        """Ids that were sent once and refused, and so must never be in the log."""
        self._ledger = ledger
        self._name = name
        self._sent = Counter()
        self._after = None
        self._welcomed = None
        self._view = None
        self.asks = []
        """What the owner was last shown of those who wait for a seat."""

    def connect(self, session, cap):
        self.pipe = Pipe(self, session, self.luck.choice((JSON, MSGPACK)), cap)
        token = self._ledger.tokens.get(self.holder, "taken away")
        self._welcomed = None
        self.pipe.attached = session.connect(self.pipe, self._hello(token))
        for frame in self.pending.values():
            self.send(frame)

    def _hello(self, token):
        return Hello(token, self._name, self._after, self._name and f"secret of {self._name}")

    def drop(self, *, noticed=True):
        pipe, self.pipe = self.pipe, None
        if pipe:
            pipe.closed = True
            if noticed:
                pipe.session.disconnect(pipe.attached)

    def send(self, frame):
        self.pending[frame["id"]] = frame
        if self.pipe:
            self.pipe.to_server.append(frame)

    @property
    def is_busy(self):
        pipe = self.pipe
        return not pipe or bool(pipe.to_client or pipe.drained or pipe.closed or self._may_write)

    @property
    def _may_write(self):
        pipe = self.pipe
        return pipe.to_server and not pipe.closed and pipe.attached.seat

    def step(self):
        """Moves a few frames along, as the network would."""
        pipe = self.pipe
        if self._may_write and self.luck.random() < 0.8:
            frame = pipe.to_server.popleft()
            self._sent[frame["id"]] += 1
            self.refused.discard(frame["id"])
            pipe.owed += 1
            pipe.asked_at.setdefault(frame["id"], pipe.session.state.seq)
            pipe.session.receive(pipe.attached, pipe.codec.encode(frame))
        if self.stalled:
            return
        for _ in range(min(len(pipe.to_client), self.luck.choice((1, 2, 50)))):
            frame = pipe.codec.decode(pipe.to_client.popleft())
            getattr(self, f"_on_{frame['type']}")(frame)
        if not pipe.to_client and pipe.closed:
            self.drop()
        elif not pipe.to_client and pipe.drained:
            then, pipe.drained = pipe.drained, None
            then()

    def overhear(self, pipe, frame):
        """What must be true at the moment that the server sends a frame."""
        ledger, seat = self._ledger, frame.get("seat") or (pipe.attached and pipe.attached.seat)
        seq = frame.get("seq", pipe.session.state.seq)
        assert seq <= ledger.state.seq, f"entry {seq} was sent before it was on disk"
        pipe.is_welcomed |= frame["type"] == "welcome"
        is_for_anyone = frame["type"] in ("waiting", "refused")
        assert pipe.is_welcomed or is_for_anyone, f"someone with no seat is sent {frame}"
        assert "asks" not in frame or seat == "s1", f"{seat} is shown who asks for a seat"
        stored = ledger.seq_of.get((seat, frame.get("id")))
        if frame["type"] == "ack":
            assert stored == seq, f"{frame} is not in the log"
        elif frame["type"] == "refused":
            assert frame["code"] != "server_fault", "the server met a fault of its own"
            # A session that has been overtaken may not know of the entry yet.
            known = stored and stored <= pipe.session.state.seq
            assert not known or frame.get("retry"), f"a stored command was refused: {frame}"
        elif frame["type"] == "welcome":
            pipe.asked_at[None] = seq
        began = pipe.asked_at.get(frame.get("id"))
        ledger.keeps_secrets(seq, seat, frame, began if "id" in frame else max(seq, began or 0))

    def _on_welcome(self, frame):
        assert self.seat in (None, frame["seat"]), "one join secret made two seats"
        self.seat, self._welcomed, self._view = frame["seat"], frame["seq"], frame["view"]
        self._on_asks(frame)
        if self._name:
            self.holder, self._name = self.seat, None
        if self._after is None:
            self._after = frame["seq"]
        elif gap := frame.get("gap"):
            assert gap["after"] == self._after
            self.luck.struck["gap"] += 1
            self._after = gap["before"] - 1
        if self.luck.random() < _VIEW_CHECKS:
            self._check_view(frame["seq"])

    def _on_entry(self, frame):
        seq = frame["seq"]
        assert seq > self._after, f"{self.seat} got entry {seq} twice, or out of order"
        self._has_heard_all(seq - 1)
        assert plain(frame["events"]) == plain(self._story(seq)), f"entry {seq} was told wrongly"
        self._after = seq
        if "changes" in frame:
            assert seq > self._welcomed, "the backlog changed a view that had it already"
            self._view = patch.apply(self._view, frame["changes"])
            if self.luck.random() < _VIEW_CHECKS:
                self._check_view(seq)

    def _on_ack(self, frame):
        self._has_heard_all(frame["seq"])
        if command := self.pending.pop(frame["id"], None):
            self.done.append(command)

    def _on_result(self, frame):
        self.pending.pop(frame["id"], None)

    def _on_refused(self, frame):
        id = frame["id"]
        if id is None:
            self.has_left = frame["code"] in _SHUT_OUT and self.holder not in self._ledger.tokens
            self.has_left |= frame["code"] in _SHUT_OUT[2:]
            return
        if self._sent[id] == 1:
            self.refused.add(id)
            self.check_refusals()
        if not frame.get("retry"):
            self.pending.pop(id, None)
        elif id in self.pending:
            self.send(self.pending[id])

    def _on_asks(self, frame):
        self.asks = frame.get("asks", [])

    def _on_presence(self, frame):
        assert len(frame["online"]) == len(set(frame["online"]))

    def _story(self, seq):
        """A backlog is told to the seat as it was at the welcome."""
        return self._ledger.story(self.seat, seq, max(seq, self._welcomed))

    def _has_heard_all(self, last):
        for seq in range(self._after + 1, last + 1):
            assert not self._story(seq), f"{self.seat} missed entry {seq}"

    def _check_view(self, seq):
        state = self._ledger.states[seq]
        fresh = plain(engine.view(state, self._ledger.seat_at(seq, self.seat)))
        held = plain(self._view)
        if held["you"]["role"] != "gm":
            check_squares(state, held)
        assert held == fresh, f"{self.seat}'s view is off by {patch.diff(held, fresh)}"

    def check_refusals(self):
        stored = [id for id in self.refused if (self.seat, id) in self._ledger.seq_of]
        assert not stored, f"{stored} was refused, and is in the log"

    def check_settled(self):
        """Once nothing is under way, all that was sent has an answer and the view is the truth."""
        assert not self.pending, f"{self.seat} has no answer to {list(self.pending)}"
        assert not self.pipe.owed, "a frame was never answered"
        self._has_heard_all(self._ledger.state.seq)
        self._check_view(self._ledger.state.seq)
        self.check_refusals()


class Asker(Person):
    """Has the invite, and asks for a seat. `approved` are the codes that the owner said yes to."""

    def __init__(self, ledger, luck, seat, secret, approved):
        super().__init__(ledger, luck, "invite")
        self._wanted, self._secret, self._approved = seat, secret, approved
        self._codes = set()

    def _hello(self, token):
        return Hello(token, after=self._after, join=self._secret, seat=self._wanted)

    def overhear(self, pipe, frame):
        if frame["type"] == "waiting":
            self._codes.add(frame["code"])
        elif frame["type"] == "welcome":
            assert frame["seat"] == self._wanted != "s1", f"an asker is given {frame['seat']}"
            assert self._codes & self._approved, "someone is let in whom the owner did not choose"
            events = (event for entry in self._ledger.entries[1:] for event in entry.events)
            let_in = {who.id for e in events if isinstance(e, Readmitted) for who in e.seats}
            assert self._wanted in let_in, "someone is let in, and the log does not say so"
        super().overhear(pipe, frame)

    def _on_waiting(self, frame):
        assert frame["seat"] == self._wanted

    def _on_welcome(self, frame):
        super()._on_welcome(frame)
        self.luck.struck["let in"] += self.holder == "invite"
        self.holder = self.seat

    def _on_refused(self, frame):
        super()._on_refused(frame)
        self.has_left |= frame["code"] in _NOT_LET_IN
