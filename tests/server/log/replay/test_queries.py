import pytest

from tabletale.domain.features.table.keys import KEY
from tabletale.server.log.replay import charts
from tabletale.server.requests import replay
from tests.server.log.replay.conftest import ask, play


def seqs(frames):
    return [frame["seq"] for frame in frames]


def changes(result):
    return [change["text"] for step in result["steps"] for change in step["changes"]]


def test_the_timeline_marks_fights_deaths_bookmarks_and_what_was_voided(evening):
    gm = evening.gm
    play(gm, "spawn goblin", "bookmark The bridge")
    fight = play(gm, "fight")
    death = play(gm, "damage 500 to goblin")
    play(gm, "say oops")
    undo = play(gm, "undo")
    timeline = ask(evening.ana, "timeline")
    assert [(m["seq"], m["kind"], "void" in m) for m in timeline["marks"]] == [
        (fight, "fight", False),
        (fight, "round", False),
        (death, "death", True),
        (death, "fight_end", True),
        (undo, "undo", False),
    ]
    assert timeline["voids"] == [{"first": death, "last": undo - 1}]
    assert timeline["bookmarks"] == [{"seq": fight - 1, "name": "The bridge"}]
    assert ask(evening.ana, "voided")["seqs"] == [death]
    assert seqs(e for e in ask(evening.ana, "history")["entries"] if "void" in e) == [death]
    assert [c.get("dead") for c in ask(gm, "moment", at=death)["view"]["characters"].values()] == [
        None,
        None,
        True,
    ]
    play(gm, "redo")
    assert ask(gm, "timeline")["voids"] == ask(gm, "voided")["seqs"] == []


def test_a_preview_says_what_would_be_voided_and_guards_against_a_late_click(evening):
    gm = evening.gm
    play(gm, "bookmark Dawn")
    first = play(gm, "damage 5 to Ana")
    play(gm, "roll d6")
    second = play(gm, "damage 7 to Ben")
    preview = ask(gm, "preview_undo")
    assert (seqs(preview["voids"]), preview["restores"]) == ([second], [])
    assert preview["command"] == {"type": "undo", "expect": second}
    for line in "whatif rewind to dawn", "whatif rewind dawn":
        assert seqs(gm.do(line)["result"]["voids"]) == [first, second]
    assert evening.world.head == second
    play(gm, "rewind to Dawn")
    assert seqs(gm.do("whatif redo")["result"]["restores"]) == [first, second]
    other = play(gm, "damage 1 to Ana")
    across = gm.do(f"whatif rewind {first}")["result"]
    assert (seqs(across["voids"]), seqs(across["restores"])) == ([other], [first])
    assert gm.do(f"undo expect={second}")["code"] == "moved_on"
    assert evening.ana.do("whatif undo")["code"] == "forbidden"


@pytest.mark.parametrize(
    ("filters", "kept"),
    [
        ({"search": "TROLL bridge"}, [0]),
        ({"kind": "talk"}, [0, 3]),
        ({"kind": "dice"}, [1]),
        ({"kind": "hurt"}, [2]),
        ({"character": "be"}, [2]),
        ({"character": "Ana", "kind": "talk"}, [0]),
    ],
)
def test_the_story_is_filtered_and_searched(evening, filters, kept):
    start = evening.world.head
    play(evening.ana, "say A bridge, and a troll")
    play(evening.gm, "roll d6", "damage 3 to Ben", "say No troll")
    found = ask(evening.ana, "story", after=start, **filters)["entries"]
    assert seqs(found) == [start + 1 + index for index in kept]


@pytest.mark.parametrize("edge", ["after", "before"])
@pytest.mark.parametrize(("limit", "most"), [(2, 2000), (50, 3)])
def test_pages_meet_without_gap_or_overlap(evening, monkeypatch, edge, limit, most):
    monkeypatch.setattr(replay.Paged.window, "__defaults__", (most, 1))
    play(evening.gm, *(f"say {number}" for number in range(9)))
    found, page = [], {"more": True, "next": 0 if edge == "after" else 99}
    while page["more"]:
        page = ask(evening.ana, "story", limit=limit, **{edge: page["next"]})
        assert len(page["entries"]) <= min(limit, most)
        found += seqs(page["entries"])
    assert sorted(found) == list(range(1, evening.world.head + 1))


