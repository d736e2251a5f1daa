"""A seat that a test can use without an event loop."""

import json
from uuid import uuid4

from websockets.sync.client import connect

from tabletale.protocol.links import parse_link


def seated(link):
    link = parse_link(link)
    seat = connect(link.socket_url, proxy=None, open_timeout=60, max_size=None).__enter__()
    seat.send(json.dumps({"type": "hello", "token": link.token}))
    assert json.loads(seat.recv())["type"] == "welcome"
    return seat


def say(seat, text):
    id = uuid4().hex
    seat.send(json.dumps({"type": "command", "id": id, "line": f"say {text}"}))
    assert next(frame for frame in map(json.loads, seat) if frame.get("id") == id)["type"] == "ack"
