"""Reading a map's file, in a process of its own: decoding a large picture would hold up every
table on the server, and only a process can have its memory capped."""

import json
import logging
import os
import re
import subprocess
import sys
from collections.abc import Mapping
from functools import lru_cache
from tempfile import TemporaryFile
from threading import Lock
from typing import NamedTuple

import msgspec

from tabletale.data.attachments import attachment_digest
from tabletale.data.maps.grids import Grid
from tabletale.data.maps.limits import MAX_MEMORY, MAX_SECONDS, check_size
from tabletale.domain.kernel.names import proper
from tabletale.domain.kernel.record import Record, replace
from tabletale.domain.kernel.refusal import Refusal
from tabletale.domain.model.map import Map

MAX_NAME = 80
_SMALL = 2**20
"""The last few files up to this size are remembered, as a shipped adventure's is read often."""

_DEVICE = re.compile(r"con|prn|aux|nul|(com|lpt)[0-9¹²³]", re.IGNORECASE)
"""Windows gives no file such a name, whatever its extension."""
_one_at_a_time = Lock()
log = logging.getLogger(__name__)


class Job(Record):
    file: str
    grid: Grid | int | None = None


class Answer(Record):
    map: Map | None = None
    tile_bytes: int = 0
    refusal: tuple[str, str] = ("", "")


class ReadMap(NamedTuple):
    map: Map
    """It has a name only if the file gives one."""
    attachments: Mapping[str, bytes]


def read_map(data: bytes, file: str, grid: Grid | int | None = None) -> ReadMap:
    """From Universal VTT, or a plain picture with that grid or a guessed one, or a `Refusal`.

    A number for `grid` is how many squares it is across. `file` is its name, which may say what the
    grid is. It blocks, for some seconds.
    """
    check_size(len(data), file)
    job = Job(file.encode(errors="replace").decode(), grid)
    return (_remembered if len(data) <= _SMALL else _read)(data, job)


def named(map: Map, stem: str) -> Map:
    """After its file. One of our own gives a name in full, where a file's name could not."""
    name = map.name if map.name and stem == stem_for(map.name) else stem
    name = " ".join("".join(each for each in name if each.isprintable()).split())[:MAX_NAME]
    return replace(map, name=proper(name, "map"))


def stem_for(name: str) -> str:
    """A name for this map's file that any system takes, and that no other map's has."""
    if re.fullmatch(r"[^\W_][\w ',()-]*(?<! )", name) and not _DEVICE.fullmatch(name):
        return name
    return f"map-{attachment_digest(name.encode())[:8]}"


def _read(data: bytes, job: Job) -> ReadMap:
    # Files, unlike pipes, are filled and emptied without the GIL.
    with _one_at_a_time, TemporaryFile() as given, TemporaryFile() as written:
        given.write(data)
        given.seek(0)
        asked = json.dumps(msgspec.to_builtins(job))  # In ASCII, which any locale passes on.
        try:
            subprocess.run(
                [sys.executable, "-P", "-m", f"{__package__}.worker", asked],
                stdin=given,
                stdout=written,
                stderr=subprocess.PIPE,
                env=os.environ | {"PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))},
                timeout=MAX_SECONDS,
                check=True,
            )
        except (subprocess.CalledProcessError, subprocess.TimeoutExpired) as failure:
            cause = (failure.stderr or b"").decode(errors="replace")[-2000:]
            log.warning("A map was not read", extra={"cause": cause or str(failure)})
            limits = f"{MAX_MEMORY // 2**30} GiB of memory and {MAX_SECONDS // 60} minutes"
            message = f"{job.file} could not be read in {limits}. Export it smaller."
            raise Refusal("too_large", message) from None
        written.seek(0)
        answer = msgspec.json.decode(written.readline(), type=Answer)
        if not answer.map:
            raise Refusal(*answer.refusal)
        bodies, tiles = (written.read(answer.tile_bytes), written.read()), answer.map.tiles
    return ReadMap(answer.map, {tiles.digest: bodies[0], tiles.source: bodies[1]} if tiles else {})


_remembered = lru_cache(maxsize=4)(_read)
