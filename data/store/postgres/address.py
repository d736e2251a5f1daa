"""A `postgresql://` URL, kept so that its password cannot end up in a sentence."""

import re

import psycopg
from psycopg.conninfo import conninfo_to_dict

from tabletale.domain.kernel.refusal import Refusal

_DEFAULTS = {
    "fallback_application_name": "tabletale",
    # A database that has vanished without closing its sockets is noticed in seconds, not minutes.
    "connect_timeout": "3",
    "tcp_user_timeout": "5000",
    "keepalives_idle": "2",
    "keepalives_interval": "1",
    "keepalives_count": "3",
}

# libpq ends the password at the first @ or /, and would quote the rest as a host or a database.
_WELL_QUOTED = re.compile(r"\w+://(?!.*\?\w+=.*@)([^@/:]*(:[^@/]*)?@)?[^@\0]*")


class Address:
    """As text, it is the URL without its password and options."""

    def __init__(self, url: str) -> None:
        try:
            given = conninfo_to_dict(url) if _WELL_QUOTED.fullmatch(url) else None
        except (psycopg.Error, UnicodeError):
            given = None
        # Raised out here, so that it does not carry an error that quotes the URL.
        if given is None or not re.fullmatch(r"[\d,]*", str(given.get("port", ""))):
            raise Refusal(
                "bad_database",
                "That is not of the form postgresql://USER:PASSWORD@HOST:PORT/DATABASE?OPTION=VALUE"
                ". In a password, write @ as %40, / as %2F and % as %25.",
            )
        self.options = _DEFAULTS | {name: str(value) for name, value in given.items()}

    def __str__(self) -> str:
        user, host, port, name = (self.options.get(k) for k in ("user", "host", "port", "dbname"))
        parts = (user and f"{user}@", host, port and f":{port}", name and f"/{name}")
        return "postgresql://" + "".join(filter(None, parts))
