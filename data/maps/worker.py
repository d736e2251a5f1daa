"""The process that reads one map: `python -m tabletale.data.maps.worker JOB < FILE > ANSWER`.

The answer is a line of JSON, then the tiles, and then the picture as it is kept.
"""

import os
import re
import signal
import sys
from io import BytesIO

import msgspec
from PIL import Image, ImageOps

from tabletale.data.attachments import attachment_digest
from tabletale.data.maps.cutting import cut
from tabletale.data.maps.grids import Grid, guessed, laid_on
from tabletale.data.maps.limits import EXTENSIONS, MAX_MEMORY, MAX_SIDE, VTT_EXTENSIONS
from tabletale.data.maps.reading import Answer, Job
from tabletale.data.maps.uvtt import Exported, is_uvtt, read_uvtt
from tabletale.data.pictures import check_scans, in_srgb, in_usual_mode, refusing_damage
from tabletale.domain.kernel.record import replace
from tabletale.domain.kernel.refusal import Refusal
from tabletale.domain.model.map import Box, Map, Tiles

_FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "AVIF", "BMP")
_PICTURE = rb"\x89PNG|\xff\xd8|RIFF|GIF8|BM|....ftyp"
_MOST_KEPT = 45 * 2**20
"""A larger picture is kept as a JPEG. In base64 it then still fits a file that can be loaded."""
_STRETCH = 1.5
"""How far from square a picture's squares may be, before it is taken for another map's."""


def read(data: bytes, job: Job) -> tuple[Map, bytes, bytes]:
    """The map, its tiles and its picture, or a `Refusal`."""
    exported, name = None, job.file
    if is_uvtt(data):
        exported = read_uvtt(data, name)
        if exported.picture is None:
            return exported.map, b"", b""
        data, name = exported.picture, f"The picture in {name}"
    elif name.lower().endswith(VTT_EXTENSIONS):
        fault = "is not a Universal VTT map" if data else "is empty"
        raise Refusal("bad_map", f"{name} {fault}. Export it again.")
    elif not re.match(_PICTURE, data, re.DOTALL) and not name.lower().endswith(EXTENSIONS):
        kinds = "Universal VTT (.dd2vtt, .uvtt or .df2vtt), PNG, JPEG or WebP"
        raise Refusal("bad_map", f"{name} is not a map that can be read. Choose {kinds}.")
    image = _decoded(data, name)
    if exported:
        map, box = exported.map, _box_of(exported, image.size, name)
    else:
        grid = Grid(image.width / job.grid) if isinstance(job.grid, int) else job.grid
        width, height, box = laid_on(image.size, grid or guessed(image, job.file), name)
        map = Map("", width, height)
    tiles, source = cut(image, box, map.width, map.height), _kept(image, data)
    cited = Tiles(attachment_digest(tiles), attachment_digest(source), box)
    return replace(map, tiles=cited), tiles, source


def _decoded(data: bytes, name: str) -> Image.Image:
    """Upright, as a browser shows it."""
    advice = f"A map may have {MAX_SIDE:,} pixels a side. Export it smaller."
    with refusing_damage(data, name, Refusal("too_large", f"{name} is too large. {advice}")):
        image = Image.open(BytesIO(data), formats=_FORMATS)
        if max(image.size) > MAX_SIDE:
            size = f"{image.width:,} × {image.height:,} pixels"
            raise Refusal("too_large", f"{name} is {size}. {advice}")
        check_scans(image, data, name)
        image.load()
    try:
        ImageOps.exif_transpose(image, in_place=True)
    except MemoryError:
        raise
    except Exception:  # Broken metadata is no reason to refuse the pixels.
        pass
    return image


def _box_of(exported: Exported, size: tuple[int, int], name: str) -> Box:
    """The picture is stretched over the squares, since people scale it and leave the numbers."""
    (across, down), map = exported.squares, exported.map
    whole = (0, 0, round(size[0] * map.width / across), round(size[1] * map.height / down))
    left, top, right, bottom = box = exported.box or whole
    wide, high = (right - left) / map.width, (bottom - top) / map.height
    is_near = max(right - left, bottom - top) <= 3 * MAX_SIDE
    if not (is_near and 0 < wide <= _STRETCH * high and high <= _STRETCH * wide):
        fact = f"is {size[0]:,} × {size[1]:,} pixels, which does not fit {across:g} × {down:g}"
        raise Refusal("bad_map", f"{name} {fact} squares. Export it again.")
    return box


def _kept(image: Image.Image, data: bytes) -> bytes:
    quality = 90
    while len(data) > _MOST_KEPT:
        file = BytesIO()
        plain = image if image.mode == "RGB" else in_srgb(in_usual_mode(image), image)
        plain.convert("RGB").save(file, "JPEG", quality=quality)
        data, quality = file.getvalue(), quality * 2 // 3
    return data


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # The server's Ctrl-C comes here too.
    if sys.platform != "win32":
        os.nice(5)  # Below the server. Any lower, and it starves on a laptop that is busy.
    if sys.platform == "linux":
        import resource

        inherited = resource.getrlimit(resource.RLIMIT_AS)[0]
        if not 0 < inherited < MAX_MEMORY:
            resource.setrlimit(resource.RLIMIT_AS, (MAX_MEMORY, MAX_MEMORY))
    job, tiles, source = msgspec.json.decode(sys.argv[1], type=Job), b"", b""
    try:
        map, tiles, source = read(sys.stdin.buffer.read(), job)
        answer = Answer(map, len(tiles))
    except Refusal as refusal:
        answer = Answer(refusal=(refusal.code, refusal.message))
    sys.stdout.buffer.writelines((msgspec.json.encode(answer), b"\n", tiles, source))


if __name__ == "__main__":
    main()
