"""The base of every value in state, commands and events."""

from typing import dataclass_transform

import msgspec
from msgspec.structs import replace

__all__ = ["Record", "replace"]


@dataclass_transform(frozen_default=True, field_specifiers=(msgspec.field,))
class Record(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A frozen value that survives MessagePack and JSON unchanged.

    A field at its default is left out of the log. So a stored record may gain a field that has
    a default, but a default, once released, must never change.
    """
