"""A file of each version of each stored format, which every later release must open whole.

`FORMAT-VERSION.*.gz` is what a real server wrote, and the `.json.gz` beside it is what that server
showed each seat. `pack/` is a pack as an author writes one, and `pack.zip` is its export. Never
replace or edit any of them. When a format's version rises, record the new one:

    python -m tests.golden.formats

`sqlite-1`, `postgres-2` and `log-1` are from the first release, commit 39e55ff, by way of
`--first-release ITS_CHECKOUT`.
"""

import gzip
import json
from pathlib import Path

from tabletale.data.logfile import lines
from tabletale.data.store.postgres.schema import MIGRATIONS
from tabletale.data.store.sqlite.files import SCHEMA_VERSION

FOLDER = Path(__file__).parent
SUFFIXES = {"sqlite": "db", "postgres": "sql", "log": "jsonl"}
VERSIONS = {"sqlite": SCHEMA_VERSION, "postgres": len(MIGRATIONS), "log": lines.VERSION}
"""Those that are written today."""


def goldens(format):
    found = FOLDER.glob(f"{format}-*.{SUFFIXES[format]}.gz")
    return sorted(path.name.partition(".")[0] for path in found)


def written(name):
    suffix = SUFFIXES[name.partition("-")[0]]
    return gzip.decompress((FOLDER / f"{name}.{suffix}.gz").read_bytes())


def shown(name):
    return json.loads(gzip.decompress((FOLDER / f"{name}.json.gz").read_bytes()))


async def seen_by(client):
    """A seat's view, and the kinds of event in its story. Any release's server can be asked."""
    story = await client.history(limit=200)
    assert story[0].seq == 1
    events = {str(entry.seq): [event["type"] for event in entry.events] for entry in story}
    return {"view": client.view, "story": events}
