"""Spoilt frames and lines go to a live session, so what a parser lets through meets the rules."""

import re
from contextlib import suppress

import msgspec

from tabletale.domain.kernel.audience import FIRST_GM
from tabletale.domain.kernel.catalogue import catalogue
from tabletale.domain.kernel.refusal import Refusal
from tabletale.domain.model.seats import SEATS
from tabletale.protocol.codecs import JSON, MSGPACK
from tabletale.server.requests.base import extra_requests
from tests.fuzz.damage import rounds, spoil_bytes, spoil_data, spoil_text
from tests.random_play.draft import Draft
from tests.random_play.player import RandomPlayer

_FIELD = re.compile(r"<(\w+)(?:\.\.\.)?>|\[(\w+)(?:\.\.\.|=)?\]")


class Pest:
    """Sits in the GM's seat, which may try everything."""

    def __init__(self, world, chance):
        self._world = world
        self._chance = chance
        self._ears = {}

    def requests(self, count):
        """Good requests of every kind, for a game that sound commands keep moving."""
        book = catalogue(self._world.session.state.ruleset)
        kinds = [*book.commands.values(), *book.queries.values(), *extra_requests()]
        kinds = [kind for kind in kinds if "gm" in kind.by]
        player = RandomPlayer(book.name, self._chance.random())
        for number in rounds(count):
            state = self._world.session.state
            gm = SEATS.of(state)[FIRST_GM]
            if number % 4 == 0 and state.seq < 400:
                command = msgspec.to_builtins(player.propose(state)[1])
                self.send(JSON.encode({"type": "command", "id": str(number), "command": command}))
            with suppress(Refusal):
                yield (
                    number,
                    Draft(self._chance.choice(kinds), state, gm, self._chance, gm).finished(),
                )

    def send(self, data, codec=JSON):
        """The frame must get one answer, and meet no bug."""
        ear = self._ears.get(codec)
        if not ear or ear.attached.is_closed:
            ear = self._ears[codec] = self._world.enter(codec=codec)
        ear.frames.clear()
        ear.owed += 1
        self._world.session.receive(ear.attached, data)
        self._world.run()
        assert not ear.owed, f"{data!a:.2000} has no answer"
        assert "server_fault" not in (each.get("code") for each in ear.frames), f"{data!a:.2000}"


def test_frames(any_world, chance):
    pest = Pest(any_world, chance)
    for number, request in pest.requests(300):
        type = "query" if hasattr(request, "answer") else "command"
        frame = {"type": type, "id": f"f{number}", type: msgspec.to_builtins(request)}
        codec = chance.choice((JSON, MSGPACK))
        if number % 5 == 0:
            data = spoil_bytes(codec.encode(frame), chance)
        elif number % 5 == 1:
            data = codec.encode(spoil_data(frame, chance))
        else:
            data = codec.encode(frame | {type: spoil_data(frame[type], chance)})
        pest.send(data, codec)


def typed(request, chance):
    """One of its lines, roughly as someone would fill it in."""

    def value(found):
        given = getattr(request, found[1] or found[2], "")
        if isinstance(given, dict):
            return " ".join(f"{key}={each}" for key, each in given.items())
        return ", ".join(map(str, given)) if isinstance(given, tuple) else str(given or "")

    return re.sub(r"[\[\]]", "", _FIELD.sub(value, chance.choice(request.lines or ("",))))


def test_lines(any_world, chance):
    pest = Pest(any_world, chance)
    for number, request in pest.requests(300):
        line = spoil_text(typed(request, chance), chance)
        pest.send(JSON.encode({"type": "command", "id": f"l{number}", "line": line}))