def test_a_trace_gives_each_change_with_who_when_and_why(evening):
    gm = evening.gm
    evening.world.time = 1234
    hurt = play(gm, "damage 12 to Ana for the fall")
    play(gm, "undo", "reward 5 gc to Ana", "award 40 to Ana")
    step, undone = ask(gm, "trace", character="ana", what="health", after=hurt - 1)["steps"]
    assert step == {
        "seq": hurt,
        "time": 1234,
        "by": "GM",
        "void": True,
        "changes": [
            {
                "what": "health",
                "label": "Health",
                "from": "70/70",
                "to": "58/70",
                "delta": -12,
                "text": "Health 70/70 → 58/70 (−12)",
            }
        ],
        "why": ["Ana takes 12 damage from the fall (58/70)."],
    }
    assert undone["why"][0].startswith(f"The GM undoes entry {hurt}")
    assert changes(gm.do("trace money of Ana")["result"])[-1] == "gc 50 → 55 (+5)"
    assert changes(gm.do("trace experience of Ana")["result"])[-1].endswith("(+40)")
    assert ask(evening.ben, "trace", character="Ana", what="money")["steps"] == []
    assert "by" not in ask(evening.ben, "trace", character="Ana", what="health")["steps"][-1]


def test_an_item_is_followed_from_its_hoard_through_a_split_to_its_owner(evening):
    play(evening.gm, "pile Chest", "add 5 stone to Chest", "reveal pile Chest")
    play(evening.ana, "take stone")
    play(evening.ana, "give 2 stone to Ben")
    assert changes(evening.gm.do("trace item stone of Ben")["result"]) == [
        "Stone ×5 turns up (Chest)",
        "Chest → Ana",
        "Ana → Ben",
        "Quantity 5 → 2 (−3)",
    ]
    assert changes(ask(evening.ben, "trace", item="stone")) == ["Stone ×2 turns up (Ben)"]
    play(evening.ben, "give stone to Ana")
    assert changes(evening.ben.do("trace item stone")["result"])[-1].startswith("Stone passes out")


def test_what_has_left_the_game_can_still_be_traced(evening):
    play(evening.gm, "spawn goblin", "damage 20 to goblin", "dismiss goblin")
    told = changes(ask(evening.ana, "trace", character="goblin"))
    assert told == ["Health unhurt", "Health unhurt → badly wounded", "Gone"]


def test_a_name_that_has_gone_is_not_taken_for_the_start_of_another(evening):
    play(evening.gm, "spawn goblin named Max", "spawn goblin named Maxim", "dismiss Max")
    assert changes(ask(evening.ana, "trace", character="Max"))[-1] == "Gone"
    assert changes(ask(evening.ana, "trace", character="Maxi")) == ["Health unhurt"]


def test_charts_hold_health_and_the_dice_that_the_seat_saw(evening):
    hurt = play(evening.gm, "damage 12 to Ana")
    play(evening.gm, "hiddenroll 3d20")
    play(evening.ana, "roll 100d6", "roll 4dF")
    total = evening.ana.heard("entry")[-2]["events"][0]["total"]
    drawn = ask(evening.ben, "charts")
    assert drawn["health"][0]["points"] == [[4, 70, 70], [hurt, 58, 70]]
    (ana,) = drawn["dice"]
    fudge, d6 = ana["dice"]
    assert (ana["name"], ana["count"], fudge["expected"], d6["expected"]) == ("Ana", 104, 0, 3.5)
    assert d6["mean"] == total / 100
    assert sum(int(each["label"]) * each["count"] for each in d6["bins"]) == total
    assert [each["name"] for each in ask(evening.gm, "charts")["dice"]] == ["GM", "Ana"]


