"""A database and an export of each ruleset, which every later release must replay to one state.

When a replay fails, an event or a part of the state has changed its shape or its effect: keep the
files, and declare an upcast for the event. `differs.json` lists the entries that today's rules
decide otherwise; add to it only what a rule was meant to change. For a new ruleset:

    python -m tests.golden [RULESET...]
"""

from pathlib import Path

import msgspec

from tabletale.data.snapshots import encode_state

FOLDER = Path(__file__).parent


def plain(state):
    return msgspec.msgpack.decode(encode_state(state))
