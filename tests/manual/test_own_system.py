"""docs/authors/systems.md, followed from top to bottom as a reader would."""

import os
import re
import shlex
from decimal import ROUND_HALF_UP, Decimal
from pathlib import Path

import pytest

from tabletale.cli.main import run
from tabletale.domain.kernel.refusal import Refusal
from tabletale.server.requests.base import Files
from tabletale.server.requests.packs import LoadPack
from tests.data.packs.test_system_schema import schema_faults
from tests.manual.reading import page, rows, spans
from tests.table import Table

PAGE = page("systems")
STEPS = re.findall(r"(?s)(.*?)```(\w+)\n(.*?)```", PAGE)
WHERE = re.compile(r"(ave this as|at the end of|at the top of|above `actions:` in) `([\w/.]+)`")
SERVE = "tabletale serve --pack lamplight\n"


def write(words, block):
    """Puts a block where the words before it say."""
    how, name = WHERE.findall(" ".join(words.split()))[-1]
    path = Path(name)
    path.parent.mkdir(exist_ok=True)
    old = "" if how == "ave this as" else path.read_text("utf-8")
    at = {"at the end of": len(old), "above `actions:` in": old.find("\nactions:") + 1}.get(how, 0)
    path.write_text(old[:at] + block + old[at:], encoding="utf-8")
    return path


def files_in(folder):
    return {path.name: path.read_text("utf-8") for path in Path(folder).iterdir()}


def load(table, folder):
    gm, files = table.seat("GM"), {name: text.encode() for name, text in files_in(folder).items()}
    read = LoadPack(folder, files).read(Files(), table.state, gm)
    table.send(gm, read.command.prepare(table.state).command)


def play(table, block):
    """What is under a line is its answer. A line with none must be accepted."""
    for line, shown in re.findall(r"(?m)^/(.*)\n((?:[^/].*\n)*)", block):
        if line.startswith("load "):
            load(table, line.removeprefix("load "))
            continue
        try:
            allowed = ("", f"{table.gm(line)}\n")
        except Refusal as refusal:
            allowed = (f"{refusal.message}\n",)
        assert shown in allowed, line


def shell(line, capsys):
    words, _, into = line.removeprefix("tabletale ").partition(" > ")
    status = run(shlex.split(words))
    out, err = capsys.readouterr()
    if into:
        Path(into).write_text(out, encoding="utf-8")
    return status, (out + err).replace(os.sep, "/")


@pytest.mark.parametrize("seed", ["one", "two", "three"])
def test_the_page_can_be_followed_whatever_the_dice(seed, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("TABLETALE_DB", "table.db")
    table, changed = None, False
    for words, language, block in STEPS:
        if language == "yaml":
            changed |= write(words, block).parent.name == "lamplight"
        elif block == SERVE:
            table, changed = Table("system", files=files_in("lamplight"), seed=seed), False
        elif language == "sh":
            assert shell(block.strip(), capsys)[0] == 0
        elif language == "console":
            line, _, shown = block.removeprefix("$ ").partition("\n")
            assert shell(line, capsys) == (int("oops" in line), shown)
        else:
            if changed:
                load(table, "lamplight")
            changed = False
            play(table, block)

    assert (table["Wren"].scores["grace"], table["Wren"].scores["scars"]) == (2, 1)
    named = re.search(r"\$schema=(.*)", files_in("lamplight")["system.yml"])[1]
    assert Path("lamplight", named).is_file()
    for path in Path().glob("*/system.yml"):
        assert schema_faults(path.read_text("utf-8")) == [], path


def example(folder):
    (block,) = (block for words, _, block in STEPS if f"`{folder}/system.yml`" in words)
    return Table("system", files={"system.yml": block})


@pytest.mark.parametrize("row", rows(PAGE, "Family"), ids=lambda row: row[0])
def test_a_recipe_has_its_chance_as_an_action_and_serves_as_a_check(row):
    _, dice, when, skill, chance = row
    system = f"""
        title: Recipe
        fields: {{skill: {{default: {skill}, min: 1, max: {skill}}}}}
        pools: {{health: 1}}
        checks: {{dice: "{dice}", passes: "{when}"}}
        actions: {{try: {{dice: "{dice}", outcomes: [{{when: "{when}", say: A}}, {{say: B}}]}}}}
    """
    table = Table("system", files={"system.yml": system})
    table.do("Ana", "create Ana")
    told = re.search(r"([\d.]+)%", table.do("Ana", "chance to do try"))[1]
    assert f"{Decimal(told).quantize(0, ROUND_HALF_UP)}%" == chance
    assert re.search("Success|Failure", table.do("Ana", "check skill"))


def test_rolling_under():
    table = example("under")
    table.do("Ana", "create Ana brawn=12")
    table.do("Ben", "create Ben brawn=6")
    assert "Success" in table.do("Ana", "check brawn", dice=[12])
    assert "Failure" in table.do("Ana", "check brawn 2", dice=[11])
    assert "Success" in table.gm("check brawn against Ben for Ana", dice=[9, 4])
    assert "Failure" in table.gm("check brawn against Ben for Ana", dice=[10, 4])
    assert "Success" in table.do("Ana", "check brawn modifier=2", dice=[14])
    table.do("Ana", "check guile", dice=[13])
    assert "Luck from 10 to 7" in table.do("Ana", "do push luck")
    table.refusal("Ana", "do improve guile")
    assert "Brawn from 12 to 13" in table.do("Ana", "do improve brawn", dice=[13])


def test_step_dice():
    table = example("steps")
    table.do("Ana", "create Ana nerve=d8")
    assert "A disaster" in table.do("Ana", "do hold", dice=[1, 1])
    assert "Better than you hoped" in table.do("Ana", "do hold", dice=[8, 1, 1])
    assert "You hold" in table.do("Ana", "do hold", dice=[2, 6, 1])
    assert "Tokens from 3 to 2" in table.do("Ana", "do try again")


def span(start):
    (found,) = (each for each in spans(PAGE) if each.startswith(start))
    return found


def test_wounds_in_place_of_hit_points():
    system = f"""
        title: Wounds
        fields: {{toughness: {{default: 5}}}}
        pools: {{health: 4}}
        damage: {{taken: "{span("max(0, (@amount")}"}}
        actions:
          {span("rattled:")}
          hit: {{target: any, damage: 14}}
          act: {{dice: "d6 - {span("(@health.max")}"}}
    """
    table = Table("system", files={"system.yml": system, "conditions.yml": "shaken: {}"})
    table.do("Ana", "create Ana")
    table.do("Ana", "do hit on Ana")
    assert "shaken" in table["Ana"].conditions
    assert "= 4" in table.do("Ana", "do act", dice=[6])


@pytest.mark.parametrize("way", ["array: [3", "roll: d4"])
def test_the_other_ways_to_make_a_hero_and_take_turns(way):
    sheet = STEPS[0][2]
    system = f"{sheet}{span('initiative: ')}\ncreation: {{stats: {{{span(way)}}}}}"
    table = Table("system", files={"system.yml": system, "monsters.yml": "moth: {}"})
    table.do("Ana", "create Ana", dice=[3, 1, 1] if "roll" in way else [])
    assert [table["Ana"].scores[id] for id in ("grit", "grace", "lore")] == [3, 1, 1]
    table.gm("spawn moth")
    table.gm("fight", dice=[1, 12])
    assert table.up == "Moth"
