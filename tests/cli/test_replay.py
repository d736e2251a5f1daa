import asyncio
import json
import re

import pytest
from prompt_toolkit.input import create_pipe_input
from prompt_toolkit.output import DummyOutput

from tabletale.cli.main import run
from tabletale.cli.replay.drawing import story_lines
from tabletale.cli.replay.screen import Screen
from tabletale.server.log.replay.cursor import Cursor
from tabletale.server.log.replay.playback import Playback
from tabletale.server.log.replay.viewpoint import viewpoint_of
from tests.server.log.replay.conftest import Evening, play


@pytest.fixture(scope="module")
def evening(tmp_path_factory):
    evening = Evening(tmp_path_factory.mktemp("replay") / "evening.db")
    play(evening.ana, "say Hello\n      9  Ben dies.")  # 6
    play(evening.gm, "hiddenroll d6 # Zqroll", "spawn goblin", "bookmark The bridge")  # 7 to 9
    play(evening.gm, "fight", "damage 9 to Ana", "undo", "damage 500 to goblin")  # 10 to 13
    yield evening
    evening.world.store.close()


@pytest.fixture
def cli(evening, capsys):
    def typed(command, *options, target=None, status=0):
        assert (
            run([command, target or evening.world.id, "--db", str(evening.db), *options]) == status
        )
        out, err = capsys.readouterr()
        return err if status else out

    return typed


def test_a_pipe_gets_the_story_with_what_is_void_and_secret_marked(cli):
    story = cli("replay")
    assert "     11  (void) Ana takes 9 damage (61/70).\n" in story
    assert "      7  * GM rolls behind the screen" in story
    assert "\n      9  Ben dies." not in story
    assert "Zqroll" not in cli("replay", "--as", "ana")


@pytest.mark.parametrize(
    ("options", "seqs"),
    [
        (["--from", "the bridge", "--to", "11"], [9, 10, 11]),
        (["--from", "fight 1", "--kind", "health"], [11, 13]),
        (["--character", "goblin", "--search", "dies"], [13]),
    ],
)
def test_the_story_can_be_narrowed(cli, options, seqs):
    assert [json.loads(x)["seq"] for x in cli("replay", "--json", *options).splitlines()] == seqs


def test_at_shows_the_world_as_it_was_even_before_an_undo(cli):
    assert re.search(r"Ana .* 61/70", cli("replay", "--at", "11"))
    view = json.loads(cli("replay", "--at", "11", "--as", "Ben", "--json"))["view"]
    assert [each["health"].get("now") for each in view["characters"].values()] == [61, 70, None]


def test_the_whole_state_is_drawn_as_the_terminal_draws_it(cli):
    state = cli("replay", "--at", "end")
    assert "\nPiles\n  Remains of Goblin" in state
    assert "\nBookmarks\n       9  The bridge\n" in state
    assert "hardness" not in state


def test_a_trace_prints_who_when_and_why(cli):
    told = cli("trace", "Ana", "hea", "--from", "11")
    assert re.match(
        r"11\. \(void\) Health 70/70 → 61/70 \(−9\)  \[GM, 19\d\d-.*\]\n    Ana takes 9", told
    )


@pytest.mark.parametrize(
    ("typed", "says"),
    [
        (["replay", "--at", "99"], "no entry 99; they run 1 to 13"),
        (["replay", "--at", "0"], "no entry 0"),
        (["replay", "--at", "fight 2"], "no fight 2"),
        (["replay", "--at", "the tower"], "Try The bridge"),
        (["replay", "--as", "Zed"], "no such seat"),
        (["replay", "--from", "9", "--to", "3"], "before --from"),
        (["replay", "--at", "3", "--kind", "talk"], "no range or filter"),
        (["trace"], "Name a character"),
        (["trace", "Ana", "luck"], "Try health, money"),
    ],
)
def test_bad_options_get_a_sentence(cli, typed, says):
    assert says in cli(*typed, status=1)


def test_a_sentence_from_a_file_cannot_drive_the_terminal():
    told = {"seq": 1, "events": [{"type": "said", "text": "\x1b[2J[bold]"}]}
    assert [line.plain for line in story_lines(told)] == ["      1  \\x1b[2J[bold]"]


def test_an_export_reads_as_its_database_does(cli, tmp_path):
    whole, partial = str(tmp_path / "whole.jsonl"), str(tmp_path / "ana.jsonl")
    cli("export", "-o", whole)
    cli("export", "-o", partial, "--as", "Ana")
    for typed in (["replay"], ["replay", "--json"], ["replay", "--at", "11"], ["trace", "Ana"]):
        assert cli(*typed, target=whole) == cli(*typed)
    assert cli("replay", target=partial) == cli("replay", "--as", "Ana")
    assert "Ana" in cli("replay", "--at", "11", target=partial, status=1)
    assert "only what Ana saw" in cli("replay", "--as", "GM", target=partial, status=1)


async def watched(evening, keys, until=lambda screen: True):
    playback = Playback(evening.world.journal.history)
    with create_pipe_input() as keyboard:
        screen = Screen(
            Cursor(playback, viewpoint_of(playback)), input=keyboard, output=DummyOutput()
        )
        pressed = []
        screen.app.key_bindings.add("c-t")(pressed.append)
        screen.app.after_render += lambda app: (
            pressed and until(screen) and not app.is_done and app.exit()
        )
        keyboard.send_text(f"{keys}\x14")
        await asyncio.wait_for(screen.app.run_async(), 30)
        return screen, re.sub(r"\x1b\[[0-9;]*m", "", screen._drawn().value)


RIGHT, LEFT, END = "\x1b[C", "\x1b[D", "\x1b[F"


@pytest.mark.parametrize(
    ("keys", "seq", "shows"),
    [
        (RIGHT * 3 + LEFT, 3, "Ben takes a seat."),
        ("f", 10, "Round 1"),
        ("dB", 9, "The bridge"),
        (f"{END}{RIGHT}", 13, "That is the end."),
        ("g11\r", 11, "61/70"),
        ("/takes damage\rn", 12, "undoes entry 11"),
        (f"khealth\r{RIGHT * 2}", 13, "only health"),
        (f"aAna\rg6\r{RIGHT}", 8, "as Ana"),
        ("g5\rs", 5, "Skills: Fight 20"),
        ("gfight 3\r", 1, "There is no fight 3."),
    ],
)
async def test_the_keys_move_through_the_story(evening, keys, seq, shows):
    screen, drawn = await watched(evening, keys)
    assert screen.cursor.seq == seq
    assert shows in drawn


async def test_it_plays_to_the_end_at_the_chosen_speed(evening):
    _, drawn = await watched(evening, "++++ ", until=lambda screen: screen.notice)
    assert "13/13 · as GM · paused, 32 a second" in drawn
