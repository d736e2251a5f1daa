"""Operations: requests that belong to no session, and that only the host may make."""

from contextlib import closing
from typing import Any, NamedTuple, cast

import msgspec

from tabletale.data.store.interface import Reader
from tabletale.domain.kernel.command import HOST_ONLY, Request
from tabletale.domain.kernel.names import listed
from tabletale.domain.kernel.refusal import Refusal
from tabletale.protocol.links import Bases
from tabletale.server.host.context import JobContext
from tabletale.server.ops.loop_runtime import LoopRuntime
from tabletale.server.requests.base import requests_in
from tabletale.server.session.sessions import Sessions


class Hosting(NamedTuple):
    """Call `reader` inside `runtime.read`, and write with `runtime.write`: both can block."""

    reader: Reader
    runtime: LoopRuntime
    bases: Bases
    sessions: Sessions | None = None
    """Those in memory, if this is a server."""


class Operation(Request, kw_only=True):
    """Put each in a module of `server/host/operations`. It runs where the store's writer is."""

    by = HOST_ONLY

    async def run(self, hosting: Hosting) -> dict[str, Any]:
        """Plain data, or raises a `Refusal`."""
        raise NotImplementedError

    async def run_in(self, context: JobContext, hosting: Hosting) -> dict[str, Any]:
        """Like `run`, sharing files and progress with the same client's other operations."""
        return await self.run(hosting)


class Job(Operation, kw_only=True):
    """An operation that can take long, or that moves a file. It runs on a worker thread."""

    def work(self, hosting: Hosting, context: JobContext) -> dict[str, Any]:
        raise NotImplementedError

    async def run(self, hosting: Hosting) -> dict[str, Any]:
        with closing(JobContext()) as context:
            return await self.run_in(context, hosting)

    async def run_in(self, context: JobContext, hosting: Hosting) -> dict[str, Any]:
        return await hosting.runtime.read(lambda: self.work(hosting, context), heavy=True)


def read_operation(sent: dict[str, Any] | None) -> Operation:
    known = requests_in("tabletale.server.host.operations", Operation)
    tag = sent.get("type") if sent else None
    if not isinstance(tag, str) or tag not in known:
        raise Refusal("unknown_command", f"The host's connection takes {listed(known, 'or')}.")
    try:
        return cast("Operation", msgspec.convert(sent, known[tag]))
    except msgspec.ValidationError as error:
        raise Refusal("bad_field", f"That {tag} cannot be read: {error}.") from error
