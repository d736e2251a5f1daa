"""A real writing process, killed without warning."""

import random
import subprocess
import sys
from contextlib import closing

from tabletale.data.chain import checked
from tabletale.data.store.host_file import find_host
from tabletale.data.store.location import open_reader

WRITER = """
import asyncio, sys
from tabletale.data.chain import link
from tabletale.data.store.commits import Committer
from tabletale.data.store.host_file import Host, announce_host
from tabletale.data.store.location import open_store
from tabletale.data.store.records import Append, Effects, NewSession, Row

async def play(committer, session):
    if not store.session(session):
        await committer.run(lambda store: store.create(NewSession(session, "", "", 0), []))
    info = store.session(session)
    seq, last = info.head, info.head_hash
    while True:
        seq, last = seq + 1, link(last, bytes(500))
        row = Row(session, seq, "s1", f"c{seq}", bytes(500), last)
        await committer.append(Append(session, seq - 1, [row], Effects({"s1": f"t{seq}"})))
        sys.stdout.write(f"{session} {seq}\\n")
        sys.stdout.flush()

async def main():
    committer = Committer(store)
    await asyncio.gather(*(play(committer, session) for session in "abcd"))

store = open_store(sys.argv[1])
with announce_host(sys.argv[1], Host("ws://127.0.0.1:1", "token")):
    asyncio.run(main())
"""


def test_all_that_was_acknowledged_survives_whole(path):
    lengths = random.Random(2)
    for _ in range(3):
        command = [sys.executable, "-c", WRITER, str(path)]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as writer:
            try:
                lines = [writer.stdout.readline() for _ in range(lengths.randrange(50, 600))]
                assert find_host(path).token == "token"
            finally:
                writer.kill()
            lines += writer.stdout.readlines()
        assert find_host(path) is None
        acknowledged = dict(map(str.split, lines))
        assert set(acknowledged) == set("abcd")
        with closing(open_reader(path)) as reader:
            for session, seq in acknowledged.items():
                stored = len(list(checked(reader.rows(session))))
                assert stored - int(seq) in (0, 1)
                assert reader.tokens(session) == {"s1": f"t{stored}"}
