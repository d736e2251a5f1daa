"""Lines, the guide and the schema, against a real server."""

from jsonschema import Draft202012Validator

from tabletale.protocol.schema import schema_of
from tabletale.server.requests.base import extra_requests
from tests.protocol.toy import BOOK
from tests.serving import table

__all__ = ["table"]


async def test_the_fixed_lines_work_and_every_frame_fits_the_schema(table):
    gm, ana = await table.gm(), await table.player("Ana")
    await table.player("Ben")
    for line in (
        "roll 3d6",
        "/say hello",
        "whisper ben psst",
        "create Ana fight=8 steal=12 cast=7",
    ):
        assert (await ana.do(line))["type"] == "ack", line
    for line in ("spawn goblin", "fight", "end turn", "end fight"):
        assert (await gm.do(line))["type"] == "ack", line
    assert (await gm.do("spawn"))["code"] == "bad_line"
    assert "history" in (await gm.do("help"))["result"]["text"]
    validator = Draft202012Validator(schema_of(BOOK, extra_requests()))
    assert [frame for frame in gm.frames if not validator.is_valid(frame)] == []


async def test_no_field_offers_a_player_a_hidden_name(table):
    gm, ana = await table.gm(), await table.player("Ana")
    await ana.do("create Ana fight=8 steal=12 cast=7")
    for line in ("spawn goblin named Zork hidden", "trap Zorkpit needs steal 12", "spawn goblin"):
        assert (await gm.do(line))["type"] == "ack", line
    await gm.do("fight")

    async def offered(wire):
        results = []
        for command in (await wire.ask("commands"))["commands"]:
            for field in (field["name"] for field in command["fields"] if field["choices"]):
                results.append(await wire.ask("choices", command=command["type"], field=field))
            for usage in command["usage"]:
                results.append(await wire.ask("complete", line=f"{usage.split()[0]} "))
        return " ".join(result["text"] for result in results)

    assert "Zork" in await offered(gm)
    assert "Zork" not in await offered(ana)
    assert "Goblin" in await offered(ana)
