"""The manual's tiny ruleset, installed as another distribution would be, and played."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[3]

GAME = """
from tests.table import Table

table = Table("grit")
table.do("Ana", "create Ana")
table.gm("spawn bear")
table.gm("fight", dice=[6, 1])
print(table.do("Ana", "attack", dice=[4]))
print(table.gm("attack", dice=[3]))
print(table.do("Ana", "attack", dice=[6]))
print(table.gm("undo"))
"""


@pytest.fixture
def python(tmp_path):
    page = (ROOT / "docs/programmers/rulesets.md").read_text(encoding="utf-8")
    files = dict(re.findall(r"```\w+\n# (grit/\S+)\n(.*?)```", page, re.DOTALL))
    group, entry = re.search(r'entry-points\."(.*)"\]\n(.*)', page).groups()
    files["grit-1.0.dist-info/METADATA"] = "Metadata-Version: 2.1\nName: grit\nVersion: 1.0\n"
    files["grit-1.0.dist-info/entry_points.txt"] = f"[{group}]\n" + entry.replace('"', "")
    files["grit/starter/__init__.py"] = ""
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text, encoding="utf-8")
    env = {**os.environ, "PYTHONPATH": str(tmp_path), "PYTHONUTF8": "1"}

    def run(*arguments):
        command = [sys.executable, *arguments]
        done = subprocess.run(command, cwd=ROOT, env=env, capture_output=True, encoding="utf-8")
        assert done.returncode == 0, done.stderr
        return done.stdout

    return run


def test_it_plays_a_fight_with_the_shared_turns_and_undo(python):
    story = python("-c", GAME)
    assert "Ana rolls d6 [4], and holds.\nBear takes 3 damage (wounded)." in story
    assert "Bear rolls d6 [3], and breaks." in story
    assert "Bear dies." in story


def test_the_command_line_makes_a_session_of_it(python, tmp_path):
    db = str(tmp_path / "grit.db")
    python("-m", "tabletale", "new", "--db", db, "--rules", "grit")
    assert "grit" in python("-m", "tabletale", "sessions", "--db", db)


TAUNT = '''
from tabletale.ruleset import CharacterName, Move, Refusal, damage, find_living


class Taunt(Move, tag="taunt"):
    """Hurt their feelings."""

    timing = "fight"
    target: CharacterName

    def act(self, now, actor):
        target = find_living(now.state, now.seat, self.target)
        if target.id == actor.id:
            raise Refusal("bad_target", "Be kind to yourself.")
        damage(now, target.id, 1)
'''

BAR = """
from tests.domain.features.moves.test_moves import Table, make, names, offered

table = Table("grit")
table.do("Ana", "create Ana")
table.gm("spawn bear")
table.fight("Ana", "Bear")
moves = offered(table, "Ana")
print(*(id for id, move in moves.items() if not move.get("minor")))
print(moves["check:grit"]["chance"], moves["taunt"]["about"], names(moves["taunt"]))
make(table, "Ana", moves["taunt"])
print(table["Bear"].health.now)
"""


def test_its_moves_are_offered_with_no_word_from_it(python, tmp_path):
    (tmp_path / "grit/taunt.py").write_text(TAUNT, encoding="utf-8")
    assert python("-c", BAR).splitlines() == [
        "attack taunt end_turn",
        "50% Hurt their feelings. ['Bear']",
        "5",
    ]
