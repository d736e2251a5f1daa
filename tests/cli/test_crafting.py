import json

import pytest

from tabletale.cli.main import run


def test_a_sum_as_json(capsys):
    assert run(["combine", "Dirt", "stone", "--json"]) == 0
    made = json.loads(capsys.readouterr().out)
    assert made["name"] is None
    assert made["attributes"] == {
        "absorbance": 6,
        "reactivity": 4,
        "strength": 7,
        "corrosion_resistance": 4,
    }


def test_a_design_is_a_pack_whose_materials_make_the_target(tmp_path, capsys):
    assert run(["recipe", "troll blood", "--design", "new", "-n", "4"]) == 0
    (tmp_path / "materials.yml").write_text(capsys.readouterr().out, encoding="utf-8")
    assert run(["recipe", "troll blood", "--pack", str(tmp_path), "--json"]) == 0
    out, warnings = capsys.readouterr()
    assert (len(json.loads(out)["recipes"][0]), warnings) == (4, "")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("combine dirt", "Combine 2 to 50"),
        ("combine dirt stonr", "Stone"),
        ("recipe steel -n 5", "up to 4"),
        ("recipe dirt --design mixed", "new ones only"),
    ],
)
def test_a_failure_is_a_sentence(line, cause, capsys):
    assert run(line.split()) == 1
    assert cause in capsys.readouterr().err


def test_a_design_takes_names(capsys):
    assert not run(["recipe", "steel", "--name", "Flux", "--name", "Slag"])
    assert capsys.readouterr().out.startswith("# Flux + Slag = Steel\n")
