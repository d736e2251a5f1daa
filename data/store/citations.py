"""Which packs an entry cites, for where no `Effects` say so: an upgrade, or a copy of a store."""

import re

from tabletale.data.store.interface import Reader

# MessagePack writes the length of a digest, 64, as the byte "@".
_DIGEST = re.compile(rb"@([0-9a-f]{64})")


def digests_in(body: bytes) -> list[str]:
    """The digest of every pack that this entry cites, and of other things too."""
    return [digest.decode() for digest in _DIGEST.findall(body)]


def cited_in_log(reader: Reader, session: str) -> set[str]:
    """Of the packs that the store has, those that the session's entries cite."""
    cited = {each for row in reader.rows(session) for each in digests_in(row.body)}
    return cited.intersection(reader.packs())
