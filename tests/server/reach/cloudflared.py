"""A stand-in for cloudflared: it logs as that does, and forwards from a port on loopback.

Each run takes the next word of the file $STAND_IN for what to do. Its address names its port and
its process. A request's `Player` header gives the address that the player is to come from.
"""

import asyncio
import os
import re
import sys
from contextlib import suppress
from pathlib import Path

FAILURES = {
    "offline": 'failed to request quick Tunnel: Post "https://api.trycloudflare.com/tunnel": '
    "dial tcp: lookup api.trycloudflare.com: no such host",
    "busy": "2026-01-02T19:00:00Z ERR Error unmarshaling QuickTunnel response: error code: 1015 "
    'status_code="429 Too Many Requests"\nfailed to unmarshal quick Tunnel: invalid character',
    "odd": "Incorrect Usage. flag provided but not defined: -protocol",
}


def log(text, level="INF"):
    print(f"2026-01-02T19:00:00Z {level} {text}", file=sys.stderr, flush=True)


async def pipe(reader, writer):
    with suppress(OSError):
        while data := await reader.read(65536):
            writer.write(data)
            await writer.drain()
    writer.close()


async def forward(reader, writer):
    head = await reader.readuntil(b"\r\n\r\n")
    named = re.search(rb"\nPlayer: (\S+)", head)
    player = named[1] if named else b"203.0.113.9"
    port = int(sys.argv[sys.argv.index("--url") + 1].removeprefix("http://127.0.0.1:"))
    answers, requests = await asyncio.open_connection("127.0.0.1", port)
    requests.write(head[:-2] + b"X-Forwarded-For: " + player + b"\r\n\r\n")
    await asyncio.gather(pipe(reader, requests), pipe(answers, writer))


async def main():
    script = Path(os.environ["STAND_IN"])
    act, *rest = script.read_text().split()  # noqa: ASYNC240
    script.write_text(" ".join(rest))  # noqa: ASYNC240
    assert "--no-autoupdate" in sys.argv
    log(f"Configuration file {sys.argv[sys.argv.index('--config') + 1]} was empty", "ERR")
    log("Requesting new quick Tunnel on trycloudflare.com...")
    if act in FAILURES:
        sys.exit(FAILURES[act])
    server = await asyncio.start_server(forward, "127.0.0.1", 0, start_serving=False)
    name = f"port-{server.sockets[0].getsockname()[1]}-pid-{os.getpid()}"
    log("|  Your quick Tunnel has been created! Visit it at:  |")
    log(f"|  https://{name}.trycloudflare.com      |")
    if act == "blocked":
        log('Unable to establish connection error="dial tcp 192.0.2.1:7844: i/o timeout"', "ERR")
        await asyncio.Future()
    await asyncio.sleep(0.1)
    await server.start_serving()
    if "TUNNEL_LOGLEVEL" not in os.environ:
        log("Registered tunnel connection connIndex=0 protocol=http2")
    for _ in range(100):  # More than a pipe holds, so it forwards nothing unless it is read.
        log("x" * 1000)
    if act == "forgotten":
        log('Register tunnel error from server side error="Unauthorized: Tunnel not found"', "ERR")
    await asyncio.Future()


if __name__ == "__main__":
    asyncio.run(main())
