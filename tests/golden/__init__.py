"""A database and an export of each ruleset, which every later release must replay to one state.

When these tests fail, an event or a part of the state has changed its shape or its effect. Once the
files have been in a release, keep them, and declare an upcast for the event. Until then, and for a
new ruleset, make them again:

    python -m tests.golden [RULESET...]
"""

from pathlib import Path

import msgspec

from tabletale.data.snapshots import encode_state

FOLDER = Path(__file__).parent


def plain(state):
    return msgspec.msgpack.decode(encode_state(state))
