"""The host's page moves files with pictures in them, through a throttling relay."""

from contextlib import closing

from tabletale.client.web.pages import page_files
from tabletale.data.store.location import open_reader, open_store
from tabletale.domain.kernel.record import replace
from tests.data.store.test_attachments import held
from tests.server.log.archive.test_attachments import BOTH, TOWER, illustrated, opened


async def at_the_hosts_page(person, table, proxy, **device):
    await table.start(page_files(), ping_seconds=1)
    host = await person(**device)
    await host.page.goto(f"{proxy.link('gm').base}/#{table.server.host_link.token}")
    await host.unfold("Import and back up")
    proxy.speed = 400_000
    return host


async def test_an_export_goes_up_and_a_backup_comes_down(person, table, proxy, tmp_path):
    with closing(open_store(tmp_path / "elsewhere.db")) as store:
        tale = illustrated(store)
        (tmp_path / "tale.jsonl").write_text(tale.export(), "utf-8")
    host = await at_the_hosts_page(person, table, proxy)
    await host.page.get_by_label("Import a log file").set_input_files(tmp_path / "tale.jsonl")
    await host.page.get_by_role("progressbar").wait_for()
    await host.close()
    async with host.page.expect_download() as download:
        await host.press("Back up every session")
    await (await download.value).save_as(tmp_path / "backup.db")
    await host.page.get_by_role("progressbar").wait_for(state="detached")
    with closing(open_reader(tmp_path / "backup.db")) as backup:
        assert held(backup, tale.id) == BOTH


async def test_a_session_that_cannot_be_restored_is_named(person, table, proxy, tmp_path):
    with closing(open_store(tmp_path / "forged.db")) as store:
        opened(store, TOWER)
        forged = opened(store, (replace(TOWER[0], media_type="text/html"), TOWER[1]))
    host = await at_the_hosts_page(person, table, proxy)
    await host.page.get_by_label("Restore a backup").set_input_files(tmp_path / "forged.db")
    await host.sees("1 session restored")
    await host.sees(f"Session {forged.id} was not restored. Entry 1 cites")
    await host.look("restore-failed")
