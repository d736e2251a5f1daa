"""The loop that Windows gets, on a `select` that has Windows's limit."""

import asyncio
import errno
import select
import socket
from selectors import SelectSelector

import pytest

from tabletale.server.net.listener import listen
from tabletale.server.ops import event_loop


@pytest.fixture(autouse=True)
def _narrow_select(monkeypatch):
    def narrow(*lists_and_timeout, real=select.select):
        if any(len(sockets) > 8 for sockets in lists_and_timeout[:3]):
            raise ValueError("too many file descriptors in select()")
        return real(*lists_and_timeout)

    monkeypatch.setattr(event_loop, "SELECT_LIMIT", 8)
    monkeypatch.setattr(select, "select", narrow)
    monkeypatch.setattr(SelectSelector, "_select", staticmethod(narrow))


def test_it_serves_more_sockets_than_one_select_takes():
    async def echo(reader, writer):
        writer.write(await reader.read())
        writer.close()

    async def ask(number, reader, writer):
        sent = bytes([number]) * 300_000  # More than a socket takes at once.
        writer.write(sent)
        writer.write_eof()
        assert await reader.read() == sent
        writer.close()

    async def crowd():
        listener = socket.create_server(("127.0.0.1", 0))
        async with asyncio.timeout(20), await asyncio.start_server(echo, sock=listener):
            streams = [await asyncio.open_connection(*listener.getsockname()) for _ in range(20)]
            await asyncio.gather(*(ask(number, *each) for number, each in enumerate(streams)))

    with asyncio.Runner(loop_factory=event_loop.windows_loop) as runner:
        runner.run(crowd())


@pytest.mark.parametrize("code", [errno.ECONNRESET, errno.ENOTCONN])
def test_a_reset_during_accept_is_passed_over_in_silence(code, monkeypatch, caplog):
    failures = [OSError(code, "The client has left.")]

    def accept(listener, real=socket.socket.accept):
        if failures:
            raise failures.pop()
        return real(listener)

    async def visit():
        listener = listen("127.0.0.1", 0)
        async with await asyncio.start_server(lambda _, writer: writer.close(), sock=listener):
            reader, writer = await asyncio.open_connection(*listener.getsockname())
            assert await asyncio.wait_for(reader.read(), 20) == b""
            writer.close()

    monkeypatch.setattr(socket.socket, "accept", accept)
    with asyncio.Runner(loop_factory=event_loop.windows_loop) as runner:
        runner.run(visit())
    assert (failures, caplog.text) == ([], "")
