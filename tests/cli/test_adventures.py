"""`new` takes the adventure by name."""

import json

import pytest

from tabletale.cli.main import run

TITLE = "The Dark on Gannet Rock"


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(
    ("options", "title"),
    [
        (["--adventure=gannet-rock"], TITLE),
        (["--adventure=Gannet Rock", "--title=Friday"], "Friday"),
        ([], "A new tale"),
    ],
)
def test_new_takes_it_by_name(options, title, capsys):
    assert run(["new", "--db=t.db", "--json", *options]) == 0
    session = json.loads(capsys.readouterr().out)
    assert session["title"] == title
    assert run(["verify", "--db=t.db", "--json", session["session"]]) == 0
    assert json.loads(capsys.readouterr().out)["attachments"] == (14 if options else 0)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--adventure=moon"], "choose from: gannet-rock"),
        (["--adventure=gannet-rock", "--rules=sla"], "swill"),
    ],
)
def test_new_names_the_cause_of_a_refusal(options, cause, capsys):
    assert run(["new", "--db=t.db", *options]) == 1
    assert cause in capsys.readouterr().err.lower()
