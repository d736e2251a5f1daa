"""The adventures that come with Tabletale. Each is a pack, in a folder of its name."""

from pathlib import Path

from tabletale.data.packs.draft import Draft, Manifest
from tabletale.data.packs.files import source_at
from tabletale.domain.kernel.names import key_of
from tabletale.domain.kernel.refusal import Refusal

FIRST = "gannet-rock"
"""The one that a new server begins with."""

_COVERS = {FIRST: "skerrow.webp"}
"""For each, one of its pictures that gives none of the plot away."""


def adventure_folder(name: str) -> Path:
    folders = _folders()
    if key_of(name) not in folders:
        message = f"There is no adventure {name!r}. Choose from: {', '.join(folders)}."
        raise Refusal("no_pack", message)
    return folders[key_of(name)]


def adventure_cover(name: str) -> bytes:
    return (adventure_folder(name) / "pictures" / _COVERS[name]).read_bytes()


def adventure_manifests() -> dict[str, Manifest]:
    manifests = {}
    for name, folder in _folders().items():
        with source_at(folder) as source:
            manifests[name] = Draft(source).manifest
    return manifests


def _folders() -> dict[str, Path]:
    found = sorted(Path(__file__).parent.glob("*/pack.yml"))
    return {manifest.parent.name: manifest.parent for manifest in found}
