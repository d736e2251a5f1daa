"""The replication settings that the manual gives lose nothing when the primary is lost."""

import asyncio
from contextlib import closing

from tabletale.server.app import serving
from tabletale.server.ops.limits import Limits
from tests.server.cluster.crowd import all_play
from tests.server.cluster.guide import guided_crowd
from tests.server.cluster.postgres import Postgres, find_pg_ctl, sql, wait_until
from tests.tools import need


async def test_play_moves_to_a_promoted_standby():
    need(find_pg_ctl(), "postgresql is not installed")
    with closing(Postgres()) as primary, closing(Postgres(standby_of=primary)) as standby:
        url = primary.url("postgres")
        sql(url, "ALTER SYSTEM SET synchronous_standby_names = 'ANY 1 (*)'")
        sql(url, "SELECT pg_reload_conf()")
        wait_until(lambda: sql(url, "SELECT sync_state FROM pg_stat_replication") == [("quorum",)])
        db = url.replace("@", f"@127.0.0.1:{standby.port},")

        limits = Limits(rate=0)
        async with (
            serving(db, limits=limits) as one,
            serving(db, limits=limits) as two,
            guided_crowd(db, 2, [one.base, two.base]) as (players, guide),
        ):
            async with guide.uploading():
                pass  # These are acknowledged by the primary, and fetched from the standby.
            async with guide.uploading():
                await asyncio.to_thread(primary.crash)
                await asyncio.to_thread(standby.promote)
            await all_play(players)
