import json
import subprocess
import sys
from base64 import b64encode
from random import Random

import msgspec
import pytest
from PIL import ExifTags, Image, ImageDraw

from tabletale.data.maps import reading, worker
from tabletale.data.maps.grids import Grid
from tabletale.data.maps.limits import MAX_BYTES
from tabletale.data.maps.reading import Job, read_map
from tabletale.data.maps.segments import welded
from tabletale.data.maps.tiles import pixels_of, stored_tile
from tabletale.data.maps.uvtt import write_uvtt
from tabletale.domain.kernel.record import replace
from tabletale.domain.kernel.refusal import Refusal
from tabletale.domain.model.map import MAX_DOORS, MAX_SQUARES, MAX_WALLS, Door, Light, Map
from tests.data.maps.drawing import line, noise, saved, two_rooms, uvtt

FILE = uvtt()


def read(data, file="a.dd2vtt", grid=None):
    """In this process, which is quicker."""
    return worker.read(data, Job(file, grid))


def tile(map, tiles, column=0, row=0):
    return pixels_of(stored_tile(lambda _, start, end: tiles[start:end], map, column, row))


def sized(across, down, x=0, y=0):
    return {"map_size": {"x": across, "y": down}, "map_origin": {"x": x, "y": y}}


def test_a_file_gives_its_grid_walls_doors_and_lights():
    map, attachments = read_map(FILE, "a.dd2vtt")
    assert replace(map, tiles=None) == Map(
        "",
        18,
        6,
        walls=((320, 0, 320, 159), (320, 225, 320, 384)),
        doors=(Door((320, 159, 320, 225)),),
        lights=(Light(160, 64, 288),),
    )
    assert b64encode(attachments[map.tiles.source]).decode() == two_rooms()["image"]
    last = tile(map, attachments[map.tiles.digest], 2)
    assert last.size == (256, 256)
    assert last.getpixel((60, 190)) == pytest.approx((210, 180, 140), abs=2)


def test_what_lies_outside_the_picture_is_cut_off():
    map, *_ = read(
        uvtt(
            resolution=sized(18, 6, 46, 41),
            line_of_sight=[line(1, 1, 9, 1), line(40, 42, 48, 42, 48, 42, 48, 99)],
            objects_line_of_sight=[line(45, 42, 47, 44)],
            portals=[{"bounds": line(2, 2, 2, 3)}, {"bounds": line(50, 42, 51, 42), "closed": 0}],
        )
    )
    assert map.walls == ((0, 64, 128, 64), (128, 64, 128, 384), (0, 128, 64, 192))
    assert (map.doors, map.lights) == ((Door((256, 64, 320, 64), closed=False),), ())


@pytest.mark.parametrize(
    ("ambient", "dark"), [("ff1a1a2e", True), ("FFB0B0B0", False), ("000000", True), (None, False)]
)
def test_little_ambient_light_makes_it_dark(ambient, dark):
    assert read(uvtt(environment={"ambient_light": ambient}))[0].dark is dark


@pytest.mark.parametrize(
    "data",
    [
        b"\xef\xbb\xbf" + FILE.replace(b"\n", b"\r\n"),
        FILE.decode().encode("utf-16"),
        FILE.replace(b'"x": 5,', b'"x": "5",'),
        uvtt(objects_line_of_sight=None, software="Other"),
        uvtt(image="data:image/png;base64," + two_rooms()["image"].rstrip("=")),
    ],
    ids=["windows", "utf-16", "quoted", "null", "data url"],
)
def test_however_it_was_saved_it_is_the_same_map(data):
    assert read(data) == read(FILE)


def test_a_picture_that_was_scaled_or_ends_within_a_square_still_fits():
    scaled, *_ = read(uvtt(resolution=sized(18, 6) | {"pixels_per_grid": 128}))
    assert scaled.tiles == read(FILE)[0].tiles
    part, *_ = read(uvtt(resolution=sized(4.5, 1.5)))
    assert (part.width, part.height, part.tiles.source_box) == (5, 2, (0, 0, 320, 128))


