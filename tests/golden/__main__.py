import gzip
import json
import sys
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from tabletale.data.store.location import open_store
from tabletale.domain.features.table.forks import BeginFork
from tabletale.domain.kernel.audience import HOST
from tabletale.domain.kernel.catalogue import ruleset_packages
from tabletale.server.log.archive.copying import import_log
from tests.golden import FOLDER, plain
from tests.server.log.archive.recording import Recording


def make(ruleset, scratch):
    with closing(open_store(scratch / "played.db")) as played:
        game = Recording.begin(played, ruleset, "golden").play("first", 150)
        game.do("GM", "reveal key confirm")
        game.send(HOST, BeginFork("Golden", "golden again"))
        game.play("second", 150)
        export = game.export()
        # An import leaves snapshots, which a later release must use or pass over.
        with closing(open_store(scratch / "kept.db")) as kept:
            import_log(game.log, lambda job: job(kept))
            kept.backup(scratch / "golden.db")
    files = {
        "db": (scratch / "golden.db").read_bytes(),
        "jsonl": export.encode(),
        "state.json": json.dumps(plain(game.state), indent=1).encode(),
    }
    for suffix, data in files.items():
        (FOLDER / f"{ruleset}.{suffix}.gz").write_bytes(gzip.compress(data, mtime=0))
    print(f"{ruleset}: {game.state.seq} entries")


for name in sys.argv[1:] or ruleset_packages():
    with TemporaryDirectory() as folder:
        make(name, Path(folder))
