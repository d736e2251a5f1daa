import pytest

from tests.table import Table


def test_take_back_finds_ones_own_latest_message_that_still_stands():
    table = Table()
    for name, line in ("Ana", "say one"), ("Ana", "roll d6 # two"), ("Ana", "roll d6"):
        table.do(name, line)
    table.do("Ben", "say three")
    assert table.do("Ana", "take back") == "Ana removes the message at entry 5."
    assert table.do("Ana", "take back") == "Ana removes the message at entry 4."
    assert table.refusal("Ana", "take back").code == "not_found"
    assert table.refusal("GM", "take down 4").code == "already_so"


def test_anothers_message_and_none_at_all_are_refused_alike():
    table = Table()
    table.do("Ben", "whisper GM psst")
    refusals = [table.refusal("Ana", f"take back {seq}").message for seq in (4, 2, 9)]
    assert len({message[len("Entry 4") :] for message in refusals}) == 1


def test_a_player_cannot_take_back_the_label_of_a_roll_that_was_asked_for():
    table = Table()
    table.gm("ask Ana to roll d20 # luck")
    table.do("Ana", "roll")
    assert table.refusal("Ana", "take back 5").code == "not_found"


@pytest.mark.parametrize(
    ("lines", "told"),
    [
        (["Ana: say x", "GM: take down 5"], {"GM", "Ana", "Ben", "Cy"}),
        (["Ana: whisper Ben x", "Ana: take back"], {"Ana", "Ben"}),
        (["Ana: whisper Ben x", "GM: take down 5"], {"GM", "Ana", "Ben"}),
        (["GM: hiddenroll d6 # x", "GM: take back"], {"GM"}),
        (
            ["GM: hiddenroll d6 # x", "GM: reveal roll", "GM: take down 6"],
            {"GM", "Ana", "Ben", "Cy"},
        ),
    ],
)
def test_a_removal_is_told_to_those_who_knew_of_the_message(lines, told):
    table = Table(players=("Ana", "Ben", "Cy"))
    for line in lines:
        table.do(*line.split(": "))
    assert {name for name in ("GM", "Ana", "Ben", "Cy") if "entry 5" in table.told(name)} == told


@pytest.mark.parametrize(
    ("rules", "line"),
    [
        *(("swill", line) for line in ("say x", "whisper Ben x", "w GM x", "name it Rude")),
        *(("swill", line) for line in ("rig Rude", "pick x named Rude")),
        *((rules, "create Rude") for rules in ("swill", "sla", "fudge")),
        ("sla", "build Rude"),
    ],
)
def test_a_muted_seat_puts_no_words_before_others(rules, line):
    table = Table(rules)
    table.gm("mute Ana")
    assert table.refusal("Ana", line).code == "muted"


def test_a_muted_seat_plays_on_and_rolls_without_labels_until_it_is_unmuted():
    table = Table()
    table.gm("mute Ana")
    assert table.view("Ben")["seats"]["s2"]["muted"]
    assert "say" not in table.view("Ana")["can"]["table"]
    table.do("Ana", "note mine")
    table.do("Ana", "macro rude d6[rude]+1 # rude")
    assert table.do("Ana", "roll rude", dice=[3]) == "Ana rolls d6+1 [3] + 1 = 4"
    table.do("Ana", f"pick {table.do('Ana', 'heroes').partition(':')[0]}")
    table.gm("undo")
    assert table.refusal("Ana", "say x").code == "muted"
    table.gm("unmute Ana")
    assert table.do("Ana", "say sorry") == "Ana: sorry"
    assert table.refusal("GM", "mute GM").code == "bad_target"


def test_taking_down_a_hidden_roll_reads_no_later_entry(monkeypatch):
    table, read = Table(), set()
    table.gm("hiddenroll d6 # secret")
    seq, events_at = table.state.seq, table.events_at
    table.gm("reveal roll")
    table.gm("say later")
    monkeypatch.setattr(table, "events_at", lambda at: read.add(at) or events_at(at))
    table.gm(f"take down {seq}")
    assert read == {seq}
    assert table.told("Ana")
