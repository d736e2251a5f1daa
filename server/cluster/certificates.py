"""TLS between servers. Each publishes its certificate with its lease, and the others pin it.

A certificate names the address that players use, or is self-signed, so the usual check would fail.
"""

import ssl
from contextlib import suppress
from functools import lru_cache


def certificate_in(context: ssl.SSLContext) -> bytes:
    """This server context's certificate, in DER. `ssl` reveals it only through a handshake."""
    unverified = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    unverified.check_hostname = False
    unverified.verify_mode = ssl.CERT_NONE
    up, down = ssl.MemoryBIO(), ssl.MemoryBIO()
    client, server = unverified.wrap_bio(down, up), context.wrap_bio(up, down, server_side=True)
    while True:
        with suppress(ssl.SSLWantReadError):
            client.do_handshake()
            return client.getpeercert(binary_form=True) or b""
        with suppress(ssl.SSLWantReadError):
            server.do_handshake()


@lru_cache(maxsize=1024)
def trusting(certificate: bytes) -> ssl.SSLContext:
    """Trusts this certificate under any name, and no authority."""
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.check_hostname = False
    context.verify_flags |= ssl.VERIFY_X509_PARTIAL_CHAIN
    context.load_verify_locations(cadata=certificate)
    return context