def test_health_leaves_out_what_was_undone(evening):
    hurt = play(evening.gm, "damage 12 to Ana")
    play(evening.gm, "damage 20 to Ana", "say Oops.", "kill Ana", "undo", "undo", "undo", "redo")
    assert ask(evening.ben, "charts")["health"][0]["points"] == [[4, 70, 70], [hurt, 58, 70]]


def test_a_long_series_is_thinned_and_keeps_its_closest_call():
    points = []
    for seq in range(1, 5000):
        charts._extend(points, (seq, 1 if seq == 1234 else 40 + seq % 7, 50))
    assert len(points) <= charts.MAX_POINTS
    assert {(1, 41, 50), (1234, 1, 50), (4999, 41, 50)} <= set(points)


@pytest.mark.parametrize(
    ("type", "fields"),
    [
        ("timeline", {}),
        ("moment", {"at": 4}),
        ("story", {}),
        ("charts", {}),
        ("trace", {"character": "Ana"}),
    ],
)
def test_only_the_gm_may_look_as_another_seat(evening, type, fields):
    for seat in ("GM", "Ben", "spectator", "nobody"):
        assert ask(evening.ana, type, seat=seat, **fields)["code"] == "forbidden"
    own = ask(evening.ana, type, **fields)
    assert own == ask(evening.ana, type, seat="ana", **fields)
    assert own == ask(evening.gm, type, seat="Ana", **fields)


def test_a_former_gm_looks_back_as_a_player_and_a_removed_seat_can_be_looked_through(evening):
    gm = evening.gm
    play(gm, "promote Ana")
    secret = play(gm, "hiddenroll d6")
    play(gm, "demote Ana")
    assert ask(evening.ana, "moment", at=secret, seat="Ana")["events"] == []
    gm.do("remove Ana")
    assert "Ana" not in repr(ask(gm, "moment", at=evening.world.head)["view"]["seats"])
    assert ask(gm, "moment", at=secret, seat="Ana")["events"][0]["type"] == "rolled"


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("moment 99", "not_found"),
        ("story kind=dancing", "not_found"),
        ("story changes", "bad_query"),
        ("trace Nobody", "not_found"),
        ("trace item nothing", "not_found"),
        ("whatif redo", "nothing_to_redo"),
        ("whatif rewind", "bad_command"),
        ("whatif undo 3", "bad_query"),
    ],
)
def test_a_bad_question_is_refused(evening, line, code):
    assert evening.gm.do(line)["code"] == code


def test_no_secret_of_any_kind_is_in_any_answer_to_a_player(evening):
    gm, world = evening.gm, evening.world
    play(evening.ben, "whisper GM Zqwhisper")
    play(
        gm,
        "hiddenroll d6 # Zqroll",
        "spawn goblin name=Zqmonster hidden",
        "fight",
        "damage 500 to Zqmonster",
        "note Zqnote",
        "secret bookmark Zqbookmark",
        "pile Zqhoard",
        "add stone to Zqhoard",
        "grant stone to Ana",
        "spawn goblin name=Zqundone hidden",
        "undo",
        "redo",
        "undo",
    )
    queries = [(type, {}) for type in ("timeline", "story", "charts", "voided", "history")]
    queries += [("story", {"after": 0, "changes": True}), ("trace", {"item": "stone"})]
    queries += [("moment", {"at": seq}) for seq in range(1, world.head + 1)]
    for name in ("Ana", "Ben", "zq", "Zqmonster", "Zqundone"):
        queries += [(type, {"character": name}) for type in ("trace", "story", "charts")]
    secrets = [f"Zq{kind}" for kind in ("whisper", "roll", "monster", "note", "bookmark", "hoard")]
    secrets += ["Zqundone", "'corrosion-resistance': 3"]

    def answers(ear):
        return repr([ask(ear, type, **fields) for type, fields in queries])

    assert [secret for secret in secrets if secret not in answers(gm)] == []
    for ear in (evening.ana, world.enter("spectator"), world.player("Late")):
        told = answers(ear)
        assert [s for s in (*secrets, KEY.of(world.session.state).key) if s in told] == []
        assert ask(ear, "timeline")["voids"] == ask(ear, "voided")["seqs"] == []
        assert ask(ear, "story", search="zq")["entries"] == []
        hidden, missing = (ask(ear, "trace", character=name) for name in ("Zqmonster", "Zqmissing"))
        assert hidden == missing


