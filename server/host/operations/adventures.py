"""Lists the adventures that `new` can take by name."""

from typing import Any

from tabletale.data.adventures import adventure_cover, adventure_manifests
from tabletale.server.host.operation import Hosting, Operation


class ListAdventures(Operation, tag="adventures"):
    """List the adventures that come with Tabletale."""

    async def run(self, hosting: Hosting) -> dict[str, Any]:
        return {"adventures": await hosting.runtime.read(_adventures)}


def _adventures() -> dict[str, Any]:
    return {
        name: {
            "title": manifest.name,
            "summary": manifest.description,
            "ruleset": manifest.ruleset,
            "cover": adventure_cover(name),
        }
        for name, manifest in adventure_manifests().items()
    }
