import json

import pytest

from tests.server.stepping import World


def ask(ear, type, **fields):
    """The result of a query, or its refusal."""
    frame = {"type": "query", "id": "q", "query": {"type": type, **fields}}
    ear.world.session.receive(ear.attached, json.dumps(frame))
    ear.world.run()
    reply = ear.frames.pop()
    return reply.get("result", reply)


def play(ear, *lines):
    """Gives the last line's entry."""
    for line in lines:
        reply = ear.do(line)
        assert reply["type"] == "ack", (line, reply)
    return reply["seq"]


class Evening:
    """A GM, and two players with a hero each."""

    def __init__(self, db):
        self.db = db
        self.world = World(db, "swill")
        self.gm = self.world.enter()
        self.ana, self.ben = self.world.player("Ana"), self.world.player("Ben")
        play(self.ana, "create Ana fight=20")
        play(self.ben, "create Ben steal=20")


@pytest.fixture
def evening(tmp_path):
    evening = Evening(tmp_path / "evening.db")
    yield evening
    evening.world.store.close()
