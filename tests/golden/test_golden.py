import gzip
import io
import json
from contextlib import closing

import pytest

from tabletale.data.chain import checked
from tabletale.data.store.location import open_store
from tabletale.domain.kernel.catalogue import ruleset_packages
from tabletale.server.log.archive.copying import import_log
from tabletale.server.log.archive.log import filed_log, stored_log
from tabletale.server.log.archive.verifying import verify
from tests.golden import FOLDER, plain

pytestmark = pytest.mark.parametrize("ruleset", ruleset_packages())

ADVICE = "tests/golden/__init__.py says what to do."


def golden(ruleset, suffix):
    path = FOLDER / f"{ruleset}.{suffix}.gz"
    assert path.exists(), f"There is no {path.name}. {ADVICE}"
    return gzip.decompress(path.read_bytes())


def as_released(log, expected):
    """Its last state, without the parts that came after the release, such as indexes."""
    state = plain(log.history.state_at())
    for half in "table", "game":
        state[half] = {name: part for name, part in state[half].items() if name in expected[half]}
    return state


def test_the_database_opens_and_replays_to_its_state(ruleset, tmp_path):
    (tmp_path / "golden.db").write_bytes(golden(ruleset, "db"))
    expected = json.loads(golden(ruleset, "state.json"))
    with closing(open_store(tmp_path / "golden.db")) as store:
        (info,) = store.sessions()
        assert sum(1 for _ in checked(store.rows(info.id))) == expected["seq"]
        assert as_released(stored_log(store, info.id), expected) == expected, ADVICE
        store.delete_snapshots()
        assert as_released(stored_log(store, info.id), expected) == expected, ADVICE


def test_the_export_imports_and_replays_to_its_state(ruleset, tmp_path):
    expected = json.loads(golden(ruleset, "state.json"))
    with (
        filed_log(io.BytesIO(golden(ruleset, "jsonl")), ruleset) as log,
        closing(open_store(tmp_path / "new.db")) as store,
    ):
        session = import_log(log, lambda job: job(store)).session
        assert store.session(session).head_hash == log.file.hash
        assert as_released(stored_log(store, session), expected) == expected, ADVICE


def test_the_database_and_the_export_verify(ruleset, tmp_path):
    (tmp_path / "golden.db").write_bytes(golden(ruleset, "db"))
    with closing(open_store(tmp_path / "golden.db")) as store:
        verdict = verify(stored_log(store, store.sessions()[0].id))
    with filed_log(io.BytesIO(golden(ruleset, "jsonl")), ruleset) as log:
        assert verify(log) == verdict
    assert verdict["ok"], verdict["text"]
    assert verdict["differs"] == json.loads((FOLDER / "differs.json").read_text())[ruleset], ADVICE
