from tests.client.running import finish, start, tabletale


async def test_lines_are_done_in_order_and_shown_plainly(table):
    typed = "\ufeffpick brakka\r\n\n# a note\nsheet\nhelp roll\nsay [red]héllo\nquit\nsay never\n"
    invite = table.made["links"]["invite"]
    status, out, err = await tabletale("play", invite, "--name", "Ana", typed=typed.encode())
    assert (status, err) == (0, "")
    marks = ["A new tale begins", "Brakka joins", "77/77", "4d6D1", "Ana: [red]héllo\n"]
    assert sorted(marks, key=out.index) == marks
    assert "never" not in out
    assert "\x1b" not in out


async def test_a_refused_line_is_reported_and_the_rest_go_on(table):
    typed = b"roll 4d6q1\nsheet nobody\nhello all\ninvite Ben"
    status, out, err = await tabletale("play", table.made["links"]["gm"], typed=typed)
    assert status == 1
    assert "Refused: roll 4d6q1: " in err
    assert err.count("start with /say") == 1
    assert err.endswith("3 lines were refused.\n")
    assert f"Ben takes a seat.\nThe link: {table.server.base}/s/{table.id}#" in out


async def test_a_silent_pipe_follows_the_game_and_ends_when_the_seat_is_removed(table, sit):
    gm = await sit("gm")
    process = await start("-m", "tabletale", "play", (await gm.send("invite Ana")).link)
    await process.stdout.readuntil(b"Ana takes a seat.")
    await gm.send("say goodbye")
    await process.stdout.readuntil(b"GM: goodbye")
    await gm.send("remove Ana")
    await process.wait()
    status, _, err = await finish(process)
    assert (status, err) == (1, "The GM has removed your seat.\n")


async def test_lines_in_another_encoding_are_not_guessed_at(table):
    for encoding in "cp1252", "utf-16":
        typed = "say Zoë\n".encode(encoding)
        status, out, err = await tabletale("play", table.made["links"]["gm"], typed=typed)
        assert (status, "Zo" in out) == (1, False)
        assert "Save them as UTF-8" in err


async def test_a_bad_link_is_one_sentence(table):
    status, out, err = await tabletale("play", table.made["links"]["gm"].partition("#")[0])
    assert (status, out) == (1, "")
    assert err.startswith("That link has lost its token")


async def test_an_evening_opens_on_the_recap_of_the_last(table):
    links = table.made["links"]
    typed = b"bystander Odo\nend evening\nbegin evening\nsay welcome\n"
    _, at_the_table, _ = await tabletale("play", links["gm"], typed=typed)
    _, on_joining, _ = await tabletale("play", links["invite"], "--name", "Ana", typed=b"\n")
    marks = ["Evening 2 begins.", "Recap of evening 1", "They met Odo.", "GM: welcome"]
    for out in at_the_table, on_joining:
        assert sorted(marks, key=out.index) == marks


async def test_on_a_map_look_is_the_servers_and_draws_the_ground(table):
    lines = "pick Brakka", "blank map Yard 6 by 3", "wall from 4,0 to 4,3", "put Brakka at 1,1"
    typed = "\n".join((*lines, "l", "look up monster goblin", "look Brakka")).encode()
    status, out, err = await tabletale("play", table.made["links"]["gm"], typed=typed)
    assert (status, err) == (0, "")
    assert "  1   .   Br  .   . ##,   ," in out
    assert "Yard: Brakka is at 1,1." in out
