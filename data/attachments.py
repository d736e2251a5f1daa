"""An attachment's digest and largest size. A store checks neither, so whoever copies one does."""

from collections.abc import Callable
from hashlib import blake2b

MAX_ATTACHMENT = 64 * 2**20

Fetch = Callable[[str, int, int], bytes | None]
"""An attachment's bytes, by its digest, from one offset up to another."""


def attachment_digest(body: bytes) -> str:
    return blake2b(body, digest_size=32).hexdigest()


def is_sound(digest: str, body: bytes | None) -> bool:
    """Whether an attachment is there and unaltered. A pack's digest is made in the same way."""
    return body is not None and attachment_digest(body) == digest
