"""The host's connection."""

from base64 import b64encode

import pytest

from tabletale.domain.kernel.catalogue import catalogue


async def host(table, encoding="json"):
    wire = await table.dial(encoding, url=table.server.host_link.socket_url)
    assert (await wire.hello(table.server.host_link.token))["role"] == "host"
    return wire


@pytest.mark.parametrize("encoding", ["json", "msgpack"])
async def test_the_host_makes_and_lists_sessions(table, encoding):
    wire = await host(table, encoding)
    table.made = (await wire.do({"type": "new", "title": "The Ruin"}))["result"]
    assert (await table.gm()).view["session"]["title"] == "The Ruin"
    listed = (await wire.ask("sessions"))["sessions"]
    assert [each["title"] for each in listed] == ["The Ruin", "A new tale"]
    assert (await wire.ask("links", session=table.id))["links"] == table.made["links"]
    options = (await wire.ask("rulesets"))["rulesets"]["swill"]["options"]
    assert set(options) == set(catalogue("swill").options)


async def test_a_gms_token_does_not_open_the_hosts_socket(table):
    wire = await table.dial(url=table.server.host_link.socket_url)
    await wire.hello(table.made["gm_token"])
    assert (await wire.closed())["code"] == "bad_token"


async def test_a_bad_operation_makes_nothing_and_the_socket_goes_on(table):
    wire = await host(table)
    pack = {"name": "mine", "files": {"monsters.yml": b64encode(b"goblin:\n  helth: 1\n").decode()}}
    for sent, said in [
        ({"type": "explode"}, "takes"),
        ("new", "takes"),
        ({"type": "new", "title": 5}, "title"),
        ({"type": "new", "title": "\x1b[2J"}, "U+001B"),
        ({"type": "new", "ruleset": "chess"}, "swill"),
        ({"type": "new", "options": {"nonsense": 1}}, "no such option"),
        ({"type": "new", "packs": [pack]}, "helth"),
        ({"type": "links", "session": "nowhere"}, "no such session"),
    ]:
        assert said in (await wire.do(sent))["message"]
    assert len((await wire.ask("sessions"))["sessions"]) == 1
