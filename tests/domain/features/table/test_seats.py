import pytest

from tests.table import Table


@pytest.mark.parametrize("name", ["ana", "GM", "spectator", "everyone", "S1"])
def test_a_seats_name_must_be_free(name):
    assert Table().refusal("GM", f"invite {name}").code == "name_taken"


def test_removing_a_seat_replaces_the_invite_unless_told_not_to():
    table = Table()
    assert "The invite link is replaced" in table.gm("remove Ana")
    told = table.gm("remove Ben keep_invite")
    assert "The spectator link is replaced" in told
    assert "invite" not in told
    assert [seat["name"] for seat in table.view("GM")["seats"].values()] == ["GM"]


def test_the_gm_keeps_their_seat():
    assert Table().refusal("GM", "remove GM").code == "forbidden"


def test_a_newcomer_by_an_old_name_does_not_inherit_its_hero():
    table = Table()
    table.do("Ana", "pick Wren")
    table.gm("remove Ana")
    table.gm("invite Ana")
    assert table.refusal("Ana", "as Wren search").code == "not_yours"