def test_hairline_cracks_are_closed_and_wider_gaps_are_left():
    assert welded([(0, 0, 62, 0), (64, 0, 128, 0), (133, 0, 200, 0), (30, 3, 30, 50)]) == [
        (0, 0, 64, 0),
        (64, 0, 128, 0),
        (133, 0, 200, 0),
        (30, 0, 30, 50),
    ]
    chance = Random(1)
    for _ in range(200):
        rise, x = chance.randint(1, 300), chance.randint(50, 250)
        short = (x, rise * x // 300 + chance.randint(1, 3), x, 500)
        x, y, *_ = welded([(0, 0, 300, rise), short])[1]
        assert y * 300 <= rise * x


def test_a_written_map_reads_as_itself():
    map, tiles, source = read(saved(noise((200, 150))), "a.png", Grid(23.4, 5, 9))
    door = Door((64, 64, 64, 128), secret=True, locked=True)
    drawn = {"walls": ((0, 0, 64, 64),), "doors": (door,), "lights": (Light(9, 9, 70),)}
    map = replace(map, name="Ünder/croft", dark=True, fog=False, entrance=(2, 3), **drawn)
    assert read(write_uvtt(map, source)) == (map, tiles, source)
    assert reading.named(map, reading.stem_for(map.name)).name == map.name
    assert reading.named(map, "Renamed").name == "Renamed"
    blank = replace(map, tiles=None)
    assert read(write_uvtt(blank, None))[0] == blank


# Plain pictures


def ruled(size, square, left, top):
    image = Image.blend(noise((40, 30)).resize(size), noise(size), 0.1)
    draw = ImageDraw.Draw(image, "RGBA")
    for number in range(60):
        x, y = round(left + number * square), round(top + number * square)
        draw.rectangle((x - 1, 0, x, size[1]), (0, 0, 0, 70))
        draw.rectangle((0, y - 1, size[0], y), (0, 0, 0, 70))
    return image


@pytest.mark.parametrize(
    ("file", "size", "squares"),
    [
        ("Crypt [30x20].jpg", (600, 400), (30, 20)),
        ("crypt 20 x 30 night.jpg", (600, 400), (30, 20)),
        ("crypt_40ppi.jpg", (600, 400), (15, 10)),
        ("crypt 600x400.jpg", (600, 400), (12, 8)),
        ("crypt.jpg", (700, 420), (10, 6)),
        ("crypt.jpg", (601, 399), (30, 20)),
        ("dot.jpg", (1, 1), (1, 1)),
    ],
)
def test_a_grid_is_guessed_from_the_name_or_size(file, size, squares):
    map, *_ = read(saved(noise((9, 6)).resize(size), "JPEG", quality=30), file)
    assert (map.width, map.height) == squares


@pytest.mark.parametrize(("square", "left", "top"), [(35, 0, 0), (47.3, 20, 31), (28.5, 9, 14)])
def test_a_grid_that_is_drawn_is_found(square, left, top):
    picture = saved(ruled((700, 500), square, left, top), "JPEG")
    found, given = read(picture, "a.jpg")[0], read(picture, "a.jpg", Grid(square, left, top))[0]
    assert (found.width, found.height) == (given.width, given.height)
    assert found.tiles.source_box == pytest.approx(given.tiles.source_box, abs=2)


def test_a_photo_is_turned_upright_and_what_is_transparent_is_black():
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    map, *_ = read(saved(noise((64, 32)), "JPEG", exif=exif), "a.jpg", Grid(16))
    assert (map.width, map.height) == (2, 4)
    map, tiles, _ = read(saved(Image.new("RGBA", (32, 32), (255, 0, 0, 0))), "a.png", Grid(16))
    assert tile(map, tiles).getextrema() == ((0, 0),) * 3


@pytest.mark.parametrize("square", [16, 37, 70, 100])
def test_a_spots_pixels_depend_on_no_other_spot(square):
    one, other = noise((4 * square, square)), noise((4 * square, square), 2)
    other.paste(one.crop((square, 0, 2 * square, square)), (square, 0))
    first, second = (tile(*read(saved(each), "a.png", Grid(square))[:2]) for each in (one, other))
    side = first.width // 8
    assert first != second
    assert first.crop((side, 0, 2 * side, side)) == second.crop((side, 0, 2 * side, side))


# Bad files

PNG = saved(noise((288, 96)))
BAD = {
    "is cut short": FILE[: len(FILE) // 2],
    "is empty": b"",
    "is not a Universal VTT map.": b"<html>",
    "it has no resolution": b'{"name": "Goblin"}',
    "has no picture": uvtt(image=""),
    "is cut short or damaged": uvtt(image=b64encode(PNG[:9000]).decode()),
    "is not a picture": uvtt(image="AAAA"),
    "holds NaN": uvtt(line_of_sight=[line(0, 0, float("nan"), 1)]),
    "holds Infinity": uvtt(line_of_sight=[line(0, 0, float("-inf"), 1)]),
    "line_of_sight[0][1].x that is not between": uvtt(line_of_sight=[line(0, 0, 1e300, 1)]),
    "line_of_sight[0][0].y that is not between": uvtt(line_of_sight=[line(0, "NaN", 1, 1)]),
    "portals[0].bounds: expected array of length 2": uvtt(portals=[{"bounds": []}]),
    "is 0 × -6 squares": uvtt(resolution=sized(0, -6)),
    "does not fit 6 × 18 squares": uvtt(resolution=sized(6, 18)),
    f"{MAX_SQUARES + 1} squares along a side": uvtt(resolution=sized(MAX_SQUARES + 1, 6)),
    "12,001 × 1 pixels": uvtt(Image.new("1", (12_001, 1))),
    f"{MAX_WALLS + 1:,} wall segments": uvtt(line_of_sight=[line(1, 1) * (MAX_WALLS + 2)]),
    f"{MAX_DOORS + 1:,} doors": uvtt(portals=[{"bounds": line(1, 1, 2, 1)}] * (MAX_DOORS + 1)),
    "length of wall": uvtt(
        resolution=sized(180, 60),
        line_of_sight=[line(0, n / 50, 180, 60) for n in range(1000)],
    ),
    "holds too much": b'{"line_of_sight": [' + b"[]," * 10**6,
    "Export it again": b'{"format": ' + b"[" * 20_000 + b"]" * 20_000 + b"}",
}


@pytest.mark.parametrize("cause", BAD)
def test_a_bad_file_is_refused_with_the_cause(cause):
    with pytest.raises(Refusal) as refused:
        read(BAD[cause])
    assert cause in refused.value.message
    assert "a.dd2vtt" in refused.value.message


def test_a_file_of_another_kind_is_told_what_would_do():
    with pytest.raises(Refusal, match=r"crypt.pdf is not a map that can be read. Choose Universal"):
        read(b"%PDF-1.7", "crypt.pdf")


def test_refusals_come_back_from_the_process():
    with pytest.raises(Refusal, match=r"é.uvtt has no picture"):
        read_map(BAD["has no picture"], "é.uvtt")
    with pytest.raises(Refusal, match="a map may have 64 MiB"):
        read_map(bytes(MAX_BYTES + 1), "a.png")


def test_a_process_that_overruns_is_stopped(monkeypatch):
    monkeypatch.setattr(reading, "MAX_SECONDS", 0.001)
    with pytest.raises(Refusal, match="could not be read in"):
        read_map(FILE, "slow.uvtt")


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux caps a process's memory.")
def test_the_process_keeps_under_its_cap_on_memory():
    code = "from tabletale.data.maps import worker; worker.MAX_MEMORY = 2**27; worker.main()"
    command = [sys.executable, "-c", code, '{"file": "a.png"}']
    vast = saved(Image.new("1", (12_000, 12_000)), compress_level=1)
    assert b"a.png is too large" in subprocess.check_output(command, input=vast)


ODD = [None, True, 0, -1, 0.5, 99_999, -1e9, 1e308, "", "x", "\ud800", [], [[]], {}, {"x": 1}]


def mutated(value, chance):
    if not value or not isinstance(value, dict | list) or chance.random() < 0.15:
        return chance.choice(ODD)
    copy = value.copy()
    key = chance.choice(list(copy) if isinstance(copy, dict) else range(len(copy)))
    copy[key] = mutated(copy[key], chance)
    if chance.random() < 0.1:
        del copy[key]
    return copy


def scrambled(data, chance):
    data = bytearray(data)
    for _ in range(chance.randint(1, 4)):
        at = chance.randrange(len(data))
        data[at : at + chance.randint(0, 3)] = chance.randbytes(chance.randint(0, 3))
    return bytes(data)


def test_any_file_gives_a_sound_map_or_a_refusal():
    chance, small, outcomes = Random(18), noise((18, 6)), set()
    ours = {"name": "A", "fog": True, "entrance": [1, 1], "box": [0, 0, 18, 6], "blank": False}
    whole = two_rooms(small, tabletale=ours)
    files = [json.dumps(whole).encode(), *(saved(small, each) for each in ("PNG", "JPEG", "WEBP"))]
    for number in range(600):
        if number % 2:
            data = json.dumps(mutated(whole, chance)).encode()
        else:
            data = scrambled(chance.choice(files), chance)
        try:
            map, *_ = read(data, "a", Grid(200))
            assert msgspec.json.decode(msgspec.json.encode(map), type=Map) == map
            assert map.index
            outcomes.add("read")
        except Refusal as refusal:
            outcomes.add(refusal.code)
    assert outcomes >= {"read", "bad_map", "bad_picture"}


def test_no_map_s_file_has_a_name_that_windows_keeps_for_a_device():
    assert all(reading.stem_for(name).startswith("map-") for name in ("Con", "NUL", "com1"))
    assert reading.stem_for("Conduit") == "Conduit"
