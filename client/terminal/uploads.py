"""`load FOLDER`: the pack is on this machine, so the terminal reads it and sends its files."""

import re
from pathlib import Path
from typing import Any

from tabletale.domain.kernel.refusal import Refusal

_LOAD = re.compile(r"\s*/?load\s+(\S.*?)\s*", re.IGNORECASE)
_NAME_LENGTH = 80


def upload_for(line: str) -> dict[str, Any] | None:
    """The command for a `load` line, or None for any other. Raises `Refusal`."""
    if not (typed := _LOAD.fullmatch(line)):
        return None
    from tabletale.data.packs.files import check_sizes  # The readers are slow to import.
    from tabletale.data.packs.loader import upload_at

    try:
        upload = upload_at(Path(typed[1].strip("\"'")).expanduser())
        check_sizes(upload.name, upload.files)
    except (RuntimeError, ValueError) as error:
        raise Refusal("no_pack", f"That is not a path: {error}") from None
    if not upload.files:
        raise Refusal("no_pack", "That folder is empty. Add a file such as monsters.yml.")
    files = {Path(file).name[-_NAME_LENGTH:]: data for file, data in upload.files.items()}
    return {"type": "load_pack", "name": upload.name[:_NAME_LENGTH], "files": files}
