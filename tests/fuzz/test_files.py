import io
import json
from pathlib import Path

import pytest

from tabletale.data import starter
from tabletale.data.packs.loader import read_pack, starter_content
from tabletale.domain.kernel.audience import SPECTATOR
from tabletale.domain.kernel.catalogue import ruleset_packages
from tabletale.server.log.archive.exporting import export_page
from tabletale.server.log.archive.log import filed_log, stored_log
from tabletale.server.log.archive.verifying import verify
from tests.fuzz.damage import only_refusals, rounds, spoil_bytes, spoil_data, spoil_text
from tests.server.stepping import World

STARTER = Path(starter.__file__).parent


def excerpt(path, chance):
    """A few whole entries of a file, since reading all of one is slow."""
    text = path.read_text(encoding="utf-8")
    if path.suffix == ".json":
        entries = json.loads(text)
        if isinstance(entries, dict):
            entries = dict(chance.choices(list(entries.items()), k=2))
        return json.dumps(spoil_data(entries, chance) if chance.random() < 0.7 else entries)
    lines = text.splitlines(keepends=True)
    starts = [n for n, line in enumerate(lines) if line[0] not in " #\n"] + [len(lines)] * 2
    first = chance.randrange(len(starts) - 2)
    return spoil_text("".join(lines[starts[first] : starts[first + 2]]), chance)


@pytest.mark.parametrize("ruleset", ruleset_packages())
def test_packs(ruleset, chance):
    folders = (STARTER / "shared", STARTER / ruleset)
    paths = sorted(path for each in folders for path in each.glob("*.[yjc]*"))
    for _ in rounds(25):
        path = chance.choice(paths)
        data = excerpt(path, chance).encode()
        files = {path.name: spoil_bytes(data, chance) if chance.random() < 0.2 else data}
        with only_refusals(files):
            read_pack(files, "spoilt", ruleset, starter_content(ruleset), chance.random() < 0.5)


def exported(db, seat):
    world = World(db, "swill")
    gm = world.enter()
    for line in (
        "pick Brakka",
        "roll 4d6D1",
        "spawn goblin",
        "undo",
        "say Hello",
        "reveal key confirm",
    ):
        assert gm.do(line)["type"] == "ack", gm.frames[-1]
    page = export_page(stored_log(world.store, world.id), "jsonl", seat)
    world.store.close()
    return page["data"].encode().splitlines(keepends=True)


def verdict_on(lines):
    with filed_log(io.BytesIO(b"".join(lines)), "spoilt.jsonl") as log:
        return verify(log)


@pytest.mark.parametrize("seat", [None, SPECTATOR], ids=["complete", "partial"])
def test_a_spoilt_log_file_is_refused_or_still_holds_the_same_log(seat, tmp_path, chance):
    good = exported(tmp_path / "game.db", seat)
    sound = verdict_on(good)
    assert sound["ok"]
    for _ in rounds(150):
        lines, at = list(good), chance.randrange(len(good))
        match chance.randrange(5):
            case 0:
                lines[at] = spoil_bytes(lines[at], chance)
            case 1:
                lines[at] = chance.choice([b"", *good])
            case _:
                lines[at] = json.dumps(spoil_data(json.loads(lines[at]), chance)).encode() + b"\n"
        with only_refusals(lines[at]):
            verdict = verdict_on(lines)
            assert not verdict["ok"] or verdict.get("hash") == sound.get("hash")
            assert not verdict["ok"] or verdict["entries"] == sound["entries"]
