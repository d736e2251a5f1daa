"""The query `parse`, over a real socket."""

import pytest

from tabletale.client import Refused


async def test_a_line_is_read_without_being_done(sit):
    ana = await sit("invite", name="Ana")
    before = await ana.query("history")
    read = await ana.query({"type": "parse", "line": "/gmroll d20 # luck"})
    assert read["kind"] == "command"
    assert read["request"] == {"type": "roll", "dice": "d20 # luck", "show": "gm"}
    assert (await ana.query("parse links"))["kind"] == "query"
    assert await ana.query("history") == before
    with pytest.raises(Refused, match="There is no command"):
        await ana.query("parse rlol d20")
