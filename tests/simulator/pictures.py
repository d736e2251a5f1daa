"""Pictures are on disk with their entry, arrive whole, and reach no player before their time."""

from base64 import b64decode

from tabletale.data.attachments import attachment_digest
from tabletale.domain.model.character import CHARACTERS
from tabletale.domain.model.pictures import PICTURES, portrait_key
from tabletale.domain.model.place import VISITED


class Pictures:
    def __init__(self):
        self.digests = []
        self._secret = set()
        """Those that only unvisited places and hidden characters have had."""

    def follow(self, state, fetch):
        """`fetch` gives the bytes that the store has under a digest."""
        hidden = {portrait_key(each): True for each in CHARACTERS.of(state).values()}
        hidden |= {portrait_key(c): False for c in CHARACTERS.of(state).values() if not c.hidden}
        for key, picture in PICTURES.of(state).items():
            if (digest := picture.digest) not in self.digests:
                assert attachment_digest(fetch(digest) or b"") == digest, "a picture is not on disk"
                self.digests.append(digest)
                self._secret.add(digest)
            kind, _, id = key.partition(":")
            if not (id not in VISITED.of(state) if kind == "place" else hidden.get(key)):
                self._secret.discard(digest)

    def check(self, seat, result, text):
        """`result` is empty unless it answers a query for a whole picture."""
        if result:
            data = result["data"]
            whole = b64decode(data) if isinstance(data, str) else data
            assert attachment_digest(whole) == result["digest"], "a picture arrived damaged"
        leaked = [] if seat.is_gm else [digest for digest in self._secret if digest in text]
        assert not leaked, f"{seat.name} is given a secret picture: {text[:300]}"