def test_a_moment_is_named_by_a_landmark_or_by_a_bookmark_that_the_asker_knows(evening):
    gm, ana = evening.gm, evening.ana
    marked = play(gm, "secret bookmark Lair")
    began = play(gm, "spawn goblin", "fight")
    play(gm, "kill goblin")
    assert ana.do("moment round 1")["result"]["seq"] == began
    assert gm.do("moment lair seat=Ana")["result"]["seq"] == marked
    assert ana.do("moment lair")["message"] == ana.do("moment cave")["message"]
    assert ask(gm, "moment")["code"] == "bad_query"


def test_rewind_finds_the_landmarks_that_moment_finds(evening):
    gm = evening.gm
    first = play(gm, "spawn goblin 2", "fight")
    death = play(gm, "kill goblin 2")
    second = play(gm, "end fight", "fight")
    round_two = play(gm, "skip", "skip", "skip")
    play(gm, "kill Ben", "end fight", "fight", "undo", "undo", "undo", "skip")
    named = {"start": 1, "fight 1": first, "death 1": death, "Fight 2": second}
    for name, seq in (named | {"round 1": second, "round 2": round_two}).items():
        assert gm.do(f"moment {name}")["result"]["seq"] == seq
        assert gm.do(f"whatif rewind {name}")["result"]["to"] == seq
    for name in ("fight 0", "fight 3", "death 2", "round 3", "cave"):
        assert gm.do(f"rewind {name}")["message"] == gm.do(f"moment {name}")["message"]

    play(gm, "rewind to round 2")
    assert gm.heard("entry")[-1]["events"][0]["to"] == round_two
    marked = play(gm, "skip", "bookmark round 1")
    play(gm, "skip", "rewind round 1")
    assert gm.heard("entry")[-1]["events"][0]["to"] == marked
    assert gm.do("verify")["result"]["ok"]


def test_an_entry_of_several_sentences_is_numbered_once(evening):
    assert play(evening.gm, "damage 5 to Ana, Ben") == 6
    assert evening.gm.do("whatif undo")["result"]["text"].endswith(
        "\n6. Ana and Ben are hurt.\n     Ana: 5 damage (65/70).\n     Ben: 5 damage (65/70)."
    )


@pytest.mark.parametrize("what", ["undo", "redo", "rewind start"])
def test_a_previewed_jump_is_refused_once_the_game_has_moved_on(evening, what):
    def send(command):
        fields = " ".join(f"{key}={value}" for key, value in command.items() if key != "type")
        return evening.gm.do(f"{command['type']} {fields}")

    play(evening.gm, "damage 1 to Ana", "damage 2 to Ana", "undo")
    stale = evening.gm.do(f"whatif {what}")["result"]["command"]
    play(evening.gm, "damage 3 to Ana", "damage 4 to Ana", "undo")
    assert send(stale)["code"] == "moved_on"
    fresh = evening.gm.do(f"whatif {what}")["result"]["command"]
    play(evening.ana, "say talk moves nothing on")
    assert send(fresh)["type"] == "ack"


def test_a_removal_is_never_previewed_or_marked_as_void(evening):
    asked = play(evening.gm, "ask Ben to roll d20")
    evening.gm.do("remove Ben")
    assert evening.world.head == asked + 1
    assert seqs(ask(evening.gm, "preview_undo")["voids"]) == [asked]
    play(evening.gm, "undo")
    assert ask(evening.gm, "voided")["seqs"] == [asked]
