"""Programs in processes of their own, beside a server on the test's event loop."""

import asyncio
import sys
from asyncio.subprocess import PIPE
from typing import NamedTuple


class Ran(NamedTuple):
    status: int
    out: str
    err: str


async def start(*arguments):
    command = [sys.executable, "-X", "utf8", *map(str, arguments)]
    return await asyncio.create_subprocess_exec(*command, stdin=PIPE, stdout=PIPE, stderr=PIPE)


async def finish(process, typed=b""):
    out, err = await process.communicate(typed)
    return Ran(process.returncode, *(each.decode().replace("\r\n", "\n") for each in (out, err)))


async def tabletale(*arguments, typed=b""):
    return await finish(await start("-m", "tabletale", *arguments), typed)
