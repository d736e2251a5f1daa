import json
from pathlib import Path

import pytest

from tabletale.cli.main import run
from tabletale.data.packs import limits
from tests.manual.reading import page, write_files

PAGE = page("packs")


@pytest.fixture(autouse=True)
def the_manuals_packs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_files(PAGE)


def test_the_manual_states_the_limits():
    for name, limit in vars(limits).items():
        if name.startswith("MAX_"):
            stated = f"{limit // 2**20} MiB" if name.endswith("BYTES") else f"{limit:,}"
            assert stated in PAGE.partition("## Limits")[2]


def test_json_gives_each_error_with_its_place(capsys):
    assert run(["check", "typos", "--json"]) == 1
    out, err = capsys.readouterr()
    answer = json.loads(out)
    assert not answer["ok"]
    assert [(e["line"], e["path"]) for e in answer["errors"]] == [(2, "newt"), (5, "toad.gear[2]")]
    assert "2 errors" in err


def test_a_warning_does_not_fail_the_check(capsys):
    Path("marsh/heros.yml").write_text("")
    assert run(["check", "marsh", "--json"]) == 0
    answer = json.loads(capsys.readouterr().out)
    assert answer["packs"][0]["entries"] == {"items": 2, "monsters": 1, "spells": 1}
    assert '"heroes.yml"' in answer["warnings"][0]["message"]


def test_an_unknown_ruleset_is_refused_with_the_choices(capsys):
    assert run(["check", "marsh", "--rules", "chess"]) == 1
    assert "swill" in capsys.readouterr().err
