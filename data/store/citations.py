"""Which packs an entry cites, for where no `Effects` say so: an upgrade, or a copy of a store."""

import re

# MessagePack writes the length of a digest, 64, as the byte "@".
_DIGEST = re.compile(rb"@([0-9a-f]{64})")


def digests_in(body: bytes) -> list[str]:
    """The digest of every pack that this entry cites, and of other things too."""
    return [digest.decode() for digest in _DIGEST.findall(body)]
