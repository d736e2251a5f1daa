import json

from tabletale.cli.output import console, say, say_json, warn
from tabletale.domain.kernel.dice.stream import Die
from tabletale.protocol.inert import inert

HOSTILE = "\x1b[2J\x9b\r\u202e\udc80"
SPELLED = r"\x1b[2J\x9b\r\u202e\udc80"


def test_ordinary_text_is_left_alone():
    text = "Zoë 👩\u200d🚀 שלום\t[b]\\\n"
    assert inert(text) == text


def test_text_cannot_drive_the_terminal(capsys):
    say(HOSTILE)
    warn(HOSTILE)
    assert capsys.readouterr() == (SPELLED + "\n", SPELLED + "\n")


def test_json_is_one_ascii_line_that_loses_nothing(capsys):
    say_json({"text": "é\n\x7f" + HOSTILE, "die": Die(0, 6, 4)})
    line = capsys.readouterr().out.removesuffix("\n")
    assert line.isascii()
    assert line.isprintable()
    assert json.loads(line) == {
        "text": "é\n\x7f" + HOSTILE,
        "die": {"draw": 0, "sides": 6, "face": 4},
    }


def test_the_console_reads_no_markup(capsys):
    console().print("[/bold] :fire:")
    assert capsys.readouterr().out == "[/bold] :fire:\n"
