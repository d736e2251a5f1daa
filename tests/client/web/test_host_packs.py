"""The host's page takes a pack as a folder or a zip."""

import os
import shutil
from importlib import resources
from random import Random

import pytest
from PIL import Image
from playwright.async_api import expect

from tabletale.client import connect
from tabletale.data.packs.file_reader import READERS
from tabletale.data.packs.source import MARKDOWN
from tabletale.domain.kernel.catalogue import OWN_SYSTEM, every_ruleset
from tests.client.web.evenings.group import link_in
from tests.client.web.preparing import prep
from tests.client.web.test_host_transfers import at_the_hosts_page
from tests.data.adventures.playing import FOLDER


async def open_as_gm(gm):
    await gm.way.press(gm.page.get_by_role("link", name="Open my table"))


@pytest.mark.parametrize("zipped", [False, True])
async def test_a_pack_larger_than_a_frame_goes_up_in_parts(person, table, proxy, tmp_path, zipped):
    pack = shutil.copytree(FOLDER, tmp_path / "île")
    noise = Image.frombytes("RGB", (900, 900), Random(1).randbytes(3 * 900**2))
    noise.save(pack / "pictures" / "noise.bmp")
    gm = await at_the_hosts_page(person, table, proxy)
    proxy.speed = 1_500_000
    if zipped:
        archive = shutil.make_archive(pack, "zip", pack)
        await gm.page.get_by_label("Add a pack").set_input_files(archive)
    else:
        await gm.page.get_by_label("Or a pack's folder").set_input_files(pack)
    await gm.press("Make the session")
    await expect(gm.page.get_by_role("progressbar", name="Sending île")).to_be_visible()
    await gm.look("host-upload")
    await open_as_gm(gm)
    await gm.type("/go to Sea Cave")
    await gm.hears("a nest of kelp")


@pytest.mark.parametrize("chosen", ["file", "files", "folder"])
async def test_a_typo_is_gone_once_its_file_is_mended(person, table, proxy, tmp_path, chosen):
    (pack := tmp_path / "bells").mkdir()
    items, other = pack / "items.tsv", pack / "pack.yml"
    items.write_text("name\tvalue\nBell\tthree gc\n")
    other.write_text("name: Bells\n")
    gm = await at_the_hosts_page(person, table, proxy)
    picker = gm.page.get_by_label("Or a pack's folder" if chosen == "folder" else "Add a pack")
    await picker.set_input_files({"file": items, "files": [items, other], "folder": pack}[chosen])
    await gm.press("Make the session")
    await gm.sees("items.tsv:2: Bell.value")
    items.write_text("name\tvalue\nBell\t3 gc\n")
    os.utime(items, (0, items.stat().st_mtime + 5))
    await gm.press("Make the session")
    await gm.sees("items.tsv has changed since you chose it")
    await picker.set_input_files(pack if chosen == "folder" else items)
    await expect(gm.page.get_by_role("alert")).to_have_count(0)
    await expect(gm.page.get_by_role("button", name="Leave out")).to_have_count(1)
    await gm.press("Make the session")
    await gm.sees("Open my table")


async def test_every_system_is_listed_and_a_pack_brings_its_own(person, table, proxy, tmp_path):
    (pack := tmp_path / "mine").mkdir()
    for file in resources.files("tabletale.data.starter.free").iterdir():
        if file.name.endswith(".yml"):
            (pack / file.name).write_bytes(file.read_bytes())
    gm = await at_the_hosts_page(person, table, proxy)
    await expect(gm.page.get_by_role("radio")).to_have_count(len(every_ruleset()))
    await gm.page.get_by_label("Or a pack's folder").set_input_files(pack)
    await expect(gm.page.get_by_role("radio", name="As the pack says")).to_be_checked()
    await gm.tick("Your own")
    await gm.press("Leave out mine")
    await expect(gm.button("Make the session")).to_be_disabled()
    await gm.page.get_by_label("Add a pack").set_input_files(list(pack.iterdir()))
    await gm.look("host-system")
    await gm.press("Make the session")
    async with connect(await link_in(gm, "GM link")) as seat:
        assert seat.view["session"]["ruleset"] == OWN_SYSTEM


async def test_every_pack_picker_takes_all_that_the_loader_reads(person, table, proxy):
    async def left_out(picker):
        accepted = await picker.get_attribute("accept")
        read = {f".{ending}" for ending in (*READERS, *MARKDOWN, "zip")}
        return read - set(accepted.split(",")) if accepted else set()

    gm = await at_the_hosts_page(person, table, proxy)
    assert not await left_out(gm.page.get_by_label("Add a pack"))
    await gm.press("Play A new tale")
    await prep(gm, "Packs")
    await gm.press("Load a pack")
    assert not await left_out(gm.page.get_by_label("A zip, or a pack's files"))
