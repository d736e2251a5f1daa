import os

import pytest

from tabletale.client import Disconnected
from tabletale.client.terminal.login import seated
from tabletale.client.terminal.saved_seats import SavedSeat, SavedSeats
from tabletale.protocol.links import parse_link


@pytest.fixture
def invite(table):
    return parse_link(table.made["links"]["invite"])


async def seat_by(link, name=None, *, answers=None, notes=None):
    async def ask(question):
        return answers.pop(0)

    note = [].append if notes is None else notes.append
    async with seated(link, name, SavedSeats(), ask=ask if answers else None, note=note) as client:
        return client.seat, client.view["you"]["name"]


async def test_an_invite_asks_until_a_name_is_accepted_and_then_never_again(invite):
    answers = ["", "gm", "x" * 200, "Ana"]
    assert await seat_by(invite, answers=answers) == ("s2", "Ana")
    assert answers == []
    assert await seat_by(invite) == await seat_by(invite, " ANA ") == ("s2", "Ana")


async def test_with_nobody_to_ask_an_invite_needs_a_name(invite):
    with pytest.raises(Disconnected, match="--name"):
        await seat_by(invite)


async def test_two_people_can_share_a_computer(invite):
    assert await seat_by(invite, "Ana") == ("s2", "Ana")
    assert await seat_by(invite, "Ben") == ("s3", "Ben")
    with pytest.raises(Disconnected, match="by Ana and Ben"):
        await seat_by(invite)
    assert await seat_by(invite, answers=["ben"]) == ("s3", "Ben")


async def test_the_seat_outlives_the_invite(invite, sit):
    await seat_by(invite, "Ana")
    await (await sit("gm")).send("reissue invite")
    assert await seat_by(invite) == ("s2", "Ana")
    with pytest.raises(Disconnected, match="was replaced"):
        await seat_by(invite, "Ben")
    assert await seat_by(invite) == ("s2", "Ana")


async def new_invite(sit):
    gm = await sit("gm")
    await gm.send("reissue invite")
    return parse_link((await gm.query("links"))["links"]["invite"])


async def test_a_new_invite_leads_to_the_old_seat_by_its_name(invite, sit):
    await seat_by(invite, "Cal")
    again = await new_invite(sit)
    assert await seat_by(again, answers=["GM", "cal"]) == ("s2", "Cal")
    assert await seat_by(again) == await seat_by(invite) == ("s2", "Cal")


async def test_a_new_invite_gives_a_new_seat_to_one_who_was_removed(invite, sit):
    await seat_by(invite, "Cal")
    await (await sit("gm")).send("remove Cal")
    assert await seat_by(await new_invite(sit), "Cal") == ("s5", "Cal")


async def test_a_refusal_keeps_the_secret_of_a_seat_whose_welcome_never_came(invite, sit):
    SavedSeats().keep(invite, SavedSeat("Cal", "secret"))
    await sit("invite", name="Cal", join="secret")
    again = await new_invite(sit)
    with pytest.raises(Disconnected, match="was replaced"):
        await seat_by(invite)
    assert await seat_by(again, "Cal") == ("s2", "Cal")


async def test_a_seat_whose_welcome_never_came_is_found_again(invite, sit):
    SavedSeats().keep(invite, SavedSeat("Ana", "secret"))
    await sit("invite", name="Ana", join="secret")
    assert await seat_by(invite) == ("s2", "Ana")


async def test_a_removed_seat_is_explained_once_and_forgotten(invite, sit):
    await seat_by(invite, "Ana")
    await (await sit("gm")).send("remove Ana keep_invite")
    with pytest.raises(Disconnected, match="Ana's seat was removed"):
        await seat_by(invite)
    assert await seat_by(invite, "Ana") == ("s4", "Ana")


async def test_a_seats_own_link_needs_no_memory(table):
    assert await seat_by(parse_link(table.made["links"]["gm"]), "Ana") == ("s1", "GM")
    assert not SavedSeats().folder.exists()


async def test_a_seat_that_cannot_be_kept_is_given_as_a_link(invite, sit):
    SavedSeats().folder.write_text("in the way")
    notes = []
    await seat_by(invite, "Ana", notes=notes)
    assert (await sit(notes[0].split()[-1])).seat == "s2"


@pytest.mark.skipif(os.name == "nt", reason="Windows guards the user's folder as a whole")
async def test_what_is_kept_is_for_the_owner_alone(invite):
    await seat_by(invite, "Ana")
    SavedSeats().history_file("session", "s2")
    modes = [path.stat().st_mode & 0o777 for path in SavedSeats().folder.rglob("*")]
    assert sorted(modes) == [0o600, 0o600, 0o600, 0o700, 0o700]
